//! A learner's trees, growing to the right, and the lines that go with its structure.

use leptos::html;
use leptos::prelude::*;
use mealyscope::run::{NodeKind, Sentence, Tree, TreesView, Window};

use super::sentence::sentence_view;
use crate::state::{Player, Workspace};
use crate::widgets::keep_in_view;

#[component]
pub fn Trees(trees: Memo<Option<TreesView>>) -> impl IntoView {
    let count = Memo::new(move |_| trees.read().as_ref().map_or(0, |view| view.trees.len()));
    move || (0..count.get()).map(|at| tree_pane(trees, at)).collect_view()
}

fn tree_pane(trees: Memo<Option<TreesView>>, at: usize) -> impl IntoView {
    let (scroller, player) = (NodeRef::<html::Div>::new(), Workspace::current().player);
    Effect::new(move || {
        trees.track();
        keep_in_view(scroller.get(), &["li.on-path:not(:has(li.on-path)) > .twig"]);
    });
    let with_tree = move |show: &dyn Fn(&Tree) -> AnyView| Some(show(trees.read().as_ref()?.trees.get(at)?));
    let is_fanned =
        move || trees.read().as_ref().and_then(|view| view.trees.get(at)).is_some_and(can_fan_out);
    let caption = move || {
        with_tree(&|tree| view! { <strong>{tree.title.clone()}</strong>". "{tree.legend.clone()} }.into_any())
    };
    view! {
        <figure class="tree-pane">
            <figcaption class="hint">{caption}</figcaption>
            <div class="scroller" tabindex="0" node_ref=scroller>
                <ul class="tree" class:fanned=is_fanned class:outline=move || !is_fanned()>{move || with_tree(&|tree| subtree(tree, 0, at, player))}</ul>
            </div>
        </figure>
    }
}

/// A tree that fans out from the left is easiest to read, but one with many or long labels would be
/// mostly empty space. That is set as an indented outline.
fn can_fan_out(tree: &Tree) -> bool {
    let width = |branch: &Sentence| branch.parts.iter().map(|part| part.text.chars().count()).sum::<usize>();
    tree.nodes.len() <= 45 && tree.nodes.iter().all(|node| width(&node.branch) <= 20)
}

fn subtree(tree: &Tree, place: usize, column: usize, player: Player) -> AnyView {
    let node = &tree.nodes[place];
    let (row, is_top) = (Some(node.id), place == 0);
    let focus =
        move |_| player.show_window(Window { row, column: Some(column), ..player.window.get_untracked() });
    let class = match node.kind {
        NodeKind::Firm => "node firm",
        NodeKind::Tentative => "node tentative",
        _ => "node",
    };
    let more = |text: String| view! { <button class="link" on:click=focus>{text}</button> };
    let children = node.children.iter().map(|&child| subtree(tree, child, column, player));
    view! {
        <li class:on-path=node.is_on_path>
            <div class="twig">
                {(is_top && node.id != 0).then(|| more("More above".to_owned()))}
                {(!node.branch.parts.is_empty()).then(|| view! { <span class="branch" title=node.branch.to_string()>{sentence_view(&node.branch)}</span> })}
                {(!node.label.parts.is_empty()).then(|| view! { <span class=class title=node.label.to_string() on:click=focus>{sentence_view(&node.label)}</span> })}
                {(node.unshown > 0).then(|| more(format!("{} more", node.unshown)))}
            </div>
            {(!node.children.is_empty()).then(|| view! { <ul>{children.collect_view()}</ul> })}
        </li>
    }
    .into_any()
}

/// The first line is the heading.
#[component]
pub fn Notes(notes: Memo<Option<Vec<Sentence>>>) -> impl IntoView {
    move || {
        let notes = notes.read();
        let (heading, lines) = notes.as_ref()?.split_first()?;
        let line = |line: &Sentence| view! { <li>{sentence_view(line)}</li> };
        Some(view! {
            <div class="scroller notes" tabindex="0">
                <h3>{sentence_view(heading)}</h3>
                <ul>{lines.iter().map(line).collect_view()}</ul>
            </div>
        })
    }
}
