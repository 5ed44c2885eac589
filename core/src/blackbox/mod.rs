//! All that a learner may touch: inputs in, outputs out and, separately, a reset.

mod cache;
mod meter;
mod simulator;

pub(crate) use cache::Cache;
pub use meter::Cost;
pub(crate) use meter::Meter;
pub(crate) use simulator::Simulator;

use crate::machine::{Input, Mealy, Output, Word};

/// Why the black box gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    BudgetSpent {
        inputs: u64,
    },
    /// The same word got two different answers.
    Nondeterministic {
        word: Word,
        before: Vec<Output>,
        now: Vec<Output>,
    },
}

/// A system that takes one input at a time.
pub(crate) trait BlackBox {
    fn step(&mut self, input: Input) -> Result<Output, Refusal>;
}

/// A system that can also be put back in its initial state.
pub(crate) trait Resettable: BlackBox {
    fn reset(&mut self);
}

/// Where an answer came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    BlackBox,
    Cache,
}

/// Answers whole words from the initial state.
pub(crate) trait Oracle {
    /// Replaces `outputs` with the answer to `word`.
    fn query(&mut self, word: &[Input], outputs: &mut Vec<Output>) -> Result<Source, Refusal>;

    /// Runs `word` up to the first output that `expected` does not give, and says if there was one.
    fn test(&mut self, word: &[Input], expected: &Mealy, outputs: &mut Vec<Output>) -> Result<bool, Refusal>;

    /// Resets, and sends each input that `choose` gives on seeing the run so far.
    fn walk(&mut self, choose: &mut dyn FnMut(&Observation) -> Option<Input>)
    -> Result<Observation, Refusal>;
}

/// Inputs from the initial state, and the outputs that were seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Observation {
    pub inputs: Word,
    pub outputs: Vec<Output>,
}

impl Observation {
    /// The part up to the first output that `model` gets wrong, if there is one.
    pub fn refuting(&self, model: &Mealy) -> Option<Observation> {
        let predicted = model.walk(model.initial(), &self.inputs);
        let wrong = predicted.zip(&self.outputs).position(|(taken, &seen)| taken.output != seen)?;
        Some(Observation { inputs: self.inputs[..=wrong].to_vec(), outputs: self.outputs[..=wrong].to_vec() })
    }
}
