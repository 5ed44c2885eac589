//! Shows a part of the page that is downloaded on first use.

use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_split_helpers::SplitLoaderError;

pub type Loaded = Result<fn() -> AnyView, SplitLoaderError>;
/// A part that is given a value.
pub type LoadedWith<T> = Result<fn(T) -> AnyView, SplitLoaderError>;

type Part = Arc<dyn Fn() -> AnyView + Send + Sync>;
type Download = Pin<Box<dyn Future<Output = Option<Part>>>>;

pub fn when_loaded<F: Future<Output = Loaded> + 'static>(load: fn() -> F) -> AnyView {
    show(Arc::new(move || Box::pin(async move { Some(Arc::new(load().await.ok()?) as Part) })))
}

pub fn when_loaded_with<T, F>(load: fn() -> F, value: T) -> AnyView
where
    T: Copy + Send + Sync + 'static,
    F: Future<Output = LoadedWith<T>> + 'static,
{
    let given = move |part: fn(T) -> AnyView| Arc::new(move || part(value)) as Part;
    show(Arc::new(move || Box::pin(async move { load().await.ok().map(given) })))
}

/// Not generic, so that the first screen holds it only once.
fn show(download: Arc<dyn Fn() -> Download + Send + Sync>) -> AnyView {
    let (loaded, download) = (RwSignal::new(None), StoredValue::new(download));
    let fetch = move || {
        let download = download.read_value()();
        leptos::task::spawn_local(async move {
            loaded.try_set(Some(download.await));
        });
    };
    fetch();
    let part = move || match loaded.get() {
        None => view! { <p class="awaited belated">"Loading…"</p> }.into_any(),
        Some(Some(part)) => untrack(|| part()),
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
