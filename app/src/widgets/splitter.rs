//! A handle between an upper and a lower part of its parent.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html;
use leptos::prelude::*;

/// `share` is the upper part's share of the height, in percent.
#[component]
pub fn Splitter(share: RwSignal<f64>) -> impl IntoView {
    let handle = NodeRef::<html::Div>::new();
    let set = move |percent: f64| share.set(percent.clamp(20.0, 85.0).round());
    let drag = move |event: PointerEvent| {
        let held = handle.get_untracked().filter(|handle| handle.has_pointer_capture(event.pointer_id()));
        if let Some(whole) =
            held.and_then(|handle| handle.parent_element()).map(|parent| parent.get_bounding_client_rect())
        {
            set(100.0 * (f64::from(event.client_y()) - whole.top()) / whole.height());
        }
    };
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowUp" => set(share.get_untracked() - 5.0),
        "ArrowDown" => set(share.get_untracked() + 5.0),
        _ => {}
    };
    view! {
        <div
            class="splitter"
            node_ref=handle
            role="separator"
            tabindex="0"
            aria-label="Height of the diagrams"
            aria-valuenow=share
            on:pointerdown=move |event| {
                handle.get_untracked().map(|handle| handle.set_pointer_capture(event.pointer_id()));
            }
            on:pointermove=drag
            on:keydown=nudge
        ></div>
    }
}
