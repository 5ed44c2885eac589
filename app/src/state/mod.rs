//! What the whole page shares.

mod address;
mod changing;
mod classwork;
mod display;
mod history;
mod kind;
mod library;
mod player;
mod requirements;
mod returning;
mod revising;
mod shelf;
mod workspace;

pub use address::fragment;
pub use classwork::{Desk, Drawer, Page};
pub use display::Display;
pub use history::History;
pub use kind::Kind;
pub use library::Library;
pub use player::{Player, Speed};
pub use shelf::{Entry, HANDED_OUT, Shelf, WORKSHEETS, fresh_token};
pub use workspace::{Notice, Workspace, blank_machine, positions_in, put_states};
