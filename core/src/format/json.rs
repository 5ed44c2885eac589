//! The JSON form of a machine, in reports and in scenarios.

use serde::{Deserialize, Serialize};

use super::error::quote;
use super::{Document, Position, ReadError};
use crate::machine::{State, Transition};

/// A machine by names: `{"initial": "s0", "transitions": [[from, input, output, to], ...]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MachineJson {
    /// The name of the initial state.
    pub initial: String,
    /// From, input, output, to.
    pub transitions: Vec<[String; 4]>,
}

/// A [`MachineJson`] with what else a document holds. Listing states and inputs keeps their
/// order, on which runs depend.
#[derive(Serialize, Deserialize)]
struct DocumentJson {
    #[serde(default)]
    states: Vec<StateJson>,
    #[serde(default)]
    inputs: Vec<String>,
    initial: String,
    transitions: Vec<[String; 4]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bends: Vec<(String, String, i32)>,
}

#[derive(Serialize, Deserialize)]
struct StateJson {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
}

impl From<&Document> for MachineJson {
    fn from(document: &Document) -> Self {
        let name = |state: State| document.states().text(state.index());
        let row = |&Transition { from, input, output, to }: &Transition| {
            [
                name(from),
                document.inputs().text(input.index()),
                document.outputs().text(output.index()),
                name(to),
            ]
            .map(str::to_owned)
        };
        let initial = if document.states().is_empty() { "" } else { name(document.initial()) };
        Self { initial: initial.to_owned(), transitions: document.transitions().iter().map(row).collect() }
    }
}

impl TryFrom<MachineJson> for Document {
    type Error = ReadError;

    fn try_from(MachineJson { initial, transitions }: MachineJson) -> Result<Self, ReadError> {
        DocumentJson { states: Vec::new(), inputs: Vec::new(), initial, transitions, bends: Vec::new() }
            .into_document()
    }
}

impl Serialize for Document {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let MachineJson { initial, transitions } = self.into();
        let states =
            State::first(self.states().len()).zip(self.states().iter()).map(|(state, name)| StateJson {
                name: name.to_owned(),
                label: Some(self.label(state)).filter(|label| *label != name).map(str::to_owned),
                position: self.position(state),
            });
        let inputs = self.inputs().iter().map(str::to_owned).collect();
        let name = |state: State| self.states().text(state.index()).to_owned();
        let bends = self.bends().map(|([from, to], bend)| (name(from), name(to), bend)).collect();
        DocumentJson { states: states.collect(), inputs, initial, transitions, bends }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DocumentJson::deserialize(deserializer)?.into_document().map_err(serde::de::Error::custom)
    }
}

impl DocumentJson {
    fn into_document(self) -> Result<Document, ReadError> {
        let mut document = Document::default();
        for StateJson { name, label, position } in self.states {
            let state = document.add_state(&name)?;
            document.set_label(state, &label.unwrap_or_default());
            document.set_position(state, position);
        }
        for input in &self.inputs {
            document.add_input(input)?;
        }
        for [from, input, output, to] in &self.transitions {
            let (from, to) = (document.add_state(from)?, document.add_state(to)?);
            document.add_transition(from, input, output, to)?;
        }
        for (from, to, bend) in &self.bends {
            if let [Some(from), Some(to)] =
                [from, to].map(|name| document.states().find(name).map(State::new))
            {
                document.set_bend([from, to], Some(*bend));
            }
        }
        match document.states().find(&self.initial) {
            Some(initial) => document.set_initial(State::new(initial)),
            None if document.states().is_empty() => {}
            None => {
                return Err(ReadError::new(format!(
                    "the initial state {} is not a state",
                    quote(&self.initial)
                )));
            }
        }
        Ok(document)
    }
}
