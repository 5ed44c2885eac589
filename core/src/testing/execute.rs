//! Running inputs on the implementation, which is only ever a black box here, and judging its outputs.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::blackbox::{BlackBox, Refusal, Resettable, Subject};
use crate::diagram::Graph;
use crate::format::Document;
use crate::machine::{Input, Output, State, Symbols, Word};

/// Inputs that shortening one failure may send.
const MOST_EFFORT: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Fail,
    /// The specification says nothing of some step, or the implementation lacks its input.
    Inconclusive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// How many inputs it had when it was found.
    pub found_after: usize,
    pub inputs: Vec<String>,
    /// What the specification allows as the last output.
    pub expected: Vec<String>,
    pub observed: String,
}

/// The inputs of an implementation, and the implementation.
pub(super) type Candidate = (Symbols, Subject);

pub(super) struct Judge {
    /// It may be partial or nondeterministic.
    pub specification: Graph,
    /// Transitions that were only filled in. Another output there is no fault.
    gaps: FxHashSet<(State, Input)>,
    black_box: Subject,
    /// The implementation's number for each of the specification's inputs.
    inputs: Vec<Option<Input>>,
    /// The specification's number for each of the implementation's outputs, with its text.
    outputs: Vec<(Option<Output>, String)>,
    /// Why a script gave no last output.
    crash: Option<String>,
    /// Where the specification may be.
    pub states: Vec<State>,
    spare: Vec<State>,
    last_output: usize,
}

impl Judge {
    pub fn new(specification: &Document, (own_inputs, black_box): Candidate) -> Self {
        let inputs =
            specification.inputs().iter().map(|text| own_inputs.find(text).map(Input::new)).collect();
        let (specification, outputs) = (Graph::from(specification), Vec::new());
        Self {
            specification,
            gaps: FxHashSet::default(),
            black_box,
            inputs,
            outputs,
            states: Vec::new(),
            spare: Vec::new(),
            last_output: 0,
            crash: None,
        }
    }

    /// Judges by `completed`, which numbers states and inputs as `partial` does.
    pub fn with_gaps(partial: &Document, completed: &Document, implementation: Candidate) -> Self {
        let given: FxHashSet<_> = partial.transitions().iter().map(|step| (step.from, step.input)).collect();
        let gaps = completed
            .transitions()
            .iter()
            .map(|step| (step.from, step.input))
            .filter(|place| !given.contains(place));
        Self { gaps: gaps.collect(), ..Self::new(completed, implementation) }
    }

    pub fn reset(&mut self) {
        self.black_box.reset();
        self.states.clear();
        self.states.extend(self.specification.initial);
    }

    /// Whether the specification says what `input` does, wherever it may be, and the implementation takes it.
    pub fn can_judge(&self, input: Input) -> bool {
        self.accepts(input)
            && self.states.iter().all(|&state| !self.specification.on(state, input).is_empty())
    }

    pub fn accepts(&self, input: Input) -> bool {
        self.inputs[input.index()].is_some()
    }

    pub fn last_output(&self) -> &str {
        self.crash.as_ref().unwrap_or_else(|| &self.outputs[self.last_output].1)
    }

    /// After a failure the states are still those before the step.
    pub fn send(&mut self, input: Input) -> Verdict {
        let own = self.inputs[input.index()].filter(|_| self.can_judge(input));
        let output = match own.map(|own| self.black_box.step(own)) {
            Some(Ok(output)) => output,
            Some(Err(Refusal::Failed(crash))) => {
                self.crash = Some(format!("a failure ({})", crash.error));
                return Verdict::Fail;
            }
            _ => return Verdict::Inconclusive,
        };
        while self.outputs.len() <= output.index() {
            let text = self.black_box.outputs().text(self.outputs.len());
            self.outputs.push((self.specification.outputs.find(text).map(Output::new), text.to_owned()));
        }
        self.crash = None;
        self.last_output = output.index();
        let steps = self.states.iter().flat_map(|&state| self.specification.on(state, input));
        self.spare.clear();
        self.spare.extend(
            steps.filter(|step| Some(step.output) == self.outputs[output.index()].0).map(|step| step.to),
        );
        if self.spare.is_empty() {
            return if self.gaps.contains(&(self.states[0], input)) {
                Verdict::Inconclusive
            } else {
                Verdict::Fail
            };
        }
        self.spare.sort_unstable();
        self.spare.dedup();
        std::mem::swap(&mut self.states, &mut self.spare);
        Verdict::Pass
    }

