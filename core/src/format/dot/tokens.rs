//! DOT's lexical level.

use std::borrow::Cow;

use winnow::ascii::digit0;
use winnow::combinator::{alt, opt, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, take_till, take_until, take_while};

use crate::format::ReadError;
use crate::format::error::quote;

type Lexed<T> = Result<T, EmptyError>;

/// A name or a value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Id<'a> {
    pub text: Cow<'a, str>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Bare,
    Quoted,
    Html,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Id(Id<'a>),
    Arrow,
    Undirected,
    Punctuation(char),
    End,
}

impl Token<'_> {
    pub fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Token::Id(Id { text, form: Form::Bare }) if text.eq_ignore_ascii_case(keyword))
    }

    pub fn describe(&self) -> String {
        match self {
            Token::Id(id) => quote(&id.text),
            Token::Arrow => quote("->"),
            Token::Undirected => quote("--"),
            Token::Punctuation(character) => quote(&character.to_string()),
            Token::End => "the end of the file".to_owned(),
        }
    }
}

/// Takes the next token from `rest`, a tail of `text`, and gives its offset in `text`.
pub(super) fn next<'a>(text: &'a str, rest: &mut &'a str) -> Result<(usize, Token<'a>), ReadError> {
    skip_trivia(rest);
    let (offset, start) = (text.len() - rest.len(), *rest);
    let id = |form| move |text| Token::Id(Id { text, form });
    let token = match start.chars().next() {
        None => Ok(Token::End),
        Some('"') => concatenation.map(id(Form::Quoted)).parse_next(rest),
        Some('<') => html.map(Cow::Borrowed).map(id(Form::Html)).parse_next(rest),
        Some('{' | '}' | '[' | ']' | '=' | ';' | ',' | ':') => any.map(Token::Punctuation).parse_next(rest),
        Some('-') if start.starts_with("->") => "->".value(Token::Arrow).parse_next(rest),
        Some('-') if start.starts_with("--") => "--".value(Token::Undirected).parse_next(rest),
        Some(_) => bare.map(Cow::Borrowed).map(id(Form::Bare)).parse_next(rest),
    };
    token
        .map(|token| (offset, token))
        .map_err(|EmptyError| ReadError::new(complaint(start)).at_offset(text, offset))
}

/// Reads `-> to [label="text"]`, with no escape and nothing unusual, and gives what follows it too.
/// Large files are made of such edges, and this is several times quicker than their tokens.
pub(super) fn rest_of_plain_edge(rest: &str) -> Option<[&str; 3]> {
    let rest = rest.trim_ascii_start().strip_prefix("->")?.trim_ascii_start();
    let (to, rest) =
        rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')?);
    let rest = rest.trim_ascii_start().strip_prefix("[label=\"")?;
    let (label, rest) = rest.split_at(rest.bytes().position(|byte| matches!(byte, b'"' | b'\\'))?);
    let rest = rest.strip_prefix("\"]")?;
    let rest = rest
        .strip_prefix(';')
        .or(Some(rest).filter(|rest| !rest.trim_start().starts_with(['[', '/', '#'])))?;
    (!to.is_empty() && !to.eq_ignore_ascii_case("subgraph")).then_some([to, label, rest])
}

fn complaint(start: &str) -> String {
    match start.chars().next().unwrap_or_default() {
        '"' => "this quoted string is never closed".to_owned(),
        '<' => "this HTML label is never closed".to_owned(),
        '/' if start.starts_with("/*") => "this comment is never closed".to_owned(),
        other if other.is_control() => format!("unexpected control character U+{:04X}", u32::from(other)),
        other => format!(
            "unexpected {}; put a name or label that holds it in double quotes",
            quote(&other.to_string())
        ),
    }
}

#[inline]
fn skip_trivia(rest: &mut &str) {
    *rest = rest.trim_start();
    if rest.starts_with(['/', '#']) {
        skip_comments(rest);
    }
}

fn skip_comments(rest: &mut &str) {
    let space = take_while(1.., char::is_whitespace).void();
    let line_comment = (alt(("//", "#")), take_till(0.., ['\n', '\r'])).void();
    let block_comment = ("/*", take_until(0.., "*/"), "*/").void();
    let _: Lexed<()> = repeat(0.., alt((space, line_comment, block_comment))).parse_next(rest);
}

fn bare<'a>(rest: &mut &'a str) -> Lexed<&'a str> {
    let letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
    if rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return take_while(1.., letter).parse_next(rest);
    }
    let fraction = (opt('-'), digit0, '.', digit0)
        .take()
        .verify(|text: &str| text.contains(|c: char| c.is_ascii_digit()));
    alt((fraction, (opt('-'), take_while(1.., letter)).take())).parse_next(rest)
}

/// `"a" + "b"` is one string.
fn concatenation<'a>(rest: &mut &'a str) -> Lexed<Cow<'a, str>> {
    let mut text = quoted(rest)?;
    loop {
        skip_trivia(rest);
        if opt('+').parse_next(rest)?.is_none() {
            return Ok(text);
        }
        skip_trivia(rest);
        text.to_mut().push_str(&quoted(rest)?);
    }
}

/// Only `\"` and a continued line are escapes here; labels give meaning to the others.
fn quoted<'a>(rest: &mut &'a str) -> Lexed<Cow<'a, str>> {
    let plain = |rest: &mut &'a str| -> Lexed<&'a str> { take_till(0.., ['"', '\\']).parse_next(rest) };
    '"'.parse_next(rest)?;
    let mut text = Cow::Borrowed(plain(rest)?);
    while opt('"').parse_next(rest)?.is_none() {
        let continued_line = alt(("\\\r\n", "\\\n")).value("");
        let escape = alt(("\\\"".value("\""), continued_line, ('\\', any).take())).parse_next(rest)?;
        text.to_mut().push_str(escape);
        text.to_mut().push_str(plain(rest)?);
    }
    Ok(text)
}

fn html<'a>(rest: &mut &'a str) -> Lexed<&'a str> {
    let mut depth = 0_usize;
    let closes = |character| {
        match character {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    let end = rest.find(closes).ok_or(EmptyError)?;
    let inner = &rest[1..end];
    *rest = &rest[end + 1..];
    Ok(inner)
}
