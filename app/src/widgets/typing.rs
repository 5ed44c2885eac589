//! Whether the user is typing, and which keys are left for shortcuts.

use std::cell::Cell;

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;

use super::happened_in;

const TEXT_FIELDS: &str = "input[type=text], input[type=search], textarea";

thread_local! {
    /// How many spells have ended, and whether another has begun.
    static SPELL: Cell<(u64, bool)> = const { Cell::new((0, false)) };
}

/// A number for the keys that have gone into one field since it was entered, if there are any.
pub fn spell_of_typing() -> Option<u64> {
    let (ended, is_on) = SPELL.get();
    is_on.then_some(ended)
}

pub(super) fn end_spell() {
    SPELL.set((SPELL.get().0 + 1, false));
}

pub fn watch_typing() {
    window_event_listener(ev::beforeinput, |event| {
        // The browser's own undo would reach back into fields that were left.
        if event.input_type().starts_with("history") && spell_of_typing().is_none() {
            event.prevent_default();
        }
    });
    // Captured, since a field's own handler asks.
    let note = Closure::<dyn Fn(web_sys::Event)>::new(|event: web_sys::Event| {
        if event.type_() == "input" && happened_in(&event, TEXT_FIELDS) {
            SPELL.set((SPELL.get().0, true));
        } else {
            end_spell();
        }
    })
    .into_js_value();
    for name in ["input", "focusin", "focusout", "pointerdown"] {
        let _ = window().add_event_listener_with_callback_and_bool(name, note.unchecked_ref(), true);
    }
}

/// Lets the field that is being typed in take effect.
pub fn leave_field() {
    document().active_element().map(|field| field.unchecked_into::<web_sys::HtmlElement>().blur());
}

fn is_menu_open() -> bool {
    matches!(document().query_selector(".menu-panel, dialog[open]"), Ok(Some(_)))
}

/// Whether a key is meant for a field or an open menu, and not for the screen.
pub fn is_taken(event: &ev::KeyboardEvent) -> bool {
    event.alt_key() || happened_in(event, "input, textarea, select") || is_menu_open()
}

/// Calls `travel` with true for undo and false for redo. While typing, those are the field's own.
pub fn on_undo_keys(travel: impl Fn(bool) + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        let key = event.key().to_lowercase();
        if is_command && ["z", "y"].contains(&&*key) && spell_of_typing().is_none() && !is_menu_open() {
            event.prevent_default();
            travel(key == "z" && !event.shift_key());
        }
    });
    on_cleanup(move || listener.remove());
}
