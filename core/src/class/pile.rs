//! Finding the hand-ins in what a lecturer pastes: mail, a spreadsheet's column, or files run together.

use serde::de::IgnoredAny;

use crate::format::{ReadError, decode};
use crate::scenario::HandIn;

/// One hand-in, or something that should have been one.
pub struct Paper {
    /// Where it was found, for naming it if it is damaged.
    pub source: String,
    pub hand_in: Result<HandIn, ReadError>,
}

const MOST_PAPERS: usize = 5_000;
const MOST_CHARACTERS_QUOTED: usize = 40;

fn is_in_link(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

/// The length of the link's version and payload at the start of `text`, which follows a `#`.
fn link_length(text: &str) -> Option<usize> {
    let digits = text
        .strip_prefix('v')?
        .find(|character: char| !character.is_ascii_digit())
        .filter(|&digits| digits > 0)?;
    let payload = text[1 + digits..].strip_prefix('.')?;
    Some(2 + digits + payload.find(|character| !is_in_link(character)).unwrap_or(payload.len()))
}

/// Reads the link that `text` starts with. If a mail program has wrapped it, that takes the lines below it too.
fn read_link(text: &str, length: usize) -> Result<HandIn, ReadError> {
    let mut lines = text[length..].lines().map(|line| line.trim_start_matches(['>', ' ']).trim_end());
    let is_at_line_end = lines.next() == Some("");
    let below = lines.take_while(|line| is_at_line_end && !line.is_empty() && line.chars().all(is_in_link));
    let whole: String = [&text[..length]].into_iter().chain(below).collect();
    // Whatever follows a link's compressed text is ignored, but the decoder wants whole groups of four.
    let padding = "A".repeat((4 - whole.split('.').next_back().map_or(0, str::len) % 4) % 4);
    HandIn::read(&text[..length]).or_else(|error| match whole.len() > length {
        true => HandIn::read(&(whole + &padding)),
        false => Err(error),
    })
}

/// All links and hand-in files in `bytes`. Other text is passed over, but a source with none is a damaged paper.
pub fn papers_in(name: &str, bytes: &[u8]) -> Vec<Paper> {
    let text = match decode(bytes) {
        Ok(text) => text,
        Err(error) => return vec![Paper { source: name.to_owned(), hand_in: Err(error) }],
    };
    let (mut papers, mut offset, mut read_up_to) = (Vec::new(), 0, 0);
    for (number, line) in text.split_inclusive('\n').enumerate() {
        if papers.len() >= MOST_PAPERS {
            let refusal = ReadError::new(format!(
                "one source may hold {MOST_PAPERS} hand-ins, so the rest is not read"
            ));
            papers.push(Paper { source: format!("{name}, line {}", number + 1), hand_in: Err(refusal) });
            break;
        }
        let start = offset;
        offset += line.len();
        let mut add = |before: &str, hand_in| {
            let words = before.split_whitespace().filter(|word| !word.contains("://"));
            let label = words.collect::<Vec<_>>().join(" ");
            let label: String = label
                .trim_matches(|c: char| !c.is_alphanumeric())
                .chars()
                .take(MOST_CHARACTERS_QUOTED)
                .collect();
            let label = if label.is_empty() { label } else { format!(" ({label})") };
            papers.push(Paper { source: format!("{name}, line {}{label}", number + 1), hand_in });
        };
        if start < read_up_to {
            continue;
        }
        if line.trim_start().starts_with('{') {
            let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
            read_up_to = start;
            while read_up_to < offset && text[read_up_to..].trim_start().starts_with('{') {
                let length =
                    values.next().and_then(Result::ok).map(|_| start + values.byte_offset() - read_up_to);
                let end = length.map_or(offset, |length| read_up_to + length);
                add("", HandIn::read(&text[std::mem::replace(&mut read_up_to, end)..end]));
            }
            continue;
        }
        let mut label_from = 0;
        for (at, _) in line.match_indices('#') {
            if let Some(length) = link_length(&line[at + 1..]) {
                let before = &line[label_from..at];
                add(
                    before.find("http").map_or(before, |url| &before[..url]),
                    read_link(&text[start + at + 1..], length),
                );
                label_from = at + 1 + length;
            }
        }
        if label_from == 0 && line.contains("://") {
            add(line, Err(ReadError::new("the link has no part from “#v1.” on")));
        }
    }
    if papers.is_empty() {
        papers.push(Paper {
            source: name.to_owned(),
            hand_in: Err(ReadError::new("there is no hand-in in it")),
        });
    }
    papers
}
