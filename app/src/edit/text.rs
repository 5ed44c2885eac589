//! The machine as arrow text that can be typed in.

use std::time::Duration;

use leptos::html;
use leptos::prelude::*;
use mealyscope::format::arrows;
use mealyscope::wording::count;

use super::Editor;
use crate::widgets::Pane;

/// A browser takes noticeably long to set more lines than this.
const MOST_LINES_UNASKED: usize = 3000;
const DELAY: Duration = Duration::from_millis(300);

#[component]
pub fn TextPane() -> impl IntoView {
    let (editor, is_asked_for) = (Editor::current(), RwSignal::new(false));
    let lines = move || editor.graph.read().transitions().len();
    let offer = move || {
        view! { <div class="empty"><button on:click=move |_| is_asked_for.set(true)>"Show all "{move || count(lines(), "line", "lines")}</button></div> }
    };
    view! {
        <Pane label="Text" class="text-pane" header=|| view! { <h2>"Text"<small>"from -- input / output -> to"</small></h2> }>
            <Show when=move || is_asked_for.get() || lines() <= MOST_LINES_UNASKED fallback=offer>
                <Text on:input=move |_| is_asked_for.set(true) />
            </Show>
        </Pane>
    }
}

#[component]
fn Text() -> impl IntoView {
    let (editor, area) = (Editor::current(), NodeRef::<html::Textarea>::new());
    let written = Memo::new(move |_| editor.draft.with(arrows::write));
    let refusal = RwSignal::new(None::<String>);
    // The machine that the typed text stands for. The text is left as typed while the machine is this.
    let typed_machine = StoredValue::new(None::<String>);
    let (streak, timer) = (StoredValue::new(0), StoredValue::new(None::<TimeoutHandle>));
    let rewrite = move || {
        area.get_untracked().inspect(|area| area.set_value(&written.read_untracked()));
        refusal.set(None);
    };
    Effect::new(move || {
        let is_as_typed = typed_machine.read_value().as_ref() == Some(&*written.read());
        if area.get().is_some() && !is_as_typed && refusal.read_untracked().is_none() {
            typed_machine.set_value(None);
            rewrite();
        }
    });
    let read = move || {
        let Some(text) = timer
            .try_update_value(Option::take)
            .flatten()
            .and(area.try_get_untracked().flatten())
            .map(|area| area.value())
        else {
            return;
        };
        let result = arrows::read_draft(&text).map_err(|error| format!("Not applied: {error}.")).and_then(
            |mut draft| {
                editor.figure.fit_view();
                editor.apply(Some(streak.get_value()), |earlier| {
                    draft.adopt_looks(&earlier);
                    Ok(draft)
                })
            },
        );
        typed_machine.set_value(Some(written.get_untracked()));
        refusal.set(result.err());
    };
    let read_soon = move |_| {
        let next = set_timeout_with_handle(read, DELAY).ok();
        std::mem::replace(&mut *timer.write_value(), next).inspect(TimeoutHandle::clear);
    };
    view! {
        <div class="text-view">
            <textarea
                node_ref=area
                aria-label="The machine as text"
                spellcheck="false"
                autocapitalize="off"
                wrap="off"
                aria-invalid=move || refusal.read().is_some().to_string()
                on:focus=move |_| streak.set_value(js_sys::Date::now() as u64)
                on:input=read_soon
                on:blur=move |_| read()
            ></textarea>
            {move || refusal.get().map(|cause| view! {
                <p class="refusal" role="alert">{cause}" "<button class="link" on:click=move |_| rewrite()>"Discard this text"</button></p>
            })}
        </div>
    }
}
