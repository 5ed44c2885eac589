//! Writes DOT that Graphviz draws and that reads back as the same machine.

use super::grammar::LITERAL_OTHER;
use super::label::{self, Entry};
use super::tokens::{Form, Id};
use crate::format::Document;
use crate::machine::{State, Transition};

/// Writes one line for each state and each transition.
pub fn write(document: &Document) -> String {
    let ids = node_ids(document);
    let mut lines = vec!["digraph machine {".to_owned()];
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
        let label =
            edge_label(document.inputs().text(input.index()), document.outputs().text(output.index()));
        lines.push(format!("{} -> {} [label={label}];", ids[from.index()], ids[to.index()]));
    }
    if let Some(initial) = ids.get(document.initial().index()) {
        lines.push("__start0 [label=\"\", shape=none];".to_owned());
        lines.push(format!("__start0 -> {initial} [label=\"\"];"));
    }
    lines.push("}\n".to_owned());
    lines.join("\n")
}

/// The states' own names, or `s0`, `s1` and so on if DOT cannot hold one of them.
fn node_ids(document: &Document) -> Vec<String> {
    const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];
    let is_plain = |name: &str| {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        name.chars().all(|c| c.is_ascii_digit())
            || (is_word && !KEYWORDS.contains(&name.to_ascii_lowercase().as_str()))
    };
    let fits = |name: &str| {
        !name.trim().is_empty()
            && !name.starts_with("__start")
            && !name.contains(|c: char| c == '\\' || c.is_control())
    };
    let keep = document.states().iter().all(fits);
    let id = |(at, name): (usize, &str)| match keep {
        true if is_plain(name) => name.to_owned(),
        true => quoted(name),
        false => format!("s{at}"),
    };
    document.states().iter().enumerate().map(id).collect()
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\\\""))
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
