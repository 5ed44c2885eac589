//! A machine dressed as a black box.

use std::sync::Arc;

use super::{BlackBox, Refusal, Resettable};
use crate::machine::{Input, Machine, Output, State, Symbols};

#[derive(Clone)]
pub(crate) struct Simulator {
    machine: Arc<Machine>,
    state: State,
}

impl Simulator {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self { state: machine.mealy.initial(), machine }
    }

    /// The names of its outputs.
    pub fn outputs(&self) -> &Symbols {
        &self.machine.outputs
    }

    /// For the referee. Learners hold a `dyn BlackBox`, which has no way here.
    pub fn state(&self) -> State {
        self.state
    }
}

impl BlackBox for Simulator {
    #[inline]
    fn step(&mut self, input: Input) -> Result<Output, Refusal> {
        let (output, next) = self.machine.mealy.step(self.state, input);
        self.state = next;
        Ok(output)
    }

    #[inline]
    fn repeat(&mut self, word: &[Input], outputs: &[Output]) -> Result<Option<(usize, Output)>, Refusal> {
        let (mealy, mut state) = (&self.machine.mealy, self.state);
        let surprise = word.iter().zip(outputs).enumerate().find_map(|(at, (&input, &known))| {
            let (output, next) = mealy.step(state, input);
            state = next;
            (output != known).then_some((at, output))
        });
        self.state = state;
        Ok(surprise)
    }
}

impl Resettable for Simulator {
    fn reset(&mut self) {
        self.state = self.machine.mealy.initial();
    }
}
