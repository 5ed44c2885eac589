//! The properties with their verdicts, the assumption, and the faults that can be planted.

use leptos::prelude::*;
use mealyscope::ltl::written_symbol;
use mealyscope::machine::propositions;
use mealyscope::run::Target;
use mealyscope::scenario::{Fault, Property};

use super::checker::{Checker, HIDDEN, HYPOTHESIS};
use super::formula_box::FormulaBox;
use crate::learn::{next_round, previous_round};
use crate::state::Workspace;
use crate::widgets::{IconButton, Menu, MenuHandle, Switch, icon};

/// In a pattern, `@` stands for something about an input and `#` for something about an output.
const PATTERNS: [(&str, &str, &str); 5] = [
    ("Never", "Something never happens.", "always(not #)"),
    ("Response", "One thing is always followed by another.", "always(@ implies eventually #)"),
    ("Precedence", "One thing happens only once another has.", "always(# implies once @)"),
    ("Within n steps", "A response comes in time.", "always(@ implies within(3, #))"),
    ("Blank", "Any formula of LTL.", ""),
];

const SYNTAX: [(&str, &str); 8] = [
    ("in = a, out != b, out ~ \"b\"", "The input is, the output is not, the output contains"),
    ("stop", "The output is a set with this in it, as in {stop, at1}"),
    ("!  &  |  ->  <->", "Not, and, or, implies, if and only if"),
    ("X f, F f, G f", "Next, eventually, always"),
    ("f U g, f W g", "f until g; f unless g"),
    ("f R g", "g up to and including the first f"),
    ("after(3, f), within(3, f)", "Exactly 3 steps later; now or in the next 3"),
    ("Y f, O f, H f, f S g", "A step ago, once, so far always, since"),
];

#[component]
pub fn PropertyList() -> impl IntoView {
    let (workspace, checker) = (Workspace::current(), Checker::current());
    let Workspace { player, requirements, .. } = workspace;
    let count = Memo::new(move |_| requirements.read().properties.len());
    let round = move || player.model.read().as_ref().and_then(|model| model.round);
    view! {
        <aside class="sidebar properties" aria-label="Properties">
            <Faults />
            <section>
                <div class="row">
                    <h2>"Properties"</h2>
                    <Menu label="Syntax">
                        <table class="grid syntax">
                            {SYNTAX.map(|(form, meaning)| view! { <tr><td><code>{form}</code></td><td>{meaning}</td></tr> })}
                        </table>
                    </Menu>
                    <Menu label="Add" leftwards=true><Patterns /></Menu>
                </div>
                <Show when=move || count.get() == 0><p class="hint">"A property says what every run must do. Start from a pattern, and then change its symbols."</p><div class="patterns"><Patterns /></div></Show>
                <div class="row hypothesis-stepper" hidden=move || count.get() == 0>
                    <span class="hint">{move || round().map_or("No hypothesis yet".to_owned(), |round| format!("Hypothesis {round} is checked too"))}</span>
                    <IconButton icon=icon::PREVIOUS_ROUND label="Previous round" on_press=move || previous_round(player) />
                    <IconButton icon=icon::NEXT_ROUND label="Next round" on_press=move || next_round(player) />
                    <button class="small" on:click=move |_| if player.is_working.get_untracked() { player.stop() } else { player.go(Target::End) }>
                        {move || if player.is_working.get() { "Stop" } else { "Run" }}
                    </button>
                </div>
                <ul><For each=move || 0..count.get() key=|at| *at children=|at| view! { <PropertyItem at /> } /></ul>
            </section>
            <section hidden=move || count.get() == 0>
                <h2>"Assumption "<small>"only runs that satisfy it are checked"</small></h2>
                <FormulaBox
                    label="Assumption"
                    placeholder="none; for instance G F in = …"
                    text=Memo::new(move |_| requirements.read().assumption.clone())
                    judged=Memo::new(move |_| Some(checker.results.get()?.verdicts.assumption.clone()))
                    on_change=Callback::new(move |text| workspace.change_requirements(|required| required.assumption = text))
                />
            </section>
        </aside>
    }
}

#[component]
fn Patterns() -> impl IntoView {
    let (workspace, checker, menu) = (Workspace::current(), Checker::current(), use_context::<MenuHandle>());
    let add = move |name: &str, pattern: &str| {
        menu.inspect(|menu| menu.close());
        let Ok(machine) = workspace.machine.get_untracked() else { return };
        let seen = workspace.outputs_seen();
        let output = if untrack(|| workspace.is_opaque()) {
            seen.iter().last().unwrap_or("something")
        } else {
            machine.outputs.text(machine.outputs.len() - 1)
        };
        let on_output = propositions(output).and_then(|set| set.first().copied().map(written_symbol));
        let on_output = on_output.unwrap_or(format!("out = {}", written_symbol(output)));
        let on_input = format!("in = {}", written_symbol(machine.inputs.text(0)));
        let formula: Vec<String> = pattern.split('@').map(|piece| piece.replace('#', &on_output)).collect();
        checker.chosen.write().0 = workspace.requirements.read_untracked().properties.len();
        workspace.change_requirements(|required| {
            required
                .properties
                .push(Property::new(if pattern.is_empty() { "" } else { name }, &formula.join(&on_input)))
        });
        request_animation_frame(|| {
            let added = document().query_selector(".property:last-child textarea").ok().flatten();
            added.map(|area| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(area).focus());
        });
    };
    PATTERNS.map(|(name, about, pattern)| view! { <button class="menu-item" on:click=move |_| add(name, pattern)><strong>{name}</strong><span>{about}</span></button> })
}

