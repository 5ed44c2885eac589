//! Remembers every answer, so that no prefix of a known word is asked again.

use rustc_hash::FxHashMap;

use super::{Observation, Oracle, Refusal, Resettable, Source};
use crate::machine::{Input, Mealy, Output};

/// A tree of observations. A word's new tail lies in consecutive nodes, so only the place where it
/// branches off needs a map entry.
#[derive(Clone)]
pub(crate) struct Cache<B> {
    pub inner: B,
    nodes: Vec<Node>,
    branches: FxHashMap<(u32, Input), u32>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The output on the way in.
    output: Output,
    /// The input that leads to the next node in the list, if that is a child.
    onward: Input,
}

const NO_INPUT: Input = Input::new(u32::MAX as usize);

impl<B: Resettable> Cache<B> {
    pub fn new(inner: B) -> Self {
        Self {
            inner,
            nodes: vec![Node { output: Output::new(0), onward: NO_INPUT }],
            branches: FxHashMap::default(),
        }
    }

    /// Roughly the bytes that a copy takes.
    pub fn weight(&self) -> usize {
        self.nodes.len() * 8 + self.branches.capacity() * 15
    }

    #[inline]
    fn child(&self, node: u32, input: Input) -> Option<u32> {
        if self.nodes[node as usize].onward == input {
            Some(node + 1)
        } else {
            self.branches.get(&(node, input)).copied()
        }
    }

    fn add_child(&mut self, node: u32, input: Input, output: Output) -> u32 {
        let child = self.nodes.len() as u32;
        if child == node + 1 {
            self.nodes[node as usize].onward = input;
        } else {
            self.branches.insert((node, input), child);
        }
        self.nodes.push(Node { output, onward: NO_INPUT });
        child
    }

    /// Answers `word` for as long as `go_on` accepts each input and its output.
    fn ask(
        &mut self,
        word: &[Input],
        outputs: &mut Vec<Output>,
        mut go_on: impl FnMut(Input, Output) -> bool,
    ) -> Result<Source, Refusal> {
        outputs.clear();
        let mut node = 0;
        for &input in word {
            let Some(child) = self.child(node, input) else { break };
            node = child;
            outputs.push(self.nodes[node as usize].output);
            if !go_on(input, self.nodes[node as usize].output) {
                return Ok(Source::Cache);
            }
        }
        let (known, new) = word.split_at(outputs.len());
        if new.is_empty() {
            return Ok(Source::Cache);
        }
        self.inner.reset();
        for (at, &input) in known.iter().enumerate() {
            let output = self.inner.step(input)?;
            if output != outputs[at] {
                let (before, now) = (outputs[..=at].to_vec(), [&outputs[..at], &[output]].concat());
                return Err(Refusal::Nondeterministic { word: word[..=at].to_vec(), before, now });
            }
        }
        for &input in new {
            let output = self.inner.step(input)?;
            node = self.add_child(node, input, output);
            outputs.push(output);
            if !go_on(input, output) {
                break;
            }
        }
        Ok(Source::BlackBox)
    }
}

impl<B: Resettable> Oracle for Cache<B> {
    fn query(&mut self, word: &[Input], outputs: &mut Vec<Output>) -> Result<Source, Refusal> {
        self.ask(word, outputs, |_, _| true)
    }

    fn test(&mut self, word: &[Input], expected: &Mealy, outputs: &mut Vec<Output>) -> Result<bool, Refusal> {
        let (mut state, mut differs) = (expected.initial(), false);
        self.ask(word, outputs, |input, output| {
            let (predicted, next) = expected.step(state, input);
            (state, differs) = (next, predicted != output);
            !differs
        })?;
        Ok(differs)
    }

    fn walk(
        &mut self,
        choose: &mut dyn FnMut(&Observation) -> Option<Input>,
    ) -> Result<Observation, Refusal> {
        let (mut walk, mut node) = (Observation::default(), 0);
        while let Some(input) = choose(&walk) {
            if walk.inputs.is_empty() {
                self.inner.reset();
            }
            let output = self.inner.step(input)?;
            node = self.child(node, input).unwrap_or_else(|| self.add_child(node, input, output));
            walk.inputs.push(input);
            let before = self.nodes[node as usize].output;
            if output != before {
                let [before, now] = [before, output].map(|last| [&walk.outputs[..], &[last]].concat());
                return Err(Refusal::Nondeterministic { word: walk.inputs, before, now });
            }
            walk.outputs.push(output);
        }
        Ok(walk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blackbox::{BlackBox, Cost, Meter};

    /// Outputs how often it was reset, once that is more than `steady`.
    struct Drifting {
        resets: usize,
        steady: usize,
    }

    impl BlackBox for Drifting {
        fn step(&mut self, _: Input) -> Result<Output, Refusal> {
            Ok(Output::new(self.resets.saturating_sub(self.steady)))
        }
    }

    impl Resettable for Drifting {
        fn reset(&mut self) {
            self.resets += 1;
        }
    }

    const A: Input = Input::new(0);
    const B: Input = Input::new(1);

    #[test]
    fn a_prefix_of_a_known_word_is_free() {
        let mut cache = Cache::new(Meter::new(Drifting { resets: 0, steady: 9 }, 100, false));
        let sources = [&[A, B, A][..], &[A, B], &[A, A], &[A, A], &[]]
            .map(|word| cache.query(word, &mut Vec::new()).unwrap());
        assert_eq!(
            sources,
            [Source::BlackBox, Source::Cache, Source::BlackBox, Source::Cache, Source::Cache]
        );
        assert_eq!(cache.inner.cost, Cost { resets: 2, inputs: 5 });
    }

    #[test]
    fn a_changed_answer_is_reported_with_both_traces() {
        let mut cache = Cache::new(Drifting { resets: 0, steady: 1 });
        cache.query(&[A], &mut Vec::new()).unwrap();
        let refusal = Refusal::Nondeterministic {
            word: vec![A],
            before: vec![Output::new(0)],
            now: vec![Output::new(1)],
        };
        assert_eq!(cache.query(&[A, B], &mut Vec::new()), Err(refusal));
    }
}
