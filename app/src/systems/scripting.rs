//! Writing a script, beside what is learned from it.

use std::time::Duration;

use leptos::prelude::*;
use mealyscope::run::Target;
use mealyscope::scenario::Script;

use super::data::DataHypothesis;
use crate::edit::Experiment;
use crate::learn::{HypothesisAlone, Listing, Tracing, faulty_line};
use crate::state::{Kind, Workspace};
use crate::widgets::{Menu, Pane};

const DELAY: Duration = Duration::from_millis(400);

const CONTRACT: [(&str, &str); 8] = [
    ("fn inputs()", "Lists the inputs"),
    ("fn initial()", "Gives the state, at each reset"),
    ("fn step(input)", "Changes the state, which is this, and gives the output"),
    ("fn step(input, given)", "The same with parameters, as in given.y"),
    ("\"auth(y)\", \"pay(n: 1..9)\"", "An identifier; a number from 1 to 9"),
    ("[\"ok\", #{ id: 7 }]", "An output with parameters"),
    ("fresh(), random(n)", "A nonce; a number below n"),
    ("fn constants()", "Lists values that no guess would hit"),
];

#[component]
fn Source() -> impl IntoView {
    let workspace = Workspace::current();
    let text =
        RwSignal::new(workspace.snapshot().script().map(|script| script.text.clone()).unwrap_or_default());
    let (fault, refusal, timer) =
        (faulty_line(workspace.player), RwSignal::new(None), StoredValue::new(None::<TimeoutHandle>));
    let apply = move || {
        if timer.try_update_value(Option::take).flatten().is_some() {
            let applied = Script::new(&text.read_untracked()).map(|script| workspace.set_script(script));
            refusal.set(applied.err().map(|error| format!("Not applied: {error}.")));
        }
    };
    let apply_soon = move |typed: String| {
        text.set(typed);
        std::mem::replace(&mut *timer.write_value(), set_timeout_with_handle(apply, DELAY).ok())
            .inspect(TimeoutHandle::clear);
    };
    let header = || {
        view! {
            <h2>"Script"<small>"in Rhai"</small></h2>
            <Menu label="Syntax" leftwards=true>
                <table class="grid syntax">{CONTRACT.map(|(form, meaning)| view! { <tr><td><code>{form}</code></td><td>{meaning}</td></tr> })}</table>
            </Menu>
        }
    };
    view! {
        <Pane label="Script" class="script" header>
            <div class="scroller">
                <div class="listing edited">
                    <Listing text marked=Signal::derive(move || fault.get()?.1) />
                    <textarea
                        aria-label="The script"
                        spellcheck="false"
                        autocapitalize="off"
                        wrap="off"
                        aria-invalid=move || fault.read().is_some().to_string()
                        on:input:target=move |event| apply_soon(event.target().value())
                        on:blur=move |_| apply()
                        prop:value=text.get_untracked()
                    ></textarea>
                </div>
            </div>
            {move || refusal.get().or(fault.get().map(|(message, _)| message)).map(|message| view! { <p class="refusal" role="alert">{message}</p> })}
        </Pane>
    }
}

#[component]
pub(super) fn ScriptEditor() -> impl IntoView {
    let workspace = Workspace::current();
    workspace.player.go(Target::End);
    let hypothesis = move || {
        match (workspace.kind.get(), workspace.machine.get()) {
        (Kind::Data, _) => untrack(|| DataHypothesis().into_any()),
        (_, Ok(machine)) => untrack(|| {
            Tracing::provide(machine);
            HypothesisAlone().into_any()
        }),
        _ => view! { <section class="pane" aria-label="Hypothesis"><div class="empty"><p>"What is learned from the script appears here."</p></div></section> }.into_any(),
    }
    };
    view! {
        <main class="edit-script"><div class="stage"><Source />{hypothesis}</div></main>
        <footer class="findings"><Experiment /></footer>
    }
}
