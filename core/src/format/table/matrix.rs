//! Tables with states across, inputs down, and `next/output` in the cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Record, SEPARATORS, opening_records, records};
use crate::format::collector::{Collector, MOORE, title_warning};
use crate::format::error::quote;
use crate::format::{ReadError, Reading, limits};

/// Reads the table, if the text looks like a matrix under some separator.
pub(in crate::format) fn read_matrix(text: &str) -> Option<Result<Reading, ReadError>> {
    let mut attempts = SEPARATORS.into_iter().filter_map(|separator| {
        let opening: Vec<Record> = opening_records(text, separator).collect();
        let (header, corner) = header_and_corner(&opening)?;
        Some(read(text, separator, &opening[..=header], corner))
    });
    let first = attempts.next()?;
    Some(first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error))))
}

/// The row of column headings, and the column of row headings.
fn header_and_corner(opening: &[Record]) -> Option<(usize, usize)> {
    let start = |record: &Record| record.filled().next().map_or(0, |(column, _)| column);
    let corner = opening.iter().filter(|record| record.filled().nth(1).is_some()).map(start).min()?;
    let has_slashes =
        |record: &Record| record.filled().any(|(column, cell)| column > corner && cell.contains('/'));
    let below_empty_corner =
        opening.windows(2).position(|pair| start(&pair[0]) > corner && start(&pair[1]) == corner);
    let below_named_corner = || {
        opening.windows(2).position(|pair| {
            pair[0].filled().nth(1).is_some() && !has_slashes(&pair[0]) && has_slashes(&pair[1])
        })
    };
    Some((below_empty_corner.into_iter().chain(below_named_corner()).min()?, corner))
}

/// The next state and the output in a cell. A name may hold slashes itself.
fn split<'a>(cell: &'a str, states: &FxHashSet<&str>) -> Option<(&'a str, &'a str)> {
    let parts = cell.match_indices('/').take(8).map(|(at, _)| (cell[..at].trim(), cell[at + 1..].trim()));
    parts.into_iter().find(|(name, _)| states.contains(name))
}

/// The header, with each state in the letter case that the cells use for it.
fn spelled_as_in(header: &Record, body: &[Record], corner: usize) -> Record {
    let cells = body.iter().flat_map(Record::filled).filter(|&(column, _)| column > corner);
    let targets: FxHashSet<&str> =
        cells.filter_map(|(_, cell)| cell.split('/').next()).map(str::trim).collect();
    let own: FxHashSet<&str> = header.filled().map(|(_, heading)| heading).collect();
    let unmatched: BTreeMap<String, &str> =
        targets.difference(&own).map(|&target| (target.to_lowercase(), target)).collect();
    let respell = |raw| match unmatched.get(&str::trim(raw).to_lowercase()) {
        Some(&target) if !targets.contains(raw.trim()) => target,
        _ => raw,
    };
    Record { offset: header.offset, cells: header.cells.iter().map(respell).collect() }
}

/// `top` ends with the header. Above that may be a Moore machine's outputs, and a title.
fn read(text: &str, separator: u8, top: &[Record], corner: usize) -> Result<Reading, ReadError> {
    let mut found = Collector::new(text);
    let (header, above) = top.split_last().expect("there is a header");
    let body = records(text, separator).filter(|record| record.offset > header.offset);
    let body: Vec<Record> = body.take(limits::STATES.most() + 1).collect();
    limits::STATES.check(body.len())?;
    let header = &spelled_as_in(header, &body, corner);
    let headings = || header.filled().filter(|&(column, _)| column > corner);
    let across: FxHashSet<&str> = headings().map(|(_, heading)| heading).collect();
    let down: FxHashSet<&str> = body.iter().map(|record| record.cell(corner)).collect();
    let cells = || {
        let is_entry = |&(column, cell): &(usize, &str)| {
            column > corner && (across.contains(cell) || !["-", "–", "—", "-/-"].contains(&cell))
        };
        body.iter().flat_map(move |record| {
            record.filled().filter(is_entry).map(move |(column, cell)| (record, column, cell))
        })
    };
    let fitting = |fits: &dyn Fn(&str) -> bool| cells().filter(|&(_, _, cell)| fits(cell)).count();
    let as_mealy = fitting(&|cell| split(cell, &across).is_some());
    let outputs = above.last().filter(|_| fitting(&|cell| across.contains(cell)) > as_mealy);
    let is_turned = outputs.is_none() && fitting(&|cell| split(cell, &down).is_some()) > as_mealy;

    let title = above[..above.len() - usize::from(outputs.is_some())]
        .iter()
        .find(|record| !record.cell(0).starts_with("sep="));
    found.warnings.extend(title.and_then(|title| Some(title_warning(title.filled().next()?.1))));
    found.warnings.extend(outputs.map(|_| MOORE.to_owned()));
    found
        .warnings
        .extend(is_turned.then(|| "Read with the states down the side and the inputs across.".to_owned()));
    let sides = [
        headings().map(|(_, heading)| (header.offset, heading)).collect::<Vec<_>>(),
        body.iter().map(|record| (record.offset, record.cell(corner))).collect(),
    ];
    let [states, inputs] = [is_turned, !is_turned].map(|is_down| &sides[usize::from(is_down)]);
    for (at, &(offset, name)) in states.iter().enumerate() {
        if found.state(offset, name)?.index() != at {
            return Err(found.error(offset, format!("the state {} is listed twice", quote(name))));
        }
    }
    inputs.iter().try_for_each(|&(offset, input)| found.input(offset, input))?;
    let columns: Vec<usize> = headings().map(|(column, _)| column).collect();
    for (record, column, cell) in cells() {
        let (offset, sides) = (record.offset, [header.cell(column), record.cell(corner)]);
        if sides[0].is_empty() {
            return Err(
                found.error(offset, format!("the cell {} is in a column without a heading", quote(cell)))
            );
        }
        let entry = match outputs {
            Some(outputs) => {
                found.document.states().find(cell).map(|state| (cell, outputs.cell(columns[state])))
            }
            None => split(cell, if is_turned { &down } else { &across }),
        };
        let form = if outputs.is_some() {
            "a state of the table"
        } else {
            "“next/output” with a state of the table"
        };
        let (to, output) =
            entry.ok_or_else(|| found.error(offset, format!("the cell {} is not {form}", quote(cell))))?;
        let (from, to) = (found.state(offset, sides[usize::from(is_turned)])?, found.state(offset, to)?);
        found.add(offset, from, sides[usize::from(!is_turned)], output, to)?;
    }
    found.finish()
}
