//! An assembly as one machine: what the environment sends to it, and what comes back.

use super::Integration;
use super::search::Brief;
use crate::diagram::Graph;
use crate::format::Document;
use crate::machine::{Machine, State};
use crate::run::engine::Phase;
use crate::run::narrate::state_name;
use crate::run::story::{Teller, has_ended};
use crate::scenario::{Assembly, Scenario};

/// A state is named after those of the components.
fn product(brief: &Brief, components: &[Machine]) -> Result<Document, String> {
    let product = brief.product(components)?;
    let name = |(component, &state): (&Machine, &State)| {
        component.labels.get(state.index()).cloned().unwrap_or_else(|| state_name(state))
    };
    let mut names: Vec<String> = (product.quiet_states.iter())
        .map(|states| components.iter().zip(states).map(name).collect::<Vec<_>>().join("+"))
        .collect();
    let Machine { mealy, inputs, outputs, .. } = &product.machine;
    let stuck = State::new(names.len());
    let mut transitions: Vec<_> = mealy.transitions().collect();
    if transitions.iter().any(|step| step.from != stuck && step.to == stuck) {
        names.push("stuck".to_owned());
    } else {
        transitions.retain(|step| step.from != stuck);
    }
    let graph = Graph::new(names, Some(mealy.initial()), transitions, inputs, outputs);
    graph.to_document().map_err(|error| error.to_string())
}

pub(crate) fn real_product(assembly: &Assembly) -> Result<Document, String> {
    let (brief, components) = Brief::of(assembly, &Scenario::default()).map_err(|error| error.0)?;
    product(&brief, &components.into_iter().map(std::sync::Arc::unwrap_or_clone).collect::<Vec<_>>())
}

/// Of the models at the step on screen, or if some component has none yet, of the last ones. Also tells whether the
/// run has ended there.
pub(crate) fn learned_product(assembly: &Assembly, scenario: &Scenario) -> Result<(Document, bool), String> {
    let (mut run, mut scenes) = (Integration::new(assembly, scenario).map_err(|error| error.0)?, Vec::new());
    for step in [scenario.view.step, u64::MAX] {
        while !has_ended(&scenes) && scenes.len() as u64 <= step {
            run.go_on(&mut scenes);
        }
        if run.runs.iter().any(|own| matches!(own.phase, Phase::Halted(_))) {
            break;
        }
        if run.models.len() >= run.runs.len() {
            return Ok((product(&run.brief, &run.models)?, has_ended(&scenes)));
        }
    }
    Err("not every component could be learned".to_owned())
}
