//! The colours that match states across two figures.

use mealyscope::machine::State;

/// How one state is marked. The tag says in words what the colour says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    pub colour_of: Option<State>,
    pub tag: Option<String>,
    pub flag: Option<Flag>,
}

/// A small sign on a state's shoulder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flag {
    pub sign: &'static str,
    pub class: &'static str,
}

/// The first hues are picked to differ. After them, steps of the golden angle keep neighbours apart.
pub fn hue(state: State) -> String {
    const FIRST: [usize; 8] = [260, 22, 148, 98, 308, 195, 62, 348];
    FIRST.get(state.index()).copied().unwrap_or((state.index() * 1375 / 10 + 210) % 360).to_string()
}
