//! The machine as a table that can be typed in: states down, inputs across.

use leptos::prelude::*;
use mealyscope::format::arrows::{read_label, write_field};
use mealyscope::machine::{Input, State};

use super::Editor;
use crate::figure::Subject;
use crate::widgets::{Pager, Pane, while_shown};

const PAGE_ROWS: usize = 25;
const PAGE_COLUMNS: usize = 12;

fn set_cell(editor: Editor, from: State, input: Input, text: &str) -> Result<(), String> {
    let entry = match read_label(text) {
        _ if text.trim().is_empty() => None,
        Some((names, output)) if names.len() == 1 => Some((names.concat(), output)),
        _ => return Err("Write the next state, a slash and the output: idle / tea".to_owned()),
    };
    editor.apply(None, |mut document| {
        let to = entry.as_ref().map(|(name, _)| document.state_shown_as(name)).transpose()?;
        let added = to
            .zip(entry.as_ref())
            .map(|(to, (_, output))| (from, document.inputs().text(input.index()), output.as_str(), to));
        document.with_transitions(|t| (t.from, t.input) == (from, input), added.as_slice())
    })
}

fn rename_input(editor: Editor, input: Input, text: &str) -> Result<(), String> {
    editor.apply(None, |document| match text.trim() {
        "" => document.without_inputs(|own| own == document.inputs().text(input.index())),
        text => document.with_input_renamed(input, text),
    })
}

/// Text that takes effect on Enter or on leaving it. Refused text stays, to be put right.
#[component]
fn Cell(
    label: Signal<String>,
    value: Signal<String>,
    #[prop(into)] on_commit: Callback<(String,), Result<(), String>>,
    refusal: RwSignal<Option<String>>,
    #[prop(optional)] placeholder: &'static str,
) -> impl IntoView {
    let (editor, value, is_refused) =
        (Editor::current(), Memo::new(move |_| value.get()), RwSignal::new(false));
    view! {
        <input
            type="text"
            spellcheck="false"
            autocomplete="off"
            autocapitalize="off"
            placeholder=placeholder
            aria-label=label
            aria-invalid=move || is_refused.get().to_string()
            title=value
            prop:value=value
            on:change=while_shown(move |event| {
                editor.figure.fit_view();
                let field: web_sys::HtmlInputElement = event_target(&event);
                let result = on_commit.run((field.value(),));
                if result.is_ok() {
                    field.set_value(&value.read_untracked());
                }
                is_refused.set(result.is_err());
                refusal.set(result.err());
            })
        />
    }
}

#[component]
pub fn TablePane() -> impl IntoView {
    let editor = Editor::current();
    let (graph, refusal, paint) = (editor.graph, RwSignal::new(None), super::flaws::paint(editor));
    let (first_row, first_column) = (RwSignal::new(0), RwSignal::new(0));
    let extent = |first: RwSignal<usize>, size: usize, count: Signal<usize>| {
        Memo::new(move |_| (first.get().min(count.get().saturating_sub(1)) / size * size, count.get()))
    };
    let rows = extent(first_row, PAGE_ROWS, Signal::derive(move || graph.read().names.len()));
    let columns = extent(first_column, PAGE_COLUMNS, Signal::derive(move || graph.read().inputs.len()));
    Effect::new(move || editor.selected_states().first().map_or((), |state| first_row.set(state.index())));
    let states = move || State::first(rows.get().1).skip(rows.get().0).take(PAGE_ROWS);
    let inputs = move || Input::first(columns.get().1).skip(columns.get().0).take(PAGE_COLUMNS);
    let name = move |state: State| graph.read().name(state).to_owned();
    let text_of =
        move |input: Input| graph.read().inputs.iter().nth(input.index()).unwrap_or_default().to_owned();

    let heading = move |input: Input| {
        let value = Signal::derive(move || text_of(input));
        view! { <th><Cell label=Signal::derive(move || format!("Input {}", value.get())) value refusal on_commit=move |text: String| rename_input(editor, input, &text) /></th> }
    };
    let cell = move |state: State, input: Input| {
        let value = Signal::derive(move || {
            let graph = graph.read();
            let entry = |t: &mealyscope::machine::Transition| {
                format!(
                    "{} / {}",
                    write_field(graph.name(t.to)),
                    write_field(graph.outputs.text(t.output.index()))
                )
            };
            graph.on(state, input).iter().map(entry).collect::<Vec<_>>().join(", or ")
        });
        let class = move || ["missing", "", "conflict"][graph.read().on(state, input).len().min(2)];
        let label = Signal::derive(move || format!("{} on {}", name(state), text_of(input)));
        view! { <td class=class><Cell label value refusal placeholder="missing" on_commit=move |text: String| set_cell(editor, state, input, &text) /></td> }
    };
    let row = move |state: State| {
        let flag = move || {
            paint.read().get(state.index())?.flag.map(|flag| view! { <span class=format!("flag {}", flag.class) title=flag.class>{flag.sign}</span> })
        };
        let rename =
            move |text: String| editor.apply(None, |document| document.with_state_renamed(state, &text));
        view! {
            <tr class:chosen=move || editor.selection.read().contains(&Subject::State(state))>
                <th scope="row">
                    <div>
                        <span class="initial" title="Initial state">{move || (graph.read().initial == Some(state)).then_some("→")}</span>
                        <Cell label=Signal::derive(move || format!("State {}", name(state))) value=Signal::derive(move || name(state)) refusal on_commit=rename />
                        {flag}
                    </div>
                </th>
                <For each=inputs key=|input| *input children=move |input| cell(state, input) />
                <td></td>
            </tr>
        }
    };
    let add_input =
        move |text: String| editor.apply(None, |mut document| document.add_input(&text).map(|_| document));
    let add_state = move |text: String| {
        editor.apply(None, |mut document| document.state_shown_as(text.trim()).map(|_| document))
    };
    let blank = Signal::stored(String::new());
    let header = move || {
        view! {
            <h2>"Table"<small>"next state / output"</small></h2>
            <Pager noun="States" size=PAGE_ROWS extent=rows on_turn=move |first| first_row.set(first) />
            <Pager noun="Inputs" size=PAGE_COLUMNS extent=columns on_turn=move |first| first_column.set(first) />
        }
    };
    view! {
        <Pane label="Table" class="sheet-pane" header>
            <div class="scroller">
                <table class="grid cells">
                    <thead>
                        <tr>
                            <td></td>
                            <For each=inputs key=|input| *input children=heading />
                            <th><Cell label="New input".into() value=blank refusal placeholder="+ input" on_commit=add_input /></th>
                        </tr>
                    </thead>
                    <tbody>
                        <For each=states key=|state| *state children=row />
                        <tr><th><div><span class="initial"></span><Cell label="New state".into() value=blank refusal placeholder="+ state" on_commit=add_state /></div></th></tr>
                    </tbody>
                </table>
            </div>
            {move || refusal.get().map(|cause| view! { <p class="refusal" role="alert">{cause}</p> })}
        </Pane>
    }
}
