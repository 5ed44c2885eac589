//! The Mealyscope page, and the workers that compute for it.

mod compare;
mod edit;
mod figure;
mod files;
mod learn;
mod shell;
mod state;
mod widgets;
mod worker;

pub use shell::mount;
pub use worker::{serve_files, serve_runs};
