//! The classroom: the Lessons screen, and a student's way through a lesson or worksheet.

mod catalogue;
mod exercise;
mod guide;
mod handing_in;
mod marking;
mod owner;
mod setting;
mod worksheets;

pub use exercise::AssignedExercise;
pub use guide::Guide;
use leptos::prelude::*;
use mealyscope::scenario::Worksheet;
use mealyscope_workers::ClassRequest;

use crate::client::{Client, from_json};
use crate::state::{Desk, Display, Drawer, Library, Workspace};
use crate::widgets::{happened_in, tabs};

const DRAWERS: &[(Drawer, &str)] = &[
    (Drawer::Lessons, "Take a lesson"),
    (Drawer::Setting, "Set exercises"),
    (Drawer::Marking, "Mark hand-ins"),
];

/// For the capturing phase. The second click of a double click would repeat a move, or press whatever has
/// taken the first button's place. Only an input's key is meant to be pressed twice.
fn ignore_second_click(event: leptos::ev::MouseEvent) {
    if event.detail() > 1 && happened_in(&event, "button:not(.key, .figure-zoom *)") {
        event.prevent_default();
        event.stop_propagation();
    }
}

#[component]
pub fn Lessons() -> impl IntoView {
    let (desk, workspace, library) = (Desk::current(), Workspace::current(), Library::current());
    let (drawer, is_embedded) = (desk.drawer, Display::current().is_embedded);
    let in_lesson =
        workspace.part(|scenario| Some(scenario.classwork.as_ref()?.worksheet.shown_title().to_owned()));
    let way_back = move || {
        let title = in_lesson.get().or_else(|| desk.left.get().map(|left| left.title))?;
        Some(
            view! { <button class="way-back" on:click=move |_| desk.go_back(library)>{format!("Back to “{title}”")}</button> },
        )
    };
    // The lessons, and last the ready lab.
    let built_in = RwSignal::new(Vec::<Worksheet>::new());
    Client::of("classroom").ask(&ClassRequest::Lessons, move |reply| match from_json(reply) {
        Ok(worksheets) => built_in.set(worksheets),
        Err(cause) => workspace.complain(format!("The lessons could not be loaded: {cause}.")),
    });
    view! {
        <div class="drawers">
            {(!is_embedded).then(|| tabs("Classroom", DRAWERS, drawer.into(), move |part| drawer.set(part)))}
            {way_back}
        </div>
        {move || match drawer.get() {
            Drawer::Lessons => view! { <catalogue::Catalogue built_in /> }.into_any(),
            Drawer::Setting => view! { <setting::Setting built_in /> }.into_any(),
            Drawer::Marking => view! { <marking::Marking built_in /> }.into_any(),
        }}
    }
}
