//! A run of few, large steps. Each is kept, so going back needs no replay.

use super::narrate::say;
use super::replay::RECENT;
use super::{Cost, Frame, Line, Monitor, Picture, Progress, Sentence, Target, Turn, Verdict};

#[derive(Clone)]
pub(super) struct Scene {
    pub sentence: Sentence,
    pub weight: Weight,
    pub learning: Cost,
    pub testing: Cost,
    pub picture: Picture,
    /// Only the last scene has one.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    Routine,
    Key,
    Round,
}

pub(super) trait Teller {
    /// Does some more work, which may add scenes. The first call adds one.
    fn go_on(&mut self, scenes: &mut Vec<Scene>);

    fn progress(&self) -> Progress;

    /// Adds a last scene, with what is known so far.
    fn stop(&mut self, cause: Sentence, scenes: &mut Vec<Scene>);
}

pub(super) fn has_ended(scenes: &[Scene]) -> bool {
    scenes.last().is_some_and(|scene| scene.verdict.is_some())
}

pub(super) fn last_scene(teller: &mut dyn Teller, monitor: Monitor) -> (Scene, Verdict, usize) {
    let mut scenes = Vec::new();
    loop {
        match monitor(teller.progress()).is_continue() {
            true => teller.go_on(&mut scenes),
            false => teller.stop(say!("The run was stopped before its end."), &mut scenes),
        }
        if let Some((last, verdict)) = scenes.last().and_then(|last| Some((last, last.verdict.clone()?))) {
            return (last.clone(), verdict, scenes.len() - 1);
        }
    }
}

pub(super) struct Story {
    teller: Box<dyn Teller>,
    scenes: Vec<Scene>,
    at: usize,
}

impl Story {
    pub fn new(mut teller: Box<dyn Teller>) -> Self {
        let mut scenes = Vec::new();
        teller.go_on(&mut scenes);
        Self { teller, scenes, at: 0 }
    }

    pub fn furthest(&self) -> u64 {
        self.scenes.len() as u64 - 1
    }

    /// Unless `effort` has no bound, it does one piece of work at most.
    pub fn seek(&mut self, target: Target, effort: u64) -> bool {
        let is_goal = |(step, scene): &(u64, &Scene)| match target {
            Target::Step(goal) => *step == goal,
            Target::KeyMomentAfter(start) => *step > start && scene.weight != Weight::Routine,
            Target::RoundAfter(start) => *step > start && scene.weight == Weight::Round,
            Target::End => false,
        };
        let mut may_work = true;
        loop {
            let goal = (0..).zip(&self.scenes).find(is_goal).map(|(step, _)| step as usize);
            self.at = goal.unwrap_or(self.scenes.len() - 1);
            if goal.is_some() || has_ended(&self.scenes) || !may_work {
                return goal.is_some() || has_ended(&self.scenes);
            }
            self.teller.go_on(&mut self.scenes);
            may_work = effort == u64::MAX;
        }
    }

    pub fn frame(&self) -> Frame {
        let (steps, Scene { learning, testing, picture, verdict, .. }) =
            ((0..).zip(&self.scenes), self.scenes[self.at].clone());
        let line = |(step, scene): (u64, &Scene)| Line {
            step,
            key_moment: scene.weight != Weight::Routine,
            sentence: scene.sentence.clone(),
        };
        Frame {
            step: self.at as u64,
            furthest: self.furthest(),
            is_fully_known: has_ended(&self.scenes),
            rounds: steps
                .clone()
                .filter(|(_, scene)| scene.weight == Weight::Round)
                .map(|(step, _)| step)
                .collect(),
            lines: steps
                .take(self.at + 1)
                .skip((self.at + 1).saturating_sub(RECENT as usize))
                .map(line)
                .collect(),
            trace: None,
            tally: None,
            to_first_bug: None,
            model_revision: 0,
            tape: None,
            symbols: None,
            turn: if verdict.is_some() { Turn::Nobody } else { Turn::Learner },
            learning,
            testing,
            picture,
            verdict,
        }
    }
}
