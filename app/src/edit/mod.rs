//! The Edit screen: a diagram, a table and a text, which are three views of one machine.

mod commands;
mod editor;
mod experiment;
mod field;
mod flaws;
mod pointer;
mod shortcuts;
mod table;
mod text;
mod toolbar;

use editor::Editor;
use leptos::prelude::*;

use crate::figure::{FigureView, Trimmings};
use crate::widgets::Pane;

#[component]
pub fn Edit() -> impl IntoView {
    let editor = Editor::provide();
    shortcuts::listen(editor);
    let trimmings = Trimmings { tool: Some(pointer::tool(editor)), ..flaws::marks(editor) };
    let is_blank = move || editor.graph.with(|graph| graph.transitions().is_empty());
    view! {
        <main class="edit">
            <div class="stage">
                <Pane label="Diagram" class="drawing-board" header=toolbar::Toolbar>
                    <div class="board" node_ref=editor.board on:keydown=move |event| shortcuts::on_board(editor, &event)>
                        <FigureView figure=editor.figure label="Diagram of the machine" trimmings />
                        <field::InPlaceField />
                    </div>
                    <p class="board-hint" class:prominent=is_blank>
                        "Double-click for a state. Drag one state onto another for a transition, or from its rim back to itself for a loop."
                    </p>
                </Pane>
                <table::TablePane />
                <text::TextPane />
            </div>
        </main>
        <footer class="findings">
            <flaws::FlawList />
            <experiment::Experiment />
        </footer>
        <shortcuts::Sheet />
    }
}
