//! The ways of finding a counterexample to a hypothesis.

mod batch;
mod exact;
mod guided;
mod testing;
mod walking;

use std::sync::Arc;

use dyn_clone::DynClone;
pub(crate) use exact::Exact;
pub(crate) use guided::Guided;
pub(crate) use testing::{Method, Tester};
pub(crate) use walking::Walker;

use crate::blackbox::{Observation, Oracle, Refusal};
use crate::learn::Observer;
use crate::machine::{Mealy, Word};

pub(crate) trait Teacher: DynClone {
    /// Starts on a new hypothesis.
    fn consider(&mut self, hypothesis: Arc<Mealy>);

    /// Takes one step. It reports passed tests, unless it gives a judgement.
    fn advance(
        &mut self,
        oracle: &mut dyn Oracle,
        observer: &mut Observer<Passed>,
    ) -> Result<Option<Judgement>, Refusal>;
}

dyn_clone::clone_trait_object!(Teacher);

/// For how many inputs per transition a teacher walks before it accepts a hypothesis. Without a
/// number it never accepts: somebody else ends the run.
#[derive(Clone, Copy)]
pub(crate) struct Patience(pub Option<u64>);

impl Patience {
    /// The most that one hypothesis gets, however large it is.
    const MOST_INPUTS: u64 = 1_000_000;

    fn inputs_for(self, model: &Mealy) -> u64 {
        let transitions = model.transition_count() as u64;
        self.0.map_or(u64::MAX, |each| transitions.saturating_mul(each).min(Self::MOST_INPUTS))
    }
}

/// Tests number `first` to `last` of this round showed no difference.
#[derive(Clone, Debug)]
pub(crate) struct Passed {
    pub first: u64,
    pub last: u64,
    pub last_word: Word,
}

pub(crate) enum Judgement {
    Refuted { counterexample: Observation, finder: Finder },
    Accepted(Claim),
}

/// Who came up with a counterexample.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Finder {
    Exact,
    /// The number of the test, or without reset, the length of the walk before this stretch.
    Test(u64),
    /// An answer that was already paid for.
    Memory,
    User,
    Checker,
}

/// The grounds on which a hypothesis stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    /// The teacher saw the hidden machine.
    Compared,
    /// These tests find any difference from a system of up to `states` states.
    Complete {
        tests: u64,
        states: usize,
    },
    Sampled {
        tests: u64,
    },
    Walked {
        inputs: u64,
    },
    UserAccepted,
    /// The referee ended the run, as benchmarks do.
    RefereeStopped,
    /// No teacher was asked; the model is right if the learner's assumptions hold.
    Assumed,
}
