//! Tables with one row for each transition.

use super::{Record, SEPARATORS, opening_records, records, write_rows};
use crate::format::collector::{Collector, title_warning};
use crate::format::error::quote;
use crate::format::{Document, ReadError, Reading, Written};
use crate::machine::Transition;
use crate::wording::count;

/// The names of each column, in lower case and with letters only. The first is the one we write.
const NAMES: [&[&str]; 4] = [
    &[
        "state",
        "from",
        "source",
        "src",
        "current",
        "fromstate",
        "sourcestate",
        "currentstate",
        "presentstate",
    ],
    &["input", "in", "inputs", "inputsymbol"],
    &["output", "out", "outputs", "outputsymbol"],
    &[
        "next",
        "to",
        "target",
        "dst",
        "dest",
        "destination",
        "nextstate",
        "tostate",
        "targetstate",
        "newstate",
    ],
];

fn role(heading: &str) -> Option<usize> {
    let letters: String = heading.chars().take(40).filter(|c| c.is_alphanumeric()).collect();
    NAMES.iter().position(|names| names.contains(&&*letters.to_lowercase()))
}

fn roles(record: &Record) -> [Vec<usize>; 4] {
    let mut columns: [Vec<usize>; 4] = Default::default();
    for (column, role) in record.filled().filter_map(|(column, heading)| Some((column, role(heading)?))) {
        columns[role].push(column);
    }
    columns
}

/// Reads the table, if it has a header that names its columns.
pub(in crate::format) fn read_with_named_columns(text: &str) -> Option<Result<Reading, ReadError>> {
    // Other formats have such words too, but never in rows that hold little else.
    let is_header = |record: &Record| {
        let named = roles(record).iter().filter(|columns| !columns.is_empty()).count();
        let is_code = record.filled().any(|(_, cell)| cell.contains(['{', '<', '>', '=']));
        !is_code
            && record.cell(0).len() + named > 3
            && (named == 4 || (named == 3 && record.filled().count() <= 4))
    };
    let (separator, header) = SEPARATORS
        .into_iter()
        .find_map(|separator| Some((separator, opening_records(text, separator).find(is_header)?)))?;
    Some(read(text, separator, &header))
}

fn columns(header: &Record, found: &mut Collector) -> Result<[usize; 4], ReadError> {
    let mut columns = [0; 4];
    for (role, candidates) in roles(header).iter().enumerate() {
        columns[role] = match candidates[..] {
            [only] => only,
            [] => {
                return Err(
                    found.error(header.offset, format!("the header has no column “{}”", NAMES[role][0]))
                );
            }
            [first, second, ..] => {
                let [first, second] = [first, second].map(|column| quote(header.cell(column)));
                return Err(found.error(
                    header.offset,
                    format!("the columns {first} and {second} both mean “{}”", NAMES[role][0]),
                ));
            }
        };
    }
    let unused: Vec<String> = header
        .filled()
        .filter(|(column, _)| !columns.contains(column))
        .map(|(_, name)| quote(name))
        .collect();
    if !unused.is_empty() {
        found.warnings.push(format!(
            "Ignored {}: {}.",
            count(unused.len(), "column", "columns"),
            unused[..unused.len().min(5)].join(", ")
        ));
    }
    Ok(columns)
}

fn read(text: &str, separator: u8, header: &Record) -> Result<Reading, ReadError> {
    let mut found = Collector::new(text);
    let first = records(text, separator).find(|record| !record.cell(0).starts_with("sep="));
    let title = first.filter(|first| first.offset < header.offset);
    found.warnings.extend(title.and_then(|title| Some(title_warning(title.filled().next()?.1))));
    let columns = columns(header, &mut found)?;
    let (mut notes, mut first_note) = (0, None);
    for record in records(text, separator)
        .filter(|record| record.offset > header.offset && record.cells != header.cells)
    {
        let (offset, [from, input, output, to]) = (record.offset, columns.map(|column| record.cell(column)));
        if let Some((_, extra)) = record.filled().find(|&(column, _)| column >= header.cells.len()) {
            let cause = format!(
                "this row has more cells than the header, such as {}; quote a symbol that holds the separator",
                quote(extra)
            );
            return Err(found.error(offset, cause));
        }
        if record.filled().nth(1).is_none() {
            notes += 1;
            first_note.get_or_insert(offset);
            continue;
        }
        let from = found.state(offset, from)?;
        match (output, to) {
            ("", "") => found.input(offset, input)?,
            (_, "") => return Err(found.error(offset, "this row has an output but no next state")),
            _ => {
                let to = found.state(offset, to)?;
                found.add(offset, from, input, output, to)?;
            }
        }
    }
    if let Some(offset) = first_note {
        let (notes, line) = (count(notes, "row", "rows"), found.line_at(offset));
        found.warnings.push(format!("Ignored {notes} with only one cell, starting at line {line}."));
    }
    found.finish()
}

/// A row without an output and a next state stands for a missing transition.
pub(crate) fn write(document: &Document, separator: u8) -> Written {
    let (names, inputs, initial) = (document.shown_names(), document.inputs(), document.initial());
    let mut transitions = document.transitions().to_vec();
    transitions.sort_by_key(|transition| transition.from != initial);
    let row = |&Transition { from, input, output, to }: &Transition| {
        vec![
            names[from.index()],
            inputs.text(input.index()),
            document.outputs().text(output.index()),
            names[to.index()],
        ]
    };
    let gap = |state: usize, input: usize| vec![names[state], inputs.text(input), "", ""];
    let idle_initial =
        transitions.first().filter(|first| first.from != initial).map(|_| gap(initial.index(), 0));
    let lone_states = document
        .lone_states()
        .into_iter()
        .filter(|&state| state != initial)
        .map(|state| gap(state.index(), 0));
    let unused_inputs = document.unused_inputs().into_iter().map(|input| gap(initial.index(), input.index()));
    let header = NAMES.map(|names| names[0]).to_vec();
    let rows = [header]
        .into_iter()
        .chain(idle_initial)
        .chain(transitions.iter().map(row))
        .chain(lone_states)
        .chain(unused_inputs);
    let loses_zeros = |text: &&str| {
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let fragile =
        names.iter().copied().chain(inputs.iter()).chain(document.outputs().iter()).find(loses_zeros);
    let loss = fragile.map(|text| {
        format!("A spreadsheet may drop the leading zeros of {}; import its columns as text.", quote(text))
    });
    Written { text: write_rows(rows, separator), losses: loss.into_iter().collect() }
}
