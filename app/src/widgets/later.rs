//! Shows a part of the page that is downloaded on first use.

use leptos::prelude::*;
use wasm_split_helpers::SplitLoaderError;

pub type Loaded = Result<fn() -> AnyView, SplitLoaderError>;

pub fn when_loaded<F: Future<Output = Loaded> + 'static>(load: fn() -> F) -> AnyView {
    let loaded = RwSignal::new(None);
    let fetch = move || {
        leptos::task::spawn_local(async move {
            loaded.try_set(Some(load().await.ok()));
        });
    };
    fetch();
    let part = move || match loaded.get() {
        None => view! { <p class="awaited belated">"Loading…"</p> }.into_any(),
        Some(Some(part)) => untrack(part),
        Some(None) => view! {
            <p class="awaited" role="alert">
                "This part could not be downloaded. Check the connection, or reload the page. "
                <button on:click=move |_| fetch()>"Try again"</button>
            </p>
        }
        .into_any(),
    };
    part.into_any()
}
