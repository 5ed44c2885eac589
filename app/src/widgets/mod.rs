//! Controls that know nothing of machines.

mod copying;
mod fields;
pub mod icon;
mod keys;
mod menu;
mod pager;
mod pane;
mod scrolling;
mod splitter;

pub use copying::{Copyable, address_with, copy};
pub use fields::{Choice, FileButton, Switch, TextField, files_in, number_in, tabs};
pub use icon::{Icon, IconButton};
pub use keys::{Keys, WordField};
pub use menu::{Menu, MenuHandle};
pub use pager::Pager;
pub use pane::Pane;
pub use scrolling::keep_in_view;
pub use splitter::Splitter;

/// Whether the event happened in an element that `selector` describes.
pub fn happened_in(event: &web_sys::Event, selector: &str) -> bool {
    let target =
        event.target().and_then(|target| wasm_bindgen::JsCast::dyn_into::<web_sys::Element>(target).ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}