    /// The verdict, and how many inputs it took.
    pub fn run(&mut self, test: &[Input]) -> (Verdict, usize) {
        self.reset();
        let mut verdicts = test.iter().enumerate().map(|(at, &input)| (self.send(input), at + 1));
        verdicts.find(|&(verdict, _)| verdict != Verdict::Pass).unwrap_or((Verdict::Pass, test.len()))
    }

    /// A shortest way in the specification to each state.
    fn ways(&self) -> Vec<Option<(State, Input)>> {
        let (mut parents, mut open) =
            (vec![None; self.specification.names.len()], Vec::from_iter(self.specification.initial));
        let mut seen: FxHashSet<State> = open.iter().copied().collect();
        for at in 0.. {
            let Some(&state) = open.get(at) else { break };
            for step in self.specification.leaving(state).iter().filter(|step| seen.insert(step.to)) {
                parents[step.to.index()] = Some((state, step.input));
                open.push(step.to);
            }
        }
        parents
    }

    /// Shortens a failing word by running others: first with a short cut to ever longer endings of it, and
    /// then with stretches left out.
    pub fn shorten(&mut self, mut word: Word, is_allowed: impl Fn(&mut Self, &[Input]) -> bool) -> Failure {
        let (found_after, parents, mut effort) = (word.len(), self.ways(), 0);
        self.reset();
        let mut passed = Vec::new();
        for &input in &word {
            passed.push(self.states[0]);
            self.send(input);
        }
        let mut failing = |judge: &mut Self, mut candidate: Word, best: &mut Word| {
            effort += candidate.len() + 1;
            let (verdict, length) = if effort < MOST_EFFORT && is_allowed(judge, &candidate) {
                judge.run(&candidate)
            } else {
                (Verdict::Pass, 0)
            };
            candidate.truncate(length);
            let is_better = verdict == Verdict::Fail && length < best.len();
            is_better.then(|| *best = candidate).is_some()
        };
        let whole = word.clone();
        for start in (1..whole.len()).rev().take(500) {
            let way: Word =
                std::iter::successors(parents[passed[start].index()], |(state, _)| parents[state.index()])
                    .map(|(_, input)| input)
                    .collect();
            if failing(self, way.into_iter().rev().chain(whole[start..].iter().copied()).collect(), &mut word)
            {
                break;
            }
        }
        let mut stretch = word.len() / 2;
        while stretch > 0 {
            let (mut start, stride) = (0, if word.len() > 100 { stretch.max(word.len() / 500) } else { 1 });
            while start + stretch < word.len() {
                let candidate = [&word[..start], &word[start + stretch..]].concat();
                start += if failing(self, candidate, &mut word) { 0 } else { stride };
            }
            stretch = if stretch > 12 { stretch / 2 } else { stretch - 1 };
        }
        self.run(&word);
        let allowed =
            self.states.iter().flat_map(|&state| self.specification.on(state, word[word.len() - 1]));
        let allowed: indexmap::IndexSet<String> =
            allowed.map(|step| self.specification.outputs.text(step.output.index()).to_owned()).collect();
        Failure {
            found_after,
            inputs: self.specification.inputs.texts(&word),
            expected: allowed.into_iter().collect(),
            observed: self.last_output().to_owned(),
        }
    }
}
