//! A scenario's test plan, carried out.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::bench::Environment;
use super::execute::Judge;
use super::select::{Selection, read_tags};
use super::{Array, Bench, Failure, Verdict, online};
use crate::blackbox::{Simulator, Subject};
use crate::format::{Completion, Document, ReadError};
use crate::machine::{Dice, Input, State, Word};
use crate::run::{self, Target, Timeline};
use crate::scenario::{HiddenMachine, Implementation, Scenario, TestPlan};
use crate::testgen::Change;
use crate::wording::{count, grouped};

const MOST_STEPS_SHOWN: usize = 300;
const MOST_LISTED: usize = 200;
const MOST_ONLINE_INPUTS: u64 = 1_000_000;

pub struct Campaign {
    pub(super) plan: TestPlan,
    /// As it was given.
    specification: Document,
    /// For a nondeterministic specification, of the machine that takes the first of each choice.
    pub(super) bench: Bench,
    pub(super) selection: Selection,
    implementation: Option<Document>,
    pub(super) judge: Option<Judge>,
    /// A mutant's wrong transitions.
    pub(super) fault: String,
    verdicts: Vec<Verdict>,
    failure: Option<Failure>,
    tried: FxHashSet<(State, Input)>,
    /// On-line: what stayed untried.
    untried: usize,
    /// Each requirement, with the tests that take one of its transitions.
    requirements: Vec<(String, Vec<usize>)>,
}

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
}

fn text(error: ReadError) -> String {
    error.to_string()
}

/// The hypothesis at the step on screen, or if there is none yet, the last one.
fn hypothesis(scenario: &Scenario) -> Result<Document, String> {
    if !scenario.settings.learner.learns_initial_state() {
        return Err(
            "a model that is learned without reset has no initial state, and tests start there".to_owned()
        );
    }
    let mut timeline = Timeline::of_learning(scenario).map_err(|error| error.to_string())?;
    let model = [Target::Step(scenario.view.step), Target::End].into_iter().find_map(|target| {
        timeline.seek(target, u64::MAX);
        timeline.model().filter(|model| model.round.is_some())
    });
    let symbols = match scenario.hidden() {
        Some(hidden) => hidden.compile(),
        None => {
            HiddenMachine::standing_in(&run::inputs(scenario).map_err(|error| error.to_string())?).compile()
        }
    };
    model.ok_or("the run makes no hypothesis")?.graph(&symbols.map_err(text)?).to_document().map_err(text)
}

fn completion(scenario: &Scenario) -> Completion {
    scenario.hidden().map_or(Completion::Stay, |hidden| hidden.completion)
}

impl Campaign {
    pub const PAGE: usize = 50;

    /// Selects the tests. Nothing is run yet.
    pub fn plan(scenario: &Scenario) -> Result<Self, String> {
        let plan = scenario.testing.clone().unwrap_or_default();
        // A script is no model, so another machine specifies it, or else what was learned of it.
        let given = scenario
            .hidden()
            .map(|hidden| &hidden.definition)
            .or(scenario.rival.as_ref().map(|rival| &rival.definition));
        let specification =
            given.filter(|_| !plan.learned).cloned().map_or_else(|| hypothesis(scenario), Ok)?;
        if !plan.online {
            specification
                .check_deterministic(|_| String::new())
                .map_err(|(_, error)| format!("{error}. Only on-line testing can follow that"))?;
        }
        let completed = specification
            .without_conflicts()
            .and_then(|document| document.completed(completion(scenario)))
            .map_err(text)?;
        let bench = Bench::new(completed, if plan.online { "" } else { &plan.environment })?;
        let selection = if plan.online { Selection::default() } else { Selection::of(&bench, &plan)? };
        let (mealy, tags) = (
            &bench.machine.mealy,
            if plan.online { Default::default() } else { read_tags(&bench, &plan.tags)? },
        );
        let (mut tagged, mut tried) = (FxHashMap::<_, Vec<usize>>::default(), FxHashSet::default());
        for (at, transitions) in tags.values().enumerate() {
            transitions.iter().for_each(|&transition| tagged.entry(transition).or_default().push(at));
        }
        let mut requirements: Vec<(String, Vec<usize>)> =
            tags.into_keys().map(|tag| (tag, Vec::new())).collect();
        for (number, test) in selection.tests.iter().enumerate() {
            for step in mealy.walk(mealy.initial(), test) {
                tried.insert((step.from, step.input));
                for &at in tagged.get(&(step.from, step.input)).into_iter().flatten() {
                    let own = &mut requirements[at].1;
                    own.extend((own.last() != Some(&number)).then_some(number));
                }
            }
        }
        let (implementation, judge, fault, verdicts, failure) = Default::default();
        Ok(Self {
            plan,
            specification,
            bench,
            selection,
            implementation,
            judge,
            fault,
            verdicts,
            failure,
            tried,
            untried: 0,
            requirements,
        })
    }

