//! Tables: CSV, TSV, or cells pasted from a spreadsheet.

mod matrix;
mod rows;

pub(super) use matrix::read_matrix;
pub(super) use rows::read_with_named_columns;
pub(crate) use rows::write;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A row that is not blank.
struct Record {
    offset: usize,
    cells: csv::StringRecord,
}

impl Record {
    /// The cell's text, without the apostrophe that keeps a spreadsheet from taking it for a formula.
    fn cell(&self, column: usize) -> &str {
        let text = self.cells.get(column).unwrap_or_default().trim();
        // After a separator and a space, the csv library leaves quotes in place.
        let was_spaced = self.cells.get(column).is_some_and(|raw| raw.starts_with(" \""));
        let text = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|_| was_spaced)
            .unwrap_or(text);
        text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|column| (column, self.cell(column))).filter(|(_, text)| !text.is_empty())
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let record = move |cells: csv::StringRecord| {
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let breaks = text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        Record { offset: start + breaks, cells }
    };
    // Markdown rules a line below its header.
    let is_rule = move |record: &Record| {
        separator == b'|' && record.cells.iter().all(|cell| cell.chars().all(|c| " :-".contains(c)))
    };
    reader
        .into_records()
        .flatten()
        .map(record)
        .filter(move |record| record.filled().next().is_some() && !is_rule(record))
}

/// The rows near the top, where a header must be.
fn opening_records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    records(text, separator).take(super::recognise::MOST_TITLE_LINES)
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
