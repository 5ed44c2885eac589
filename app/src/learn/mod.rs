//! The Learn screen.

mod answer;
mod assumptions;
mod console;
mod events;
mod machines;
mod results;
mod sentence;
mod settings;
mod structure;
mod table;
mod tape;
mod timeline;
mod tracing;

use leptos::prelude::*;

use crate::state::Workspace;

#[component]
pub fn Learn() -> impl IntoView {
    let workspace = Workspace::current();
    provide_context(tracing::Pointed(RwSignal::default()));
    // Words and selections are numbered by one machine, and mean nothing in another.
    let screen = move || {
        workspace.openings.track();
        let machine = workspace.machine.get()?;
        Some(untrack(|| {
            tracing::Tracing::provide(machine);
            view! {
                <div class="stage">
                    <machines::Machines />
                    <structure::Structure />
                </div>
                <aside class="sidebar" aria-label="Settings and results">
                    <settings::SettingsPanel />
                    <results::Results />
                    <events::Events />
                </aside>
            }
        }))
    };
    view! {
        <main class="learn">{screen}</main>
        <timeline::Timeline />
    }
}
