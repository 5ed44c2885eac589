//! Model-based testing: from a model and a selection criterion to a suite, its execution and a verdict.

mod bench;
mod campaign;
mod data;
mod execute;
mod export;
mod lines;
mod online;
mod outcome;
mod purposes;
mod scoreboard;
mod select;
mod stochastic;

pub(crate) use bench::Bench;
pub use campaign::Campaign;
pub use execute::{Failure, Verdict};
pub use export::SuiteFormat;
pub use outcome::{Coverage, Outcome, TestRow};
pub use scoreboard::{Entry, Scoreboard, Survivor};
pub use select::Array;
pub(crate) use select::killing_suite;
