//! Controls that know nothing of machines.

mod fields;
pub mod icon;
mod menu;
mod pager;
mod pane;
mod splitter;

pub use fields::{Choice, Switch, TextField, number_in};
pub use icon::{Icon, IconButton};
pub use menu::{Menu, MenuHandle};
pub use pager::Pager;
pub use pane::Pane;
pub use splitter::Splitter;
