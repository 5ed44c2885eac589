//! Moves through a long list a page at a time.

use leptos::prelude::*;
use mealyscope::wording::grouped;

use super::{IconButton, icon};

/// `extent` is the first item shown and the number of all items. Nothing shows if one page holds them.
#[component]
pub fn Pager(
    noun: &'static str,
    size: usize,
    #[prop(into)] extent: Signal<(usize, usize)>,
    #[prop(into)] on_turn: Callback<(usize,)>,
) -> impl IntoView {
    let (first, count) = (move || extent.get().0, move || extent.get().1);
    let text = move || {
        let [from, to, all] =
            [first() + 1, count().min(first() + size), count()].map(|number| grouped(number as u64));
        format!("{noun} {from}–{to} of {all}")
    };
    view! {
        <Show when={move || count() > size}>
            <div class="pager" role="group" aria-label=noun>
                <IconButton
                    icon=icon::BACK
                    label="Previous page"
                    disabled=Signal::derive(move || first() == 0)
                    on_press=move || on_turn.run((first().saturating_sub(size),))
                />
                <span>{text}</span>
                <IconButton
                    icon=icon::FORWARD
                    label="Next page"
                    disabled=Signal::derive(move || first() + size >= count())
                    on_press=move || on_turn.run((first() + size,))
                />
            </div>
        </Show>
    }
}
