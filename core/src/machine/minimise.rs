//! Merging states that no word tells apart.

use super::partition::Partition;
use super::{Mealy, State, Transition};

/// Numbers each state's class of equivalent states, in O(m log n) (Valmari's refinement).
///
/// The transitions are deterministic and may be partial: a missing one is a behaviour of its own.
pub(crate) fn equivalence_classes(state_count: usize, transitions: &[Transition]) -> Vec<usize> {
    let mut blocks = Partition::by_key(state_count, |_| ());
    let mut bundles =
        Partition::by_key(transitions.len(), |at| (transitions[at].input, transitions[at].output));
    let mut incoming = vec![Vec::new(); state_count];
    for (at, transition) in transitions.iter().enumerate() {
        incoming[transition.to.index()].push(at as u32);
    }
    let (mut bundle, mut block) = (0, 1);
    while bundle < bundles.set_count() {
        for at in bundles.members(bundle) {
            blocks.mark(transitions[at].from.index());
        }
        blocks.split();
        bundle += 1;
        while block < blocks.set_count() {
            for &at in blocks.members(block).flat_map(|state| &incoming[state]) {
                bundles.mark(at as usize);
            }
            bundles.split();
            block += 1;
        }
    }
    (0..state_count).map(|state| blocks.set_of(state)).collect()
}

impl Mealy {
    /// The smallest machine with the same behaviour, numbered breadth first, so that two
    /// equivalent machines minimise to equal values.
    pub fn minimised(&self) -> Mealy {
        self.minimised_with_origins().0
    }

    /// Also gives, for each state of the result, one state of `self` that it stands for.
    pub(crate) fn minimised_with_origins(&self) -> (Mealy, Vec<State>) {
        let class = equivalence_classes(self.state_count(), &self.transitions().collect::<Vec<_>>());
        let mut number = vec![None; self.state_count()];
        number[class[self.initial().index()]] = Some(State::new(0));
        let mut origins = vec![self.initial()];
        let mut table = Vec::new();
        let mut visited = 0;
        while let Some(&origin) = origins.get(visited) {
            for input in self.inputs() {
                let (output, to) = self.step(origin, input);
                let target = *number[class[to.index()]].get_or_insert_with(|| {
                    origins.push(to);
                    State::new(origins.len() - 1)
                });
                table.push((output, target));
            }
            visited += 1;
        }
        let width = self.input_count();
        let minimal = Mealy::from_fn(origins.len(), width, State::new(0), |state, input| {
            table[state.index() * width + input.index()]
        });
        (minimal, origins)
    }
}
