//! Homing sequences.

use super::{Mealy, State, Word};

impl Mealy {
    /// A word whose output tells which state it ends in, up to equivalence, from whichever
    /// reachable state it starts.
    pub fn homing_sequence(&self) -> Word {
        let machine = self.minimised();
        let mut homing = Word::new();
        // Each group holds the states that one output of the word so far may have ended in.
        let mut doubts = vec![machine.states().collect::<Vec<_>>()];
        while let Some(group) = doubts.iter().find(|group| group.len() > 1) {
            let word =
                machine.separating_word_from(group[0], &machine, group[1]).expect("the machine is minimal");
            let ends = |part: Vec<State>| {
                let mut ends: Vec<State> = part.iter().map(|&state| machine.after(state, &word)).collect();
                ends.sort_unstable();
                ends.dedup();
                (ends.len() > 1).then_some(ends)
            };
            doubts =
                doubts.iter().flat_map(|group| machine.split_by(group, &word)).filter_map(ends).collect();
            homing.extend(word);
        }
        homing
    }
}
