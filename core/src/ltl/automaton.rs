//! The generalised Büchi automaton of a formula's negation, built only as far as it is visited.
//!
//! A state is a set of obligations and the bits that remember the past. A move lists the untils that
//! it puts off, and a run is accepting if no until is put off for ever (Couvreur 1999).

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::normal::{Forms, Id, Normal};
use super::{Atoms, Formula};
use crate::machine::{Input, Output};

const MOST_STATES: usize = 200_000;
const MOST_WORK: usize = 150_000_000;
const MOST_WAYS: usize = 3_000;

/// The automaton is too large to build.
pub(super) struct Exploded;

/// One bit for each until.
pub(super) type Promises = u128;

/// One way of meeting some obligations in this step.
#[derive(Clone, Default)]
struct Way {
    /// Sorted.
    next: Vec<Id>,
    promises: Promises,
    memory: u128,
}

type Ways = Rc<Vec<Way>>;

pub(super) struct Automaton<'a> {
    forms: Forms,
    atoms: &'a Atoms,
    untils: IndexSet<Id, FxBuildHasher>,
    /// State 0 is the initial one.
    states: IndexSet<(Vec<Id>, u128), FxBuildHasher>,
    work: usize,
    /// The step being read, the memory before it, and the ways found for it.
    step: (Input, Output, u128),
    known: FxHashMap<Id, Ways>,
}

impl Way {
    fn is_as_easy_as(&self, other: &Self) -> bool {
        self.memory == other.memory
            && self.promises & !other.promises == 0
            && self.next.iter().all(|id| other.next.binary_search(id).is_ok())
    }
}

impl<'a> Automaton<'a> {
    pub fn of_negation(formula: &Formula, atoms: &'a Atoms) -> Result<Self, Exploded> {
        let (forms, root) = Forms::of_negation(formula);
        if forms.memory.len() > u128::BITS as usize {
            return Err(Exploded);
        }
        let (states, step) = (IndexSet::from_iter([(vec![root], 0)]), (Input::new(0), Output::new(0), 0));
        Ok(Self {
            forms,
            atoms,
            untils: IndexSet::default(),
            states,
            work: 0,
            step,
            known: FxHashMap::default(),
        })
    }

    /// Whether the formula is violated whatever follows.
    pub fn is_settled(&self, state: u32) -> bool {
        self.states[state as usize].0.is_empty()
    }

    pub fn moves(
        &mut self,
        state: u32,
        input: Input,
        output: Output,
    ) -> Result<Vec<(u32, Promises)>, Exploded> {
        let (obligations, memory) = self.states[state as usize].clone();
        self.step = (input, output, memory);
        self.known.clear();
        let mut ways = self.all_of(&obligations)?;
        // A bit's formula may speak of the future, so both values are tried, each with its obligations.
        for bit in 0..self.forms.memory.len() {
            let [yes, no] = self.forms.memory[bit];
            let mut guesses: Vec<Way> =
                self.ways(yes)?.iter().map(|way| Way { memory: 1 << bit, ..way.clone() }).collect();
            guesses.extend(self.ways(no)?.iter().cloned());
            ways = self.both(&ways, &guesses)?;
        }
        let moves = ways
            .into_iter()
            .map(|way| (self.states.insert_full((way.next, way.memory)).0 as u32, way.promises))
            .collect();
        if self.states.len() > MOST_STATES { Err(Exploded) } else { Ok(moves) }
    }

    fn spend(&mut self, work: usize) -> Result<(), Exploded> {
        self.work += work;
        if self.work > MOST_WORK { Err(Exploded) } else { Ok(()) }
    }

    /// Adds `way`, unless another is as easy, and drops those that are harder.
    fn offer(&mut self, ways: &mut Vec<Way>, way: Way) -> Result<(), Exploded> {
        self.spend(20 + ways.len() + 4 * way.next.len())?;
        if !ways.iter().any(|other| other.is_as_easy_as(&way)) {
            ways.retain(|other| !way.is_as_easy_as(other));
            ways.push(way);
        }
        if ways.len() > MOST_WAYS { Err(Exploded) } else { Ok(()) }
    }

