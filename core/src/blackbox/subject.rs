//! Whatever is being learned or tested.

use dyn_clone::DynClone;

use super::{BlackBox, Refusal, Resettable, Simulator};
use crate::machine::{Input, Output, State, Symbols};

/// A black box with no machine behind it. Its outputs are numbered as they appear.
pub(crate) trait Opaque: Resettable + DynClone {
    fn outputs(&self) -> &Symbols;

    /// Numbers an output that has not appeared.
    fn reserve(&mut self, output: &str);

    /// The work that it has done, counted like inputs to a machine.
    fn effort(&self) -> u64;
}

dyn_clone::clone_trait_object!(Opaque);

#[derive(Clone)]
pub(crate) enum Subject {
    Machine(Simulator),
    Script(Box<dyn Opaque>),
}

impl Subject {
    pub fn outputs(&self) -> &Symbols {
        match self {
            Self::Machine(machine) => machine.outputs(),
            Self::Script(script) => script.outputs(),
        }
    }

    /// For the referee, who has nothing to say of a script.
    pub fn state(&self) -> State {
        if let Self::Machine(machine) = self { machine.state() } else { State::new(0) }
    }

    pub fn effort(&self) -> u64 {
        if let Self::Script(script) = self { script.effort() } else { 0 }
    }
}

impl BlackBox for Subject {
    #[inline(always)]
    fn step(&mut self, input: Input) -> Result<Output, Refusal> {
        match self {
            Self::Machine(machine) => machine.step(input),
            Self::Script(script) => script.step(input),
        }
    }

    #[inline(always)]
    fn repeat(&mut self, word: &[Input], outputs: &[Output]) -> Result<Option<(usize, Output)>, Refusal> {
        match self {
            Self::Machine(machine) => machine.repeat(word, outputs),
            Self::Script(script) => script.repeat(word, outputs),
        }
    }
}

impl Resettable for Subject {
    #[inline(always)]
    fn reset(&mut self) {
        match self {
            Self::Machine(machine) => machine.reset(),
            Self::Script(script) => script.reset(),
        }
    }

    fn discovered_outputs(&self) -> Option<&Symbols> {
        matches!(self, Self::Script(_)).then(|| self.outputs())
    }
}
