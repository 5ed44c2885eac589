//! Links and snippets to be copied.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// Firefox opens no address of more than 1 MiB, and the site's own part needs room too.
pub const LONGEST_LINK: usize = 1_000_000;

/// This page's address, with `rest` for its query and fragment.
pub fn address_with(rest: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{rest}", address.split(['?', '#']).next().unwrap_or_default())
}

/// Unlike the Clipboard API, this works in a frame and without HTTPS. If it fails, the text is at least selected.
pub fn copy_from(field: &web_sys::HtmlInputElement) -> bool {
    let _ = field.focus();
    field.select();
    document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy") == Ok(true)
}

#[component]
pub fn Copyable(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let (field, copied) = (NodeRef::<html::Input>::new(), RwSignal::new(None));
    let copy = move |_| copied.set(field.get_untracked().filter(copy_from).map(|field| field.value()));
    let too_long = || view! { <p class="refusal">"This is too large for a link that every browser opens. Use the file."</p> };
    view! {
        <Show when=move || text.read().len() <= LONGEST_LINK fallback=too_long>
            <div class="row">
                <input type="text" readonly node_ref=field aria-label=label prop:value=text on:focus:target=|event| event.target().select() />
                <button type="button" on:click=copy>{move || if copied.get() == Some(text.get()) { "Copied" } else { "Copy" }}</button>
            </div>
        </Show>
    }
}
