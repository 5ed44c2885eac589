//! Controls that know nothing of machines.

mod copying;
mod fields;
pub mod icon;
mod keys;
mod later;
mod menu;
mod pager;
mod pane;
mod scrolling;
mod sight;
mod splitter;
mod timing;
mod typing;
mod unfinished;

pub use copying::{Copyable, LONGEST_LINK, address_with, copy_from};
pub use fields::{Choice, FileButton, Switch, TextField, files_in, number_in, tabs};
pub use icon::{Icon, IconButton};
pub use keys::{Keys, WordField};
pub use later::{Loaded, LoadedWith, when_loaded, when_loaded_with};
pub use menu::{Menu, MenuHandle, on_dismissal};
pub use pager::Pager;
pub use pane::Pane;
pub use scrolling::keep_in_view;
pub use sight::{Sight, growing, only_new};
pub use splitter::Splitter;
pub use timing::{after_paint, on_resize, unsubscribe_at_the_end, while_shown};
pub use typing::{is_taken, leave_field, on_undo_keys, spell_of_typing, watch_typing};
pub use unfinished::{Entering, UnfinishedTexts, kept_text};

/// The nearest element around the event's target that `selector` describes.
pub fn element_of(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    wasm_bindgen::JsCast::dyn_into::<web_sys::Element>(event.target()?).ok()?.closest(selector).ok()?
}

pub fn happened_in(event: &web_sys::Event, selector: &str) -> bool {
    element_of(event, selector).is_some()
}
