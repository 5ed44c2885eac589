//! What a page shows at one step, as plain data.

mod bits;
mod map;
mod table;
mod tape;

pub use bits::{BitAutomaton, BitsView};
pub use map::MapView;
use serde::{Deserialize, Serialize};
pub use table::{Mark, TableColumn, TableRow, TableView};
pub use tape::{Bracket, TapeCell, TapeView};

use super::engine::{Event, Phase, Run};
use super::timeline::Cursor;
use super::{Cost, Sentence, Tally, Verdict};
use crate::diagram::Graph;
use crate::learn::{self, Structure, ikl, localizer, lstar};
use crate::machine::{Machine, Mealy, State, Transition, Word};
use crate::referee;

/// One step of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The step, from 0.
    pub step: u64,
    /// The furthest step computed so far.
    pub furthest: u64,
    /// Whether `furthest` is the last step.
    pub is_fully_known: bool,
    /// The step of each hypothesis found so far.
    pub rounds: Vec<u64>,
    /// The latest steps in words, ending with this one.
    pub lines: Vec<Line>,
    /// The word that this step is about.
    pub trace: Option<Trace>,
    /// What the learner's queries have cost.
    pub learning: Cost,
    /// What looking for counterexamples has cost.
    pub testing: Cost,
    /// In a hunt, the cost so far by who asked.
    pub tally: Option<Tally>,
    /// The same up to the first bug, once one is proved.
    pub to_first_bug: Option<Tally>,
    /// Changes whenever the learner's model does.
    pub model_revision: usize,
    /// The learner's own structure.
    pub picture: Picture,
    /// Whose move is next.
    pub turn: Turn,
    /// Present at the last step of a run that has ended.
    pub verdict: Option<Verdict>,
}

/// Whose move is next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Turn {
    /// The learner's.
    Learner,
    /// A hypothesis is open to an answer, which would follow the scenario's first `answers_used`.
    Answer {
        /// How many of the scenario's answers lie before this step.
        answers_used: usize,
    },
    /// The teacher is testing.
    Teacher,
    /// The run has ended.
    Nobody,
}

/// A step in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The step.
    pub step: u64,
    /// Whether it is more than a routine query or test.
    pub key_moment: bool,
    /// What happened, and why.
    pub sentence: Sentence,
}

/// Inputs to follow on the two diagrams.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    /// The inputs.
    pub inputs: Word,
    /// Where they start in the hidden machine, if they are to be shown there.
    pub hidden_start: Option<State>,
    /// Where they start in the learner's model, if that is known.
    pub model_start: Option<State>,
}

/// A learner's own structure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Picture {
    /// An observation table.
    Table(TableView),
    /// The single trace of a learner without reset.
    Tape(TapeView),
    /// One automaton for each output bit.
    Bits(BitsView),
    /// Which output follows which.
    Map(MapView),
}

/// Which page of a large table or tape to show. `None` follows the action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The first row of a table, or the first position of a tape.
    pub row: Option<usize>,
    /// The first column of a table.
    pub column: Option<usize>,
}

/// The learner's picture of the machine. Its states are named `q0`, `q1` and so on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// The number of this hypothesis, or `None` while the model is still being built.
    pub round: Option<usize>,
    /// How many states it has.
    pub state_count: usize,
    /// Where it starts, or without reset, where the black box ended.
    pub initial: Option<State>,
    /// The known transitions, with symbols numbered as in the hidden machine.
    pub transitions: Vec<Transition>,
    /// Outputs that it predicts but the hidden machine does not have, numbered after those that it has.
    pub invented: Vec<String>,
    /// From the referee: for each hidden state, the state of the model that it is taken for.
    pub taken_for: Vec<Option<State>>,
    /// From the referee: for each state of the model, the hidden state that gave rise to it.
    pub origins: Vec<Option<State>>,
}

impl Model {
    /// The model as a machine over the symbols of `hidden`, if it is finished.
    pub fn machine(&self, hidden: &Machine) -> Option<Machine> {
        let width = hidden.inputs.len();
        let initial = self.initial.filter(|_| self.transitions.len() == self.state_count * width)?;
        let mealy = Mealy::from_fn(self.state_count, width, initial, |state, input| {
            let transition = self.transitions[state.index() * width + input.index()];
            (transition.output, transition.to)
        });
        Some(Machine {
            mealy,
            labels: self.names(),
            inputs: hidden.inputs.clone(),
            outputs: hidden.outputs.extended(&self.invented),
        })
    }

    #[doc(hidden)]
    pub fn graph(&self, hidden: &Machine) -> Graph {
        Graph::new(
            self.names(),
            self.initial,
            self.transitions.clone(),
            &hidden.inputs,
            &hidden.outputs.extended(&self.invented),
        )
    }

    fn names(&self) -> Vec<String> {
        State::first(self.state_count).map(super::narrate::state_name).collect()
    }
}

