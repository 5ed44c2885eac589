//! An assembly's components and wires.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::format::quote;
use crate::integrate::{Delivery, Exchange, Wiring};
use crate::machine::{Input, Machine, Output};
use crate::run::SetupError;
use crate::scenario::Assembly;

/// Who sends what to whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Architecture {
    /// The components' names.
    pub components: Vec<String>,
    /// One for each sender and receiver.
    pub wires: Vec<Wire>,
}

/// The messages from one party to another. A party is a component's number, or `None` for the environment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wire {
    /// The sender.
    pub from: Option<usize>,
    /// The receiver.
    pub to: Option<usize>,
    /// What it may send.
    pub messages: Vec<String>,
}

pub(super) fn wiring(assembly: &Assembly) -> Result<Wiring, SetupError> {
    let parts = assembly
        .components
        .iter()
        .map(|own| (&own.name[..], own.machine.definition.inputs(), own.machine.definition.outputs()));
    Wiring::of(&parts.collect::<Vec<_>>()).map_err(SetupError)
}

pub(super) fn compiled(assembly: &Assembly) -> Result<Vec<Arc<Machine>>, SetupError> {
    if assembly.components.len() < 2 {
        return Err(SetupError("an assembly needs at least two components".to_owned()));
    }
    let machines = assembly.components.iter().map(|own| {
        own.machine.compile().map_err(|error| SetupError(format!("in {}, {error}", quote(&own.name))))
    });
    machines.map(|machine| machine.map(Arc::new)).collect()
}

impl Architecture {
    /// Refuses a message that two components could receive.
    pub fn of(assembly: &Assembly) -> Result<Self, SetupError> {
        let (wiring, mut wires) = (wiring(assembly)?, IndexMap::<_, Vec<String>, FxBuildHasher>::default());
        for (text, to) in wiring.inputs.iter().zip(&wiring.external) {
            wires.entry((None, Some(to.component))).or_default().push(text.to_owned());
        }
        for (component, own) in assembly.components.iter().enumerate() {
            let (outputs, to) =
                (own.machine.definition.outputs(), Delivery { component, input: Input::new(0) });
            for (output, text) in Output::first(outputs.len()).zip(outputs.iter()) {
                let receiver = wiring.receiver(Exchange { to, output }).map(|receiver| receiver.component);
                wires.entry((Some(component), receiver)).or_default().push(text.to_owned());
            }
        }
        let components = assembly.components.iter().map(|own| own.name.clone()).collect();
        Ok(Self {
            components,
            wires: wires.into_iter().map(|((from, to), messages)| Wire { from, to, messages }).collect(),
        })
    }
}
