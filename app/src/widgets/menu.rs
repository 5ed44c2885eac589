//! A button that opens a panel below it.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;

use super::{Icon, icon};

/// Lets the content of a menu close it.
#[derive(Clone, Copy)]
pub struct MenuHandle(RwSignal<bool>);

impl MenuHandle {
    pub fn current() -> Self {
        expect_context()
    }

    pub fn close(self) {
        self.0.set(false);
    }
}

#[component]
pub fn Menu(
    label: &'static str,
    /// Shown in place of the label.
    #[prop(optional)]
    icon: Option<&'static str>,
    /// Whether the panel lines up with the button's right edge.
    #[prop(optional)]
    leftwards: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let (root, button) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let outside_press = window_event_listener(ev::pointerdown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if is_open.get_untracked() && root.get_untracked().is_some_and(|root| !root.contains(target.as_ref()))
        {
            is_open.set(false);
        }
    });
    on_cleanup(move || outside_press.remove());
    let close_on_escape = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" && is_open.get_untracked() {
            event.stop_propagation();
            is_open.set(false);
            button.get_untracked().map(|button| button.focus());
        }
    };
    let panel = move || {
        provide_context(MenuHandle(is_open));
        view! { <div class="menu-panel" class:leftwards=leftwards>{children()}</div> }
    };
    view! {
        <div class="menu" node_ref=root on:keydown=close_on_escape>
            <button
                type="button"
                node_ref=button
                class=if icon.is_some() { "icon-button" } else { "quiet" }
                title=icon.map(|_| label)
                aria-label=label
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
            >
                {icon.is_none().then_some(label)}
                <Icon path=icon.unwrap_or(icon::DOWN) />
            </button>
            {move || is_open.get().then(|| untrack(&panel))}
        </div>
    }
}
