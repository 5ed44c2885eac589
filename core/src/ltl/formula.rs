//! A formula as it was written.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A formula of linear temporal logic over the steps of a machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub(super) text: String,
    /// Operands come before their operators, and the whole formula is last.
    pub(super) nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub op: Op,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Op {
    Constant(bool),
    Atom(Atom),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Atom {
    pub on_input: bool,
    pub test: Test,
    pub symbol: String,
    pub symbol_span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Test {
    Equals,
    Contains,
    /// The output is a set with this proposition in it.
    Holds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Not,
    /// `X` is `After(1)`.
    After(u32),
    Sometime(Window),
    Throughout(Window),
    Eventually,
    Always,
    Yesterday,
    /// True at the first step.
    WeakYesterday,
    Once,
    Historically,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    And,
    Or,
    Implies,
    Iff,
    Xor,
    Until,
    WeakUntil,
    Release,
    StrongRelease,
    Since,
    Triggered,
}

/// Steps from now, which is 0. Without a last one they go on for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub first: u32,
    pub last: Option<u32>,
}

/// Something wrong with a formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct FormulaError {
    /// What is wrong.
    pub message: String,
    /// The bytes of the formula that it concerns.
    pub span: Range<usize>,
    /// What was probably meant there.
    pub suggestion: Option<String>,
}

impl FormulaError {
    pub(super) fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span, suggestion: None }
    }
}

impl Op {
    pub(super) fn operands(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let operands = match *self {
            Self::Unary(_, only) => [Some(only), None],
            Self::Binary(_, left, right) => [Some(left), Some(right)],
            _ => [None, None],
        };
        operands.into_iter().flatten()
    }
}

impl Formula {
    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Holds on exactly the runs on which this does not.
    pub(crate) fn negated(&self) -> Self {
        self.part_under(self.root(), &[Unary::Not])
    }

    pub(super) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(super) fn text_of(&self, node: usize) -> &str {
        &self.text[self.nodes[node].span.clone()]
    }

    /// The part at `node`, under some operators, the innermost first.
    pub(super) fn part_under(&self, node: usize, operators: &[Unary]) -> Self {
        let mut part = Self { text: self.text.clone(), nodes: self.nodes[..=node].to_vec() };
        for &operator in operators {
            part.nodes
                .push(Node { op: Op::Unary(operator, part.root()), span: self.nodes[node].span.clone() });
        }
        part
    }

    /// Holds on the runs that break `assumption`, and on those that satisfy this.
    pub(crate) fn assuming(&self, assumption: Option<&Self>) -> Self {
        let mut whole = self.clone();
        let Some(assumption) = assumption else { return whole };
        let shift = self.nodes.len();
        whole.nodes.extend(assumption.nodes.iter().map(|node| {
            let op = match node.op.clone() {
                Op::Unary(operator, only) => Op::Unary(operator, only + shift),
                Op::Binary(operator, left, right) => Op::Binary(operator, left + shift, right + shift),
                leaf => leaf,
            };
            Node { op, span: 0..0 }
        }));
        whole.nodes.push(Node {
            op: Op::Binary(Binary::Implies, whole.root(), self.root()),
            span: 0..self.text.len(),
        });
        whole
    }
}
