//! The learners. Each is a value that does one small thing per call, so it can be paused between
//! queries and cloned, and each holds nothing of the hidden machine.

pub(crate) mod ikl;
pub(crate) mod localizer;
pub(crate) mod lstar;
pub(crate) mod scout;

use dyn_clone::DynClone;

use crate::blackbox::{BlackBox, Observation, Oracle, Refusal};
use crate::machine::{Mealy, Output, Word};

/// A learner that asks whole words from the initial state.
pub(crate) trait ResetLearner: DynClone + Inspect {
    /// Takes one step. It reports one event, unless it gives a hypothesis.
    fn advance(
        &mut self,
        oracle: &mut dyn Oracle,
        observer: &mut Observer<Event>,
    ) -> Result<Option<Hypothesis>, Halt>;

    /// Takes a counterexample to the last hypothesis, cut at its first wrong output.
    fn refute(&mut self, counterexample: Observation);
}

/// A learner whose black box has no reset.
pub(crate) trait NoResetLearner: DynClone + Inspect {
    /// Takes one step. It reports one event, unless it gives a hypothesis, which starts in the
    /// state that the black box is in.
    fn advance(
        &mut self,
        black_box: &mut dyn BlackBox,
        observer: &mut Observer<Event>,
    ) -> Result<Option<Hypothesis>, Halt>;
}

dyn_clone::clone_trait_object!(ResetLearner);
dyn_clone::clone_trait_object!(NoResetLearner);

/// What onlookers may ask of any learner.
pub(crate) trait Inspect {
    fn structure(&self) -> Structure<'_>;

    /// Roughly the bytes that a copy takes.
    fn weight(&self) -> usize;
}

/// A learner's own data, for drawing.
pub(crate) enum Structure<'a> {
    Table(&'a lstar::Table),
    Tape(&'a localizer::Localizer),
    Bits(&'a ikl::Ikl),
    Map(&'a scout::Scout),
}

#[derive(Clone, Debug)]
pub(crate) struct Hypothesis {
    pub machine: Mealy,
    pub identity: Identity,
    /// The texts of outputs that it predicts but the black box does not have, numbered after those that it has.
    pub invented: Vec<String>,
}

impl Hypothesis {
    pub fn new(machine: Mealy, identity: Identity) -> Self {
        Self { machine, identity, invented: Vec::new() }
    }

    /// A minimal machine whose states stand for wherever its shortest words lead.
    pub fn of(machine: Mealy) -> Self {
        let access = machine.access_words().into_iter().flatten().collect();
        Self::new(machine, Identity::Access(access))
    }
}

/// How a learner tells which state of the black box each of its states stands for.
#[derive(Clone, Debug)]
pub(crate) enum Identity {
    /// The word that leads to each state.
    Access(Vec<Word>),
    /// Each state's answers to the words of W.
    Signatures { w: Vec<Word>, answers: Vec<Vec<Vec<Output>>> },
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Table(lstar::Event),
    Localizer(localizer::Event),
    Bits(ikl::Event),
    Scout(scout::Walked),
}

/// Why a learner cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Halt {
    Refused(Refusal),
    Contradiction(localizer::Contradiction),
    /// The model checker gave up.
    Unchecked(crate::ltl::FormulaError),
    /// The first move alone would cost more than the budget.
    OutOfReach {
        inputs: f64,
        budget: u64,
    },
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// Receives the event of one step. Events are built only when somebody listens.
pub(crate) struct Observer<E> {
    listening: bool,
    pub event: Option<E>,
    /// Whether the step was more than routine.
    pub key_moment: bool,
}

impl<E> Observer<E> {
    pub fn new(listening: bool) -> Self {
        Self { listening, event: None, key_moment: false }
    }

    #[inline]
    pub fn routine<T: Into<E>>(&mut self, event: impl FnOnce() -> T) {
        if self.listening {
            self.event = Some(event().into());
        }
    }

    pub fn key<T: Into<E>>(&mut self, event: impl FnOnce() -> T) {
        self.key_moment = true;
        self.routine(event);
    }

    /// Lets `work` report a narrower kind of event.
    #[inline]
    pub fn relay<T: Into<E>, R>(&mut self, work: impl FnOnce(&mut Observer<T>) -> R) -> R {
        let mut inner = Observer::new(self.listening);
        let result = work(&mut inner);
        self.key_moment |= inner.key_moment;
        if let Some(event) = inner.event {
            self.event = Some(event.into());
        }
        result
    }
}
