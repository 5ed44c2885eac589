//! What the whole page shares.

mod player;
mod workspace;

pub use player::{Player, Speed};
pub use workspace::Workspace;
