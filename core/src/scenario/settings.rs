//! Every choice that shapes a run. Stored scenarios spell out all of them, so that a new default
//! never changes an old link.

use serde::{Deserialize, Serialize};

use super::{Learner, Teacher};
use crate::format::ReadError;
use crate::wording::grouped;

/// The learner, the teacher and their settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The learning algorithm.
    pub learner: Learner,
    /// Who looks for counterexamples.
    pub teacher: Teacher,
    /// Decides every random choice.
    pub seed: u64,
    /// For W and Wp: how many more states than the hypothesis the black box may have.
    pub extra_states: u64,
    /// For random teachers: tests of a hypothesis, per transition that it has.
    pub tests_per_transition: u64,
    /// For random teachers: the mean number of random inputs in a test.
    pub mean_test_length: u64,
    /// Test without end, and let the referee stop the run once a hypothesis is right.
    pub until_correct: bool,
    /// The run stops when this many inputs have reached the black box.
    pub max_inputs: u64,
    /// A bound N on the states. Without one the localizer derives it from the hidden machine, and a
    /// hunt can only suspect a violation that takes for ever.
    pub bound: Option<u64>,
    /// For the localizer: the words W, or `None` to derive them from the hidden machine.
    pub w: Option<Vec<Vec<String>>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            learner: Learner::LStarRivestSchapire,
            teacher: Teacher::RandomWp,
            seed: 1,
            extra_states: 1,
            tests_per_transition: 100,
            mean_test_length: 10,
            until_correct: false,
            max_inputs: 50_000_000,
            bound: None,
            w: None,
        }
    }
}

impl Settings {
    /// Refuses a number that is out of its range.
    pub fn check(&self) -> Result<(), ReadError> {
        let ranges = [
            ("the number of extra states", self.extra_states, 0, 100),
            ("the number of tests per transition", self.tests_per_transition, 1, 200_000),
            ("the mean test length", self.mean_test_length, 1, 10_000),
            ("the budget of inputs", self.max_inputs, 1, 200_000_000),
            ("the bound N", self.bound.unwrap_or(1), 1, 1_000_000),
        ];
        for (name, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                return Err(ReadError::new(format!(
                    "{name} is {}, but must be from {least} to {}",
                    grouped(value),
                    grouped(most)
                )));
            }
        }
        if self.w.as_ref().is_some_and(|w| w.is_empty() || w.iter().any(Vec::is_empty)) {
            return Err(ReadError::new("W needs at least one word, and each word at least one input"));
        }
        Ok(())
    }
}
