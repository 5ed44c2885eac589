//! Test words made from a model alone.

mod complete;
mod guide;
mod random;

pub(crate) use complete::{CompleteMethod, CompleteSuite};
pub(crate) use guide::{Guide, Whereabouts};
pub(crate) use random::{random_walk, random_wp};

use crate::machine::{Characterisation, Mealy, Word};

/// What the W family of methods needs to know about a minimal model.
pub(crate) struct Landmarks {
    access: Vec<Word>,
    /// Never empty: a model with one state is characterised by the empty word.
    w: Vec<Word>,
    identifiers: Vec<Vec<usize>>,
}

impl Landmarks {
    pub fn of(model: &Mealy) -> Self {
        let access = model.access_words().into_iter().flatten().collect();
        let Characterisation { mut words, mut identifiers } = Characterisation::of(model);
        if words.is_empty() {
            words.push(Word::new());
            identifiers.fill(vec![0]);
        }
        Self { access, w: words, identifiers }
    }
}
