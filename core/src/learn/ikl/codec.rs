//! Outputs as sets of bits: one for each proposition, or one for an output that is plain text.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::machine::{Output, Symbols, propositions};

/// Stands between the learner and the texts of outputs. It tells nothing of an output that was not seen.
#[derive(Clone, Default)]
pub(crate) struct Codec {
    names: Vec<BTreeSet<String>>,
    outputs: FxHashMap<BTreeSet<String>, Output>,
}

impl Codec {
    pub fn of(symbols: &Symbols) -> Self {
        Self::default().with(symbols)
    }

    pub(super) fn lags_behind(&self, symbols: &Symbols) -> bool {
        self.names.len() < symbols.len()
    }

    /// Takes in those of `symbols` that come after the ones it has.
    pub(super) fn with(&self, symbols: &Symbols) -> Self {
        let mut codec = self.clone();
        for (output, text) in Output::first(symbols.len()).zip(symbols.iter()).skip(self.names.len()) {
            let mut names =
                propositions(text).unwrap_or([text].into()).into_iter().map(str::to_owned).collect();
            // Two spellings of one set are still two outputs.
            if codec.outputs.contains_key(&names) {
                names = BTreeSet::from([format!("{text} ({})", output.index())]);
            }
            codec.outputs.insert(names.clone(), output);
            codec.names.push(names);
        }
        codec
    }

    pub(super) fn bits_of(&self, output: Output) -> &BTreeSet<String> {
        &self.names[output.index()]
    }

    /// Numbers a predicted set of bits. One that is no output is numbered after them all, as in `invented`.
    pub(super) fn output_for(&self, bits: &BTreeSet<String>, invented: &mut Symbols) -> Output {
        self.outputs.get(bits).copied().unwrap_or_else(|| {
            let text = format!("{{{}}}", bits.iter().map(String::as_str).collect::<Vec<_>>().join(", "));
            Output::new(self.names.len() + invented.intern(&text))
        })
    }
}
