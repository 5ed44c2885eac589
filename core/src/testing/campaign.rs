//! A scenario's test plan, carried out.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::Environment;
use super::execute::Judge;
use super::select::{Selection, read_tags};
use super::{Bench, Failure, Verdict, online};
use crate::blackbox::{Simulator, Subject};
use crate::format::{Completion, Document, ReadError};
use crate::machine::{Dice, Input, State, Word};
use crate::run::{self, Target, Timeline};
use crate::scenario::{HiddenMachine, Implementation, Scenario, TestPlan};
use crate::testgen::Change;
use crate::wording::grouped;

const MOST_ONLINE_INPUTS: u64 = 1_000_000;

pub struct Campaign {
    pub(super) plan: TestPlan,
    /// As it was given.
    pub(super) specification: Document,
    /// For a nondeterministic specification, of the machine that takes the first of each choice.
    pub(super) bench: Bench,
    pub(super) selection: Selection,
    pub(super) implementation: Option<Document>,
    pub(super) judge: Option<Judge>,
    /// A mutant's wrong transitions.
    pub(super) fault: String,
    pub(super) verdicts: Vec<Verdict>,
    pub(super) failure: Option<Failure>,
    pub(super) tried: FxHashSet<(State, Input)>,
    /// On-line: what stayed untried.
    pub(super) untried: usize,
    /// Each requirement, with the tests that take one of its transitions.
    pub(super) requirements: Vec<(String, Vec<usize>)>,
}

fn text(error: ReadError) -> String {
    error.to_string()
}

/// The hypothesis at the step on screen, or if there is none yet, the last one.
fn hypothesis(scenario: &Scenario) -> Result<Document, String> {
    if let Some(assembly) = scenario.assembly() {
        return run::learned_product(assembly, scenario);
    }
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
    /// Selects the tests. Nothing is run yet.
    pub fn plan(scenario: &Scenario) -> Result<Self, String> {
        let plan = scenario.test_plan();
        // A script or an assembly is no model, so another machine specifies it, or else what was learned of it.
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
            Implementation::Machine => match scenario.hidden() {
                Some(hidden) => Some(hidden.definition.without_conflicts().map_err(text)?),
                None => scenario.assembly().map(run::real_product).transpose()?,
            },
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
}
