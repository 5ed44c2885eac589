//! A button for each symbol, and a word that is put together with them.

use leptos::prelude::*;
use mealyscope::machine::Symbols;

const MOST_KEYS: usize = 40;

/// `on_press` gets the place of a label.
#[component]
pub fn Keys(labels: Vec<String>, #[prop(into)] on_press: Callback<(usize,)>) -> impl IntoView {
    let more = Some(labels.len().saturating_sub(MOST_KEYS)).filter(|&more| more > 0);
    let key = move |(at, label): (usize, String)| view! { <button type="button" class="key" on:click=move |_| on_press.run((at,))>{label}</button> };
    view! {
        <div class="chips">
            {labels.into_iter().enumerate().take(MOST_KEYS).map(key).collect_view()}
            {more.map(|more| view! { <span class="hint">{format!("and {more} more, which can be typed")}</span> })}
        </div>
    }
}

#[component]
pub fn WordField(label: &'static str, inputs: Symbols, typed: RwSignal<String>) -> impl IntoView {
    let labels: Vec<String> = inputs.iter().map(str::to_owned).collect();
    let append = move |at: usize| {
        let symbol = inputs.typed(&[inputs.text(at).to_owned()]);
        typed.update(|typed| *typed = format!("{} {symbol}", typed.trim_end()).trim_start().to_owned());
    };
    view! {
        <input type="text" aria-label=label placeholder=label spellcheck="false" autocomplete="off" autocapitalize="off" bind:value=typed />
        <Keys labels on_press=append />
    }
}
