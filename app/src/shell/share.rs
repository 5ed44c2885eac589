//! The link to what is on screen.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::state::{Library, Workspace};
use crate::widgets::{Icon, IconButton, icon};

/// Changes the address bar without opening anything.
pub fn set_fragment(fragment: &str) {
    let location = window().location();
    let address = [location.pathname(), location.search()].map(Result::unwrap_or_default).concat() + fragment;
    if let Ok(history) = window().history() {
        // Where the browser refuses, the link is still shown for copying.
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

async fn copy(text: &str) -> bool {
    // Browsers offer the clipboard only to secure pages.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

#[component]
pub fn Share() -> impl IntoView {
    let (workspace, library) = (Workspace::current(), Library::current());
    let (link, is_copied) = (RwSignal::new(None::<String>), RwSignal::new(false));
    let share = move |_| match workspace.snapshot().to_link() {
        Ok(fragment) => {
            library.save();
            set_fragment(&fragment);
            let address = window().location().href().unwrap_or_default();
            let address = format!("{}{fragment}", address.split('#').next().unwrap_or_default());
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
        Some(view! {
            <div class="menu-panel leftwards shared">
                <header>
                    <strong>{move || if is_copied.get() { "Link copied" } else { "Copy this link" }}</strong>
                    <IconButton icon=icon::CLOSE label="Close" on_press=move || link.set(None) />
                </header>
                <input type="text" readonly aria-label="Link" prop:value=address on:focus:target=|event| event.target().select() />
                <p class="hint">
                    "It is in the address bar too. It holds the machine, the settings, your answers and this step; nothing is uploaded."
                    {workspace.is_covered.get().then_some(" Whoever opens it can lift the cover.")}
                </p>
            </div>
        })
    };
    view! { <div class="menu share"><button on:click=share><Icon path=icon::LINK />"Share"</button>{panel}</div> }
}
