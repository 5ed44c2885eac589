//! The link in the address bar, and what this tab shows again when it is reloaded.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Storage;

use crate::widgets::LONGEST_LINK;

const SHOWN: &str = "mealyscope.shown";
/// Marks a place in the browser's history whose address this page wrote, and nobody has typed since.
const OURS: &str = "mealyscope";

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Changes the address bar without opening anything.
pub fn set_fragment(fragment: &str) {
    let location = window().location();
    let fragment = if fragment.len() <= LONGEST_LINK { fragment } else { "" };
    let address = [location.pathname(), location.search()].map(Result::unwrap_or_default).concat() + fragment;
    // Where the browser refuses, Share still shows the link.
    let _ = window().history().and_then(|own| own.replace_state_with_url(&OURS.into(), "", Some(&address)));
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

/// An entry's id, or the link of unsaved work. It is newer than any link that the page left in the address.
pub fn bookmark() -> Option<String> {
    let is_ours = window().history().and_then(|own| own.state()) == Ok(JsValue::from(OURS));
    session()?.get_item(SHOWN).ok()?.filter(|_| is_ours || fragment().is_empty())
}

pub fn set_bookmark(bookmark: &str) {
    // One that is too large must not leave an older one in force.
    session().map(|session| session.set_item(SHOWN, bookmark).or_else(|_| session.remove_item(SHOWN)));
}
