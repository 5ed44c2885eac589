//! The controls for drawing less, and the line that says what is left out.

use std::collections::BTreeSet;

use leptos::prelude::*;
use mealyscope::diagram::{EdgeKind, Lens, Sketch};
use mealyscope::machine::State;
use mealyscope::wording::count;

use super::Figure;
use crate::widgets::{MenuHandle, Switch};

const MOST_MATCHES: usize = 12;
const MOST_SYMBOLS: usize = 60;

#[component]
pub fn Options(figure: Figure) -> impl IntoView {
    let (menu, query) = (MenuHandle::current(), RwSignal::new(String::new()));
    let holds_query = move |text: &str| text.to_lowercase().contains(&query.read().trim().to_lowercase());
    let matches = Memo::new(move |_| {
        let graph = figure.graph.read();
        let mut found: Vec<State> = graph.states().filter(|&state| holds_query(graph.name(state))).collect();
        found.sort_by_key(|&state| graph.name(state).len() * usize::from(!query.read().is_empty()));
        found.truncate(MOST_MATCHES);
        found
    });
    let reveal = move |state: State| {
        if figure.sketch.with_untracked(|sketch| sketch.focus.is_some() || !sketch.has_labels()) {
            figure.focus_on(Some(state));
        }
        figure.camera.set(None);
        figure.selected.set(Some(state));
        menu.close();
    };
    let state_button = move |state| view! { <button class="chip" on:click=move |_| reveal(state)>{figure.graph.read().name(state).to_owned()}</button> };
    let inputs = move || {
        let graph = figure.graph.read();
        let used = graph.transitions().iter().map(|t| t.input).collect::<BTreeSet<_>>();
        let named = used.into_iter().map(|input| (input, graph.inputs.text(input.index())));
        switches(figure, named.filter(|(_, text)| holds_query(text)), |lens| &mut lens.hidden_inputs)
    };
    // Only outputs in use are listed: the alphabet of a hypothesis is that of the hidden machine.
    let outputs = move || {
        let graph = figure.graph.read();
        let used = graph.transitions().iter().map(|t| t.output).collect::<BTreeSet<_>>();
        let mut named: Vec<_> =
            used.into_iter().map(|output| (output, graph.outputs.text(output.index()))).collect();
        named.sort_by_key(|&(_, text)| text);
        switches(figure, named.into_iter().filter(|(_, text)| holds_query(text)), |lens| {
            &mut lens.hidden_outputs
        })
    };
    view! {
        <form class="options" on:submit=move |event| {
            event.prevent_default();
            matches.get_untracked().first().copied().map(reveal);
        }>
            <input type="search" aria-label="Find a state or symbol" placeholder="Find a state or symbol" bind:value=query />
        </form>
        <div class="options">
            <div class="chips">{move || matches.get().into_iter().map(state_button).collect_view()}</div>
            <Switch
                label="Fold arrows into a sink to badges"
                is_on=Signal::derive(move || figure.lens.read().fold_sinks)
                on_flip=move |is_on| figure.lens.write().fold_sinks = is_on
            />
            <h3>"Inputs shown"</h3>
            {inputs}
            <h3>"Outputs shown"</h3>
            {outputs}
        </div>
    }
}

fn switches<'a, T: Copy + Ord + Send + Sync + 'static>(
    figure: Figure,
    mut symbols: impl Iterator<Item = (T, &'a str)>,
    hidden: fn(&mut Lens) -> &mut BTreeSet<T>,
) -> AnyView {
    let switch = |(symbol, text): (T, &str)| {
        let flip = move |is_on: bool| {
            let mut lens = figure.lens.write();
            if is_on {
                hidden(&mut lens).remove(&symbol)
            } else {
                hidden(&mut lens).insert(symbol)
            };
        };
        let is_on = Signal::derive(move || !hidden(&mut figure.lens.get()).contains(&symbol));
        view! { <Switch label=if text.is_empty() { "(empty)" } else { text } is_on on_flip=flip /> }
    };
    let shown = symbols.by_ref().take(MOST_SYMBOLS).map(switch).collect_view();
    let more = Some(symbols.count()).filter(|&more| more > 0);
    (shown, more.map(|more| view! { <p class="hint">{format!("Search to reach {more} more.")}</p> }))
        .into_any()
}

#[component]
pub fn Remark(figure: Figure, is_edited: bool) -> impl IntoView {
    let offer = |text: String, action: &'static str, act: Box<dyn Fn()>| {
        view! { <p>{text}<button class="link" on:click=move |_| act()>{action}</button></p> }.into_any()
    };
    let extent = move || {
        let layout = figure.layout.get();
        let (sketch, all) = (&layout.sketch, layout.graph.names.len());
        let Some(centre) = sketch.focus else {
            let is_bare = !sketch.has_labels() && sketch.edges.len() > 1;
            let stubs = sketch
                .edges
                .iter()
                .any(|edge| edge.kind == EdgeKind::Badge)
                .then_some(" Dots lead to a sink.");
            return is_bare.then(|| {
                view! { <p>"Too dense for labels. Point at a state, or click it."{stubs}</p> }.into_any()
            });
        };
        let text = format!(
            "{} of {}, around {}. ",
            sketch.nodes.len(),
            count(all, "state", "states"),
            layout.graph.name(centre)
        );
        Some(if figure.lens.read().focus.is_some() && all <= Sketch::MOST_STATES {
            offer(text, "Show all", Box::new(move || figure.focus_on(None)))
        } else if is_edited {
            view! { <p>{text}"Search for a state to go elsewhere."</p> }.into_any()
        } else {
            offer(text, "Show the table", Box::new(move || figure.shows_table.set(true)))
        })
    };
    let filter = move || {
        let hidden = figure.lens.with(|lens| lens.hidden_inputs.len() + lens.hidden_outputs.len());
        let unhide = move || {
            figure.lens.update(|lens| {
                *lens = Lens { fold_sinks: lens.fold_sinks, focus: lens.focus, ..Lens::default() }
            })
        };
        (hidden > 0).then(|| {
            offer(
                format!("{} hidden. ", count(hidden, "symbol is", "symbols are")),
                "Unhide",
                Box::new(unhide),
            )
        })
    };
    view! {
        <div class="figure-remark">
            {extent}
            {filter}
            <Show when=move || figure.is_arranging.get()>
                <p class="belated">"Arranging… "<button class="link" on:click=move |_| figure.cancelled.notify()>"Cancel"</button></p>
            </Show>
        </div>
    }
}
