//! A campaign's tests, coverage and verdict, as they are shown.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::select::Selection;
use super::{Array, Campaign, Failure, Verdict};
use crate::format::Document;
use crate::machine::State;
use crate::wording::{count, grouped};

const MOST_STEPS_SHOWN: usize = 300;
const MOST_LISTED: usize = 200;

/// What a page shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub specification: Document,
    pub implementation: Option<Document>,
    pub fault: String,
    pub test_count: usize,
    pub input_count: usize,
    /// The number of the first of `rows`, from 0.
    pub first: usize,
    pub rows: Vec<TestRow>,
    pub array: Option<Array>,
    pub notes: Vec<String>,
    pub unreachable: Vec<String>,
    pub coverage: Coverage,
    pub occupancy: Vec<f64>,
    /// Each requirement, with how many tests it has, how many of those fail, and the first few's numbers.
    pub requirements: Vec<(String, [usize; 2], Vec<usize>)>,
    pub verdict: Option<Verdict>,
    /// What the verdict rests on, and how far it reaches.
    pub claim: String,
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// Each is how many are covered, and how many there are.
    pub states: [usize; 2],
    pub transitions: [usize; 2],
    pub pairs: Option<[usize; 2]>,
    /// For each transition of the specification.
    pub is_taken: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestRow {
    pub length: usize,
    /// The first inputs, with the outputs that are expected, or on-line, that were seen.
    pub steps: Vec<[String; 2]>,
    pub label: String,
    pub verdict: Option<Verdict>,
    /// Off-line: the step at which it failed, and the output that came.
    pub wrong_step: Option<(usize, String)>,
}

impl Campaign {
    pub const PAGE: usize = 50;

    fn coverage(&self) -> Coverage {
        let (transitions, mealy) = (self.specification.transitions(), &self.bench.machine.mealy);
        let is_taken: Vec<bool> =
            transitions.iter().map(|step| self.tried.contains(&(step.from, step.input))).collect();
        let places: FxHashSet<_> = transitions.iter().map(|step| (step.from, step.input)).collect();
        let state_count = self.specification.states().len();
        let entered = self.tried.iter().flat_map(|&(state, input)| {
            [Some(state), (!self.plan.online).then(|| mealy.step(state, input).1)]
        });
        let reached: FxHashSet<State> =
            entered.flatten().chain([mealy.initial()]).filter(|state| state.index() < state_count).collect();
        let pairs = (!self.plan.online).then(|| {
            let pairs = self
                .selection
                .tests
                .iter()
                .flat_map(|test| mealy.walk(mealy.initial(), test).zip(test.iter().skip(1)));
            [
                pairs.map(|(step, next)| (step.from, step.input, *next)).collect::<FxHashSet<_>>().len(),
                mealy.transition_count() * mealy.input_count(),
            ]
        });
        Coverage {
            states: [reached.len(), state_count],
            transitions: [places.intersection(&self.tried).count(), places.len()],
            pairs,
            is_taken,
        }
    }

    fn verdict(&self) -> (Option<Verdict>, String) {
        let [passed, failed, open] = [Verdict::Pass, Verdict::Fail, Verdict::Inconclusive]
            .map(|kind| self.verdicts.iter().filter(|&&own| own == kind).count());
        let (tests, sent) = (
            count(self.verdicts.len(), "test", "tests"),
            count(self.selection.tests.iter().map(Vec::len).sum::<usize>(), "input", "inputs"),
        );
        let (verdict, claim) = match (self.plan.online, self.selection.bound) {
            _ if self.judge.is_none() => return (None, String::new()),
            _ if self.verdicts.is_empty() => (Verdict::Inconclusive, "There was nothing to run.".to_owned()),
            (true, _) if failed > 0 => (Verdict::Fail, format!("A wrong output came after {sent}.")),
            (true, _) if self.untried > 0 => (
                Verdict::Inconclusive,
                format!(
                    "No wrong output in {sent}, but {} not tried. The budget is too small, or the implementation never goes there.",
                    count(self.untried, "transition was", "transitions were")
                ),
            ),
            (true, _) => (
                Verdict::Pass,
                format!(
                    "No wrong output in {sent}, which tried every input in every state within reach. That is not a proof."
                ),
            ),
            _ if failed > 0 => (Verdict::Fail, format!("{} of {tests} failed.", grouped(failed as u64))),
            _ if open > 0 => (
                Verdict::Inconclusive,
                format!(
                    "{} of {tests} passed and none failed. The rest reach a transition that the specification leaves open, or an input that the implementation lacks.",
                    grouped(passed as u64)
                ),
            ),
            (_, Some(bound)) => (
                Verdict::Pass,
                format!(
                    "No failure in {tests}. That proves the two equivalent, if the implementation has at most {}.",
                    count(bound, "state", "states")
                ),
            ),
            _ => (Verdict::Pass, format!("No failure in {tests}. That is not a proof.")),
        };
        (Some(verdict), claim)
    }

