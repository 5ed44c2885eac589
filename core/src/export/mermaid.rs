//! A Mermaid state diagram. Mermaid does its own layout.

use std::collections::BTreeMap;

use crate::diagram::Lens;
use crate::format::Document;
use crate::machine::State;

/// Mermaid reads much punctuation as syntax, Markdown or HTML, so all of it goes by number.
fn escaped(text: &str) -> String {
    let escape = |(at, character): (usize, char)| {
        // Even inside a label, Mermaid obeys the words “direction LR”.
        let is_harmless_space = character == ' ' && !text[..at].to_lowercase().ends_with("direction");
        let is_plain = character.is_alphanumeric()
            || is_harmless_space
            || (character > '\u{2100}' && !character.is_whitespace());
        if is_plain { character.to_string() } else { format!("#{};", u32::from(character)) }
    };
    text.char_indices().map(escape).collect()
}

pub(super) fn write(document: &Document, lens: &Lens) -> String {
    let mut text = "stateDiagram-v2\n  direction LR\n".to_owned();
    for state in State::first(document.states().len()) {
        text += &format!("  state \"{}\" as s{}\n", escaped(document.label(state)), state.index());
    }
    text += &format!("  [*] --> s{}\n", document.initial().index());
    let mut arrows: BTreeMap<[State; 2], Vec<String>> = BTreeMap::new();
    for transition in document.transitions().iter().filter(|transition| lens.shows(transition)) {
        let [input, output] = [
            document.inputs().text(transition.input.index()),
            document.outputs().text(transition.output.index()),
        ];
        arrows.entry([transition.from, transition.to]).or_default().push(format!(
            "{} / {}",
            escaped(input),
            escaped(output)
        ));
    }
    for ([from, to], labels) in arrows {
        text += &format!("  s{} --> s{} : {}\n", from.index(), to.index(), labels.join("<br/>"));
    }
    text
}
