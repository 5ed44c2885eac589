//! What the label of an edge or a node says.

use super::tokens::{Form, Id};

/// One input on an edge, with its output if the label gives one.
#[derive(Debug, PartialEq)]
pub(super) struct Entry {
    pub input: String,
    pub output: Option<String>,
}

impl Entry {
    fn new(input: &str, output: Option<&str>) -> Self {
        Self { input: input.trim().to_owned(), output: output.map(|output| output.trim().to_owned()) }
    }

    fn from_line(line: &str) -> Self {
        match split(line) {
            Some((input, output)) => Self::new(input, Some(output)),
            None => Self::new(line, None),
        }
    }
}

/// The parts are not trimmed. Of several slashes, the first with spaces around it counts.
fn split(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once('/')?;
    let spaced = after.contains('/').then(|| line.split_once(" / ")).flatten();
    spaced.or(Some((before, after)))
}

/// The input and output of the usual label, which is one line without escapes.
pub(super) fn plain<'a>(label: &'a Id) -> Option<(&'a str, &'a str)> {
    let is_plain =
        label.form != Form::Html && !label.text.bytes().any(|byte| matches!(byte, b'\\' | b'\n' | b'\r'));
    split(&label.text).filter(|_| is_plain).map(|(input, output)| (input.trim(), output.trim()))
}

/// The transitions on a Mealy edge.
pub(super) fn entries(label: &Id) -> Vec<Entry> {
    if label.form != Form::Html {
        return lines(label).iter().map(|line| Entry::from_line(line)).collect();
    }
    let rows = html_rows(&label.text);
    if let [first, second] = &rows[..]
        && let ([inputs], [output]) = (&first[..], &second[..])
        && !is_list_of_transitions(inputs, output)
    {
        let inputs = inputs.split('|').filter(|input| !input.trim().is_empty());
        return inputs.map(|input| Entry::new(input, Some(output))).collect();
    }
    let row_entry = |cells: &Vec<String>| match &cells[..] {
        [input, slash, output] if slash.trim() == "/" => Entry::new(input, Some(output)),
        [input, output] => Entry::new(input, Some(output)),
        _ => Entry::from_line(&cells.concat()),
    };
    rows.iter().map(row_entry).collect()
}

/// Two HTML lines are inputs above an output, unless both are written like `input / output`.
fn is_list_of_transitions(first: &str, second: &str) -> bool {
    first.contains('/') && second.contains('/') && first.contains(" / ") == second.contains(" / ")
}

/// The label's lines that are not blank, with escapes and entities resolved.
pub(super) fn lines(label: &Id) -> Vec<String> {
    if label.form == Form::Html {
        return html_rows(&label.text).iter().map(|cells| cells.join("|")).collect();
    }
    let mut text = String::with_capacity(label.text.len());
    let mut characters = label.text.chars();
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('\\') => text.push('\\'),
            Some(other) => text.extend(['\\', other]),
            None => text.push(character),
        }
    }
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
}

/// The name and output in a Moore node's label: `b|hot`, `{ b | hot }` or `b / hot`.
pub(super) fn moore_parts(label: &str) -> Option<(&str, &str)> {
    let label = label.trim();
    let fields = label.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(label);
    let first_separator = ["|", " / "].into_iter().filter_map(|separator| fields.split_once(separator));
    first_separator.min_by_key(|(name, _)| name.len()).or_else(|| fields.split_once('/'))
}

/// Whether a line is a probability, or ends in one as `x:0.3` does.
pub(super) fn has_probability(line: &str) -> bool {
    let number = line.rsplit(':').next().unwrap_or_default().trim();
    let looks_like_one = line.contains(':') || number.contains('.');
    looks_like_one && number.parse::<f64>().is_ok_and(|value| (0.0..=1.0).contains(&value))
}

/// The text of an HTML label, by line or table row and then by cell.
fn html_rows(html: &str) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let mut cells: Vec<String> = Vec::new();
    let mut text = String::new();
    let mut end_row = |cells: &mut Vec<String>, text: &mut String| {
        let loose = std::mem::take(text);
        if !loose.trim().is_empty() {
            cells.push(loose);
        }
        if !cells.is_empty() {
            rows.push(std::mem::take(cells));
        }
    };
    for (at, piece) in html.split('<').enumerate() {
        let (tag, after) = if at == 0 { ("", piece) } else { piece.split_once('>').unwrap_or((piece, "")) };
        let name = tag.split_whitespace().next().unwrap_or_default().trim_end_matches('/');
        match name.to_ascii_lowercase().as_str() {
            "br" | "/tr" => end_row(&mut cells, &mut text),
            "td" => text.clear(),
            "/td" => cells.push(std::mem::take(&mut text)),
            _ => {}
        }
        text.push_str(&html_escape::decode_html_entities(after));
    }
    end_row(&mut cells, &mut text);
    rows
}
