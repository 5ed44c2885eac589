//! Links and snippets to be copied.

use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub async fn copy(text: &str) -> bool {
    // Browsers offer the clipboard only to secure pages.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// This page's address, with `rest` for its query and fragment.
pub fn address_with(rest: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{rest}", address.split(['?', '#']).next().unwrap_or_default())
}

#[component]
pub fn Copyable(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let copied = RwSignal::new(None);
    let press = move |_| {
        let text = text.get_untracked();
        leptos::task::spawn_local(async move {
            copied.try_set(copy(&text).await.then_some(text));
        });
    };
    view! {
        <div class="row">
            <input type="text" readonly aria-label=label prop:value=text on:focus:target=|event| event.target().select() />
            <button type="button" on:click=press>{move || if copied.get() == Some(text.get()) { "Copied" } else { "Copy" }}</button>
        </div>
    }
}
