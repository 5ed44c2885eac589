//! The Edit and Learn screens of black boxes that are more than one machine.

mod architecture;
mod assembling;
mod chart;
mod data;
mod data_tables;
mod integration;
mod scripting;

use leptos::prelude::*;

use crate::learn::{Events, Pointed, Timeline};
use crate::state::{Kind, Workspace};

#[component]
pub fn EditSystem() -> impl IntoView {
    provide_context(Pointed(RwSignal::default()));
    match Workspace::current().kind.get_untracked() {
        Kind::Assembly => crate::edit::editor_with(|| assembling::Components().into_any()).into_any(),
        _ => scripting::ScriptEditor().into_any(),
    }
}

#[component]
pub fn LearnSystem() -> impl IntoView {
    provide_context(Pointed(RwSignal::default()));
    let (stage, sidebar) = match Workspace::current().kind.get_untracked() {
        Kind::Assembly => (integration::Stage().into_any(), integration::Sidebar().into_any()),
        _ => (data::Stage().into_any(), data::Sidebar().into_any()),
    };
    view! {
        <main class="learn">
            {stage}
            <aside class="sidebar" aria-label="Settings and results">{sidebar}<Events /></aside>
        </main>
        <Timeline />
    }
}
