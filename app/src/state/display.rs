//! How much of the page is shown: all of it, or only what a projector or a frame needs.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Display {
    pub is_presenting: RwSignal<bool>,
    /// In a frame on somebody else's page.
    pub is_embedded: bool,
}

impl Display {
    /// The address asks for a mode with `?present` or `?embed`.
    pub fn provide() -> Self {
        let query = window().location().search().unwrap_or_default();
        let asks_for = |mode: &str| query.split(['?', '&', '=']).any(|word| word == mode);
        let display =
            Self { is_presenting: RwSignal::new(asks_for("present")), is_embedded: asks_for("embed") };
        Effect::new(move || {
            let modes = [(display.is_presenting.get(), "presenting"), (display.is_embedded, "embedded")];
            let classes = modes.map(|(is_on, class)| if is_on { class } else { "" }).join(" ");
            document().document_element().inspect(|root| root.set_class_name(&classes));
        });
        provide_context(display);
        display
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// How much larger diagrams are drawn.
    pub fn magnification(self) -> f64 {
        if self.is_presenting.get() { 1.35 } else { 1.0 }
    }
}
