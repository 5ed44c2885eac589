//! The pane below the diagrams: the learner's own structure, or the black box to try by hand.

use leptos::prelude::*;
use mealyscope::run::Picture;

use super::console::Console;
use super::table::{Table, TableTools};
use super::tape::{Tape, TapeTools};
use crate::state::Workspace;
use crate::widgets::Pane;

#[component]
pub fn Structure() -> impl IntoView {
    let Workspace { player, is_covered, settings, .. } = Workspace::current();
    let table = player
        .part(|frame| if let Picture::Table(table) = &frame.picture { Some(table.clone()) } else { None });
    let tape =
        player.part(|frame| if let Picture::Tape(tape) = &frame.picture { Some(tape.clone()) } else { None });
    let wants_console = RwSignal::new(false);
    // Under the cover the console takes the hidden machine's place.
    let shows_console = Memo::new(move |_| wants_console.get() && !is_covered.get());
    let tab = move |is_console: bool, title: Signal<&'static str>| {
        view! {
            <button class="tab" aria-pressed=move || (shows_console.get() == is_console).to_string() on:click=move |_| wants_console.set(is_console)>
                {title}
            </button>
        }
    };
    let title =
        Signal::derive(
            move || if settings.read().learner.uses_reset() { "Observation table" } else { "Tape" },
        );
    let header = move || {
        view! {
            <h2>{tab(false, title)}{move || (!is_covered.get()).then(|| tab(true, "Send inputs by hand".into()))}</h2>
            <Show when=move || !shows_console.get()>
                <TableTools table />
                <TapeTools tape />
            </Show>
        }
    };
    view! {
        <Pane label="The learner's structure" class="structure" header>
            <Show when=move || !shows_console.get() fallback=Console>
                <Table table />
                <Tape tape />
            </Show>
        </Pane>
    }
}

/// Scrolls `scroller` just enough to show the first of its elements that one of `selectors` finds.
pub fn keep_in_view(scroller: Option<web_sys::HtmlDivElement>, selectors: &'static [&'static str]) {
    let Some(scroller) = scroller else { return };
    request_animation_frame(move || {
        let Some(element) = selectors.iter().find_map(|selector| scroller.query_selector(selector).ok()?)
        else {
            return;
        };
        let (frame, wanted) = (scroller.get_bounding_client_rect(), element.get_bounding_client_rect());
        let shift = |start: f64, end: f64, low: f64, high: f64| {
            if start < low + (high - low) * 0.3 || end > high {
                (start + end - low - high) / 2.0 - (high - low) * 0.1
            } else {
                0.0
            }
        };
        scroller.scroll_by_with_x_and_y(
            shift(wanted.left(), wanted.right(), frame.left(), frame.right()),
            shift(wanted.top(), wanted.bottom(), frame.top(), frame.bottom()),
        );
    });
}
