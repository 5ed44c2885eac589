//! The classroom: the Lessons screen, and a student's way through a lesson or worksheet.

mod catalogue;
mod exercise;
mod guide;
mod handing_in;
mod marking;
mod setting;
mod worksheets;

pub use exercise::AssignedExercise;
pub use guide::Guide;
use leptos::prelude::*;
use mealyscope::scenario::Worksheet;
use mealyscope_workers::ClassRequest;

use crate::client::{Client, from_json};
use crate::state::{Desk, Drawer, Workspace};
use crate::widgets::tabs;

const DRAWERS: &[(Drawer, &str)] = &[
    (Drawer::Lessons, "Take a lesson"),
    (Drawer::Setting, "Set exercises"),
    (Drawer::Marking, "Mark hand-ins"),
];

#[component]
pub fn Lessons() -> impl IntoView {
    let (drawer, workspace) = (Desk::current().drawer, Workspace::current());
    // The lessons, and last the ready lab.
    let built_in = RwSignal::new(Vec::<Worksheet>::new());
    Client::of("classroom").ask(&ClassRequest::Lessons, move |reply| match from_json(reply) {
        Ok(worksheets) => built_in.set(worksheets),
        Err(cause) => workspace.complain(format!("The lessons could not be loaded: {cause}.")),
    });
    view! {
        {tabs("Classroom", DRAWERS, drawer.into(), move |part| drawer.set(part))}
        {move || match drawer.get() {
            Drawer::Lessons => view! { <catalogue::Catalogue built_in /> }.into_any(),
            Drawer::Setting => view! { <setting::Setting built_in /> }.into_any(),
            Drawer::Marking => view! { <marking::Marking built_in /> }.into_any(),
        }}
    }
}
