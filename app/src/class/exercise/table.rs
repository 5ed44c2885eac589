//! The observation table that a student fills.

use leptos::html;
use leptos::prelude::*;
use mealyscope::class::HandTable;
use mealyscope::run::Trace;
use mealyscope::scenario::Move;
use wasm_bindgen::JsCast;

use super::Seat;
use crate::learn::sentence_view;
use crate::widgets::Pane;

type Word = Vec<String>;

fn spell(seat: Seat, word: &[String]) -> String {
    let inputs = untrack(|| seat.inputs());
    inputs.spell(word.iter().filter_map(|text| inputs.find(text)))
}

#[component]
fn Cell(
    seat: Seat,
    table: Memo<HandTable>,
    row: Word,
    column: Word,
    on_filled: Callback<()>,
) -> impl IntoView {
    let label = format!("Row {}, column {}", spell(seat, &row), spell(seat, &column));
    let place = StoredValue::new((row, column));
    let content = Memo::new(move |_| {
        let (table, (row, column)) = (table.read(), place.get_value());
        table.rows.iter().find(|(own, _)| *own == row)?.1
            [table.columns.iter().position(|own| *own == column)?]
        .clone()
    });
    let (is_wrong, tried) = (RwSignal::new(false), StoredValue::new(String::new()));
    let commit = move |text: String| {
        let (row, column) = place.get_value();
        let is_new = std::mem::replace(&mut *tried.write_value(), text.clone()) != text;
        if is_new && !text.trim().is_empty() {
            seat.play_then(Move::Cell(row, column, text), move |_| match content.try_get_untracked() {
                Some(None) => is_wrong.set(true),
                _ => on_filled.run(()),
            });
        }
    };
    move || {
        match content.get() {
        Some(outputs) => view! { <td>{outputs}</td> }.into_any(),
        None => view! {
            <td class="open">
                <input
                    type="text"
                    aria-label=label.clone()
                    aria-invalid=move || is_wrong.get().to_string()
                    placeholder="?"
                    spellcheck="false"
                    autocomplete="off"
                    autocapitalize="off"
                    // Merely leaving a cell that is half typed must not count as a wrong move.
                    on:keydown:target=move |event| if ["Enter", "Tab"].contains(&&*event.key()) { commit(event.target().value()) }
                />
            </td>
        }
        .into_any(),
    }
    }
}

#[component]
pub fn HandFilled(seat: Seat) -> impl IntoView {
    let (table, scroller) = (
        Memo::new(move |_| seat.board.read().table.clone().unwrap_or_default()),
        NodeRef::<html::Div>::new(),
    );
    let columns = move || table.read().columns.clone();
    // A filled cell has no field, so the keyboard goes on to the first empty one.
    let on_filled = Callback::new(move |()| {
        request_animation_frame(move || {
            let is_adrift = document().active_element().is_none_or(|element| element.tag_name() == "BODY");
            let next = scroller
                .try_get_untracked()
                .flatten()
                .and_then(|scroller| scroller.query_selector("input").ok()?);
            next.filter(|_| is_adrift).map(|next| next.unchecked_into::<web_sys::HtmlElement>().focus());
        })
    });
    let row = move |word: Word, is_in_s: bool| {
        let (text, own) = (spell(seat, &word), StoredValue::new(word));
        let point = move |_| {
            let inputs = untrack(|| seat.inputs()).word(&own.read_value()).ok();
            seat.pointed.set(inputs.map(|inputs| Trace { inputs, hidden_start: None, model_start: None }));
        };
        let button = (!is_in_s).then(|| view! {
            <button class="small" aria-label=format!("Move up row {text}") on:click=move |_| seat.play(Move::MoveUp(own.get_value()))>"Move up"</button>
        });
        view! {
            <tr>
                <th scope="row" on:pointerenter=point on:pointerleave=move |_| seat.pointed.set(None)>{text.clone()}</th>
                <For each=columns key=Word::clone children=move |column| view! { <Cell seat table row=own.get_value() column on_filled /> } />
                <td class="action">{button}</td>
            </tr>
        }
    };
    let part = move |is_in_s: bool, title: &'static str| {
        let words = move || {
            let table = table.read();
            let (upper, lower) = table.rows.split_at(table.rows_in_s);
            if is_in_s { upper } else { lower }.iter().map(|(word, _)| word.clone()).collect::<Vec<_>>()
        };
        view! {
            <tbody>
                <tr class="part"><th colspan=move || columns().len() + 2><span>{title}</span></th></tr>
                <For each=words key=Word::clone children=move |word| row(word, is_in_s) />
            </tbody>
        }
    };
    let suffix = RwSignal::new(String::new());
    view! {
        <Pane label="Observation table" class="hand-table" header=|| view! { <h2>"Observation table"</h2> }>
            <p class="prompt">{move || sentence_view(&table.read().prompt)}</p>
            <fieldset disabled=move || seat.is_over()>
                <div class="scroller" node_ref=scroller>
                    <table class="grid observations">
                        <thead>
                            <tr>
                                <th class="corner hint">"Row, then column"</th>
                                <For each=columns key=Word::clone children=move |word| view! { <th scope="col">{spell(seat, &word)}</th> } />
                                <th></th>
                            </tr>
                        </thead>
                        {part(true, "S: words that lead to states")}
                        {part(false, "S·I: one input further")}
                    </table>
                </div>
                <form class="row" on:submit=move |event| { event.prevent_default(); seat.play_word(suffix, Move::Column) }>
                    <input type="text" aria-label="New column" placeholder="New column" spellcheck="false" autocapitalize="off" bind:value=suffix />
                    <button>"Add column"</button>
                    <button type="button" class="primary" on:click=move |_| seat.play(Move::Conjecture)>"Offer the hypothesis"</button>
                </form>
            </fieldset>
        </Pane>
    }
}
