//! The list of lessons.

use leptos::prelude::*;
use mealyscope::scenario::{Classwork, Worksheet};
use mealyscope::wording::count;

use crate::state::Library;

#[component]
pub fn Catalogue(built_in: RwSignal<Vec<Worksheet>>) -> impl IntoView {
    let library = Library::current();
    let begun = Memo::new(move |_| library.classwork());
    let card = move |(at, worksheet): (usize, Worksheet)| {
        let (title, about) = (worksheet.title.clone(), worksheet.about.clone());
        let way_back = begun.read().iter().find(|(_, own)| own.is_for(&worksheet)).map(|(_, own)| match own
            .student
            .trim()
        {
            "" => "back to your work".to_owned(),
            name => format!("back to the work of {name}"),
        });
        let (number, extent) = match (worksheet.steps.len(), &worksheet.exercises[..]) {
            (steps @ 1.., [first, ..]) => (
                format!("{}. ", at + 1),
                format!("{}, then: {}", count(steps, "step", "steps"), first.task.title()),
            ),
            (_, exercises) => (String::new(), count(exercises.len(), "exercise", "exercises")),
        };
        view! {
            <li>
                <button class="menu-item card-button" on:click=move |_| library.open(Classwork::of(worksheet.clone()).into_scenario(), Vec::new())>
                    <strong>{number}{title}</strong>
                    <span>{about}</span>
                    <small>{extent}{way_back.map(|text| view! { " · "<em>{text}</em> })}</small>
                </button>
            </li>
        }
    };
    view! {
        <main class="single">
            <section class="pane catalogue" aria-label="Lessons">
                <h2>"Lessons"</h2>
                <p>"Each takes about ten minutes. It runs on the live page, where you can try things as you go, and ends in an exercise that marks itself."</p>
                <ol class="cards">{move || built_in.get().into_iter().enumerate().map(card).collect_view()}</ol>
            </section>
        </main>
    }
}
