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

/// Closes an open panel on Esc, and on a press outside `root`, whose own button opened it.
pub fn on_dismissal(root: NodeRef<html::Div>, is_open: RwSignal<bool>) {
    let open_root = move || root.get_untracked().filter(|_| is_open.get_untracked());
    let press = window_event_listener(ev::pointerdown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if open_root().is_some_and(|root| !root.contains(target.as_ref())) {
            is_open.set(false);
        }
    });
    let escape = window_event_listener(ev::keydown, move |event| {
        if let Some(root) = open_root().filter(|_| event.key() == "Escape") {
            let button = root.query_selector("[aria-expanded]").ok().flatten();
            button.map(|button| button.unchecked_into::<web_sys::HtmlElement>().focus());
            is_open.set(false);
        }
    });
    on_cleanup(move || [press, escape].into_iter().for_each(WindowListenerHandle::remove));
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
    let root = NodeRef::<html::Div>::new();
    on_dismissal(root, is_open);
    let panel = move || {
        provide_context(MenuHandle(is_open));
        view! { <div class="menu-panel" class:leftwards=leftwards>{children()}</div> }
    };
    view! {
        <div class="menu" node_ref=root>
            <button
                type="button"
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
