//! On-line testing: each input is chosen from where the outputs so far have left the specification.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::bench::Environment;
use super::execute::{Judge, Verdict};
use crate::machine::{Dice, Input, State, Word};

/// Each step starts over with this chance, once nothing is left to aim for.
const MEAN_WALK: usize = 30;

#[derive(Default)]
pub(super) struct Session {
    /// One word for each reset. If the test failed, the last one did.
    pub runs: Vec<Word>,
    pub has_failed: bool,
    pub tried: FxHashSet<(State, Input)>,
    /// Inputs in states that seemed within reach, but were never sent there.
    pub untried: usize,
}

/// A state of the specification, and one of the environment.
type Place = (State, State);

fn ways<'a>(
    judge: &'a Judge,
    environment: &'a Environment,
    (state, outside): Place,
) -> impl Iterator<Item = (Input, Place)> + 'a {
    let graph = &judge.specification;
    graph.leaving(state).iter().filter(|step| judge.accepts(step.input)).filter_map(move |step| {
        let to = environment.step(
            outside,
            graph.inputs.text(step.input.index()),
            Some(graph.outputs.text(step.output.index())),
        )?;
        Some((step.input, (step.to, to)))
    })
}

/// Visits each edge within reach, nearest first, with the first input of the way to it, until `visit` gives an answer.
fn search<T>(
    judge: &Judge,
    environment: &Environment,
    start: Place,
    mut visit: impl FnMut(State, Input, Input) -> Option<T>,
) -> Option<T> {
    let (mut open, mut seen) = (VecDeque::from([(start, None)]), FxHashSet::from_iter([start]));
    while let Some((place, first)) = open.pop_front() {
        for (input, to) in ways(judge, environment, place) {
            if let Some(answer) = visit(place.0, input, first.unwrap_or(input)) {
                return Some(answer);
            }
            open.extend(seen.insert(to).then_some((to, first.or(Some(input)))));
        }
    }
    None
}

/// Sends one input, and gives where the environment then is. It is nowhere after an output that it has no line for.
fn follow(
    judge: &mut Judge,
    environment: &Environment,
    outside: State,
    input: Input,
) -> (Verdict, Option<State>) {
    let verdict = judge.send(input);
    (
        verdict,
        environment.step(outside, judge.specification.inputs.text(input.index()), Some(judge.last_output())),
    )
}

/// Whether the environment allows `word`, given what the implementation answers.
pub(super) fn allows(judge: &mut Judge, environment: &Environment, word: &[Input]) -> bool {
    judge.reset();
    let mut outside = Some(environment.start());
    for &input in word {
        let Some(here) = outside.filter(|&here| {
            environment.step(here, judge.specification.inputs.text(input.index()), None).is_some()
        }) else {
            return false;
        };
        match follow(judge, environment, here, input) {
            (Verdict::Pass, next) => outside = next,
            _ => break,
        }
    }
    true
}

/// Heads for the nearest input that is untried in its state, and otherwise walks at random.
pub(super) fn test(judge: &mut Judge, environment: &Environment, budget: u64, seed: u64) -> Session {
    let (mut session, mut dice) =
        (Session { runs: vec![Word::new()], ..Session::default() }, Dice::new(seed));
    judge.reset();
    let (start, mut goals) = ((judge.states[0], environment.start()), FxHashSet::default());
    search(judge, environment, start, |state, input, _| -> Option<()> {
        goals.insert((state, input));
        None
    });
    let (mut outside, mut sent) = (Some(start.1), 0);
    while sent < budget && !session.has_failed {
        let is_allowed = |input: Input, here: State| {
            environment.step(here, judge.specification.inputs.text(input.index()), None).is_some()
        };
        let choices: Word = Input::first(judge.specification.inputs.len())
            .filter(|&input| judge.can_judge(input) && outside.is_some_and(|here| is_allowed(input, here)))
            .collect();
        let aim = outside.filter(|_| !goals.is_empty()).and_then(|here| {
            search(judge, environment, (*dice.pick(&judge.states)?, here), |state, input, first| {
                (goals.contains(&(state, input)) && choices.contains(&first)).then_some(first)
            })
        });
        let is_fresh = session.runs.last().is_some_and(Vec::is_empty);
        // The implementation may never take the branch that leads to a goal, so some steps are random.
        let wants_reset = !is_fresh && aim.is_none() && (!goals.is_empty() || dice.below(MEAN_WALK) == 0);
        let input = aim
            .filter(|_| dice.below(4) > 0)
            .or_else(|| dice.pick(&choices).copied())
            .filter(|_| !wants_reset);
        let Some((input, here)) = input.zip(outside) else {
            if is_fresh {
                break;
            }
            judge.reset();
            session.runs.push(Word::new());
            outside = Some(start.1);
            continue;
        };
        for &state in &judge.states {
            goals.remove(&(state, input));
            session.tried.insert((state, input));
        }
        let (verdict, next) = follow(judge, environment, here, input);
        session.runs.last_mut().into_iter().for_each(|run| run.push(input));
        (session.has_failed, outside, sent) = (verdict == Verdict::Fail, next, sent + 1);
    }
    session.runs.retain(|run| !run.is_empty());
    Session { untried: goals.len(), ..session }
}
