//! The steps before this one, latest first.

use leptos::prelude::*;
use mealyscope::run::{Line, Target};
use mealyscope::wording::grouped;

use super::sentence::sentence_view;
use crate::state::Workspace;

#[component]
pub fn Events() -> impl IntoView {
    let player = Workspace::current().player;
    let earlier =
        player.part(|frame| Some(frame.lines.split_last()?.1.to_vec()).filter(|lines| !lines.is_empty()));
    let item = move |&Line { step, key_moment, ref sentence, .. }: &Line| {
        view! {
            <li class:key=key_moment>
                <button class="link" aria-label=format!("Go to step {step}") on:click=move |_| player.go(Target::Step(step))>
                    {grouped(step)}
                </button>
                <p>{sentence_view(sentence)}</p>
            </li>
        }
    };
    view! {
        <Show when=move || earlier.read().is_some()>
            <section class="events" aria-label="Earlier steps">
                <h3>"Earlier steps"</h3>
                <ol>{move || earlier.read().iter().flatten().rev().map(item).collect_view()}</ol>
            </section>
        </Show>
    }
}
