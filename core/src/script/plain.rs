//! A script without parameters, as a black box for any learner.

use std::collections::VecDeque;
use std::rc::Rc;

use rhai::Dynamic;

use super::Loaded;
use super::program::{Instance, symbol};
use crate::blackbox::{BlackBox, Crash, Opaque, Refusal, Resettable};
use crate::format::ReadError;
use crate::machine::{Input, Output, Symbols};
use crate::wording::grouped;

const MOST_OUTPUTS: usize = 10_000;
/// How many of the inputs before a crash are told.
const REMEMBERED: usize = 40;

#[derive(Clone)]
struct Scripted {
    instance: Instance,
    inputs: Rc<[Dynamic]>,
    outputs: Rc<Symbols>,
    latest: VecDeque<Input>,
    is_latest_all: bool,
}

pub(super) fn load(instance: Instance, (texts, values): (Symbols, Vec<Dynamic>)) -> Loaded {
    let script = Scripted {
        instance,
        inputs: values.into(),
        outputs: Rc::default(),
        latest: VecDeque::new(),
        is_latest_all: true,
    };
    Loaded::Plain(texts, Box::new(script))
}

impl Scripted {
    fn answer(&mut self, input: Input) -> Result<Output, ReadError> {
        let text = symbol(&self.instance.step((self.inputs[input.index()].clone(),))?, "step")?;
        match self.outputs.find(&text) {
            Some(known) => Ok(Output::new(known)),
            None if self.outputs.len() < MOST_OUTPUTS => {
                Ok(Output::new(Rc::make_mut(&mut self.outputs).intern(&text)))
            }
            None => Err(ReadError::new(format!(
                "it gives more than {} different outputs, so its states may never end",
                grouped(MOST_OUTPUTS as u64)
            ))),
        }
    }
}

impl BlackBox for Scripted {
    fn step(&mut self, input: Input) -> Result<Output, Refusal> {
        if self.latest.len() == REMEMBERED {
            self.is_latest_all = self.latest.pop_front().is_none();
        }
        self.latest.push_back(input);
        self.answer(input).map_err(|error| {
            Refusal::Failed(Box::new(Crash {
                inputs: self.latest.clone().into(),
                is_whole: self.is_latest_all,
                error,
            }))
        })
    }
}

impl Resettable for Scripted {
    fn reset(&mut self) {
        self.instance.reset();
        self.latest.clear();
        self.is_latest_all = true;
    }
}

impl Opaque for Scripted {
    fn outputs(&self) -> &Symbols {
        &self.outputs
    }

    fn reserve(&mut self, output: &str) {
        self.outputs = Rc::new(self.outputs.extended(&[output.to_owned()]));
    }

    fn effort(&self) -> u64 {
        self.instance.effort
    }
}
