//! Teachers that test the black box, knowing only the hypothesis.

use std::sync::Arc;

use super::{Claim, Finder, Judgement, Passed, Teacher};
use crate::blackbox::{Observation, Oracle, Refusal};
use crate::learn::Observer;
use crate::machine::{Dice, Mealy, Word};
use crate::testgen::{CompleteMethod, CompleteSuite, Landmarks, random_walk, random_wp};

/// The most random tests that one hypothesis gets, however large it is.
const MOST_RANDOM_TESTS: u64 = 200_000;
/// Steps take more and more tests, so that a round is short on the timeline, up to this many.
const LARGEST_BATCH: u64 = 1024;
/// Where testing without end stops lengthening its random tests.
const LONGEST_MEAN: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    Complete { method: CompleteMethod, extra_states: usize },
    Random { wp: bool, tests_per_transition: u64, mean_length: usize },
}

#[derive(Clone)]
pub(crate) struct Tester {
    method: Method,
    /// Never accept: somebody else ends the run.
    endless: bool,
    dice: Dice,
    round: Option<Round>,
}

#[derive(Clone)]
struct Round {
    hypothesis: Arc<Mealy>,
    landmarks: Arc<Landmarks>,
    suite: Option<CompleteSuite>,
    tests: u64,
}

impl Tester {
    pub fn new(method: Method, seed: u64, endless: bool) -> Self {
        Self { method, endless, dice: Dice::new(seed), round: None }
    }

    /// Replaces `test` with the next one, or says what the tests so far have shown.
    fn next_test(&mut self, round: &mut Round, test: &mut Word) -> Result<(), Claim> {
        let (model, tests) = (&*round.hypothesis, round.tests);
        match self.method {
            Method::Complete { method, extra_states } => {
                let depth = if self.endless { usize::MAX } else { extra_states };
                let suite = round.suite.get_or_insert_with(|| CompleteSuite::new(method, depth));
                if !suite.next_test(model, &round.landmarks, test) {
                    return Err(Claim::Complete { tests, states: model.state_count() + extra_states });
                }
            }
            Method::Random { wp, tests_per_transition, mean_length } => {
                let transitions = (model.state_count() * model.input_count()) as u64;
                if !self.endless
                    && tests >= transitions.saturating_mul(tests_per_transition).min(MOST_RANDOM_TESTS)
                {
                    return Err(Claim::Sampled { tests });
                }
                // Short tests could all come from the cache for ever, and never reach a deep state.
                let mean_length =
                    ((mean_length as u64) << (tests / MOST_RANDOM_TESTS).min(20)).min(LONGEST_MEAN) as usize;
                test.clear();
                if wp {
                    random_wp(model, &round.landmarks, mean_length, &mut self.dice, test);
                } else {
                    random_walk(model.input_count(), mean_length, &mut self.dice, test);
                }
            }
        }
        round.tests += 1;
        Ok(())
    }

    fn run_batch(
        &mut self,
        round: &mut Round,
        oracle: &mut dyn Oracle,
        observer: &mut Observer<Passed>,
    ) -> Result<Option<Judgement>, Refusal> {
        let first = round.tests + 1;
        let (mut test, mut passed, mut outputs) = (Word::new(), Word::new(), Vec::new());
        for _ in 0..(round.tests / 2).clamp(1, LARGEST_BATCH) {
            match self.next_test(round, &mut test) {
                Err(claim) if round.tests < first => return Ok(Some(Judgement::Accepted(claim))),
                Err(_) => break,
                Ok(()) if oracle.test(&test, &round.hypothesis, &mut outputs)? => {
                    test.truncate(outputs.len());
                    let counterexample = Observation { inputs: test, outputs };
                    return Ok(Some(Judgement::Refuted {
                        counterexample,
                        finder: Finder::Test(round.tests),
                    }));
                }
                Ok(()) => std::mem::swap(&mut test, &mut passed),
            }
        }
        observer.routine(|| Passed { first, last: round.tests, last_word: passed });
        Ok(None)
    }
}

impl Teacher for Tester {
    fn consider(&mut self, hypothesis: Arc<Mealy>) {
        self.round = Some(Round {
            landmarks: Arc::new(Landmarks::of(&hypothesis)),
            hypothesis,
            suite: None,
            tests: 0,
        });
    }

    fn advance(
        &mut self,
        oracle: &mut dyn Oracle,
        observer: &mut Observer<Passed>,
    ) -> Result<Option<Judgement>, Refusal> {
        let mut round = self.round.take().expect("there is a hypothesis to test");
        let judgement = self.run_batch(&mut round, oracle, observer);
        self.round = Some(round);
        judgement
    }
}
