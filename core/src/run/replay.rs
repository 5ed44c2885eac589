//! Moving freely through a run. Going back is replay from a checkpoint.

use std::collections::VecDeque;

use super::engine::{Event, Phase, Run};
use super::view::{self, Frame, Line, Model, Window};
use super::{Forecast, Sentence, TableFormat, Target, narrate, table_export};
use crate::learn::Observer;
use crate::machine::State;

/// How many steps before the current one are told in words.
pub(super) const RECENT: u64 = 40;
const MOST_CHECKPOINTS: usize = 48;
const MOST_CHECKPOINT_BYTES: usize = 64 << 20;
/// A long replay leaves an extra checkpoint this many steps before its goal, for stepping back.
const FOOTHOLD: u64 = 200;

pub(super) struct Replay {
    cursor: Cursor,
    /// In order of step, starting with step 0.
    checkpoints: Vec<Run>,
    foothold: Option<Run>,
    /// The work between two checkpoints. It doubles whenever they are thinned out.
    spacing: u64,
    furthest: u64,
    end: Option<u64>,
    /// The step of each hypothesis.
    rounds: Vec<u64>,
    forecast: Option<Forecast>,
    first_bug: Option<u64>,
}

/// A run, with the unbroken series of steps up to its current one that were listened to.
pub(super) struct Cursor {
    pub run: Run,
    pub recent: VecDeque<Line>,
    pub event: Event,
    /// Where the black box was before the current step.
    pub hidden_before: State,
    /// How long the tape was then, if there is one.
    pub tape_before: usize,
}

impl Cursor {
    fn at(run: Run) -> Self {
        let mut cursor = Self {
            tape_before: run.tape_length(),
            hidden_before: run.meter().inner.state(),
            run,
            recent: VecDeque::new(),
            event: Event::Started,
        };
        if cursor.run.step == 0 {
            cursor.tell(Event::Started, true);
        }
        cursor
    }

    fn advance(&mut self, listening: bool) {
        let mut observer = Observer::new(listening);
        if listening {
            (self.hidden_before, self.tape_before) = (self.run.meter().inner.state(), self.run.tape_length());
        }
        self.run.advance(&mut observer);
        match observer.event {
            Some(event) => self.tell(event, observer.key_moment),
            None => self.recent.clear(),
        }
    }

    fn tell(&mut self, event: Event, key_moment: bool) {
        if self.recent.len() as u64 == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(Line {
            step: self.run.step,
            key_moment,
            sentence: narrate::sentence(&event, &self.run),
        });
        self.event = event;
    }
}

impl Replay {
    pub fn new(run: Run) -> Self {
        Self {
            forecast: run.plan.forecast(),
            checkpoints: vec![run.clone()],
            cursor: Cursor::at(run),
            foothold: None,
            spacing: 20_000,
            furthest: 0,
            end: None,
            rounds: Vec::new(),
            first_bug: None,
        }
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecast.as_ref()
    }

    pub fn reach(&self) -> (u64, Option<u64>) {
        (self.furthest, self.first_bug)
    }

    pub fn seek(&mut self, target: Target, effort: u64) -> bool {
        let goal = match target {
            Target::Step(step) => step,
            Target::End => u64::MAX,
            Target::KeyMomentAfter(step) => self.next_key_moment(step, effort),
            Target::RoundAfter(step) => {
                self.rounds.iter().copied().find(|&round| round > step).unwrap_or(u64::MAX)
            }
        };
        let goal = goal.min(self.end.unwrap_or(u64::MAX));
        let rounds_before = self.rounds.len();
        self.rewind_for(goal);
        let (start, deadline) = (self.cursor.run.step, self.cursor.run.work().saturating_add(effort));
        while self.cursor.run.step < goal && self.cursor.run.can_advance() {
            let left = goal - self.cursor.run.step;
            if left == FOOTHOLD
                && self.cursor.run.step > start + FOOTHOLD
                && self.cursor.run.weight() < MOST_CHECKPOINT_BYTES
            {
                self.foothold = Some(self.cursor.run.clone());
            }
            let out_of_time = self.cursor.run.work() >= deadline;
            self.advance(left <= RECENT || out_of_time);
            let found_round = matches!(target, Target::RoundAfter(_)) && self.rounds.len() > rounds_before;
            if found_round {
                return self.seek(target, effort);
            }
            if out_of_time && left > RECENT {
                return false;
            }
        }
        // The end came sooner than the goal, so its last steps were not listened to.
        self.cursor.run.step == goal || self.seek(Target::End, effort)
    }

    pub fn frame(&self, window: Window) -> Frame {
        view::frame(&self.cursor, window, self.furthest, self.end.is_some(), &self.rounds)
    }

    pub fn model(&self) -> Option<Model> {
        view::model::of(&self.cursor.run)
    }

    pub fn halt(&self) -> Option<Sentence> {
        let run = &self.cursor.run;
        matches!(run.phase, Phase::Halted(_)).then(|| narrate::ending::of_learning(run))
    }

    pub fn table(&self, format: TableFormat) -> Option<String> {
        let table = self.cursor.run.learner().structure().table()?;
        Some(table_export::write(table, self.cursor.run.names(), format))
    }

    /// The next key moment, or the step reached by `effort` if none comes before that.
    fn next_key_moment(&mut self, after: u64, effort: u64) -> u64 {
        self.seek(Target::Step(after), u64::MAX);
        let mut scout = self.cursor.run.clone();
        let deadline = scout.work().saturating_add(effort);
        let mut observer = Observer::new(false);
        while scout.can_advance() && !observer.key_moment && scout.work() <= deadline {
            scout.advance(&mut observer);
        }
        scout.step
    }

    /// Puts the cursor where replay to `goal` is shortest and still hears its recent steps.
    fn rewind_for(&mut self, goal: u64) {
        let latest_start = goal.saturating_sub(RECENT);
        let usable = self.checkpoints.iter().chain(&self.foothold).filter(|run| run.step <= latest_start);
        let best = usable.max_by_key(|run| run.step).expect("step 0 is a checkpoint");
        let step = self.cursor.run.step;
        let heard_enough = (step + 1).saturating_sub(self.cursor.recent.len() as u64) <= latest_start + 1;
        if step > goal || step < best.step || !heard_enough {
            self.cursor = Cursor::at(best.clone());
        }
    }

    fn advance(&mut self, listening: bool) {
        self.cursor.advance(listening);
        let run = &self.cursor.run;
        if run.step <= self.furthest {
            return;
        }
        self.furthest = run.step;
        self.first_bug = self.first_bug.or(run.findings.bug.as_ref().map(|_| run.step));
        if run.rounds > self.rounds.len() {
            self.rounds.push(run.step);
        }
        if !run.can_advance() {
            self.end = Some(run.step);
        } else if self.checkpoints.last().is_some_and(|last| run.work() >= last.work() + self.spacing) {
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        let run = &self.cursor.run;
        let weight = self.checkpoints.iter().map(Run::weight).sum::<usize>() + run.weight();
        if self.checkpoints.len() < MOST_CHECKPOINTS && weight <= MOST_CHECKPOINT_BYTES {
            self.checkpoints.push(run.clone());
            return;
        }
        let mut keep = [true, false].into_iter().cycle();
        self.checkpoints.retain(|_| keep.next() == Some(true));
        self.spacing = self.spacing.saturating_mul(2);
    }
}
