//! The W, Wp and HSI methods. A suite finds every difference from a system that has at most
//! `extra_states` more states than the model.

use super::Landmarks;
use crate::machine::{Input, Mealy, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompleteMethod {
    W,
    Wp,
    Hsi,
}

/// A place in a suite, which is far too long to hold. A test is an access word, a middle part and
/// a word of W. Short middle parts come first.
#[derive(Clone, Debug)]
pub(crate) struct CompleteSuite {
    method: CompleteMethod,
    longest_middle: usize,
    middle: Word,
    state: usize,
    suffix: usize,
}

impl CompleteSuite {
    pub fn new(method: CompleteMethod, extra_states: usize) -> Self {
        Self {
            method,
            longest_middle: extra_states.saturating_add(1),
            middle: Word::new(),
            state: 0,
            suffix: 0,
        }
    }

    /// Replaces `test` with the next one, or returns `false` at the end of the suite.
    pub fn next_test(&mut self, model: &Mealy, landmarks: &Landmarks, test: &mut Word) -> bool {
        while self.middle.len() <= self.longest_middle {
            test.clear();
            test.extend(&landmarks.access[self.state]);
            test.extend(&self.middle);
            // Wp on its last level, and HSI on all, only confirm the state that the model expects.
            // HSI may, since any two states' identifiers share a word that tells them apart.
            let is_last = self.middle.len() == self.longest_middle;
            let suffix = if self.method == CompleteMethod::Hsi || self.method == CompleteMethod::Wp && is_last
            {
                landmarks.identifiers[model.after(model.initial(), test).index()].get(self.suffix).copied()
            } else {
                Some(self.suffix)
            };
            if let Some(word) = suffix.and_then(|at| landmarks.w.get(at)) {
                test.extend(word);
                self.suffix += 1;
                return true;
            }
            self.suffix = 0;
            self.state = (self.state + 1) % landmarks.access.len();
            if self.state == 0 {
                self.next_middle(model.input_count());
            }
        }
        false
    }

    fn next_middle(&mut self, input_count: usize) {
        for input in self.middle.iter_mut().rev() {
            *input = Input::new((input.index() + 1) % input_count);
            if input.index() > 0 {
                return;
            }
        }
        self.middle.push(Input::new(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Output, State};

    /// Every machine with these many states, two inputs and two outputs.
    fn all_machines(states: usize) -> impl Iterator<Item = Mealy> {
        let choices = 2 * states;
        (0..choices.pow(2 * states as u32)).map(move |mut code| {
            Mealy::from_fn(states, 2, State::new(0), |_, _| {
                let choice = code % choices;
                code /= choices;
                (Output::new(choice % 2), State::new(choice / 2))
            })
        })
    }

    #[test]
    fn a_suite_fails_exactly_the_inequivalent_machines_within_its_bound() {
        for (states, seed) in [(1, 0), (2, 1), (2, 2), (3, 3), (3, 4)] {
            let model = Mealy::random(states, 2, 2, seed);
            let landmarks = Landmarks::of(&model);
            for method in [CompleteMethod::W, CompleteMethod::Wp, CompleteMethod::Hsi] {
                let (mut suite, mut test, mut tests) =
                    (CompleteSuite::new(method, 3 - states), Word::new(), Vec::new());
                while suite.next_test(&model, &landmarks, &mut test) {
                    tests.push(test.clone());
                }
                for system in all_machines(3) {
                    let answers = |machine: &Mealy, test| machine.outputs(machine.initial(), test);
                    let passes = tests.iter().all(|test| answers(&system, test) == answers(&model, test));
                    assert_eq!(passes, system.separating_word(&model).is_none(), "{method:?} {system:?}");
                }
            }
        }
    }
}