    fn choose_implementation(&mut self, scenario: &Scenario) -> Result<Option<Document>, String> {
        Ok(match self.plan.implementation {
            Implementation::Rival => scenario.rival.as_ref().map(|rival| rival.definition.clone()),
            Implementation::Machine => scenario
                .hidden()
                .map(|hidden| hidden.definition.without_conflicts())
                .transpose()
                .map_err(text)?,
            Implementation::Mutant => {
                self.fault = self.plan.fault.clone();
                if self.fault.trim().is_empty() {
                    let mutant = self.bench.random_mutant(&mut Dice::new(self.plan.seed), |mutant| {
                        matches!(mutant.change, Change::Target(_))
                    });
                    self.fault = mutant
                        .map(|mutant| self.bench.fault_of(mutant))
                        .ok_or("no mutant of this machine could be told from it")?;
                }
                Some(self.bench.document.with_fault(&self.fault).map_err(text)?)
            }
        })
    }

    /// Selects the tests and runs them, if there is an implementation.
    pub fn run(scenario: &Scenario) -> Result<Self, String> {
        let mut campaign = Self::plan(scenario)?;
        let implementation = campaign.choose_implementation(scenario)?;
        let machine = match &implementation {
            Some(document) => {
                let machine = document
                    .compile(completion(scenario))
                    .map_err(|error| format!("in the implementation, {error}"))?;
                (machine.inputs.clone(), Subject::Machine(Simulator::new(Arc::new(machine))))
            }
            None if scenario.script().is_some()
                && campaign.plan.implementation == Implementation::Machine =>
            {
                run::plain_script(scenario)
                    .map(|(inputs, script)| (inputs, Subject::Script(script)))
                    .map_err(|error| error.to_string())?
            }
            None => return Ok(campaign),
        };
        let plan = &campaign.plan;
        let mut judge = match plan.online {
            true => Judge::new(&campaign.specification, machine),
            false => Judge::with_gaps(&campaign.specification, &campaign.bench.document, machine),
        };
        if plan.online {
            if plan.online_inputs > MOST_ONLINE_INPUTS {
                return Err(format!("an on-line test may send {} inputs", grouped(MOST_ONLINE_INPUTS)));
            }
            let environment = Environment::read(
                &plan.environment,
                campaign.specification.inputs(),
                campaign.specification.outputs(),
            )?;
            let session = online::test(&mut judge, &environment, plan.online_inputs, plan.seed);
            let failed = session.runs.last().filter(|_| session.has_failed).cloned();
            campaign.failure = failed
                .map(|word| judge.shorten(word, |judge, word| online::allows(judge, &environment, word)));
            campaign.verdicts = session.runs.iter().map(|run| judge.run(run).0).collect();
            (campaign.selection.tests, campaign.tried, campaign.untried) =
                (session.runs, session.tried, session.untried);
        } else {
            let results: Vec<(Verdict, usize)> =
                campaign.selection.tests.iter().map(|test| judge.run(test)).collect();
            let failed = results
                .iter()
                .zip(&campaign.selection.tests)
                .filter(|((verdict, _), _)| *verdict == Verdict::Fail);
            let shortest: Option<Word> = failed
                .map(|(&(_, length), test)| &test[..length])
                .min_by_key(|word| word.len())
                .map(Vec::from);
            campaign.failure = shortest.map(|word| {
                judge.shorten(word, |_, word| campaign.bench.arena.allowed_length(word) == word.len())
            });
            campaign.verdicts = results.into_iter().map(|(verdict, _)| verdict).collect();
        }
        Ok(Self { implementation, judge: Some(judge), ..campaign })
    }

    pub(super) fn label(&self, number: usize) -> String {
        let tags = self
            .requirements
            .iter()
            .filter(|(_, tests)| tests.binary_search(&number).is_ok())
            .map(|(tag, _)| &tag[..]);
        self.selection
            .labels
            .get(number)
            .map(String::as_str)
            .into_iter()
            .chain(tags)
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub(super) fn expected(&self, test: &[Input]) -> impl Iterator<Item = [&str; 2]> {
        let machine = &self.bench.machine;
        machine
            .mealy
            .walk(machine.mealy.initial(), test)
            .map(|step| [machine.inputs.text(step.input.index()), machine.outputs.text(step.output.index())])
    }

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
        TestRow {
            length: test.len(),
            steps,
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
