//! Teachers that test the black box, knowing only the hypothesis.

use std::sync::Arc;

use super::{Claim, Finder, Judgement, Passed, Teacher};
use crate::blackbox::{Observation, Oracle, Refusal, Tree};
use crate::learn::Observer;
use crate::machine::{Dice, Mealy, Word};
use crate::testgen::{CompleteMethod, CompleteSuite, Guide, Landmarks, random_walk, random_wp};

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
    Guided { tests_per_transition: u64 },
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
    /// Each is made when it is first needed.
    landmarks: Option<Arc<Landmarks>>,
    suite: Option<CompleteSuite>,
    guide: Option<Guide>,
    tests: u64,
}

impl Tester {
    pub fn new(method: Method, seed: u64, endless: bool) -> Self {
        Self { method, endless, dice: Dice::new(seed), round: None }
    }

    /// Replaces `test` with the next one, or says what the tests so far have shown.
    fn next_test(&mut self, round: &mut Round, seen: &Tree, test: &mut Word) -> Result<(), Claim> {
        let (model, tests) = (&*round.hypothesis, round.tests);
        let landmarks = || Arc::new(Landmarks::of(model));
        let transitions = (model.state_count() * model.input_count()) as u64;
        match self.method {
            Method::Complete { method, extra_states } => {
                let depth = if self.endless { usize::MAX } else { extra_states };
                let suite = round.suite.get_or_insert_with(|| CompleteSuite::new(method, depth));
                if !suite.next_test(model, round.landmarks.get_or_insert_with(landmarks), test) {
                    return Err(Claim::Complete { tests, states: model.state_count() + extra_states });
                }
            }
            Method::Random { tests_per_transition, .. } | Method::Guided { tests_per_transition }
                if !self.endless
                    && tests >= transitions.saturating_mul(tests_per_transition).min(MOST_RANDOM_TESTS) =>
            {
                return Err(Claim::Sampled { tests });
            }
            Method::Guided { .. } => {
                let guide = round.guide.get_or_insert_with(|| {
                    let mut guide = Guide::new(round.hypothesis.clone());
                    guide.recall(seen);
                    guide
                });
                guide.test(tests, &mut self.dice, test);
            }
            Method::Random { wp, mean_length, .. } => {
                // Short tests could all come from the cache for ever, and never reach a deep state.
                let mean_length =
                    ((mean_length as u64) << (tests / MOST_RANDOM_TESTS).min(20)).min(LONGEST_MEAN) as usize;
                test.clear();
                if wp {
                    random_wp(
                        model,
                        round.landmarks.get_or_insert_with(landmarks),
                        mean_length,
                        &mut self.dice,
                        test,
                    );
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
        let is_thrifty = round.tests == 0 && matches!(self.method, Method::Guided { .. });
        if let Some(counterexample) = is_thrifty.then(|| oracle.seen().refuting(&round.hypothesis)).flatten()
        {
            return Ok(Some(Judgement::Refuted { counterexample, finder: Finder::Memory }));
        }
        let first = round.tests + 1;
        let (mut test, mut passed, mut outputs) = (Word::new(), Word::new(), Vec::new());
        for _ in 0..(round.tests / 2).clamp(1, LARGEST_BATCH) {
            match self.next_test(round, oracle.seen(), &mut test) {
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
    fn consider(&mut self, mut hypothesis: Arc<Mealy>) {
        // The complete methods' guarantee is for a minimal model, and not every learner gives one.
        if matches!(self.method, Method::Complete { .. }) {
            hypothesis = Arc::new(hypothesis.minimised());
        }
        self.round = Some(Round { hypothesis, landmarks: None, suite: None, guide: None, tests: 0 });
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
