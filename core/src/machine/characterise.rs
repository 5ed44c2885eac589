//! Sets of words that tell all states apart.

use super::{Input, Mealy, State, Word};

/// A characterising set, with the part of it that identifies each state.
#[derive(Clone, Debug)]
pub(crate) struct Characterisation {
    pub words: Vec<Word>,
    /// For each state, the words that separate it from all the others.
    pub identifiers: Vec<Vec<usize>>,
}

impl Characterisation {
    /// Splits the states by shortest separating words until only equivalent ones are together.
    pub fn of(machine: &Mealy) -> Self {
        let mut found = Self { words: Vec::new(), identifiers: vec![Vec::new(); machine.state_count()] };
        let mut blocks = vec![machine.states().collect::<Vec<_>>()];
        while let Some(block) = blocks.last() {
            let word =
                block[1..].iter().find_map(|&other| machine.separating_word_from(block[0], machine, other));
            let Some(word) = word else {
                blocks.pop();
                continue;
            };
            let mut unsettled = Vec::new();
            for block in blocks {
                let parts = machine.split_by(&block, &word);
                if parts.len() > 1 {
                    for state in block {
                        found.identifiers[state.index()].push(found.words.len());
                    }
                }
                unsettled.extend(parts.into_iter().filter(|part| part.len() > 1));
            }
            blocks = unsettled;
            found.words.push(word);
        }
        found
    }
}

impl Mealy {
    /// Words such that any two states that are not equivalent answer one of them differently.
    pub fn characterising_set(&self) -> Vec<Word> {
        Characterisation::of(self).words
    }

    /// Groups `states` by their answer to `word`.
    pub(crate) fn split_by(&self, states: &[State], word: &[Input]) -> Vec<Vec<State>> {
        let mut answers: Vec<_> = states.iter().map(|&state| (self.outputs(state, word), state)).collect();
        answers.sort_unstable();
        answers
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|&(_, state)| state).collect())
            .collect()
    }

    /// The groups of two or more states that answer all of `words` alike.
    pub(crate) fn confused_by(&self, words: &[Word]) -> Vec<Vec<State>> {
        let mut groups = vec![self.states().collect::<Vec<_>>()];
        for word in words {
            groups = groups
                .iter()
                .flat_map(|group| self.split_by(group, word))
                .filter(|part| part.len() > 1)
                .collect();
        }
        groups.retain(|group| group.len() > 1);
        groups
    }
}
