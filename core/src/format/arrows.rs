//! The arrow text, which is the easiest form to type.
//!
//! ```
//! let reading = mealyscope::format::arrows::read("idle -- coin / tea -> idle")?;
//! assert_eq!(reading.document.outputs().text(0), "tea");
//! # Ok::<(), mealyscope::format::ReadError>(())
//! ```

use super::collector::{Collector, lines};
use super::recognise::is_comment;
use super::{Document, ReadError, Reading};
use crate::machine::{State, Transition};

const SHAFTS: [&str; 2] = [" -- ", "--"];
const HEADS: [&str; 5] = [" -> ", " --> ", "-->", "->", "→"];
const SLASHES: [&str; 2] = [" / ", "/"];

/// The JSON string at the start of `text`, and what follows it.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let string = text.starts_with('"').then(|| strings.next()?.ok())??;
    Some((string, text[strings.byte_offset()..].trim_start()))
}

fn last_field(text: &str) -> String {
    quoted(text.trim())
        .filter(|(_, rest)| rest.is_empty())
        .map_or_else(|| text.trim().to_owned(), |(string, _)| string)
}

/// The field before the first of `separators` that occurs, and what follows that.
fn field<'a>(text: &'a str, separators: &[&str]) -> Option<(String, &'a str)> {
    let after_quotes = quoted(text.trim_start()).and_then(|(string, rest)| {
        Some((string, separators.iter().find_map(|separator| rest.strip_prefix(separator.trim()))?))
    });
    after_quotes.or_else(|| {
        let (before, rest) = separators.iter().find_map(|separator| text.split_once(separator))?;
        Some((before.trim().to_owned(), rest))
    })
}

fn transition(line: &str) -> Result<[String; 4], &'static str> {
    let (from, rest) = field(line, &SHAFTS).ok_or("write a transition as “from -- input / output -> to”")?;
    let (input, rest) = field(rest, &SLASHES).ok_or("the output is missing; write “input / output”")?;
    // An empty output shares its space with the slash.
    let rest = format!(" {rest}");
    let (output, to) = field(&rest, &HEADS).ok_or("the target is missing; end the line with “-> state”")?;
    Ok([from, input, output, last_field(to)])
}

/// A line that is no transition: `-> idle`, `state idle` or `input coin`.
fn declaration(line: &str) -> Option<(&'static str, String)> {
    let (keyword, rest) =
        ["->", "state ", "input "].into_iter().find_map(|word| Some((word, line.strip_prefix(word)?)))?;
    let is_one_field = !rest.contains("--") || quoted(rest.trim()).is_some_and(|(_, after)| after.is_empty());
    is_one_field.then(|| (keyword, last_field(rest)))
}

pub(super) fn recognises(line: &str) -> bool {
    let is_plain_declaration =
        |(keyword, _)| keyword == "->" || line.split_whitespace().nth(2).is_none() || line.ends_with('"');
    declaration(line).is_some_and(is_plain_declaration)
        || line.split_once("--").is_some_and(|(_, rest)| rest.contains("->") || rest.contains('→'))
}

fn collect(text: &str) -> Result<Collector<'_>, ReadError> {
    let mut found = Collector::new(text);
    let (mut marked, mut first_source) = (Vec::new(), None);
    for (offset, line) in lines(text).filter(|(_, line)| !is_comment(line)) {
        match declaration(line) {
            Some(("->", name)) => marked.push(found.state(offset, &name)?),
            Some(("state ", name)) => drop(found.state(offset, &name)?),
            Some((_, input)) => found.input(offset, &input)?,
            None => {
                let [from, input, output, to] =
                    transition(line).map_err(|cause| found.error(offset, cause))?;
                let (from, to) = (found.state(offset, &from)?, found.state(offset, &to)?);
                first_source.get_or_insert(from);
                found.add(offset, from, &input, &output, to)?;
            }
        }
    }
    marked.extend(first_source.filter(|_| marked.is_empty()));
    if !marked.is_empty() {
        found.start_in(&marked);
    }
    Ok(found)
}

/// Reads a deterministic machine.
pub fn read(text: &str) -> Result<Reading, ReadError> {
    collect(text)?.finish()
}

/// Reads work in progress, which may be empty or conflicting.
pub fn read_draft(text: &str) -> Result<Document, ReadError> {
    Ok(collect(text)?.document)
}

/// Where the first comma outside brackets is.
fn loose_comma(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.find(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth <= 0
    })
}

/// Reads one label, such as `coin, card / tea`, as its inputs and its output.
#[doc(hidden)]
pub fn read_label(label: &str) -> Option<(Vec<String>, String)> {
    let (mut rest, mut inputs) = (label.trim(), Vec::new());
    loop {
        let before_comma = match quoted(rest) {
            Some((input, after)) => after.strip_prefix(',').map(|after| (input, after)),
            None => {
                let end = SLASHES.iter().find_map(|slash| rest.find(slash))?;
                loose_comma(&rest[..end]).map(|at| (rest[..at].trim().to_owned(), &rest[at + 1..]))
            }
        };
        let Some((input, after)) = before_comma else { break };
        inputs.push(input);
        rest = after.trim_start();
    }
    let (input, output) = field(rest, &SLASHES)?;
    inputs.push(input);
    Some((inputs, last_field(output)))
}

/// Writes a symbol or name, in quotes if it could be taken for anything else.
#[doc(hidden)]
pub fn write_field(text: &str) -> String {
    let has_syntax = ["--", "->", "→", "/"].iter().any(|syntax| text.contains(syntax));
    let starts_oddly = ["\"", "#", "-", ">", "state ", "input "].iter().any(|start| text.starts_with(start));
    let has_loose_comma = loose_comma(text).is_some();
    let is_plain = !(has_syntax || starts_oddly || has_loose_comma || text.contains(char::is_control));
    if is_plain && !text.is_empty() && text == text.trim() {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

/// Writes a line for each transition, and for whatever no transition mentions.
pub fn write(document: &Document) -> String {
    let names: Vec<String> = document.shown_names().into_iter().map(write_field).collect();
    let (mut lone_states, mut lone_inputs) = (vec![true; names.len()], vec![true; document.inputs().len()]);
    let mut text: String =
        names.get(document.initial().index()).map(|name| format!("-> {name}\n")).unwrap_or_default();
    for &Transition { from, input, output, to } in document.transitions() {
        (lone_states[from.index()], lone_states[to.index()], lone_inputs[input.index()]) =
            (false, false, false);
        let [input, output] =
            [document.inputs().text(input.index()), document.outputs().text(output.index())].map(write_field);
        text += &format!("{} -- {input} / {output} -> {}\n", names[from.index()], names[to.index()]);
    }
    for state in
        State::first(names.len()).filter(|&state| lone_states[state.index()] && state != document.initial())
    {
        text += &format!("state {}\n", names[state.index()]);
    }
    for (input, _) in document.inputs().iter().zip(lone_inputs).filter(|(_, is_lone)| *is_lone) {
        text += &format!("input {}\n", write_field(input));
    }
    text
}
