//! Judges every run of the black box, whoever asked for it.

use std::rc::Rc;

use super::{Bug, Goal};
use crate::blackbox::{Choose, Observation, Oracle, Refusal, Source, Tree};
use crate::machine::{Input, Mealy, Output, Symbols};

pub(crate) struct Watch<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub goal: &'a mut Rc<Goal>,
    /// Once there is a bug, nothing more is judged.
    pub bug: &'a mut Option<Bug>,
}

impl Watch<'_> {
    fn judge(&mut self, inputs: &[Input], outputs: &[Output]) {
        self.goal.catch_up(self.oracle.discovered_outputs());
        if self.bug.is_none() {
            *self.bug = self.goal.bug_in(inputs, outputs);
        }
    }
}

impl Oracle for Watch<'_> {
    fn query(&mut self, word: &[Input], outputs: &mut Vec<Output>) -> Result<Source, Refusal> {
        let source = self.oracle.query(word, outputs)?;
        if source == Source::BlackBox {
            self.judge(word, outputs);
        }
        Ok(source)
    }

    fn test(&mut self, word: &[Input], expected: &Mealy, outputs: &mut Vec<Output>) -> Result<bool, Refusal> {
        let differs = self.oracle.test(word, expected, outputs)?;
        self.judge(word, outputs);
        Ok(differs)
    }

    fn seen(&self) -> &Tree {
        self.oracle.seen()
    }

    fn discovered_outputs(&self) -> Option<&Symbols> {
        self.oracle.discovered_outputs()
    }

    fn walk(&mut self, choose: &mut Choose) -> Result<(Observation, Source), Refusal> {
        let (walk, source) = self.oracle.walk(&mut |so_far, seen| {
            let (next, had_bug) = (choose(so_far, seen), self.bug.is_some());
            if !had_bug && !so_far.inputs.is_empty() && self.goal.knows(&so_far.outputs) {
                *self.bug = self.goal.bug_in(&so_far.inputs, &so_far.outputs);
            }
            next.filter(|_| had_bug || self.bug.is_none())
        })?;
        if !self.goal.knows(&walk.outputs) {
            self.judge(&walk.inputs, &walk.outputs);
        }
        Ok((walk, source))
    }
}
