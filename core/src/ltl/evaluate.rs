//! The truth of a formula on one run, of which parts may be unknown. It is the three-valued logic of
//! Kleene, so `No` means no for every way of filling in what is unknown.

use super::formula::{Binary, Op, Unary, Window};
use super::{Atoms, Formula};
use crate::machine::{Input, Output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    No,
    Maybe,
    Yes,
}

use Truth::{Maybe, No, Yes};

pub(super) type Step = (Option<Input>, Option<Output>);

fn not(truth: Truth) -> Truth {
    [Yes, Maybe, No][truth as usize]
}

/// The truth of every node at every step. After the last step comes `loop_start`.
pub(super) struct Values {
    table: Vec<Vec<Truth>>,
    length: usize,
    loop_start: usize,
}

impl Values {
    pub fn of(formula: &Formula, atoms: &Atoms, prefix: &[Step], cycle: &[Step]) -> Self {
        // Each level of past operators can take one more turn of the loop to become periodic.
        let mut depths: Vec<usize> = Vec::with_capacity(formula.nodes.len());
        for node in &formula.nodes {
            let is_past = matches!(
                node.op,
                Op::Unary(Unary::Yesterday | Unary::WeakYesterday | Unary::Once | Unary::Historically, _)
                    | Op::Binary(Binary::Since | Binary::Triggered, ..)
            );
            depths.push(
                node.op.operands().map(|operand| depths[operand]).max().unwrap_or(0) + usize::from(is_past),
            );
        }
        let steps = [prefix, &cycle.repeat(depths[formula.root()] + 1)].concat();
        let mut values = Self {
            table: Vec::with_capacity(depths.len()),
            length: steps.len(),
            loop_start: steps.len() - cycle.len(),
        };
        let known = |truth: bool| if truth { Yes } else { No };
        for (at, node) in formula.nodes.iter().enumerate() {
            let row = match node.op {
                Op::Constant(value) => vec![known(value); steps.len()],
                Op::Atom(_) => steps
                    .iter()
                    .map(|&(input, output)| atoms.truth(at, input, output).map_or(Maybe, known))
                    .collect(),
                Op::Unary(operator, only) => values.unary(operator, &values.table[only]),
                Op::Binary(operator, left, right) => {
                    values.binary(operator, &values.table[left], &values.table[right])
                }
            };
            values.table.push(row);
        }
        values
    }

    pub fn at(&self, node: usize, step: usize) -> Truth {
        self.table[node][self.folded(step)]
    }

    /// The steps from `step` on, until they have all come once.
    pub fn steps_from(&self, step: usize) -> std::ops::Range<usize> {
        step..step.max(self.loop_start) + self.length - self.loop_start
    }

    fn folded(&self, step: usize) -> usize {
        if step < self.length {
            step
        } else {
            self.loop_start + (step - self.loop_start) % (self.length - self.loop_start)
        }
    }

    /// Solves `value[step] = rule(step, value[step + 1])`, starting from `seed`.
    fn backwards<T: Copy>(&self, seed: T, rule: impl Fn(usize, T) -> T) -> Vec<T> {
        let (mut row, mut next) = (vec![seed; self.length], seed);
        for step in (self.loop_start..self.length).rev().chain((0..self.length).rev()) {
            next = rule(step, next);
            row[step] = next;
        }
        row
    }

    fn forwards(&self, seed: Truth, rule: impl Fn(usize, Truth) -> Truth) -> Vec<Truth> {
        let step = |before: &mut Truth, step| {
            *before = rule(step, *before);
            Some(*before)
        };
        (0..self.length).scan(seed, step).collect()
    }

