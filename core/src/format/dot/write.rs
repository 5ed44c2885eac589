//! Writes DOT that Graphviz draws and that reads back as the same machine.

use super::grammar::{LITERAL_OTHER, PLACEHOLDER_IDS};
use super::label::{self, Entry};
use super::tokens::{Form, Id};
use crate::format::Document;
use crate::machine::{State, Transition};

/// Writes one line for each state and each transition.
pub fn write(document: &Document) -> String {
    let mut lines = vec!["digraph machine {".to_owned()];
    let mut ids: Vec<String> = document.states().iter().map(str::to_owned).collect();
    if !ids.iter().all(|name| is_plain(name)) {
        ids = (0..ids.len()).map(|at| format!("node_{at}")).collect();
        lines.push(format!("{PLACEHOLDER_IDS}=true;"));
    }
    if document.inputs().iter().any(|input| input.eq_ignore_ascii_case("other")) {
        lines.push(format!("{LITERAL_OTHER}=true;"));
    }
    for (state, id) in State::first(ids.len()).zip(&ids) {
        let inches = |pixels: f64| (pixels / 72.0 * 1000.0).round() / 1000.0 + 0.0;
        let pin = |[x, y]: [i32; 2]| format!(", pos=\"{},{}!\"", inches(x.into()), inches(-f64::from(y)));
        let position = document.position(state).map(pin).unwrap_or_default();
        lines.push(format!("{id} [label={}{position}];", quoted(&escaped(document.label(state)))));
    }
    for &Transition { from, input, output, to } in document.transitions() {
        let attributes =
            edge_attributes(document.inputs().text(input.index()), document.outputs().text(output.index()));
        lines.push(format!("{} -> {} [{attributes}];", ids[from.index()], ids[to.index()]));
    }
    if let Some(initial) = ids.get(document.initial().index()) {
        lines.push("__start0 [label=\"\", shape=none];".to_owned());
        lines.push(format!("__start0 -> {initial} [label=\"\"];"));
    }
    lines.push("}\n".to_owned());
    lines.join("\n")
}

/// Whether every tool can take this name as an id.
fn is_plain(name: &str) -> bool {
    const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];
    let is_number = !name.is_empty() && name.chars().all(|c| c.is_ascii_digit());
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_number || (is_word && !KEYWORDS.contains(&name.to_ascii_lowercase().as_str()))
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\\\""))
}

/// AALpy takes the first attribute whose name ends in `label`, and splits it at its first slash. An
/// output with ` / ` in it needs spaces that AALpy would keep, so AALpy gets a label of its own.
fn edge_attributes(input: &str, output: &str) -> String {
    let (label, tight) = (edge_label(input, output), quoted(&format!("{input}/{output}")));
    let needs_own =
        label != tight && !input.contains('/') && ![input, output].concat().contains(['"', '\\', '\n', '\r']);
    if needs_own { format!("aalpy_label={tight}, label={label}") } else { format!("label={label}") }
}

/// The plainest form of label that reads back as this input and output.
fn edge_label(input: &str, output: &str) -> String {
    let wanted = [Entry { input: input.to_owned(), output: Some(output.to_owned()) }];
    for separator in ["/", " / "] {
        let plain = Id { text: escaped(&format!("{input}{separator}{output}")).into(), form: Form::Quoted };
        if label::entries(&plain) == wanted {
            return quoted(&plain.text);
        }
    }
    let [input, output] = [input, output]
        .map(|text| html_escape::encode_text(text).replace('\n', "&#10;").replace('\r', "&#13;"));
    format!("<<table border=\"0\"><tr><td>{input}</td><td>/</td><td>{output}</td></tr></table>>")
}
