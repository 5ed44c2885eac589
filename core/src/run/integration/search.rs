//! Finding problems in a set of machines, which are the models or, for the referee, the real ones.

use std::sync::Arc;

use super::architecture::{compiled, wiring};
use crate::format::quote;
use crate::integrate::{Candidate, Exchange, Fault, Product, Wiring};
use crate::ltl::{self, Formula};
use crate::machine::{Machine, Mealy, Symbols, Word};
use crate::run::SetupError;
use crate::run::plan::{assumption, formula};
use crate::scenario::{Assembly, Scenario};

/// What is given: the interfaces, and the requirements.
pub(super) struct Brief {
    pub wiring: Wiring,
    pub names: Vec<String>,
    /// Each with its name for people.
    pub properties: Vec<(String, Formula)>,
    assumption: Option<Formula>,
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
        for (at, property) in
            scenario.properties.iter().enumerate().filter(|(_, own)| !own.formula.trim().is_empty())
        {
            let own = formula(&format!("property {}", at + 1), &property.formula)?;
            if let Some(slip) = own.unknown_symbols(&wiring.inputs, Some(&outputs)).first() {
                return Err(SetupError(format!(
                    "in the property {}, which can speak only of external inputs and outputs, {slip}",
                    at + 1
                )));
            }
            properties.push((property.formula.clone(), own));
        }
        let names = assembly.components.iter().map(|own| own.name.clone()).collect();
        Ok((
            Self {
                wiring,
                names,
                properties,
                assumption: assumption(scenario)?,
                refusals: refusals.collect(),
            },
            machines,
        ))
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
            let (word, cycle) = match settled_after.filter(|_| self.assumption.is_none()) {
                Some(length) => (steps.iter().take(length).map(|step| step.input).collect(), Word::new()),
                None => (lasso.prefix, lasso.cycle),
            };
            product.candidates.push(Candidate { fault: Fault::Violation(at), word, cycle });
        }
        product.candidates.sort_by_key(|candidate| candidate.word.len() + candidate.cycle.len());
        Ok(product)
    }
}
