//! What the whole page shares.

mod history;
mod library;
mod player;
mod requirements;
mod shelf;
mod workspace;

pub use library::Library;
pub use player::{Player, Speed};
pub use shelf::Entry;
pub use workspace::{Notice, Workspace, positions_in, put_states};