pub(super) fn frame(
    cursor: &Cursor,
    window: Window,
    furthest: u64,
    is_fully_known: bool,
    rounds: &[u64],
) -> Frame {
    let run = &cursor.run;
    let names = run.names();
    let (picture, unfinished_revision) = match run.learner().structure() {
        Structure::Table(table) => (Picture::Table(table::view(table, &cursor.event, window, names)), 0),
        Structure::Bits(learner) => (Picture::Bits(bits::view(learner, window)), 0),
        Structure::Map(learner) => (Picture::Map(map::view(learner, window)), 0),
        Structure::Tape(learner) => {
            (Picture::Tape(tape::view(learner, &cursor.event, window, names)), learner.revision())
        }
    };
    Frame {
        step: run.step,
        furthest,
        is_fully_known,
        rounds: rounds.to_vec(),
        lines: cursor.recent.iter().cloned().collect(),
        trace: trace(cursor),
        learning: run.learning_cost(),
        testing: run.testing_cost,
        tally: run.plan.goal.as_ref().map(|_| run.tally()),
        to_first_bug: run.findings.to_first_bug,
        model_revision: run.rounds + unfinished_revision,
        picture,
        turn: match run.phase {
            Phase::Learning => Turn::Learner,
            Phase::Offered if run.findings.bug.is_some() && !run.findings.is_announced => Turn::Teacher,
            Phase::Offered => Turn::Answer { answers_used: run.answers_used },
            Phase::Checking | Phase::Trying(_) | Phase::Testing => Turn::Teacher,
            Phase::Accepted(_) | Phase::Halted(_) | Phase::Caught => Turn::Nobody,
        },
        verdict: run.has_ended().then(|| Verdict::of(run)),
    }
}

pub(super) fn model(run: &Run) -> Option<Model> {
    let hidden = &run.plan.hidden.mealy;
    let (round, state_count, initial, transitions, matching) =
        match (&run.hypothesis, run.learner().structure()) {
            (Some(hypothesis), _) => {
                let machine = &hypothesis.machine;
                let matching = referee::matching(hidden, &hypothesis.identity, Some(machine));
                (
                    Some(run.rounds),
                    machine.state_count(),
                    Some(machine.initial()),
                    machine.transitions().collect(),
                    matching,
                )
            }
            (None, Structure::Tape(learner)) if learner.state_count() > 0 => (
                None,
                learner.state_count(),
                None,
                learner.transitions(),
                referee::matching(hidden, &learner.identity(), None),
            ),
            (None, _) => return None,
        };
    Some(Model {
        round,
        state_count,
        initial,
        transitions,
        invented: run.names().1.to_vec(),
        taken_for: matching.taken_for,
        origins: matching.origins,
    })
}

/// The stretch of tape that an event wrote.
fn written(event: &Event) -> Option<std::ops::Range<usize>> {
    use localizer::Event::{Located, Lost, Predicted, Probed, Repeated, Sampled, Transferred, Verified};
    let Event::Learner(learn::Event::Localizer(event)) = event else { return None };
    match event {
        Repeated { at, .. }
        | Located { at, .. }
        | Transferred { at, .. }
        | Probed { at, .. }
        | Sampled { at, .. }
        | Verified { at, .. } => Some(at.clone()),
        Lost { .. } | Predicted { .. } => None,
    }
}

fn trace(cursor: &Cursor) -> Option<Trace> {
    let word = match (&cursor.event, cursor.run.learner().structure()) {
        (event, Structure::Tape(learner)) => {
            let at = written(event)?;
            let (inputs, model_start) =
                (learner.tape.inputs[at.clone()].to_vec(), learner.tape.label_at(at.start));
            return Some(Trace { inputs, hidden_start: Some(cursor.hidden_before), model_start });
        }
        (Event::Learner(learn::Event::Table(event)), Structure::Table(table)) => match event {
            &lstar::Event::Filled { row, column, .. } => {
                [&table.row_word(row)[..], table.column_word(column)].concat()
            }
            &lstar::Event::Unclosed { row } | &lstar::Event::NewState { row, .. } => {
                table.row_word(row).clone()
            }
            lstar::Event::Bisected { word, .. } => word.clone(),
            lstar::Event::StillWrong { counterexample, .. }
            | lstar::Event::ContradictsTable { counterexample, .. } => counterexample.inputs.clone(),
            _ => return None,
        },
        (Event::Learner(learn::Event::Scout(walked)), _) => walked.walk.inputs.clone(),
        (Event::Learner(learn::Event::Bits(ikl::Event::Asked(seen))), _) => seen.inputs.clone(),
        (
            Event::Learner(learn::Event::Bits(
                ikl::Event::Extended { word } | ikl::Event::Split { word, .. },
            )),
            _,
        ) => word.clone(),
        (Event::Checked(Some(lasso)), _) => lasso.unrolled(1),
        (Event::Followed(bug), _) => bug.seen.inputs.clone(),
        (Event::Caught, _) => cursor.run.findings.bug.as_ref()?.seen.inputs.clone(),
        (Event::Passed(passed), _) => passed.last_word.clone(),
        (Event::Refuted { counterexample: seen, .. } | Event::NotACounterexample(seen), _) => {
            seen.inputs.clone()
        }
        _ => return None,
    };
    Some(cursor.run.names().trace_from_reset(&word))
}
