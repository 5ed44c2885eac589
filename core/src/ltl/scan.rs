//! The words, signs and symbols of a formula.

use super::FormulaError;
use crate::format::quote;

/// A place in a formula's text.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub text: &'a str,
    /// The end of the last token that was taken.
    pub end: usize,
    /// Whether the text is read as version 1 of the scenario file meant it.
    pub is_version_1: bool,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// The length of the unquoted symbol at the start of `text`. Brackets may be part of it, as in `ACK(V,0)`.
fn bare_length(text: &str, is_version_1: bool) -> usize {
    let mut depth = 0;
    let ends = |&(at, character): &(usize, char)| {
        let is_outside = depth == 0;
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        let starts = |signs: &[&str]| signs.iter().any(|sign| text[at..].starts_with(sign));
        let is_final = character == ';' && text[at + 1..].chars().next().is_none_or(char::is_whitespace);
        is_outside
            && (character.is_whitespace()
                || ")},&|∧∨→↔".contains(character)
                || starts(&["->", "<->", "=>", "<=>"])
                || !is_version_1 && (is_final || starts(&["/\\", "\\/", "-->", "<-->"])))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

pub(super) fn quoted(symbol: &str) -> String {
    serde_json::Value::from(symbol).to_string()
}

/// Writes a symbol as a formula must have it.
pub fn written_symbol(symbol: &str) -> String {
    let is_bare = !symbol.is_empty()
        && !symbol.starts_with(['"', '(', '=', '“', '\'', '‘'])
        && bare_length(&format!("{symbol} "), false) == symbol.len();
    if is_bare { symbol.to_owned() } else { quoted(symbol) }
}

/// What follows the comment that `text` starts with.
fn after_comment(text: &str) -> Option<&str> {
    if text.starts_with("//") || text.starts_with("--") && !text.starts_with("-->") {
        return Some(text.trim_start_matches(|character| character != '\n' && character != '\r'));
    }
    Some(text.strip_prefix("/*")?.split_once("*/")?.1)
}

impl<'a> Scanner<'a> {
    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        let mut rest = self.text[self.end..].trim_start();
        while let Some(later) = after_comment(rest).filter(|_| !self.is_version_1) {
            rest = later.trim_start();
        }
        rest
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    pub fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())]
    }

    pub fn skip(&mut self, length: usize) {
        self.end = self.start() + length;
    }

    /// Takes the next token, if it has one of these spellings. Only whole words ignore case.
    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let (rest, word) = (self.rest(), self.word());
        let fits = |spelling: &&&str| match spelling.starts_with(is_word_character) {
            true => word == **spelling || (word.len() > 1 && word.eq_ignore_ascii_case(spelling)),
            false => rest.starts_with(**spelling),
        };
        spellings.iter().find(fits).map(|spelling| self.skip(spelling.len())).is_some()
    }

    pub fn sees(mut self, spellings: &[&str]) -> bool {
        self.take(spellings)
    }

    pub fn expected(&self, wanted: &str) -> FormulaError {
        let (rest, word) = (self.rest(), self.word());
        let token =
            if word.is_empty() { &rest[..rest.chars().next().map_or(0, char::len_utf8)] } else { word };
        let found =
            if token.is_empty() { "the formula ends".to_owned() } else { format!("found {}", quote(token)) };
        FormulaError::new(format!("expected {wanted}, but {found}"), self.start()..self.start() + token.len())
    }

    pub fn expect(&mut self, spelling: &str) -> Result<(), FormulaError> {
        if self.take(&[spelling]) { Ok(()) } else { Err(self.expected(&format!("“{spelling}”"))) }
    }

    /// Takes an input or an output. No comment can come first, since `--` is a common output.
    pub fn symbol(&mut self) -> Result<(String, usize), FormulaError> {
        let rest = self.text[self.end..].trim_start();
        self.quoted_or(rest, bare_length(rest, self.is_version_1), "a symbol")
    }

    /// Takes the quoted symbol that `rest` starts with, or else one of `bare_length` bytes. Also gives its start.
    pub fn quoted_or(
        &mut self,
        rest: &str,
        bare_length: usize,
        wanted: &str,
    ) -> Result<(String, usize), FormulaError> {
        let start = self.text.len() - rest.len();
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let marks = &[('“', '”'), ('\'', '\''), ('‘', '’')][..if self.is_version_1 { 1 } else { 3 }];
        let plain = marks.iter().find_map(|&(open, close)| rest.strip_prefix(open)?.split_once(close));
        let (symbol, length) = match (rest.starts_with('"').then(|| strings.next()?.ok()), plain) {
            (Some(Some(symbol)), _) => (symbol, strings.byte_offset()),
            (Some(None), _) => {
                return Err(FormulaError::new(
                    "this quoted symbol does not end, or has a wrong escape",
                    start..self.text.len(),
                ));
            }
            (_, Some((symbol, after))) => (symbol.to_owned(), rest.len() - after.len()),
            _ if bare_length == 0 => return Err(self.expected(wanted)),
            _ => (rest[..bare_length].to_owned(), bare_length),
        };
        self.end = start + length;
        Ok((symbol, start))
    }
}
