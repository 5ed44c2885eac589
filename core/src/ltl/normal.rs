//! Negation normal form, with equal parts shared and the past turned into bits of memory.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Formula;
use super::formula::{Binary, Op, Unary, Window};

pub(super) type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Normal {
    /// A node of the formula, and the truth that it must have.
    Atom(usize, bool),
    /// A bit of memory from the step before, and the value that it must have.
    Was(usize, bool),
    /// Empty, it is true.
    All(Vec<Id>),
    /// Empty, it is false.
    Any(Vec<Id>),
    After(u32, Id),
    Within(u32, Id),
    Throughout(u32, Id),
    Until(Id, Id),
    Release(Id, Id),
}

#[derive(Default)]
pub(super) struct Forms {
    pub all: IndexSet<Normal, FxBuildHasher>,
    /// What each bit of memory records, as a formula and its negation. Bits start false.
    pub memory: Vec<[Id; 2]>,
}

impl Forms {
    /// The forms, and among them the formula's negation.
    pub fn of_negation(formula: &Formula) -> (Self, Id) {
        let mut is_used = vec![false; formula.nodes.len()];
        is_used[formula.root()] = true;
        for at in (0..is_used.len()).rev() {
            formula.nodes[at].op.operands().for_each(|operand| is_used[operand] |= is_used[at]);
        }
        let (mut forms, mut pairs) = (Self::default(), Vec::<[Id; 2]>::new());
        // Atoms that are written alike must be one form, or equal obligations would not merge.
        let mut atoms = rustc_hash::FxHashMap::default();
        for (at, node) in formula.nodes.iter().enumerate() {
            pairs.push(match node.op {
                _ if !is_used[at] => [0, 0],
                Op::Constant(value) => forms.constant(value),
                Op::Atom(ref atom) => {
                    let first = *atoms.entry((atom.on_input, atom.test as u8, &atom.symbol)).or_insert(at);
                    [true, false].map(|truth| forms.add(Normal::Atom(first, truth)))
                }
                Op::Unary(operator, only) => forms.unary(operator, pairs[only]),
                Op::Binary(operator, left, right) => forms.binary(operator, pairs[left], pairs[right]),
            });
        }
        (forms, pairs[formula.root()][1])
    }

    pub fn add(&mut self, form: Normal) -> Id {
        match form {
            Normal::After(0, only) | Normal::Within(0, only) | Normal::Throughout(0, only) => only,
            form => self.all.insert_full(form).0,
        }
    }

    fn constant(&mut self, value: bool) -> [Id; 2] {
        let pair = [self.add(Normal::All(Vec::new())), self.add(Normal::Any(Vec::new()))];
        if value { pair } else { negated(pair) }
    }

    fn join(&mut self, is_all: bool, operands: [Id; 2]) -> Id {
        let flattened = operands.into_iter().flat_map(|id| match (&self.all[id], is_all) {
            (Normal::All(parts), true) | (Normal::Any(parts), false) => parts.clone(),
            _ => vec![id],
        });
        let parts = flattened.collect();
        self.add(if is_all { Normal::All(parts) } else { Normal::Any(parts) })
    }

    fn unary(&mut self, operator: Unary, only @ [yes, no]: [Id; 2]) -> [Id; 2] {
        let truth = self.constant(true);
        match operator {
            Unary::Not => negated(only),
            Unary::After(steps) => only.map(|id| self.add(Normal::After(steps, id))),
            Unary::Sometime(Window { first, last }) => {
                let from_first = match last.map(|last| last - first) {
                    Some(steps) => {
                        [self.add(Normal::Within(steps, yes)), self.add(Normal::Throughout(steps, no))]
                    }
                    None => self.unary(Unary::Eventually, only),
                };
                self.unary(Unary::After(first), from_first)
            }
            Unary::Throughout(window) => negated(self.unary(Unary::Sometime(window), negated(only))),
            Unary::WeakYesterday => negated(self.unary(Unary::Yesterday, negated(only))),
            Unary::Eventually => self.binary(Binary::Until, truth, only),
            Unary::Always => negated(self.binary(Binary::Until, truth, negated(only))),
            Unary::Yesterday => {
                let bit = self.memory.iter().position(|&known| known == only).unwrap_or(self.memory.len());
                self.memory.resize(self.memory.len().max(bit + 1), only);
                [true, false].map(|value| self.add(Normal::Was(bit, value)))
            }
            Unary::Once => self.binary(Binary::Since, truth, only),
            Unary::Historically => negated(self.binary(Binary::Since, truth, negated(only))),
        }
    }

    fn binary(&mut self, operator: Binary, left: [Id; 2], right: [Id; 2]) -> [Id; 2] {
        match operator {
            Binary::And => [self.join(true, [left[0], right[0]]), self.join(false, [left[1], right[1]])],
            Binary::Or => negated(self.binary(Binary::And, negated(left), negated(right))),
            Binary::Implies => self.binary(Binary::Or, negated(left), right),
            Binary::Iff => [right, negated(right)].map(|right| {
                let cases = [0, 1].map(|side| self.add(Normal::All(vec![left[side], right[side]])));
                self.add(Normal::Any(cases.to_vec()))
            }),
            Binary::Xor => negated(self.binary(Binary::Iff, left, right)),
            Binary::StrongRelease => negated(self.binary(Binary::WeakUntil, negated(left), negated(right))),
            Binary::Triggered => negated(self.binary(Binary::Since, negated(left), negated(right))),
            Binary::Until => {
                [self.add(Normal::Until(left[0], right[0])), self.add(Normal::Release(left[1], right[1]))]
            }
            Binary::Release => negated(self.binary(Binary::Until, negated(left), negated(right))),
            Binary::WeakUntil => {
                let either = self.binary(Binary::Or, left, right);
                self.binary(Binary::Release, right, either)
            }
            Binary::Since => {
                let before = [true, false].map(|value| self.add(Normal::Was(self.memory.len(), value)));
                let going_on = self.binary(Binary::And, left, before);
                let now = self.binary(Binary::Or, right, going_on);
                self.memory.push(now);
                now
            }
        }
    }
}

fn negated([yes, no]: [Id; 2]) -> [Id; 2] {
    [no, yes]
}
