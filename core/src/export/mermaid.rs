//! A Mermaid state diagram. Mermaid does its own layout.

use std::collections::BTreeMap;

use crate::diagram::Lens;
use crate::format::{Document, Written};
use crate::machine::{Output, State};
use crate::wording::grouped;

/// Mermaid's default, which a diagram cannot raise for itself.
const MOST_CHARACTERS: usize = 50_000;

/// Mermaid reads much punctuation as syntax, Markdown or HTML, so most of it goes by number.
fn escaped(text: &str) -> String {
    let escape = |(at, character): (usize, char)| {
        // Even inside a label, Mermaid obeys the words “direction LR”.
        let is_harmless_space = character == ' ' && !text[..at].to_lowercase().ends_with("direction");
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_harmless_mark = match character {
            '_' | '+' => before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric),
            ')' => {
                !before.ends_with(|c: char| c.is_ascii_digit())
                    || !text.starts_with(|c: char| c.is_ascii_digit())
            }
            _ => "(,".contains(character),
        };
        let is_plain = character.is_alphanumeric()
            || is_harmless_mark
            || is_harmless_space
            || (character > '\u{2100}' && !character.is_whitespace());
        if is_plain { character.to_string() } else { format!("#{};", u32::from(character)) }
    };
    text.char_indices().map(escape).collect()
}

pub(super) fn write(document: &Document, lens: &Lens) -> Written {
    let mut text = "stateDiagram-v2\n  direction LR\n".to_owned();
    for state in State::first(document.states().len()) {
        text += &format!("  state \"{}\" as s{}\n", escaped(document.label(state)), state.index());
    }
    text += &format!("  [*] --> s{}\n", document.initial().index());
    let mut arrows: BTreeMap<[State; 2], BTreeMap<Output, Vec<String>>> = BTreeMap::new();
    for t in document.transitions().iter().filter(|transition| lens.shows(transition)) {
        let inputs = arrows.entry([t.from, t.to]).or_default().entry(t.output).or_default();
        inputs.push(escaped(document.inputs().text(t.input.index())));
    }
    for ([from, to], lines) in arrows {
        let line = |(output, inputs): (Output, Vec<String>)| {
            format!("{} / {}", inputs.join(", "), escaped(document.outputs().text(output.index())))
        };
        let label = lines.into_iter().map(line).collect::<Vec<_>>().join("<br/>");
        text += &format!("  s{} --> s{} : {label}\n", from.index(), to.index());
    }
    let length = text.encode_utf16().count();
    let loss = (length > MOST_CHARACTERS).then(|| {
        let [length, most] = [length, MOST_CHARACTERS].map(|count| grouped(count as u64));
        format!("Mermaid will refuse this text: it has {length} characters, and the limit is {most}. Hide some symbols, or export SVG.")
    });
    Written { text, losses: loss.into_iter().collect() }
}
