//! Sentences made of plain text and of words that a page can point at.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::machine::{Input, Machine, Output, State, Symbols};
use crate::run::Trace;

/// A sentence, which displays as plain text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sentence {
    /// The pieces, in order.
    pub parts: Vec<Part>,
}

/// A piece of a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The text, which is never markup.
    pub text: String,
    /// What the text stands for.
    pub kind: PartKind,
}

/// What a piece of a sentence stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PartKind {
    /// Ordinary words.
    Text,
    /// Inputs, with their path on the diagrams if their start is known.
    Inputs(Option<Trace>),
    /// Outputs.
    Outputs,
    /// A state of the learner's model.
    State(State),
    /// A state of the hidden machine.
    HiddenState,
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self { text, kind: PartKind::Text }
    }
}

impl From<&str> for Part {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<State> for Part {
    fn from(state: State) -> Self {
        Self { text: state_name(state), kind: PartKind::State(state) }
    }
}

impl Part {
    pub(crate) fn inputs(text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: PartKind::Inputs(None) }
    }

    pub(crate) fn outputs(text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: PartKind::Outputs }
    }
}

impl Sentence {
    pub(crate) fn then(mut self, rest: Self) -> Self {
        self.parts.extend(rest.parts);
        self
    }

    /// “a, b or c”, with only the first few of many.
    pub(crate) fn list(items: impl ExactSizeIterator<Item = Part>, conjunction: &str) -> Self {
        const MOST: usize = 6;
        let more = (items.len() > MOST).then(|| format!("{} more", items.len() + 1 - MOST).into());
        let items: Vec<Part> = items.take(MOST - usize::from(more.is_some())).chain(more).collect();
        let (count, mut parts) = (items.len(), Vec::new());
        for (at, item) in items.into_iter().enumerate() {
            parts.extend(
                (at > 0)
                    .then(|| if at + 1 == count { format!(" {conjunction} ").into() } else { ", ".into() }),
            );
            parts.push(item);
        }
        Self { parts }
    }

    pub(crate) fn fill(template: &'static str, parts: Vec<Part>) -> Self {
        debug_assert_eq!(template.matches("{}").count(), parts.len());
        let mut parts = parts.into_iter();
        let pieces = template.split("{}").flat_map(|text| [Some(text.into()), parts.next()]);
        Self { parts: pieces.flatten().filter(|part: &Part| !part.text.is_empty()).collect() }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| match part.kind {
            PartKind::Inputs(_) | PartKind::Outputs => write!(f, "“{}”", part.text),
            _ => f.write_str(&part.text),
        })
    }
}

/// Like `format!`, with each `{}` filled by a [`Part`].
macro_rules! say {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::run::Sentence::fill($template, vec![$($part.into()),*])
    };
}
pub(crate) use say;

pub(crate) fn state_name(state: State) -> String {
    format!("q{}", state.index())
}

/// Turns numbers into parts, by the names of the black box's symbols.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub inputs: &'a Symbols,
    pub outputs: &'a Symbols,
    pub hidden: Option<&'a Machine>,
    /// Whether the learner's words start in the initial state.
    pub has_reset: bool,
}

impl<'a> Names<'a> {
    pub fn of(machine: &'a Machine, has_reset: bool) -> Self {
        Self { inputs: &machine.inputs, outputs: &machine.outputs, hidden: Some(machine), has_reset }
    }

    pub fn spell_inputs(self, word: &[Input]) -> String {
        self.inputs.spell(word.iter().map(|input| input.index()))
    }

    pub fn spell_outputs(self, outputs: &[Output]) -> String {
        self.outputs.spell(outputs.iter().map(|output| output.index()))
    }

    /// Inputs that start in no particular state.
    pub fn inputs(self, word: &[Input]) -> Part {
        Part::inputs(self.spell_inputs(word))
    }

    /// Inputs from where the learner's words start.
    pub fn word(self, word: &[Input]) -> Part {
        self.end_of(word, 0)
    }

    /// Traces all of `word`, but spells it only from `start` on.
    pub fn end_of(self, word: &[Input], start: usize) -> Part {
        let trace = self.has_reset.then(|| self.trace_from_reset(word));
        Part { text: self.spell_inputs(&word[start..]), kind: PartKind::Inputs(trace) }
    }

    pub fn trace_from_reset(self, word: &[Input]) -> Trace {
        Trace {
            inputs: word.to_vec(),
            hidden_start: self.hidden.map(|hidden| hidden.mealy.initial()),
            model_start: Some(State::new(0)),
        }
    }

    pub fn traced(self, trace: Trace) -> Part {
        Part { text: self.spell_inputs(&trace.inputs), kind: PartKind::Inputs(Some(trace)) }
    }

    pub fn outputs(self, outputs: &[Output]) -> Part {
        Part::outputs(self.spell_outputs(outputs))
    }

    pub fn last_output(self, outputs: &[Output]) -> Part {
        self.outputs(&outputs[outputs.len().saturating_sub(1)..])
    }

    /// One answer for each of several words.
    pub fn answers(self, answers: &[Vec<Output>]) -> Part {
        let texts: Vec<String> = answers.iter().map(|outputs| self.spell_outputs(outputs)).collect();
        Part::outputs(texts.join("; "))
    }

    pub fn hidden_state(self, state: State) -> Part {
        Part {
            text: self.hidden.map(|hidden| hidden.labels[state.index()].clone()).unwrap_or_default(),
            kind: PartKind::HiddenState,
        }
    }
}
