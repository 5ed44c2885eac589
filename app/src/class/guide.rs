//! The band above a lesson or worksheet: where you are, a step's words, and handing in.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use mealyscope::scenario::{Classwork, Worksheet};

use crate::files::{file_stem, save_text};
use crate::state::{Library, Workspace};
use crate::widgets::{Copyable, Icon, Menu, MenuHandle, address_with, happened_in, icon};

/// Paragraphs, with `**terms**` and `` `symbols` ``. Whatever has no partner stays as it is.
fn prose(text: &str) -> impl IntoView + use<> {
    fn marked<'a>(text: &'a str, sign: &str) -> Vec<(bool, &'a str)> {
        let pieces: Vec<&str> = text.split(sign).collect();
        if pieces.len().is_multiple_of(2) {
            vec![(false, text)]
        } else {
            [false, true].into_iter().cycle().zip(pieces).collect()
        }
    }
    let terms = |text: &str| {
        let piece = |(is_term, text): (bool, &str)| {
            if is_term {
                view! { <dfn>{text.to_owned()}</dfn> }.into_any()
            } else {
                text.to_owned().into_any()
            }
        };
        marked(text, "**").into_iter().map(piece).collect_view().into_any()
    };
    let paragraph = |text: &str| {
        let piece = |(is_word, text): (bool, &str)| {
            if is_word {
                view! { <span class="word">{text.to_owned()}</span> }.into_any()
            } else {
                terms(text)
            }
        };
        view! { <p>{marked(text, "`").into_iter().map(piece).collect_view()}</p> }
    };
    text.replace('\r', "").split("\n\n").map(paragraph).collect_view()
}

#[component]
pub fn Guide() -> impl IntoView {
    let workspace = Workspace::current();
    let worksheet = workspace.part(|scenario| {
        Arc::new(scenario.classwork.as_ref().map(|own| own.worksheet.clone()).unwrap_or_default())
    });
    let page = workspace.part(|scenario| scenario.classwork.as_ref().map_or(0, |own| own.page));
    let pages = move || worksheet.with(|own| own.steps.len() + own.exercises.len());
    let turn_by = move |pages_on: isize| {
        _ = page
            .get_untracked()
            .checked_add_signed(pages_on)
            .filter(|&to| to < untrack(pages))
            .map(|to| workspace.turn_to(to))
    };
    // A presenter's remote control sends these.
    let listener = window_event_listener(ev::keydown, move |event| {
        let turn = [("PageUp", -1), ("PageDown", 1)].into_iter().find(|(key, _)| *key == event.key());
        if let Some((_, pages_on)) =
            turn.filter(|_| !happened_in(&event, "input, select, textarea, .scroller"))
        {
            event.prevent_default();
            turn_by(pages_on);
        }
    });
    on_cleanup(move || listener.remove());
    let stops = move || {
        let Worksheet { steps, exercises, .. } = &*worksheet.get();
        let name = |at: usize| match (steps.len(), exercises.len()) {
            (0, _) => (at + 1).to_string(),
            (_, 1) => "Exercise".to_owned(),
            _ => format!("Exercise {}", at + 1),
        };
        let steps = steps.iter().enumerate().map(|(at, step)| ((at + 1).to_string(), step.title.clone()));
        let exercises =
            exercises.iter().enumerate().map(|(at, exercise)| (name(at), exercise.shown_title().to_owned()));
        let stop = |(at, (name, title)): (usize, (String, String))| {
            view! { <button class="tab" title=title aria-pressed=move || (page.get() == at).to_string() on:click=move |_| workspace.turn_to(at)>{name}</button> }
        };
        steps.chain(exercises).enumerate().map(stop).collect_view()
    };
    let words = move || {
        let worksheet = worksheet.get();
        let step = worksheet.steps.get(page.get())?;
        Some(view! { <h2>{step.title.clone()}</h2><div class="prose">{prose(&step.text)}</div> })
    };
    let is_step = move || page.get() < worksheet.read().steps.len();
    view! {
        <section class="guide" aria-label="Guide">
            <header>
                <h1>{move || worksheet.read().shown_title().to_owned()}</h1>
                <nav aria-label="Steps and exercises">{stops}</nav>
                <Show when=move || !is_step()><Menu label="Hand in" leftwards=true><HandingIn /></Menu></Show>
                <Show when={move || pages() > 1}>
                    <button disabled=move || page.get() == 0 on:click=move |_| turn_by(-1)>"Back"</button>
                    <button class:primary=is_step disabled={move || page.get() + 1 >= pages()} on:click=move |_| turn_by(1)>"Next"</button>
                </Show>
            </header>
            <div class="words" aria-live="polite">{words}</div>
        </section>
    }
}

#[component]
fn HandingIn() -> impl IntoView {
    let (workspace, library, menu) = (Workspace::current(), Library::current(), MenuHandle::current());
    let classwork = workspace.part(|scenario| scenario.classwork.as_deref().cloned().unwrap_or_default());
    let begun = move |own: &Classwork| {
        (0..own.worksheet.exercises.len()).filter(|&at| !own.moves(at).is_empty()).collect::<Vec<_>>()
    };
    let is_name_fixed =
        classwork.with_untracked(|own| begun(own).into_iter().any(|at| own.worksheet.exercises[at].varied));
    let extent = classwork.with_untracked(|own| {
        format!(
            "You have begun {} of {}.",
            begun(own).len(),
            mealyscope::wording::count(own.worksheet.exercises.len(), "exercise", "exercises")
        )
    });
    let hand_in = Memo::new(move |_| classwork.read().hand_in());
    let link = Signal::derive(move || {
        hand_in
            .read()
            .to_link()
            .map_or("Too long for a link: save the file.".to_owned(), |link| address_with(&link))
    });
    let save = move |_| {
        hand_in.with_untracked(|own| {
            save_text(&format!("{}.json", file_stem(&format!("{} hand-in", own.student))), &own.to_json())
        })
    };
    let start_anew = move |_| {
        let blank = Classwork::of(classwork.get_untracked().worksheet);
        menu.close();
        library.open_anew(blank.into_scenario(), Vec::new());
    };
    view! {
        <div class="shared handing-in">
            <label class="stacked">
                <span>"Your name or student number"</span>
                <input
                    type="text"
                    readonly=is_name_fixed
                    prop:value=move || classwork.read().student.clone()
                    on:input:target=move |event| workspace.change_classwork(|own| own.student = event.target().value())
                />
            </label>
            {is_name_fixed.then(|| view! { <p class="hint">"Your machines were made from this name, so it is fixed."</p> })}
            <Show when=move || !hand_in.read().student.is_empty() fallback=|| view! { <p class="hint">"Give your name, and your link and file appear here."</p> }>
                <Copyable label="Hand-in link" text=link />
                <button on:click=save><Icon path=icon::DOWNLOAD />"Save as a file"</button>
            </Show>
            <p class="hint">{extent}" Send your lecturer the link or the file: nothing is sent for you. It holds all your moves so far, so make a new one if you go on."</p>
            <button class="link" on:click=start_anew>"Start a blank copy for someone else"</button>
        </div>
    }
}
