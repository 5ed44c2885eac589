//! The property that is hunted, and when observed outputs prove it violated.

use std::rc::Rc;

use crate::blackbox::Observation;
use crate::ltl::{Atoms, Formula, Lasso};
use crate::machine::{Input, Output, Symbols, Word};

#[derive(Clone)]
pub(crate) struct Goal {
    /// The property under its assumption.
    pub formula: Formula,
    /// The user's bound on the states of the black box.
    pub bound: Option<usize>,
    pub keep_going: bool,
    property: Formula,
    /// The atoms of both formulas, whose nodes the property shares.
    atoms: Atoms,
    inputs: Symbols,
    output_count: usize,
}

/// A run of the black box that violates the property, or seems to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bug {
    pub lasso: Lasso,
    pub seen: Observation,
    pub proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Proof {
    /// What was seen violates the property, whatever outputs follow.
    Seen,
    /// The loop gave the same outputs as many times as the black box can have states.
    UnderBound(usize),
    /// The loop gave the same outputs this many times, which proves nothing.
    Suspected(usize),
}

impl Goal {
    pub fn new(
        property: Formula,
        assumption: Option<&Formula>,
        inputs: &Symbols,
        outputs: &Symbols,
        bound: Option<usize>,
        keep_going: bool,
    ) -> Self {
        let formula = property.assuming(assumption);
        Self {
            atoms: Atoms::of(&formula, inputs, outputs),
            formula,
            bound,
            keep_going,
            property,
            inputs: inputs.clone(),
            output_count: outputs.len(),
        }
    }

    pub(super) fn knows(&self, outputs: &[Output]) -> bool {
        outputs.iter().all(|output| output.index() < self.output_count)
    }

    /// Takes in the outputs that a script has come up with.
    pub fn catch_up(self: &mut Rc<Self>, outputs: Option<&Symbols>) {
        if let Some(outputs) = outputs.filter(|outputs| outputs.len() > self.output_count) {
            let goal = Rc::make_mut(self);
            (goal.atoms, goal.output_count) =
                (Atoms::of(&goal.formula, &goal.inputs, outputs), outputs.len());
        }
    }

    /// Whether the outputs seen at the start of `lasso` violate the property, whatever the later ones.
    pub(super) fn is_proved_by(&self, seen: &Observation, lasso: &Lasso) -> bool {
        let turns = seen.inputs.len().saturating_sub(lasso.prefix.len()).div_ceil(lasso.cycle.len());
        self.formula.is_refuted_by(&self.atoms, &lasso.unrolled(turns), &seen.outputs, &lasso.cycle)
    }

    /// The bug that a finite run shows, if there is a simple way to go on that keeps the assumption.
    pub(super) fn bug_in(&self, inputs: &[Input], outputs: &[Output]) -> Option<Bug> {
        let length = self.property.settled_after(&self.atoms, inputs, outputs)?;
        let seen = Observation { inputs: inputs[..length].to_vec(), outputs: outputs[..length].to_vec() };
        let cycles = Input::first(self.inputs.len())
            .map(|input| vec![input])
            .chain([Input::first(self.inputs.len()).collect::<Word>()]);
        let lasso = cycles
            .map(|cycle| Lasso { prefix: seen.inputs.clone(), cycle })
            .find(|lasso| self.is_proved_by(&seen, lasso))?;
        Some(Bug { lasso, seen, proof: Proof::Seen })
    }
}
