//! Files and links, by button, drop, paste or the address bar. A failure leaves the current work alone.

use leptos::ev;
use leptos::prelude::*;
use mealyscope::format::{ReadError, limits};
use mealyscope::scenario::{Opened, Scenario, samples};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File};

use super::share;
use crate::state::Workspace;
use crate::widgets::{Icon, icon};

/// Opens the link in the address bar, or else the first sample, and listens for more.
pub fn start(workspace: Workspace) {
    workspace.open(samples()[0].scenario(), Vec::new());
    open_address(workspace);
    window_event_listener(ev::hashchange, move |_| open_address(workspace));
    window_event_listener(ev::paste, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_typing = target.is_some_and(|target| {
            target.matches("input:not([type=file], [type=range]), textarea").unwrap_or(false)
        });
        if let Some(pasted) = event.clipboard_data().filter(|_| !is_typing) {
            open_transfer(workspace, &pasted, "Pasted machine");
        }
    });
}

fn open_address(workspace: Workspace) {
    let fragment = window().location().hash().unwrap_or_default();
    if !fragment.is_empty() {
        match Scenario::from_link(&fragment).and_then(runnable) {
            Ok(Opened { scenario, warnings, .. }) => workspace.open(scenario, warnings),
            Err(error) => workspace.complaint.set(Some(format!("The link could not be opened: {error}."))),
        }
    }
}

fn runnable(opened: Opened) -> Result<Opened, ReadError> {
    opened.scenario.hidden().map(|hidden| hidden.compile()).transpose()?;
    Ok(opened)
}

fn open_transfer(workspace: Workspace, transfer: &DataTransfer, title: &str) {
    match (
        transfer.files().and_then(|files| files.get(0)),
        transfer.get_data("text/plain").unwrap_or_default(),
    ) {
        (Some(file), _) => open_file(workspace, file),
        (None, text) if !text.is_empty() => {
            finish(workspace, Scenario::open(text.as_bytes()), "The text", title)
        }
        _ => {}
    }
}

fn open_file(workspace: Workspace, file: File) {
    let name = file.name();
    let title = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned();
    if let Err(error) = limits::FILE_BYTES.check(file.size() as usize) {
        return finish(workspace, Err(error), &name, &title);
    }
    leptos::task::spawn_local(async move {
        match JsFuture::from(file.array_buffer()).await {
            Ok(buffer) => {
                finish(workspace, Scenario::open(&js_sys::Uint8Array::new(&buffer).to_vec()), &name, &title)
            }
            Err(_) => workspace.complaint.set(Some(format!("The browser could not read {name}."))),
        }
    });
}

fn finish(workspace: Workspace, opened: Result<Opened, ReadError>, source: &str, title: &str) {
    match opened.and_then(runnable) {
        Ok(Opened { scenario, is_bare_machine: true, warnings, .. }) => {
            open_machine(workspace, scenario, title, warnings)
        }
        Ok(Opened { scenario, warnings, .. }) => open_scenario(workspace, scenario, warnings),
        Err(error) => workspace.complaint.set(Some(format!("{source} could not be opened: {error}."))),
    }
}

/// A bare machine joins the experiment that is set up, less what was said of the old machine.
pub fn open_machine(workspace: Workspace, mut scenario: Scenario, title: &str, warnings: Vec<String>) {
    scenario.title = title.to_owned();
    scenario.settings = workspace.settings.get_untracked();
    (scenario.settings.bound, scenario.settings.w) = (None, None);
    scenario.view.covered = workspace.is_covered.get_untracked();
    open_scenario(workspace, scenario, warnings);
}

pub fn open_scenario(workspace: Workspace, scenario: Scenario, warnings: Vec<String>) {
    share::set_fragment("");
    workspace.open(scenario, warnings);
}

#[component]
pub fn OpenButton() -> impl IntoView {
    let workspace = Workspace::current();
    view! {
        <label class="button quiet" title="Open a machine or a scenario. You can also drop or paste one.">
            <Icon path=icon::FOLDER />
            "Open"
            <input
                type="file"
                class="unseen"
                on:change:target=move |event| {
                    if let Some(file) = event.target().files().and_then(|files| files.get(0)) {
                        open_file(workspace, file);
                    }
                    // Choosing the same file again must count as a change.
                    event.target().set_value("");
                }
            />
        </label>
    }
}

#[component]
pub fn DropZone() -> impl IntoView {
    let (workspace, is_over) = (Workspace::current(), RwSignal::new(false));
    let carries_files = |event: &ev::DragEvent| {
        event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
    };
    window_event_listener(ev::dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
            is_over.set(true);
        }
    });
    window_event_listener(ev::drop, move |event| {
        is_over.set(false);
        if let Some(dropped) = event.data_transfer().filter(|_| carries_files(&event)) {
            event.prevent_default();
            open_transfer(workspace, &dropped, "");
        }
    });
    view! { <div class="drop-zone" hidden=move || !is_over.get() on:dragleave=move |_| is_over.set(false)>"Drop a file to open it"</div> }
}