#[component]
fn PropertyItem(at: usize) -> impl IntoView {
    let (workspace, checker) = (Workspace::current(), Checker::current());
    let part = move |part: fn(&Property) -> &String| {
        Memo::new(move |_| {
            workspace.requirements.read().properties.get(at).map(part).cloned().unwrap_or_default()
        })
    };
    let change = move |part: fn(&mut Property) -> &mut String, text| {
        workspace.change_requirements(|required| {
            required.properties.get_mut(at).map_or((), |property| *part(property) = text)
        });
    };
    let judged = Memo::new(move |_| checker.results.get()?.verdicts.properties.get(at).cloned());
    let verdicts = move || {
        let [hidden, hypothesis] = judged
            .get()?
            .verdicts
            .map(|verdict| verdict.map(|verdict| (verdict.violation.is_none(), verdict.warnings)));
        let is_misled =
            hidden.as_ref().zip(hypothesis.as_ref()).is_some_and(|(truth, guess)| truth.0 != guess.0);
        let warning =
            hidden.iter().chain(&hypothesis).next().and_then(|(_, warnings)| warnings.first().cloned());
        let button = |side: usize, title: &str, (holds, warnings): (bool, Vec<String>)| {
            let (class, verdict) = if !holds {
                ("wrong", "violated")
            } else if warnings.is_empty() {
                ("right", "holds")
            } else {
                ("doubtful", "holds vacuously")
            };
            view! {
                <button
                    class=format!("small verdict-pill {class}")
                    aria-pressed=move || (checker.chosen.get() == (at, side)).to_string()
                    on:click=move |_| checker.chosen.set((at, side))
                >
                    {format!("{title}: {verdict}")}
                </button>
            }
        };
        Some(view! {
            <div class="chips">
                {hidden.map(|verdict| button(HIDDEN, "Machine", verdict))}
                {hypothesis.map(|verdict| button(HYPOTHESIS, "Hypothesis", verdict))}
                {is_misled.then(|| view! { <span class="hint">"A wrong model, a wrong verdict"</span> })}
            </div>
            {warning.map(|warning| view! { <p class="notice">{warning}</p> })}
        })
    };
    view! {
        <li class="property" class:chosen=move || checker.chosen.get().0 == at on:focusin=move |_| checker.chosen.write().0 = at>
            <div class="row">
                <input
                    type="text"
                    aria-label="Name of the property"
                    placeholder="Name"
                    prop:value=part(|property| &property.name)
                    on:input:target=move |event| change(|property| &mut property.name, event.target().value())
                />
                <button class="small" title="Test the black box for a violation, learning as it goes" on:click=move |_| workspace.start_hunt(at)>"Hunt"</button>
                <IconButton icon=icon::TRASH label="Delete the property" on_press=move || workspace.remove_property(at) />
            </div>
            <FormulaBox
                label="Formula"
                placeholder="always(in = … implies eventually out = …)"
                text=part(|property| &property.formula)
                judged
                on_change=Callback::new(move |text| change(|property| &mut property.formula, text))
            />
            {verdicts}
        </li>
    }
}

#[component]
fn Faults() -> impl IntoView {
    let workspace = Workspace::current();
    let faults = workspace.faults();
    let switch = move |fault: Fault| {
        let (label, fault) = (fault.name.clone(), StoredValue::new(fault));
        let state =
            Memo::new(move |_| workspace.with_hidden(|hidden| fault.read_value().is_in(&hidden.definition)));
        let flip = move |is_on| {
            let switched = workspace.edit(None, |document| fault.read_value().switched(document, is_on));
            switched.unwrap_or_else(|error| workspace.complain(format!("Not changed: {error}.")));
        };
        view! {
            <fieldset disabled=move || state.read().is_none() title=move || state.read().is_none().then_some("The machine was edited here")>
                <Switch label is_on=Signal::derive(move || state.get() == Some(true)) on_flip=flip />
            </fieldset>
        }
    };
    (!faults.is_empty() && !workspace.is_covered.get_untracked())
        .then(|| view! { <section class="faults"><h2>"Planted faults"</h2><div>{faults.into_iter().map(switch).collect_view()}</div></section> })
}
