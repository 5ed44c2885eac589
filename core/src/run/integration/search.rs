//! Finding problems in a set of machines, which are the models or, for the referee, the real ones.

use std::sync::Arc;

use super::architecture::{compiled, wiring};
use crate::format::quote;
use crate::integrate::{Candidate, Exchange, Fault, Product, Wiring};
use crate::ltl::{self, Atoms, Formula};
use crate::machine::{Machine, Mealy, Output, Symbols, Word};
use crate::run::SetupError;
use crate::run::plan::assumption;
use crate::scenario::{Assembly, Scenario};

/// What is given: the interfaces, and the requirements.
pub(super) struct Brief {
    pub wiring: Wiring,
    pub names: Vec<String>,
    /// Each with its name for people.
    pub properties: Vec<(String, Formula)>,
    assumption: Option<Formula>,
    /// Of symbols in the formulas that the environment can never see.
    pub warnings: Vec<String>,
    /// For each component and each of its outputs, whether that refuses a message.
    refusals: Vec<Vec<bool>>,
}

impl Brief {
    /// Also gives the real components.
    pub fn of(assembly: &Assembly, scenario: &Scenario) -> Result<(Self, Vec<Arc<Machine>>), SetupError> {
        let (machines, wiring, refusal) = (compiled(assembly)?, wiring(assembly)?, assembly.refusal.trim());
        if wiring.external.is_empty() {
            return Err(SetupError(
                "every input is some component's output, so nothing can be sent from outside".to_owned(),
            ));
        }
        let outputs: Symbols = machines
            .iter()
            .flat_map(|machine| machine.outputs.iter())
            .chain([Product::own_output()])
            .collect();
        if !refusal.is_empty() && outputs.find(refusal).is_none() {
            return Err(SetupError(format!("the refusal {} is no component's output", quote(refusal))));
        }
        let refusals = machines.iter().zip(&assembly.components).map(|(machine, own)| {
            machine
                .outputs
                .iter()
                .map(|text| {
                    !text.is_empty() && text == refusal
                        || own.machine.definition.outputs().find(text).is_none()
                })
                .collect()
        });
        let mut properties = Vec::new();
        for (at, property) in scenario.properties.iter().enumerate() {
            let own = Formula::parse_unless_blank(&property.formula)
                .map_err(|error| SetupError(format!("in the property {}, {error}", at + 1)))?;
            let Some(own) = own else { continue };
            if let Some(slip) = own.unknown_symbols(&wiring.inputs, Some(&outputs)).first() {
                return Err(SetupError(format!(
                    "in the property {}, which can speak only of external inputs and outputs, {slip}",
                    at + 1
                )));
            }
            properties.push((format!("property {}", at + 1), own));
        }
        let assumption = assumption(scenario)?;
        let external = machines.iter().enumerate().flat_map(|(component, machine)| {
            let wiring = &wiring;
            let is_external = move |&(at, _): &(usize, &str)| !wiring.is_message(component, Output::new(at));
            machine.outputs.iter().enumerate().filter(is_external).map(|(_, text)| text)
        });
        let external: Symbols = external.chain([Product::own_output()]).collect();
        let formulas = properties.iter().map(|(place, own)| (&place[..], own));
        let mut warnings =
            ltl::warnings(formulas.chain(assumption.iter().map(|own| ("the assumption", own))), |formula| {
                formula.unknown_symbols(&wiring.inputs, Some(&external))
            });
        if let Some(last) = warnings.last_mut() {
            *last +=
                " A formula sees only the external inputs and outputs, and no message between components.";
        }
        let names = assembly.components.iter().map(|own| own.name.clone()).collect();
        Ok((Self { wiring, names, properties, assumption, warnings, refusals: refusals.collect() }, machines))
    }

    pub fn is_refusal(&self, Exchange { to, output }: Exchange) -> bool {
        self.refusals[to.component].get(output.index()) == Some(&true)
    }

    pub fn product(&self, machines: &[Machine]) -> Result<Product, String> {
        let models: Vec<(&Mealy, &Symbols)> =
            machines.iter().map(|machine| (&machine.mealy, &machine.outputs)).collect();
        Product::of(&self.wiring, &models, |exchange| self.is_refusal(exchange))
    }

    pub fn search(&self, machines: &[Machine]) -> Result<Product, String> {
        let mut product = self.product(machines)?;
        for (at, (_, property)) in self.properties.iter().enumerate() {
            let checked = ltl::check(&product.machine, property, self.assumption.as_ref())
                .map_err(|error| error.to_string())?;
            let Some(ltl::Violation { lasso, steps, settled_after, .. }) = checked.violation else {
                continue;
            };
            let (inputs, outputs): (Word, Vec<_>) =
                steps.iter().map(|step| (step.input, step.output)).unzip();
            let whole = property.assuming(self.assumption.as_ref());
            let atoms = Atoms::of(&whole, &product.machine.inputs, &product.machine.outputs);
            let is_stuck = steps.iter().any(|step| step.to.index() == product.quiet_states.len());
            let decisive_turns = (!is_stuck && whole.is_refuted_by(&atoms, &inputs, &outputs, &lasso.cycle))
                .then(|| (steps.len() - lasso.prefix.len()) / lasso.cycle.len());
            let (word, cycle) = match settled_after.filter(|_| self.assumption.is_none()) {
                Some(length) => (steps.iter().take(length).map(|step| step.input).collect(), Word::new()),
                None => (lasso.prefix, lasso.cycle),
            };
            product.candidates.push(Candidate { fault: Fault::Violation(at), word, cycle, decisive_turns });
        }
        product.candidates.sort_by_key(|candidate| candidate.word.len() + candidate.cycle.len());
        Ok(product)
    }
}
