//! Reads a formula by precedence climbing.

use std::ops::Range;

use super::formula::{Atom, Binary, Node, Op, Test, Unary};
use super::{Formula, FormulaError};
use crate::format::quote;
use crate::wording::grouped;

const MOST_BYTES: usize = 20_000;
const MOST_DEPTH: usize = 200;
const MOST_STEPS: u32 = 10_000;

/// Each spelling with its operator and its level. A higher level binds tighter.
const BINARY: [(&[&str], Binary, u8); 8] = [
    (&["<->", "<=>", "↔", "iff"], Binary::Iff, 1),
    (&["->", "=>", "→", "implies"], Binary::Implies, 2),
    (&["||", "|", "∨", "or"], Binary::Or, 3),
    (&["&&", "&", "∧", "and"], Binary::And, 4),
    (&["U", "until"], Binary::Until, 5),
    (&["W"], Binary::WeakUntil, 5),
    (&["R"], Binary::Release, 5),
    (&["S", "since"], Binary::Since, 5),
];

const UNARY: [(&[&str], Unary); 7] = [
    (&["!", "¬", "not"], Unary::Not),
    (&["X", "next"], Unary::After(1)),
    (&["F", "<>", "◇", "eventually"], Unary::Eventually),
    (&["G", "[]", "□", "always"], Unary::Always),
    (&["Y"], Unary::Yesterday),
    (&["O", "once"], Unary::Once),
    (&["H", "historically"], Unary::Historically),
];

struct Parser<'a> {
    text: &'a str,
    at: usize,
    nodes: Vec<Node>,
    heights: Vec<usize>,
    depth: usize,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// The length of the unquoted symbol at the start of `text`. Brackets may be part of it, as in `ACK(V,0)`.
fn bare_length(text: &str) -> usize {
    let mut depth = 0;
    let ends = |&(at, character): &(usize, char)| {
        let is_outside = depth == 0;
        depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
        let starts_operator = ["->", "<->", "=>", "<=>"].iter().any(|arrow| text[at..].starts_with(arrow));
        is_outside && (character.is_whitespace() || ")},&|∧∨→↔".contains(character) || starts_operator)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Writes a symbol as a formula must have it.
pub fn written_symbol(symbol: &str) -> String {
    let is_bare = !symbol.is_empty()
        && !symbol.starts_with(['"', '(', '=', '“'])
        && bare_length(&format!("{symbol} ")) == symbol.len();
    if is_bare { symbol.to_owned() } else { serde_json::Value::from(symbol).to_string() }
}

impl Formula {
    /// Reads a formula.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        if text.len() > MOST_BYTES {
            return Err(FormulaError::new(
                format!("the formula is too long: the limit is {} bytes", grouped(MOST_BYTES as u64)),
                0..0,
            ));
        }
        let mut parser = Parser { text, at: 0, nodes: Vec::new(), heights: Vec::new(), depth: 0 };
        parser.formula(0)?;
        if !parser.rest().is_empty() {
            return Err(parser.expected("an operator such as &, | or ->"));
        }
        Ok(Self { text: text.to_owned(), nodes: parser.nodes })
    }
}

