//! Timing a run, for benchmarks.

use serde::{Deserialize, Serialize};

use super::engine::{Phase, Run};
use super::{Outcome, Verdict};
use crate::learn::Observer;

/// How long a run took, by the clock that was given and in its unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The learner's turns, with the cache and the black box.
    pub learner: f64,
    /// All other turns.
    pub teacher: f64,
    /// The learner's queries that reached the black box.
    pub queries: u64,
    /// Whether the result is right.
    pub equivalent: bool,
}

pub(super) fn to_the_end(mut run: Run, clock: &dyn Fn() -> f64) -> Timing {
    let (mut spent, mut since) = ([0.0; 2], clock());
    while run.can_advance() {
        let is_learning = matches!(run.phase, Phase::Learning);
        while run.can_advance() && matches!(run.phase, Phase::Learning) == is_learning {
            run.advance(&mut Observer::new(false));
        }
        let now = clock();
        spent[usize::from(is_learning)] += now - std::mem::replace(&mut since, now);
    }
    let ([teacher, learner], queries) = (spent, run.learning_cost().resets);
    Timing { learner, teacher, queries, equivalent: Verdict::of(&run).referee.outcome == Outcome::Learned }
}
