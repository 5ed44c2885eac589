//! The onlooker who sees the hidden machine. Nothing found here flows back to a learner.

use rustc_hash::FxHashMap;

use crate::learn::Identity;
use crate::machine::{Mealy, State, Transition, Word};

/// An assumption of a no-reset learner that the hidden machine does not meet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Breach {
    /// No word leads from `trap` back to the behaviour of the initial state.
    NotStronglyConnected {
        trap: State,
    },
    BoundTooSmall {
        bound: usize,
        states: usize,
    },
    /// Two states answer all of W alike, though `word` tells them apart.
    NotCharacterising {
        states: [State; 2],
        word: Word,
    },
}

pub(crate) fn breaches(hidden: &Mealy, bound: usize, w: &[Word]) -> Vec<Breach> {
    let (minimal, origins) = hidden.minimised_with_origins();
    let mut found = Vec::new();
    let reversed = minimal.transitions().map(|t| Transition { from: t.to, to: t.from, ..t });
    let mut leads_back = vec![false; minimal.state_count()];
    for state in crate::machine::reachable(minimal.state_count(), reversed, minimal.initial()) {
        leads_back[state.index()] = true;
    }
    if let Some(trap) = leads_back.iter().position(|&back| !back) {
        found.push(Breach::NotStronglyConnected { trap: origins[trap] });
    }
    if bound < minimal.state_count() {
        found.push(Breach::BoundTooSmall { bound, states: minimal.state_count() });
    }
    if let Some(group) = minimal.confused_by(w).first() {
        let word =
            minimal.separating_word_from(group[0], &minimal, group[1]).expect("the machine is minimal");
        found.push(Breach::NotCharacterising {
            states: [group[0], group[1]].map(|state| origins[state.index()]),
            word,
        });
    }
    found
}

/// How a hypothesis stands to the hidden machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equivalent,
    /// They differ on this word from the hypothesis's initial state and the hidden `start`.
    Differs {
        start: State,
        word: Word,
    },
    /// It is right from where the black box is now, but that is not the whole machine.
    OnlyPart {
        learned: usize,
        states: usize,
    },
}

/// Compares a hypothesis with the hidden machine from `start`.
pub(crate) fn compare(hidden: &Mealy, start: State, hypothesis: &Mealy) -> Comparison {
    if let Some(word) = hidden.separating_word_from(start, hypothesis, hypothesis.initial()) {
        return Comparison::Differs { start, word };
    }
    if start == hidden.initial() {
        return Comparison::Equivalent;
    }
    let (learned, states) = (hypothesis.minimised().state_count(), hidden.minimised().state_count());
    if learned == states { Comparison::Equivalent } else { Comparison::OnlyPart { learned, states } }
}

/// Which states correspond.
pub(crate) struct Matching {
    /// For each hidden state, the learned state that it is taken for.
    pub taken_for: Vec<Option<State>>,
    /// For each learned state, the hidden state that gave rise to it.
    pub origins: Vec<Option<State>>,
}

pub(crate) fn matching(hidden: &Mealy, identity: &Identity, hypothesis: Option<&Mealy>) -> Matching {
    let mut taken_for = vec![None; hidden.state_count()];
    let origins: Vec<Option<State>> = match identity {
        Identity::Access(words) => {
            words.iter().map(|word| Some(hidden.after(hidden.initial(), word))).collect()
        }
        Identity::Signatures { w, answers } => {
            let learned: FxHashMap<_, _> = answers.iter().zip(State::first(answers.len())).collect();
            let mut origins = vec![None; answers.len()];
            for state in
                crate::machine::reachable(hidden.state_count(), hidden.transitions(), hidden.initial())
            {
                let signature: Vec<_> = w.iter().map(|word| hidden.outputs(state, word)).collect();
                taken_for[state.index()] = learned.get(&signature).copied();
                if let Some(learned) = taken_for[state.index()] {
                    origins[learned.index()].get_or_insert(state);
                }
            }
            return Matching { taken_for, origins };
        }
    };
    // Origins are sure. Every other state is taken for wherever the hypothesis goes on the way to it.
    let mut pairs: Vec<(State, State)> =
        origins.iter().flatten().copied().zip(State::first(origins.len())).collect();
    for &(state, learned) in &pairs {
        taken_for[state.index()] = Some(learned);
    }
    let mut at = 0;
    while let Some((&(state, learned), hypothesis)) = pairs.get(at).zip(hypothesis) {
        for input in hidden.inputs() {
            let (to, learned_to) = (hidden.step(state, input).1, hypothesis.step(learned, input).1);
            if taken_for[to.index()].is_none() {
                taken_for[to.index()] = Some(learned_to);
                pairs.push((to, learned_to));
            }
        }
        at += 1;
    }
    Matching { taken_for, origins }
}
