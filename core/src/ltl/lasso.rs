//! An infinite word that repeats.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::machine::{Input, Mealy, Word};

/// The inputs `prefix`, and then `cycle` for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lasso {
    /// Sent once.
    pub prefix: Word,
    /// Sent again and again. It is not empty.
    pub cycle: Word,
}

impl Lasso {
    /// The prefix and so many turns of the cycle.
    pub(crate) fn unrolled(&self, turns: usize) -> Word {
        [self.prefix.clone(), self.cycle.repeat(turns)].concat()
    }

    /// Some way of going on after `prefix`.
    pub(super) fn continuing(prefix: Word, machine: &Mealy) -> Self {
        let end = machine.after(machine.initial(), &prefix);
        let resting = machine.inputs().find(|&input| machine.step(end, input).1 == end);
        Self { prefix, cycle: vec![resting.unwrap_or(Input::new(0))] }.closed_on(machine)
    }

    /// The same infinite word, with a cycle that returns to the state of `machine` that it left.
    pub(crate) fn closed_on(&self, machine: &Mealy) -> Self {
        let (mut state, mut turns) = (machine.after(machine.initial(), &self.prefix), FxHashMap::default());
        while !turns.contains_key(&state) {
            turns.insert(state, turns.len());
            state = machine.after(state, &self.cycle);
        }
        Self { prefix: self.unrolled(turns[&state]), cycle: self.cycle.repeat(turns.len() - turns[&state]) }
    }

    /// The same run, with the shortest prefix and cycle. The cycle must be closed on `machine`.
    pub(super) fn shortened(self, machine: &Mealy) -> Self {
        let steps: Vec<_> = machine.walk(machine.initial(), &self.unrolled(1)).collect();
        let (mut start, cycle) = (self.prefix.len(), &steps[self.prefix.len()..]);
        let is_period = |&period: &usize| {
            cycle.len().is_multiple_of(period) && cycle[period..] == cycle[..cycle.len() - period]
        };
        let period = (1..=cycle.len()).find(is_period).expect("the whole cycle is a period");
        while start > 0 && steps[start - 1] == steps[start - 1 + period] {
            start -= 1;
        }
        let [prefix, cycle] = [&steps[..start], &steps[start..start + period]]
            .map(|steps| steps.iter().map(|step| step.input).collect());
        Self { prefix, cycle }
    }
}
