//! What the parts of the editor share.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use mealyscope::diagram::Graph;
use mealyscope::format::{Document, Flaws, ReadError};
use mealyscope::machine::State;
use wasm_bindgen::JsCast;

use super::Draft;
use crate::figure::{Figure, Subject};
use crate::state::{Workspace, positions_in, put_states};

#[derive(Clone, Copy)]
pub struct Editor {
    pub workspace: Workspace,
    pub draft: Draft,
    pub graph: Memo<Arc<Graph>>,
    pub flaws: Memo<Flaws>,
    pub figure: Figure,
    /// In the order in which it was chosen.
    pub selection: RwSignal<Vec<Subject>>,
    /// The state whose name, or the arrow whose label, is being typed.
    pub typing: RwSignal<Option<Subject>>,
    /// Stands in for the Shift key, which a touch screen lacks.
    pub selects_several: RwSignal<bool>,
    pub shows_sheet: RwSignal<bool>,
    pub board: NodeRef<html::Div>,
}

impl Editor {
    pub fn provide(draft: Draft) -> Self {
        let workspace = Workspace::current();
        let graph = Memo::new(move |_| {
            draft.with(|document| {
                let mut graph = Graph::from(document);
                graph.names = document.shown_names().into_iter().map(str::to_owned).collect();
                Arc::new(graph)
            })
        });
        let editor = Self {
            workspace,
            draft,
            graph,
            flaws: Memo::new(move |_| draft.with(Flaws::of)),
            figure: Figure::new(graph.into(), Memo::new(move |_| Some(draft.with(positions_in))).into()),
            selection: RwSignal::default(),
            typing: RwSignal::default(),
            selects_several: RwSignal::default(),
            shows_sheet: RwSignal::default(),
            board: NodeRef::new(),
        };
        // A state that is found by searching joins the selection.
        Effect::new(move || {
            if let Some(state) = editor.figure.selected.get() {
                editor.select(vec![Subject::State(state)]);
                editor.figure.selected.set(None);
            }
        });
        provide_context(editor);
        editor
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Makes a change, in which the states stay where they are drawn.
    pub fn apply(
        self,
        streak: Option<u64>,
        change: impl FnOnce(Document) -> Result<Document, ReadError>,
    ) -> Result<(), String> {
        let (before, layout) = (self.graph.get_untracked(), self.figure.layout.get_untracked());
        let edited = self.draft.edit(streak, |mut document| {
            if layout.graph.names == before.names {
                put_states(&mut document, layout.places());
            }
            change(document)
        });
        let after = self.graph.get_untracked();
        // Numbers shift when something is removed.
        if after.names.len() < before.names.len() || streak.is_some() && after.names != before.names {
            self.forget_numbers();
        }
        if after.inputs != before.inputs || after.outputs != before.outputs {
            self.figure.lens.update(|lens| (lens.hidden_inputs, lens.hidden_outputs) = Default::default());
        }
        edited.map_err(|error| format!("Not changed: {error}."))
    }

    /// A change that has no field to show its refusal in.
    pub fn perform(self, change: impl FnOnce(Document) -> Result<Document, ReadError>) {
        self.apply(None, change).unwrap_or_else(|cause| self.workspace.complain(cause));
    }

    pub fn forget_numbers(self) {
        self.selection.set(Vec::new());
        self.typing.set(None);
    }

    pub fn selected_states(self) -> Vec<State> {
        self.selection
            .read()
            .iter()
            .filter_map(|subject| if let Subject::State(state) = subject { Some(*state) } else { None })
            .collect()
    }

    /// Selects, and brings the first state into the drawing if only a neighbourhood is drawn.
    pub fn select(self, subjects: Vec<Subject>) {
        let sketch = self.figure.sketch.get_untracked();
        if let Some(&Subject::State(state)) = subjects.first()
            && sketch.nodes.iter().all(|node| node.state != state)
        {
            self.figure.focus_on(Some(state));
        }
        self.selection.set(subjects);
    }

    pub fn toggle(self, subject: Subject) {
        let mut selection = self.selection.write();
        match selection.iter().position(|&chosen| chosen == subject) {
            Some(at) => drop(selection.remove(at)),
            None => selection.push(subject),
        }
    }

    /// Gives the keyboard back to the diagram.
    pub fn focus_board(self) {
        let canvas = self.board.get_untracked().and_then(|board| board.query_selector(".canvas").ok()?);
        canvas.map(|canvas| canvas.unchecked_into::<web_sys::SvgElement>().focus());
    }
}