    fn both(&mut self, first: &[Way], second: &[Way]) -> Result<Vec<Way>, Exploded> {
        let mut ways = Vec::new();
        for (a, b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let mut next = a.next.clone();
            b.next.iter().for_each(|&id| self.oblige(&mut next, id));
            self.offer(
                &mut ways,
                Way { next, promises: a.promises | b.promises, memory: a.memory | b.memory },
            )?;
        }
        Ok(ways)
    }

    /// Of two bounds on one formula only the stricter is kept, which keeps bounded response small.
    fn oblige(&self, next: &mut Vec<Id>, id: Id) {
        let implies = |a: Id, b: Id| match (&self.forms.all[a], &self.forms.all[b]) {
            (Normal::Within(fewer, x), Normal::Within(more, y))
            | (Normal::Throughout(more, x), Normal::Throughout(fewer, y)) => x == y && fewer <= more,
            _ => false,
        };
        if matches!(self.forms.all[id], Normal::Within(..) | Normal::Throughout(..)) {
            if next.iter().any(|&other| implies(other, id)) {
                return;
            }
            next.retain(|&other| !implies(id, other));
        }
        if let Err(at) = next.binary_search(&id) {
            next.insert(at, id);
        }
    }

    fn either(&mut self, mut first: Vec<Way>, second: &[Way]) -> Result<Vec<Way>, Exploded> {
        second.iter().try_for_each(|way| self.offer(&mut first, way.clone()))?;
        Ok(first)
    }

    fn all_of(&mut self, parts: &[Id]) -> Result<Vec<Way>, Exploded> {
        let mut ways = vec![Way::default()];
        for &part in parts {
            if !ways.is_empty() {
                let own = self.ways(part)?;
                ways = self.both(&ways, &own)?;
            }
        }
        Ok(ways)
    }

    fn later(&mut self, form: Normal, promises: Promises) -> [Way; 1] {
        [Way { next: vec![self.forms.add(form)], promises, memory: 0 }]
    }

    fn ways(&mut self, id: Id) -> Result<Ways, Exploded> {
        if let Some(ways) = self.known.get(&id) {
            return Ok(ways.clone());
        }
        self.spend(20)?;
        let (input, output, memory) = self.step;
        let given = |is_met: bool| if is_met { vec![Way::default()] } else { Vec::new() };
        let ways = match self.forms.all[id].clone() {
            Normal::Atom(node, truth) => {
                given(self.atoms.truth(node, Some(input), Some(output)) == Some(truth))
            }
            Normal::Was(bit, value) => given((memory >> bit & 1 == 1) == value),
            Normal::All(parts) => self.all_of(&parts)?,
            Normal::Any(parts) => parts.into_iter().try_fold(Vec::new(), |ways, part| {
                let own = self.ways(part)?;
                self.either(ways, &own)
            })?,
            Normal::After(steps, only) => self.later(Normal::After(steps - 1, only), 0).to_vec(),
            Normal::Within(steps, only) => {
                let (now, later) = (self.ways(only)?, self.later(Normal::Within(steps - 1, only), 0));
                self.either(later.to_vec(), &now)?
            }
            Normal::Throughout(steps, only) => {
                let (now, later) = (self.ways(only)?, self.later(Normal::Throughout(steps - 1, only), 0));
                self.both(&now, &later)?
            }
            form @ Normal::Until(left, right) => {
                let promise =
                    Promises::checked_shl(1, self.untils.insert_full(id).0 as u32).ok_or(Exploded)?;
                let (left, right, later) = (self.ways(left)?, self.ways(right)?, self.later(form, promise));
                let put_off = self.both(&left, &later)?;
                self.either(put_off, &right)?
            }
            form @ Normal::Release(left, right) => {
                let (left, right, later) = (self.ways(left)?, self.ways(right)?, self.later(form, 0));
                let released_or_later = self.either(later.to_vec(), &left)?;
                self.both(&right, &released_or_later)?
            }
        };
        Ok(self.known.entry(id).or_insert(Rc::new(ways)).clone())
    }
}
