//! The components' models put together, and the faults that show in them.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Delivery, Exchange, Wiring};
use crate::machine::{Input, Machine, Mealy, Output, State, Symbols, Word};
use crate::wording::grouped;

const MOST_TRANSITIONS: usize = 1_000_000;
const MOST_EXCHANGES: usize = 50_000_000;
/// Set off by one external input.
pub(super) const LONGEST_REACTION: usize = 1_000_000;
/// What the product outputs from a livelock on, for properties to speak of.
const LIVELOCK: &str = "livelock";

/// One problem, however many runs show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    /// The messages that go round.
    Livelock(BTreeSet<Delivery>),
    Reception(Delivery),
    /// The number of a property.
    Violation(usize),
}

/// External inputs that show a fault, if the models are right: `word`, and then `cycle` for ever.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub fault: Fault,
    pub word: Word,
    pub cycle: Word,
    /// So many turns of `cycle` show the fault, whatever the outputs after them.
    pub decisive_turns: Option<usize>,
}

pub(crate) struct Product {
    /// As the environment sees it. A livelock leads to a last state, which answers nothing else.
    pub machine: Machine,
    /// For each other state, those of the components.
    pub quiet_states: IndexSet<Vec<State>, FxBuildHasher>,
    /// Each with a shortest word, shortest first.
    pub candidates: Vec<Candidate>,
    parents: Vec<Option<(usize, Input)>>,
}

impl Product {
    /// Each model comes with the texts of its outputs.
    pub fn of(
        wiring: &Wiring,
        models: &[(&Mealy, &Symbols)],
        is_refusal: impl Fn(Exchange) -> bool,
    ) -> Result<Self, String> {
        let machines: Vec<&Mealy> = models.iter().map(|&(model, _)| model).collect();
        let mut states: IndexSet<Vec<State>, FxBuildHasher> =
            [machines.iter().map(|model| model.initial()).collect()].into_iter().collect();
        let (mut outputs, mut faults) =
            (Symbols::from_iter([LIVELOCK]), IndexMap::<_, _, FxBuildHasher>::default());
        let (width, mut parents, mut table, mut log, mut work) =
            (wiring.inputs.len(), vec![None], Vec::new(), Vec::new(), 0);
        while let Some(mut own) = states.get_index(table.len() / width).cloned() {
            let place = (table.len() / width, Input::new(table.len() % width));
            log.clear();
            let cycle = wiring.react(&machines, &mut own, place.1, &mut log, LONGEST_REACTION);
            work += log.len();
            let cycle = cycle.ok().filter(|_| work < MOST_EXCHANGES && table.len() < MOST_TRANSITIONS).ok_or_else(|| {
                let [transitions, exchanges] = [MOST_TRANSITIONS, MOST_EXCHANGES].map(|most| grouped(most as u64));
                format!("the product is too large: it may have {transitions} transitions, with {exchanges} messages in them")
            })?;
            let refused = log[1..]
                .iter()
                .filter(|&&exchange| is_refusal(exchange))
                .map(|exchange| Fault::Reception(exchange.to));
            let livelock = cycle.map(|length| {
                Fault::Livelock(log[log.len() - length..].iter().map(|exchange| exchange.to).collect())
            });
            for fault in refused.chain(livelock) {
                faults.entry(fault).or_insert(place);
            }
            table.push(cycle.is_none().then(|| {
                let (last, (to, is_new)) = (log[log.len() - 1], states.insert_full(own));
                parents.extend(is_new.then_some(Some(place)));
                (
                    Output::new(outputs.intern(models[last.to.component].1.text(last.output.index()))),
                    State::new(to),
                )
            }));
        }
        let (state_count, stuck) = (states.len() + 1, (Output::new(0), State::new(states.len())));
        let mealy = Mealy::from_fn(state_count, width, State::new(0), |state, input| {
            table.get(state.index() * width + input.index()).copied().flatten().unwrap_or(stuck)
        });
        let machine = Machine {
            mealy,
            labels: vec![String::new(); state_count],
            inputs: wiring.inputs.clone(),
            outputs,
        };
        let mut product = Self { machine, quiet_states: states, candidates: Vec::new(), parents };
        let candidate = |(fault, (state, input))| Candidate {
            fault,
            word: [product.access(state), vec![input]].concat(),
            cycle: Word::new(),
            decisive_turns: None,
        };
        product.candidates = faults.into_iter().map(candidate).collect();
        Ok(product)
    }

    /// A shortest word to a quiet state.
    pub fn access(&self, state: usize) -> Word {
        let mut word: Word = std::iter::successors(self.parents[state], |&(parent, _)| self.parents[parent])
            .map(|(_, input)| input)
            .collect();
        word.reverse();
        word
    }

    /// What properties may name as an output, beside the components' own.
    pub fn own_output() -> &'static str {
        LIVELOCK
    }
}
