//! The Mealyscope page.

mod check;
mod class;
mod client;
mod compare;
mod edit;
mod figure;
mod files;
mod learn;
mod shell;
mod state;
mod systems;
mod testing;
mod widgets;

pub use shell::mount;
