//! Typed numbers for states and symbols.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            /// The one numbered `index`, counting from zero.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its number, for indexing.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The first `count` of them, in order.
            #[inline]
            pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..count).map(Self::new)
            }
        }
    };
}

id! {
    /// A state of one machine.
    State
}
id! {
    /// An input symbol.
    Input
}
id! {
    /// An output symbol.
    Output
}

/// A sequence of inputs.
pub type Word = Vec<Input>;

/// One arrow of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transition {
    /// The state it leaves.
    pub from: State,
    /// The input that triggers it.
    pub input: Input,
    /// The output it gives.
    pub output: Output,
    /// The state it enters.
    pub to: State,
}