    fn unary(&self, operator: Unary, only: &[Truth]) -> Vec<Truth> {
        match operator {
            Unary::Not => only.iter().copied().map(not).collect(),
            Unary::After(steps) => {
                (0..self.length).map(|step| only[self.folded(step + steps as usize)]).collect()
            }
            Unary::Throughout(window) => {
                self.unary(Unary::Not, &self.unary(Unary::Sometime(window), &self.unary(Unary::Not, only)))
            }
            Unary::Sometime(Window { first, last: None }) => {
                self.unary(Unary::After(first), &self.unary(Unary::Eventually, only))
            }
            Unary::Sometime(Window { first, last: Some(last) }) => {
                let steps = last - first;
                let [sure, possible] = [Yes, Maybe].map(|least| {
                    self.backwards(
                        u32::MAX,
                        |step, wait| if only[step] >= least { 0 } else { wait.saturating_add(1) },
                    )
                });
                (0..self.length)
                    .map(|step| {
                        let step = self.folded(step + first as usize);
                        [No, Maybe, Yes]
                            [usize::from(sure[step] <= steps) + usize::from(possible[step] <= steps)]
                    })
                    .collect()
            }
            Unary::Eventually => self.backwards(No, |step, next| only[step].max(next)),
            Unary::Always => self.backwards(Yes, |step, next| only[step].min(next)),
            Unary::Yesterday | Unary::WeakYesterday => {
                let at_first = if operator == Unary::Yesterday { No } else { Yes };
                self.forwards(No, |step, _| step.checked_sub(1).map_or(at_first, |before| only[before]))
            }
            Unary::Once => self.forwards(No, |step, before| only[step].max(before)),
            Unary::Historically => self.forwards(Yes, |step, before| only[step].min(before)),
        }
    }

    fn binary(&self, operator: Binary, left: &[Truth], right: &[Truth]) -> Vec<Truth> {
        let pairwise =
            |rule: fn(Truth, Truth) -> Truth| left.iter().zip(right).map(|(&a, &b)| rule(a, b)).collect();
        let until = |step: usize, other: Truth| right[step].max(left[step].min(other));
        let release = |step: usize, other: Truth| right[step].min(left[step].max(other));
        match operator {
            Binary::And => pairwise(Ord::min),
            Binary::Or => pairwise(Ord::max),
            Binary::Implies => pairwise(|a, b| not(a).max(b)),
            Binary::Iff => pairwise(|a, b| not(a).max(b).min(not(b).max(a))),
            Binary::Until => self.backwards(No, until),
            Binary::WeakUntil => self.backwards(Yes, until),
            Binary::Xor => pairwise(|a, b| a.min(not(b)).max(b.min(not(a)))),
            Binary::Release => self.backwards(Yes, release),
            Binary::StrongRelease => self.backwards(No, release),
            Binary::Triggered => self.forwards(Yes, release),
            Binary::Since => self.forwards(No, until),
        }
    }
}

impl Formula {
    /// Whether these steps violate the formula whatever the outputs after them. The inputs after them
    /// repeat `cycle`, or are unknown too if that is empty.
    pub(crate) fn is_refuted_by(
        &self,
        atoms: &Atoms,
        inputs: &[Input],
        outputs: &[Output],
        cycle: &[Input],
    ) -> bool {
        let prefix: Vec<Step> =
            inputs.iter().enumerate().map(|(at, &input)| (Some(input), outputs.get(at).copied())).collect();
        let cycle: Vec<Step> = if cycle.is_empty() {
            vec![(None, None)]
        } else {
            cycle.iter().map(|&input| (Some(input), None)).collect()
        };
        Values::of(self, atoms, &prefix, &cycle).at(self.root(), 0) == No
    }

    /// The fewest of these steps that violate the formula whatever follows them.
    pub(crate) fn settled_after(&self, atoms: &Atoms, inputs: &[Input], outputs: &[Output]) -> Option<usize> {
        let refutes = |count: usize| self.is_refuted_by(atoms, &inputs[..count], &outputs[..count], &[]);
        refutes(outputs.len())
            .then(|| (0..outputs.len()).collect::<Vec<_>>().partition_point(|&count| !refutes(count)))
    }
}
