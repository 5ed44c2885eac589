//! Acting when the browser has done something.

use std::time::Duration;

use leptos::prelude::*;
use leptos::reactive::graph::{Observer, Subscriber};
use wasm_bindgen::prelude::*;
use web_sys::Element;

pub fn after_paint(act: impl FnOnce() + 'static) {
    request_animation_frame(move || set_timeout(act, Duration::ZERO));
}

/// For a field's `change` and `blur`. Chromium also sends them as it takes a focused field off the page,
/// when its signals are gone and another scenario may be open.
pub fn while_shown<E>(mut act: impl FnMut(E)) -> impl FnMut(E) {
    let shown = StoredValue::new(());
    move |event| {
        if !shown.is_disposed() {
            act(event);
        }
    }
}

/// Acts when the element appears, and whenever its size changes.
pub fn on_resize(element: impl Fn() -> Option<Element> + 'static, act: impl Fn(&Element) + Copy + 'static) {
    Effect::new(move || {
        let Some(element) = element() else { return };
        let measured = element.clone();
        let listener = Closure::<dyn Fn()>::new(move || act(&measured));
        let observer = web_sys::ResizeObserver::new(listener.as_ref().unchecked_ref())
            .expect("the listener is a function");
        observer.observe(&element);
        let watcher = StoredValue::new_local((observer, listener));
        on_cleanup(move || watcher.with_value(|(observer, _)| observer.disconnect()));
    });
}

/// Leptos leaves an effect or memo that has ended on the lists of all that it read. This takes the running one off them.
pub fn unsubscribe_at_the_end() {
    if let Some(observer) = Observer::get() {
        on_cleanup(move || observer.clear_sources(&observer));
    }
}
