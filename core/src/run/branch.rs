//! A run beside the one that another counterexample would have led to.

use serde::{Deserialize, Serialize};

use super::engine::{Phase, Run};
use super::plan::Plan;
use super::{Sentence, SetupError, Trial, narrate, report};
use crate::format::Document;
use crate::learn::Observer;
use crate::scenario::{Answer, Branch, Scenario, Teacher};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    /// The number of the hypothesis at which the runs part, from 1.
    pub round: usize,
    /// The step of each hypothesis of the run as it is.
    pub rounds: Vec<u64>,
    pub hypothesis: Document,
    /// A shortest counterexample, unless the hypothesis is right.
    pub shortest: Option<Vec<String>>,
    pub trunk: Arm,
    /// The other run, or why its word is no counterexample.
    pub branch: Option<Result<Arm, Sentence>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// What became of the hypothesis.
    pub answer: Sentence,
    pub trial: Trial,
    /// The rows and columns of the last table, if there is one.
    pub table: Option<[usize; 2]>,
    /// The answers that replay it.
    pub answers: Vec<Answer>,
}

/// A hypothesis, when it was offered.
struct Offer {
    step: u64,
    /// The answers that lead here, with the teacher's turns spelled out.
    answers: Vec<Answer>,
}

/// Runs to the end, and tells what became of hypothesis `round`.
fn follow(scenario: &Scenario, round: usize) -> Result<(Arm, Vec<Offer>), SetupError> {
    let mut run = Run::new(Plan::of(scenario)?, false);
    let (mut offers, mut answer, mut answers) = (Vec::<Offer>::new(), Sentence::default(), Vec::new());
    let trial = Trial::of(&mut run, |run| {
        let (rounds, used) = (run.rounds, run.answers_used);
        let is_teachers_turn = run.phase == Phase::Offered && used == scenario.answers.len();
        let mut observer = Observer::new(rounds == round && run.phase != Phase::Learning);
        run.advance(&mut observer);
        answers.extend(scenario.answers[used..run.answers_used].iter().cloned());
        answers.extend(is_teachers_turn.then_some(Answer::Defer));
        if run.rounds > rounds {
            offers.push(Offer { step: run.step, answers: answers.clone() });
        } else if let Some(event) = observer.event.filter(|_| observer.key_moment) {
            answer = narrate::sentence(&event, run);
        }
    });
    let table = run.learner().structure().table().map(|table| [table.row_count(), table.column_count()]);
    Ok((Arm { answer, trial, table, answers: scenario.answers.clone() }, offers))
}

fn run_to(scenario: &Scenario, step: u64) -> Result<Run, SetupError> {
    let mut run = Run::new(Plan::of(scenario)?, false);
    while run.can_advance() && run.step < step {
        run.advance(&mut Observer::new(false));
    }
    Ok(run)
}

/// Where the user is the teacher, the exact one takes over in both runs once the given answers are used.
pub fn fork(scenario: &Scenario) -> Result<Fork, SetupError> {
    let Branch { step, counterexample } = scenario.branch.clone().unwrap_or_default();
    let mut scenario = Scenario { hunt: None, classwork: None, ..scenario.clone() };
    if !scenario.settings.learner.uses_teacher() {
        return Err(SetupError("this learner takes no counterexamples".to_owned()));
    }
    if scenario.settings.teacher == Teacher::User {
        scenario.settings.teacher = Teacher::Exact;
    }
    let round = run_to(&scenario, step)?.rounds.max(1);
    let (trunk, offers) = follow(&scenario, round)?;
    let offer =
        offers.get(round - 1).ok_or(SetupError("the run ends before its first hypothesis".to_owned()))?;

    let run = run_to(&scenario, offer.step)?;
    let (hidden, hypothesis) = (
        run.plan.hidden.as_ref().ok_or(SetupError("only a run on a machine can branch".to_owned()))?,
        run.hypothesis.as_ref().expect("it was just offered"),
    );
    let shortest =
        hidden.mealy.separating_word_from(run.anchor, &hypothesis.machine, hypothesis.machine.initial());

    scenario.answers = [&offer.answers[..], &[Answer::Counterexample(counterexample.clone())]].concat();
    let branch = || -> Result<_, SetupError> {
        let (mut run, mut observer) = (run_to(&scenario, offer.step)?, Observer::new(true));
        run.advance(&mut observer);
        match observer.event.filter(|_| run.phase != Phase::Learning) {
            Some(event) => Ok(Err(narrate::sentence(&event, &run))),
            None => Ok(Ok(follow(&scenario, round)?.0)),
        }
    };
    Ok(Fork {
        round,
        rounds: offers.iter().map(|offer| offer.step).collect(),
        hypothesis: report::by_names(hypothesis, run.names()).try_into()?,
        shortest: shortest.map(|word| hidden.inputs.texts(&word)),
        trunk,
        branch: (!counterexample.is_empty()).then(branch).transpose()?,
    })
}
