//! The list of the user's scenarios.

use leptos::prelude::*;

use crate::state::{Entry, Library};
use crate::widgets::{IconButton, MenuHandle, icon};

#[component]
pub fn SavedList() -> impl IntoView {
    let (library, menu) = (Library::current(), MenuHandle::current());
    library.save();
    // Each with whether it was on screen.
    let deleted = RwSignal::new(Vec::<(Entry, bool)>::new());
    let item = move |entry: Entry| {
        let is_open = library.own.read().as_ref().is_some_and(|own| own.id == entry.id);
        let (title, detail) = (
            entry.shown_title(),
            format!("{}{}", entry.saved_at(), if is_open { " · open now" } else { "" }),
        );
        let id = entry.id.clone();
        let open = move |_| {
            menu.close();
            library.open_entry(&id);
        };
        let delete = move || {
            deleted.write().push((entry.clone(), is_open));
            library.delete(&entry.id);
        };
        view! {
            <li>
                <button class="menu-item" on:click=open><strong>{title}</strong><span>{detail}</span></button>
                <IconButton icon=icon::TRASH label="Delete" on_press=delete />
            </li>
        }
    };
    let undo = move || {
        let title = deleted.read().last()?.0.shown_title();
        let restore =
            move |_| deleted.write().pop().map_or((), |(entry, was_open)| library.restore(entry, was_open));
        Some(
            view! { <p class="notice">{format!("Deleted “{title}”.")}<button class="link" on:click=restore>"Undo"</button></p> },
        )
    };
    view! {
        <div class="saved">
            {undo}
            <ul aria-label="Saved scenarios">{move || library.entries.get().into_iter().map(item).collect_view()}</ul>
            <p class="hint">"Whatever you draw, open or change is saved here, in this browser only."
                {move || library.may_be_erased.get().then_some(" The browser may erase it when space is short or after a week or more without a visit, so keep what matters as a link or file, under Share.")}
            </p>
        </div>
    }
}
