//! The Compare screen: the machine beside another.

mod findings;
mod pair;
mod rival;

use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::compare::{Comparison, Inputs};
pub use rival::read_rival;

use crate::state::Workspace;

/// The comparison, or why there is none, and which of its differences is traced.
#[derive(Clone, Copy)]
struct Compared {
    comparison: Memo<Option<Result<Arc<Comparison>, String>>>,
    traced: RwSignal<usize>,
}

impl Compared {
    fn get(self) -> Option<Arc<Comparison>> {
        self.comparison.get()?.ok()
    }
}

#[component]
pub fn Compare() -> impl IntoView {
    let workspace = Workspace::current();
    let screen = move || {
        let rival = workspace.rival.get();
        let inputs = if rival.as_ref().is_some_and(|rival| rival.shared_inputs_only) {
            Inputs::Shared
        } else {
            Inputs::All
        };
        let second = rival.clone();
        let comparison = Memo::new(move |_| {
            let second = &second.as_ref()?.definition;
            Some(
                workspace
                    .with_hidden(|first| Comparison::of(&first.definition, second, inputs))
                    .map(Arc::new)
                    .map_err(|error| error.to_string()),
            )
        });
        let compared = Compared { comparison, traced: RwSignal::new(0) };
        view! {
            <div class="stage"><pair::Pair compared rival /></div>
            <findings::Findings compared />
        }
    };
    view! { <main class="compare">{screen}</main> }
}
