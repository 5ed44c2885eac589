//! The parts of the page that are downloaded when they are first shown.

use leptos::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

type Loaded = Result<fn() -> AnyView, SplitLoaderError>;

#[wasm_split(edit, fallible)]
pub fn edit() -> Loaded {
    Ok(|| crate::edit::Edit().into_any())
}

#[wasm_split(edit_system, fallible)]
pub fn edit_system() -> Loaded {
    Ok(|| crate::systems::EditSystem().into_any())
}

#[wasm_split(learn_system, fallible)]
pub fn learn_system() -> Loaded {
    Ok(|| crate::systems::LearnSystem().into_any())
}

#[wasm_split(check, fallible)]
pub fn check() -> Loaded {
    Ok(|| crate::check::Check().into_any())
}

#[wasm_split(test, fallible)]
pub fn test() -> Loaded {
    Ok(|| crate::testing::Test().into_any())
}

#[wasm_split(compare, fallible)]
pub fn compare() -> Loaded {
    Ok(|| crate::compare::Compare().into_any())
}

#[wasm_split(classroom, fallible)]
pub fn lessons() -> Loaded {
    Ok(|| crate::class::Lessons().into_any())
}

#[wasm_split(classroom, fallible)]
pub fn guide() -> Loaded {
    Ok(|| crate::class::Guide().into_any())
}

#[wasm_split(classroom, fallible)]
pub fn exercise() -> Loaded {
    Ok(|| crate::class::AssignedExercise().into_any())
}

pub fn show<F: Future<Output = Loaded> + 'static>(load: fn() -> F) -> AnyView {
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
                "This screen could not be downloaded. Check the connection, or reload the page. "
                <button on:click=move |_| fetch()>"Try again"</button>
            </p>
        }
        .into_any(),
    };
    part.into_any()
}
