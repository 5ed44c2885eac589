//! What is required of the machine, and faults that can be planted in it.

use serde::{Deserialize, Serialize};

use crate::format::{Document, ReadError};
use crate::machine::{State, Transition};

/// A named formula, as it was typed. It need not be well formed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Property {
    /// A name for people.
    #[serde(default)]
    pub name: String,
    /// The formula.
    pub formula: String,
    /// Whether it was typed under the cover, and so shows there. Any other could give the machine away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shown: bool,
}

impl Property {
    /// A property with this name and formula.
    pub fn new(name: &str, formula: &str) -> Self {
        Self { name: name.to_owned(), formula: formula.to_owned(), is_shown: false }
    }
}

/// Makes the run a hunt for a violation of one property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hunt {
    /// An index into the properties.
    pub property: usize,
    /// Go on learning after the first bug.
    pub keep_going: bool,
}

/// A change to the machine that can be switched on and off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What goes wrong.
    pub name: String,
    /// The transitions without the fault: from, input, output, to.
    pub right: Vec<[String; 4]>,
    /// The transitions that take their place, with those of any state that the fault adds.
    pub wrong: Vec<[String; 4]>,
}

fn reads(document: &Document, transition: &Transition, [from, input, output, to]: &[String; 4]) -> bool {
    document.states().text(transition.from.index()) == from
        && document.inputs().text(transition.input.index()) == input
        && document.outputs().text(transition.output.index()) == output
        && document.states().text(transition.to.index()) == to
}

impl Fault {
    /// Whether the machine has the fault, or `None` if it was edited so that the switch no longer fits.
    pub fn is_in(&self, document: &Document) -> Option<bool> {
        let has_all = |rows: &[[String; 4]]| {
            rows.iter().all(|row| document.transitions().iter().any(|own| reads(document, own, row)))
        };
        [true, false].into_iter().find(|&is_on| has_all(if is_on { &self.wrong } else { &self.right }))
    }

    /// The machine with the fault switched on or off.
    pub fn switched(&self, mut document: Document, is_on: bool) -> Result<Document, ReadError> {
        let (old, new) = if is_on { (&self.right, &self.wrong) } else { (&self.wrong, &self.right) };
        let mut added = Vec::new();
        for [from, input, output, to] in new {
            added.push((document.add_state(from)?, input.as_str(), output.as_str(), document.add_state(to)?));
        }
        let switched =
            document.with_transitions(|own| old.iter().any(|row| reads(&document, own, row)), &added)?;
        let is_spent =
            |state: &State| old.iter().any(|[from, ..]| from == switched.states().text(state.index()));
        let spent: Vec<State> = switched.lone_states().into_iter().filter(is_spent).collect();
        switched.without_states(|state| spent.contains(&state))
    }
}
