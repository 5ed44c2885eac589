//! The link to what is on screen.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::modes::PresentButton;
use crate::state::{Desk, Drawer, Library, Workspace};
use crate::widgets::{Copyable, Icon, IconButton, address_with, copy, icon};

/// Changes the address bar without opening anything.
pub fn set_fragment(fragment: &str) {
    let location = window().location();
    let address = [location.pathname(), location.search()].map(Result::unwrap_or_default).concat() + fragment;
    if let Ok(history) = window().history() {
        // Where the browser refuses, the link is still shown for copying.
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

#[component]
pub fn Share() -> impl IntoView {
    let (workspace, library) = (Workspace::current(), Library::current());
    let desk = Desk::current();
    let (link, is_copied) = (RwSignal::new(None::<String>), RwSignal::new(false));
    let share = move |_| match workspace.snapshot().to_link() {
        Ok(fragment) => {
            library.save();
            set_fragment(&fragment);
            let address = address_with(&fragment);
            link.set(Some(address.clone()));
            is_copied.set(false);
            leptos::task::spawn_local(async move { is_copied.set(copy(&address).await) });
        }
        Err(error) => workspace.complain(format!(
            "There is no link for this scenario: {error}. Export it as a scenario file instead."
        )),
    };
    // The link describes one moment, so it goes when that moment does.
    Effect::watch(
        move || {
            (
                workspace.player.frame.track(),
                workspace.is_covered.track(),
                workspace.tab.track(),
                workspace.changes.track(),
            )
        },
        move |_, _, _| link.set(None),
        false,
    );
    let panel = move || {
        let address = link.get()?;
        let framed = address.replacen('#', "?embed#", 1).replace('&', "&amp;");
        let snippet = format!(
            "<iframe src=\"{framed}\" title=\"Mealyscope\" width=\"100%\" height=\"640\" style=\"border: 0\"></iframe>"
        );
        let (is_in_worksheet, is_covered) = (workspace.page.get().is_some(), workspace.is_covered.get());
        let contents = match (is_in_worksheet, is_covered) {
            (true, _) => {
                "It holds the worksheet and your work so far, to go on with elsewhere. For your lecturer, use Hand in."
            }
            (_, true) => {
                "It holds the machine, the settings, your answers and this step; nothing is uploaded. Whoever opens it can lift the cover."
            }
            _ => "It holds the machine, the settings, your answers and this step; nothing is uploaded.",
        };
        Some(view! {
            <div class="menu-panel leftwards shared">
                <header>
                    <strong>{move || if is_copied.get() { "Link copied" } else { "Copy this link" }}</strong>
                    <IconButton icon=icon::CLOSE label="Close" on_press=move || link.set(None) />
                </header>
                <input type="text" readonly aria-label="Link" prop:value=address on:focus:target=|event| event.target().select() />
                <p class="hint">"It is in the address bar too. "{contents}</p>
                <h3>"For slides or a course page"</h3>
                <Copyable label="Snippet to embed" text=snippet />
                {(!is_in_worksheet).then(|| view! { <button class="link" on:click=move |_| desk.show(library, Drawer::Setting)>"Hand it out as an exercise"</button> })}
            </div>
        })
    };
    view! { <div class="menu share"><PresentButton /><button on:click=share><Icon path=icon::LINK />"Share"</button>{panel}</div> }
}
