//! The frame around the screens: getting a scenario in, and sharing it.

mod about;
mod opening;
mod samples;
mod share;

use leptos::prelude::*;

use crate::figure::Placer;
use crate::learn::Learn;
use crate::state::Workspace;

/// Puts the playground on the page.
pub fn mount() {
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let workspace = Workspace::provide();
    Placer::provide();
    opening::start(workspace);
    view! {
        <header class="top">
            <span class="brand"><img src="favicon.svg" alt="" />"Mealyscope"</span>
            <samples::SamplesMenu />
            <opening::OpenButton />
            <share::Share />
        </header>
        <about::About />
        <Learn />
        <opening::DropZone />
    }
}