impl<'a> Parser<'a> {
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())]
    }

    /// The length of the next token, if it has one of these spellings. Only whole words ignore case.
    fn peek(&mut self, spellings: &[&str]) -> Option<usize> {
        let (rest, word) = (self.rest(), self.word());
        let fits = |spelling: &&&str| match spelling.starts_with(is_word_character) {
            true => word == **spelling || (word.len() > 1 && word.eq_ignore_ascii_case(spelling)),
            false => rest.starts_with(**spelling),
        };
        spellings.iter().find(fits).map(|spelling| spelling.len())
    }

    fn take(&mut self, spellings: &[&str]) -> bool {
        let before = self.at;
        let length = self.peek(spellings);
        self.at = length.map_or(before, |length| self.at + length);
        length.is_some()
    }

    fn expected(&mut self, wanted: &str) -> FormulaError {
        let (rest, word) = (self.rest(), self.word());
        let token =
            if word.is_empty() { &rest[..rest.chars().next().map_or(0, char::len_utf8)] } else { word };
        let found =
            if token.is_empty() { "the formula ends".to_owned() } else { format!("found {}", quote(token)) };
        FormulaError::new(format!("expected {wanted}, but {found}"), self.at..self.at + token.len())
    }

    fn expect(&mut self, spelling: &str) -> Result<(), FormulaError> {
        if self.take(&[spelling]) { Ok(()) } else { Err(self.expected(&format!("“{spelling}”"))) }
    }

    fn too_deep(span: Range<usize>) -> FormulaError {
        FormulaError::new(format!("the formula is nested too deeply: the limit is {MOST_DEPTH} levels"), span)
    }

    fn push(&mut self, op: Op, start: usize) -> Result<usize, FormulaError> {
        // A chain of & or of | is one level.
        let continues = |operand: usize| matches!((&op, &self.nodes[operand].op), (Op::Binary(outer @ (Binary::And | Binary::Or), ..), Op::Binary(inner, ..)) if outer == inner);
        let height = op
            .operands()
            .map(|operand| self.heights[operand] + usize::from(!continues(operand)))
            .max()
            .unwrap_or(0);
        let span = start..self.text[..self.at].trim_end().len();
        if height > MOST_DEPTH {
            return Err(Self::too_deep(span));
        }
        self.heights.push(height);
        self.nodes.push(Node { op, span });
        Ok(self.nodes.len() - 1)
    }

    fn deeper(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<usize, FormulaError>,
    ) -> Result<usize, FormulaError> {
        // An operator and its brackets take two calls.
        if self.depth == 2 * MOST_DEPTH {
            return Err(Self::too_deep(self.at..self.at));
        }
        self.depth += 1;
        let node = read(self)?;
        self.depth -= 1;
        Ok(node)
    }

    fn formula(&mut self, least_level: u8) -> Result<usize, FormulaError> {
        let start = self.text.len() - self.rest().len();
        let mut left = self.unary()?;
        while let Some(&(_, operator, level)) =
            BINARY.iter().find(|(spellings, _, level)| *level >= least_level && self.take(spellings))
        {
            let groups_right = !matches!(operator, Binary::And | Binary::Or | Binary::Iff);
            let right = self.deeper(|parser| parser.formula(level + u8::from(!groups_right)))?;
            left = self.push(Op::Binary(operator, left, right), start)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<usize, FormulaError> {
        let (word, start) = (self.word(), self.at);
        // Letters may run together, as in GF.
        let glued = word.get(..1).filter(|_| word.chars().all(|letter| "XFGYOH".contains(letter)));
        let operator = UNARY.iter().find(|(spellings, _)| {
            glued.map_or_else(|| self.take(spellings), |letter| spellings[0] == letter)
        });
        if let Some(&(_, operator)) = operator {
            self.at += glued.map_or(0, str::len);
            let operand = self.deeper(Self::unary)?;
            return self.push(Op::Unary(operator, operand), start);
        }
        if self.take(&["("]) {
            let inner = self.deeper(|parser| parser.formula(0))?;
            return self.expect(")").map(|()| inner);
        }
        for (name, operator) in [("after", Unary::After as fn(u32) -> Unary), ("within", Unary::Within)] {
            if self.take(&[name]) {
                self.expect("(")?;
                let steps = self.word().parse().ok().filter(|&steps| steps <= MOST_STEPS);
                let steps = steps.ok_or_else(|| {
                    self.expected(&format!("a number of steps up to {}", grouped(MOST_STEPS.into())))
                })?;
                self.at += self.word().len();
                self.expect(",")?;
                let operand = self.deeper(|parser| parser.formula(0))?;
                self.expect(")")?;
                return self.push(Op::Unary(operator(steps), operand), start);
            }
        }
        self.atom(start)
    }

    fn atom(&mut self, start: usize) -> Result<usize, FormulaError> {
        for (name, value) in [("true", true), ("false", false)] {
            if self.take(&[name]) {
                return self.push(Op::Constant(value), start);
            }
        }
        let on_input = self.peek(&["in", "input"]).is_some();
        if !self.take(&["in", "input", "out", "output"]) {
            let is_operator = BINARY.iter().any(|(spellings, ..)| self.peek(spellings).is_some());
            let length = if is_operator { 0 } else { self.word().len() };
            let atom = self.symbol(length, "a formula, such as “out = tea”", false, Test::Holds)?;
            return self.push(Op::Atom(atom), start);
        }
        let is_negated = self.take(&["!=", "≠"]);
        let test = match () {
            () if is_negated || self.take(&["==", "="]) => Test::Equals,
            () if self.take(&["~"]) => Test::Contains,
            () => return Err(self.expected("“=”, “!=” or “~”")),
        };
        let length = bare_length(self.rest());
        let atom = self.symbol(length, "a symbol", on_input, test)?;
        let node = self.push(Op::Atom(atom), start)?;
        if is_negated { self.push(Op::Unary(Unary::Not, node), start) } else { Ok(node) }
    }

    /// Reads a quoted symbol, or else one of `bare_length` bytes.
    fn symbol(
        &mut self,
        bare_length: usize,
        wanted: &str,
        on_input: bool,
        test: Test,
    ) -> Result<Atom, FormulaError> {
        let (rest, start) = (self.rest(), self.at);
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let curly = rest.strip_prefix('“').and_then(|rest| rest.split_once('”'));
        let (symbol, length) = match (rest.starts_with('"').then(|| strings.next()?.ok()), curly) {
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
        self.at += length;
        Ok(Atom { on_input, test, symbol, symbol_span: start..self.at })
    }
}
