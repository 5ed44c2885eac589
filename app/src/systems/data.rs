//! Learning a script with parameters.

use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::format::Document;
use mealyscope::machine::State;
use mealyscope::run::{DataModel, DataView, Picture};

use super::data_tables::Tables;
use crate::figure::{Exhibit, Paint, Trimmings};
use crate::learn::{Results, ScriptPane, number_field};
use crate::state::Workspace;
use crate::widgets::Splitter;

pub(super) fn data_view() -> Memo<DataView> {
    let frame = Workspace::current().player.frame;
    Memo::new(move |_| match frame.read().as_ref().map(|frame| &frame.picture) {
        Some(Picture::Data(view)) => view.clone(),
        _ => DataView::default(),
    })
}

fn diagram(round: usize, model: &DataModel) -> Option<impl IntoView + use<>> {
    let document = Document::try_from(model.labelled()).ok()?;
    let paint = |name: &str| {
        let at = model.states.iter().position(|state| state.name == name)?;
        let tag = Some(model.states[at].registers.join(", ")).filter(|tag| !tag.is_empty());
        Some(Paint { colour_of: Some(State::new(at)), tag, flag: None })
    };
    let paint = Signal::stored(Arc::new(
        document.states().iter().map(|name| paint(name).unwrap_or_default()).collect(),
    ));
    Some(
        view! { <Exhibit label="Hypothesis" title=format!("Hypothesis {round}") document trimmings=Trimmings { paint, ..Trimmings::default() } /> },
    )
}

#[component]
pub(super) fn DataHypothesis() -> impl IntoView {
    let view = data_view();
    let model = Memo::new(move |_| view.with(|view| Some((view.round, view.model.clone()?))));
    move || {
        match model.get().and_then(|(round, model)| untrack(|| diagram(round, &model))) {
        Some(diagram) => diagram.into_any(),
        None => view! {
            <section class="pane" aria-label="Hypothesis">
                <div class="empty">
                    <strong>"No hypothesis yet"</strong>
                    <p>"A machine with registers and guards appears here. Press Play to watch it being learned, or Run to go straight to the result."</p>
                </div>
            </section>
        }
        .into_any(),
    }
    }
}

#[component]
pub(super) fn Stage() -> impl IntoView {
    let share = RwSignal::new(60.0);
    view! {
        <div class="stage with-data" style=("--upper", move || format!("{}%", share.get()))>
            <ScriptPane />
            <DataHypothesis />
            <Splitter share />
            <Tables />
        </div>
    }
}

#[component]
pub(super) fn Sidebar() -> impl IntoView {
    let workspace = Workspace::current();
    view! {
        <section class="settings" aria-label="Settings">
            <h3>"Learning with data"</h3>
            <p class="hint">"A table finds the states, and the values that each keeps in registers. Fresh random runs then test the guards and outputs."</p>
            <details>
                <summary>"What it can learn"</summary>
                <p class="hint">
                    "Finitely many states, with up to four registers. Identifiers are only stored, output and compared for equality. "
                    "Numbers are only compared with fixed thresholds, stored, and output with a fixed amount added. Only nonces vary. "
                    "A run that contradicts this is reported."
                </p>
            </details>
            <details>
                <summary>"More settings"</summary>
                {number_field(workspace, "Seed", |settings| &mut settings.seed)}
                {number_field(workspace, "Budget of inputs", |settings| &mut settings.max_inputs)}
            </details>
        </section>
        <Results />
    }
}
