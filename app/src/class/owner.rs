//! Whose work is on screen and how safe it is, for a computer that students share.

use leptos::prelude::*;
use mealyscope::scenario::{Attempt, Classwork};

use crate::state::{Display, Entry, Library, Workspace};
use crate::widgets::{Menu, MenuHandle};

fn is_begun(own: &Classwork) -> bool {
    !own.student.trim().is_empty() || own.attempts.iter().any(|attempt| *attempt != Attempt::default())
}

#[component]
fn Copies() -> impl IntoView {
    let (workspace, library, menu) = (Workspace::current(), Library::current(), MenuHandle::current());
    library.save();
    let worksheet = StoredValue::new(workspace.snapshot().classwork.unwrap_or_default().worksheet);
    let open_id = library.own.get_untracked().map(|entry| entry.id);
    let mut others = untrack(|| library.classwork());
    others.retain(|(entry, own)| {
        Some(&entry.id) != open_id.as_ref() && is_begun(own) && own.is_for(&worksheet.read_value())
    });
    let item = move |(entry, own): (Entry, Classwork)| {
        let (saved, title) = (
            entry.saved_at(),
            match own.student.trim() {
                "" => "Go on with work that has no name".to_owned(),
                name => format!("Go on as {name}"),
            },
        );
        let go_on = move |_| {
            menu.close();
            // The worksheet's link leads to the latest.
            if library.go_on_with(&entry, &worksheet.get_value()) {
                library.save_as_latest();
            }
        };
        view! { <button class="menu-item" on:click=go_on><strong>{title}</strong><span>{saved}</span></button> }
    };
    let start_anew = move |_| {
        menu.close();
        library.open_blank_copy(worksheet.get_value());
    };
    view! {
        <div class="copies">
            <button class="menu-item" on:click=start_anew><strong>"Start a blank copy"</strong><span>"The work on screen is kept."</span></button>
            {others.into_iter().map(item).collect_view()}
        </div>
    }
}

/// It keeps its height when work begins, so that no button moves under the pointer.
#[component]
pub fn Owner() -> impl IntoView {
    let (workspace, library) = (Workspace::current(), Library::current());
    let name = workspace.part(|scenario| {
        scenario.classwork.as_deref().filter(|own| is_begun(own)).map(|own| own.student.trim().to_owned())
    });
    let is_blank = Memo::new(move |_| name.read().is_none());
    let whose = move || match name.get().as_deref() {
        None => "A blank copy".to_owned(),
        Some("") => "Work with no name yet".to_owned(),
        Some(name) => format!("The work of {name}"),
    };
    let remedy = if Display::current().is_embedded { "“Open in Mealyscope” and Share" } else { "Share" };
    let safety = move || match library.may_be_erased.get() {
        _ if library.trouble.read().is_some() => String::new(),
        true => format!(
            "Saved in this browser only, which may erase it: when a private window closes, when space runs short, or after a week without a visit. Keep a copy with {remedy} before you leave."
        ),
        false => "Saved in this browser only, until its data is cleared.".to_owned(),
    };
    view! {
        <div class="owner" role="group" aria-label="Whose work" hidden=move || is_blank.get() && !workspace.is_in_exercise()>
            <strong>{whose}</strong>
            {move || view! { <Menu label=if is_blank.get() { "Other copies" } else { "Not you?" }><Copies /></Menu> }}
            <p class="hint">{safety}</p>
        </div>
    }
}
