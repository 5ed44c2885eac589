//! The colours that match states across two figures.

use mealyscope::machine::State;

/// How one state is marked. The tag says in words what the colour says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    pub colour_of: Option<State>,
    pub tag: Option<String>,
}

/// Steps of the golden angle keep any few neighbouring numbers far apart on the colour wheel.
pub fn hue(state: State) -> String {
    ((250 + state.index() * 1375 / 10) % 360).to_string()
}
