//! The Mealyscope page, and the worker that computes for it.

mod figure;
mod learn;
mod shell;
mod state;
mod widgets;
mod worker;

pub use shell::mount;
pub use worker::serve;
