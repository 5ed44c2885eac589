//! Tables: CSV, TSV, Markdown, or cells pasted from a spreadsheet.

mod headings;
mod matrix;
mod records;
mod rows;
mod textbook;

pub(super) use matrix::read_matrix;
use records::{Record, records};
pub(crate) use rows::write;

use super::collector::{Collector, title_warning};
use super::recognise::MOST_TITLE_LINES;
use super::{ReadError, Reading, limits, quote};
use crate::machine::State;
use crate::wording::count;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Reads the table, if it has a header that names its columns.
pub(super) fn read_with_named_columns(text: &str) -> Option<Result<Reading, ReadError>> {
    SEPARATORS.into_iter().find_map(|separator| {
        let opening = opening_records(text, separator);
        (0..opening.len()).find_map(|top| {
            textbook::read(text, separator, &opening, top)
                .or_else(|| rows::read(text, separator, &opening, top))
        })
    })
}

/// The rows near the top, where a header must be.
fn opening_records(text: &str, separator: char) -> Vec<Record<'_>> {
    records(text, separator).take(MOST_TITLE_LINES).collect()
}

/// The rows below a header, without its repeats.
fn body<'a>(
    text: &'a str,
    separator: char,
    header: &Record,
) -> impl Iterator<Item = Result<Record<'a>, ReadError>> {
    let whole = |record: Record<'a>| match record.open_quote {
        Some(offset) => Err(ReadError::new("this quote is never closed").at_offset(text, offset)),
        None => Ok(record),
    };
    records(text, separator)
        .filter(|record| record.offset > header.offset && record.cells != header.cells)
        .map(whole)
}

/// The same, for a table that has a row for each state or input.
fn short_body<'a>(text: &'a str, separator: char, header: &Record) -> Result<Vec<Record<'a>>, ReadError> {
    let body: Vec<_> =
        body(text, separator, header).take(limits::STATES.most() + 1).collect::<Result<_, _>>()?;
    limits::STATES.check(body.len())?;
    Ok(body)
}

/// Textbooks put an arrow before the initial state.
fn state_name(heading: &str) -> &str {
    let name = ["→", "->"].iter().find_map(|arrow| heading.strip_prefix(arrow));
    name.map(str::trim_start).filter(|name| !name.is_empty()).unwrap_or(heading)
}

/// What the shapes of table have in common.
impl Collector<'_> {
    fn ignore_title(&mut self, above: &[Record]) {
        self.warnings.extend(above.first().and_then(|title| Some(title_warning(title.filled().next()?.1))));
    }

    fn ignore_columns(&mut self, headings: &[&str]) {
        let named = |heading: &&str| {
            if heading.is_empty() { "one without a heading".to_owned() } else { quote(heading) }
        };
        let names: Vec<String> = headings.iter().take(5).map(named).collect();
        let warning =
            format!("Ignored {}: {}.", count(headings.len(), "column", "columns"), names.join(", "));
        self.warnings.extend((!headings.is_empty()).then_some(warning));
    }

    fn ignore_notes(&mut self, offsets: &[usize]) {
        if let Some(&offset) = offsets.first() {
            let (notes, line) = (count(offsets.len(), "row", "rows"), self.line_at(offset));
            self.warnings.push(format!("Ignored {notes} with only one cell, starting at line {line}."));
        }
    }

    /// Adds the states that head the rows or the columns.
    fn list_states(&mut self, headings: &[(usize, &str)]) -> Result<(), ReadError> {
        let mut marked = Vec::new();
        for (&(offset, heading), expected) in headings.iter().zip(State::first(headings.len())) {
            let name = state_name(heading);
            if self.state(offset, name)? != expected {
                return Err(self.error(offset, format!("the state {} is listed twice", quote(name))));
            }
            marked.extend((name != heading).then_some(expected));
        }
        if !headings.is_empty() {
            self.start_in(&marked);
        }
        Ok(())
    }

    /// Adds the inputs that head the rows or the columns, and gives their texts.
    fn list_inputs<'a>(&mut self, headings: &[(usize, &'a str)]) -> Result<Vec<&'a str>, ReadError> {
        let mut inputs: Vec<&str> = headings.iter().map(|&(_, input)| input).collect();
        self.warnings.extend(headings::drop_variable(&mut inputs));
        headings.iter().zip(&inputs).try_for_each(|(&(offset, _), input)| self.input(offset, input))?;
        Ok(inputs)
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Writes rows in which no cell can act as a formula.
pub(crate) fn write_rows<'a>(rows: impl Iterator<Item = Vec<&'a str>>, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in rows {
        let cells = row
            .into_iter()
            .map(|text| if looks_like_formula(text) { format!("'{text}") } else { text.to_owned() });
        writer.write_record(cells).expect("rows are equally long");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("the cells are text")
}
