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
use crate::widgets::Splitter;

#[component]
pub fn Learn() -> impl IntoView {
    let workspace = Workspace::current();
    provide_context(tracing::Pointed(RwSignal::default()));
    let share = RwSignal::new(64.0);
    // Words and selections are numbered by one machine, and mean nothing in another.
    let screen = move || {
        workspace.openings.track();
        let machine = workspace.machine.get()?;
        Some(untrack(|| {
            tracing::Tracing::provide(machine);
            view! {
                <div class="stage" style=("--upper", move || format!("{}%", share.get()))>
                    <machines::Machines />
                    <Splitter share />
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
