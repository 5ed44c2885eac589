//! The property that is hunted, and when observed outputs prove it violated.

use crate::blackbox::Observation;
use crate::ltl::{Atoms, Formula, Lasso};
use crate::machine::{Input, Symbols, Word};

pub(crate) struct Goal {
    /// The property under its assumption.
    pub formula: Formula,
    /// The user's bound on the states of the black box.
    pub bound: Option<usize>,
    pub keep_going: bool,
    property: Formula,
    /// The atoms of both formulas, whose nodes the property shares.
    atoms: Atoms,
    input_count: usize,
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
            input_count: inputs.len(),
        }
    }

    /// Whether the outputs seen at the start of `lasso` violate the property, whatever the later ones.
    pub(super) fn is_proved_by(&self, seen: &Observation, lasso: &Lasso) -> bool {
        let turns = seen.inputs.len().saturating_sub(lasso.prefix.len()).div_ceil(lasso.cycle.len());
        self.formula.is_refuted_by(&self.atoms, &lasso.unrolled(turns), &seen.outputs, &lasso.cycle)
    }

    /// The bug that a finite run shows, if there is a simple way to go on that keeps the assumption.
    pub(super) fn bug_in(&self, inputs: &[Input], outputs: &[crate::machine::Output]) -> Option<Bug> {
        let length = self.property.settled_after(&self.atoms, inputs, outputs)?;
        let seen = Observation { inputs: inputs[..length].to_vec(), outputs: outputs[..length].to_vec() };
        let cycles = Input::first(self.input_count)
            .map(|input| vec![input])
            .chain([Input::first(self.input_count).collect::<Word>()]);
        let lasso = cycles
            .map(|cycle| Lasso { prefix: seen.inputs.clone(), cycle })
            .find(|lasso| self.is_proved_by(&seen, lasso))?;
        Some(Bug { lasso, seen, proof: Proof::Seen })
    }
}