    fn row(&mut self, number: usize) -> TestRow {
        let test = &self.selection.tests[number];
        let shown = &test[..test.len().min(MOST_STEPS_SHOWN)];
        let mut steps: Vec<[String; 2]> = self.expected(shown).map(|step| step.map(str::to_owned)).collect();
        if let Some(judge) = self.judge.as_mut().filter(|_| self.plan.online) {
            judge.reset();
            for ([_, output], &input) in steps.iter_mut().zip(shown) {
                judge.send(input);
                *output = judge.last_output().to_owned();
            }
        }
        let has_failed = !self.plan.online && self.verdicts.get(number) == Some(&Verdict::Fail);
        let wrong_step = self
            .judge
            .as_mut()
            .filter(|_| has_failed)
            .map(|judge| (judge.run(test).1 - 1, judge.last_output().to_owned()));
        TestRow {
            length: test.len(),
            steps,
            wrong_step,
            label: self.label(number),
            verdict: self.verdicts.get(number).copied(),
        }
    }

    /// With the page of tests that holds number `first`, or else the first failure.
    pub fn outcome(&mut self, first: Option<usize>) -> Outcome {
        let test_count = self.selection.tests.len();
        let first =
            first.or_else(|| self.verdicts.iter().position(|&verdict| verdict == Verdict::Fail)).unwrap_or(0);
        let first = first.min(test_count.saturating_sub(1)) / Self::PAGE * Self::PAGE;
        let rows = (first..test_count.min(first + Self::PAGE)).map(|number| self.row(number)).collect();
        let (Selection { tests, notes, unreachable, occupancy, array, redundant, .. }, (verdict, claim)) =
            (&self.selection, self.verdict());
        let dropped = (*redundant > 0).then(|| {
            format!(
                "{} removed, since a longer test begins with each.",
                count(*redundant, "redundant test was", "redundant tests were")
            )
        });
        let more = unreachable
            .len()
            .checked_sub(MOST_LISTED)
            .filter(|&more| more > 0)
            .map(|more| format!("{} more", grouped(more as u64)));
        let requirement = |(tag, tests): &(String, Vec<usize>)| {
            let failed =
                tests.iter().filter(|&&number| self.verdicts.get(number) == Some(&Verdict::Fail)).count();
            (tag.clone(), [tests.len(), failed], tests.iter().copied().take(8).collect())
        };
        Outcome {
            specification: self.specification.clone(),
            implementation: self.implementation.clone(),
            fault: self.fault.clone(),
            input_count: tests.iter().map(Vec::len).sum(),
            array: array.clone(),
            notes: notes.iter().cloned().chain(dropped).collect(),
            unreachable: unreachable.iter().take(MOST_LISTED).cloned().chain(more).collect(),
            coverage: self.coverage(),
            occupancy: occupancy.clone(),
            requirements: self.requirements.iter().map(requirement).collect(),
            failure: self.failure.clone(),
            test_count,
            first,
            rows,
            verdict,
            claim,
        }
    }
}
