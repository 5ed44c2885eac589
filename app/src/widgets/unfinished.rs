//! Text that takes effect only when it is entered. Until then it is kept with the scenario.

use leptos::ev;
use leptos::prelude::*;
use mealyscope::scenario::Unfinished;

use super::typing::end_spell;
use super::while_shown;

/// Where such text is kept.
#[derive(Clone, Copy)]
pub struct UnfinishedTexts {
    pub all: Memo<Vec<Unfinished>>,
    pub set: Callback<Vec<Unfinished>>,
    /// Tells apart fields of one name on different screens.
    pub screen: Memo<String>,
}

impl UnfinishedTexts {
    fn field(self, label: &str) -> String {
        format!("{}: {label}", self.screen.read_untracked())
    }

    fn put(self, field: &str, unfinished: Option<Unfinished>) {
        let mut all = self.all.get_untracked();
        all.retain(|other| other.field != field);
        all.extend(unfinished);
        if all != *self.all.read_untracked() {
            self.set.run(all);
        }
    }
}

/// The text of a box whose content is used up by a button, and is no part of the scenario before.
pub fn kept_text(label: &str) -> RwSignal<String> {
    let texts: UnfinishedTexts = expect_context();
    let field = texts.field(label);
    let kept = texts.all.read_untracked().iter().find(|own| own.field == field).map(|own| own.text.clone());
    let typed = RwSignal::new(kept.unwrap_or_default());
    let keep = move |text: &String| {
        let own = Unfinished { field: field.clone(), text: text.clone(), ..Unfinished::default() };
        texts.put(&field, Some(own).filter(|own| !own.text.is_empty()));
    };
    Effect::watch(move || typed.get(), move |text, _, _| keep(text), false);
    typed
}

/// A field whose text takes effect on Enter or on leaving it. Refused text stays, with the cause, until Esc.
#[derive(Clone, Copy)]
pub struct Entering {
    texts: UnfinishedTexts,
    field: Memo<String>,
    value: Memo<String>,
    unfinished: Memo<Option<Unfinished>>,
    on_commit: Callback<(String,), Result<(), String>>,
}

impl Entering {
    pub fn new(
        label: Signal<String>,
        value: Signal<String>,
        on_commit: Callback<(String,), Result<(), String>>,
    ) -> Self {
        let texts: UnfinishedTexts = expect_context();
        let (field, value) =
            (Memo::new(move |_| texts.field(&label.read())), Memo::new(move |_| value.get()));
        let unfinished = Memo::new(move |_| {
            let (field, value) = (field.get(), value.get());
            texts.all.read().iter().find(|own| own.field == field && own.replaces == value).cloned()
        });
        let entering = Self { texts, field, value, unfinished, on_commit };
        // The page was closed on this text, which is a way of leaving the field.
        if unfinished.read_untracked().as_ref().is_some_and(|own| own.refusal.is_none()) {
            Effect::new(move || untrack(|| entering.commit()));
        }
        entering
    }

    pub fn refusal(self) -> Option<String> {
        self.unfinished.get()?.refusal
    }

    pub fn discard(self) {
        self.texts.put(&self.field.get_untracked(), None);
    }

    fn keep(self, text: String) {
        let (field, replaces) = (self.field.get_untracked(), self.value.get_untracked());
        let own = Unfinished { field: field.clone(), replaces, text, refusal: None };
        self.texts.put(&field, Some(own).filter(|own| own.text != own.replaces));
    }

    fn commit(self) {
        let Some(mut own) = self.unfinished.get_untracked() else { return };
        own.refusal = self.on_commit.run((own.text.clone(),)).err();
        self.texts.put(&own.field.clone(), Some(own).filter(|own| own.refusal.is_some()));
    }

    pub fn input(self, placeholder: &'static str) -> impl IntoView + use<> {
        let on_key = move |event: ev::KeyboardEvent| {
            let is_undo = (event.ctrl_key() || event.meta_key()) && event.key() == "z";
            match event.key().as_str() {
                _ if event.is_composing() || self.unfinished.read_untracked().is_none() => return,
                "Enter" => self.commit(),
                key if key == "Escape" || is_undo => {
                    event.prevent_default();
                    event.stop_propagation();
                    self.discard();
                }
                _ => return,
            }
            end_spell();
        };
        let shown = move || {
            let value = self.value.get();
            self.unfinished.get().map_or(value, |own| own.text)
        };
        view! {
            <input
                type="text"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                placeholder=placeholder
                aria-invalid=move || self.refusal().is_some().to_string()
                prop:value=shown
                on:input:target=move |event| self.keep(event.target().value())
                on:keydown=on_key
                on:blur=while_shown(move |_| self.commit())
            />
        }
    }
}
