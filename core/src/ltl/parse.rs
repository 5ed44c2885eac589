//! Reads a formula by precedence climbing. It takes the spellings of Spot, NuSMV and Spin, and groups as Spot does.

use std::ops::Range;

use super::formula::{Atom, Binary, Node, Op, Test, Unary, Window};
use super::scan::Scanner;
use super::{Formula, FormulaError};
use crate::wording::grouped;

const MOST_BYTES: usize = 20_000;
const MOST_DEPTH: usize = 200;
const MOST_STEPS: u32 = 10_000;

/// A higher level binds tighter.
type Level = u8;
const ARROWS: Level = 2;
const TEMPORAL: Level = 6;

const BINARY: [(&[&str], Binary, Level); 8] = [
    (&["<->", "<=>", "↔", "iff"], Binary::Iff, ARROWS),
    (&["->", "=>", "→", "implies"], Binary::Implies, ARROWS),
    (&["||", "|", "∨", "or"], Binary::Or, 3),
    (&["&&", "&", "∧", "and"], Binary::And, 5),
    (&["U", "until"], Binary::Until, TEMPORAL),
    (&["W"], Binary::WeakUntil, TEMPORAL),
    (&["R"], Binary::Release, TEMPORAL),
    (&["S", "since"], Binary::Since, TEMPORAL),
];

/// These words are not reserved: where a formula is expected, they name propositions.
const MORE_BINARY: [(&[&str], Binary, Level); 9] = [
    (&["<-->"], Binary::Iff, ARROWS),
    (&["-->"], Binary::Implies, ARROWS),
    (&["\\/"], Binary::Or, 3),
    (&["xnor"], Binary::Iff, 3),
    (&["xor", "^", "⊕"], Binary::Xor, 4),
    (&["/\\"], Binary::And, 5),
    (&["V"], Binary::Release, TEMPORAL),
    (&["M"], Binary::StrongRelease, TEMPORAL),
    (&["T"], Binary::Triggered, TEMPORAL),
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

const SIDES: [&str; 4] = ["in", "input", "out", "output"];

struct Parser<'a> {
    scanner: Scanner<'a>,
    nodes: Vec<Node>,
    heights: Vec<usize>,
    depth: usize,
    /// Up to here, each letter is an operator.
    letters_end: usize,
}

impl Formula {
    /// Reads a formula.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        parse(Scanner { text, end: 0, is_version_1: false })
    }

    /// Reads a formula, or `None` from a text that holds only spaces and comments.
    pub fn parse_unless_blank(text: &str) -> Result<Option<Self>, FormulaError> {
        let scanner = Scanner { text, end: 0, is_version_1: false };
        (!scanner.rest().is_empty()).then(|| parse(scanner)).transpose()
    }
}

pub(super) fn parse(scanner: Scanner) -> Result<Formula, FormulaError> {
    if scanner.text.len() > MOST_BYTES {
        return Err(FormulaError::new(
            format!("the formula is too long: the limit is {} bytes", grouped(MOST_BYTES as u64)),
            0..0,
        ));
    }
    let mut parser = Parser { scanner, nodes: Vec::new(), heights: Vec::new(), depth: 0, letters_end: 0 };
    if scanner.is_version_1 {
        parser.formula(0)?;
    } else {
        parser.declaration()?;
    }
    if !parser.scanner.rest().is_empty() {
        return Err(parser.scanner.expected("an operator such as &, | or ->"));
    }
    Ok(Formula { text: scanner.text.to_owned(), nodes: parser.nodes })
}

/// How many letters at the start of the next word are operators, as in `GF`, `GFstop` and `Fout = tea`.
pub(super) fn operator_letters(mut scanner: Scanner) -> usize {
    let word = scanner.word();
    if word.chars().all(|letter| "XFGYOH".contains(letter)) {
        return word.len();
    }
    let name = word.trim_start_matches(['X', 'F', 'G']);
    let letters = word.len() - name.len();
    scanner.skip(word.len());
    let is_side = SIDES.contains(&name) && scanner.sees(&["=", "!=", "≠", "~"]) && !scanner.sees(&["=>"]);
    let is_glued = is_side || letters > 1 && name.starts_with(char::is_lowercase);
    if is_glued && !scanner.is_version_1 { letters } else { 0 }
}

impl Parser<'_> {
    /// A formula with what surrounds it in NuSMV, `LTLSPEC NAME p := …;`, or in Spin, `ltl p { … }`.
    fn declaration(&mut self) -> Result<(), FormulaError> {
        let named = |opening: &str, sign: &str, mut scanner: Scanner| {
            scanner.take(&[opening]).then(|| scanner.skip(scanner.word().len()))?;
            scanner.take(&[sign]).then_some(scanner.end)
        };
        let braced = named("ltl", "{", self.scanner);
        if let Some(end) = braced {
            self.scanner.end = end;
        } else if self.scanner.take(&["LTLSPEC"]) {
            self.scanner.end = named("NAME", ":=", self.scanner).unwrap_or(self.scanner.end);
        }
        self.formula(0)?;
        self.scanner.take(&[";"]);
        if braced.is_some() {
            self.scanner.expect("}")?;
            self.scanner.take(&[";"]);
        }
        if self.scanner.sees(&["LTLSPEC", "ltl"]) {
            return Err(self.scanner.expected("one formula only"));
        }
        Ok(())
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
        let span = start..self.scanner.end;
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
            return Err(Self::too_deep(self.scanner.end..self.scanner.end));
        }
        self.depth += 1;
        let node = read(self)?;
        self.depth -= 1;
        Ok(node)
    }

    fn binary(&mut self, least_level: Level) -> Option<(Binary, Level)> {
        let is_version_1 = self.scanner.is_version_1;
        let all = BINARY.iter().chain(MORE_BINARY.iter().filter(|_| !is_version_1));
        all.into_iter().find_map(|&(spellings, operator, level)| {
            let level = if is_version_1 && operator == Binary::Iff { ARROWS - 1 } else { level };
            (level >= least_level && self.scanner.take(spellings)).then_some((operator, level))
        })
    }

    fn formula(&mut self, least_level: Level) -> Result<usize, FormulaError> {
        let start = self.scanner.start();
        let mut left = self.unary()?;
        while let Some((operator, level)) = self.binary(least_level) {
            let groups_right = matches!(level, ARROWS | TEMPORAL);
            let right = self.deeper(|parser| parser.formula(level + u8::from(!groups_right)))?;
            left = self.push(Op::Binary(operator, left, right), start)?;
        }
        Ok(left)
    }

    fn unary_operator(&mut self) -> Result<Option<Unary>, FormulaError> {
        let start = self.scanner.start();
        if start >= self.letters_end {
            self.letters_end = start + operator_letters(self.scanner);
        }
        let found = if start < self.letters_end {
            self.scanner.skip(1);
            UNARY.iter().find(|(spellings, _)| spellings[0] == &self.scanner.text[start..=start])
        } else {
            UNARY.iter().find(|(spellings, _)| self.scanner.take(spellings))
        };
        let mut after = self.scanner;
        Ok(match found {
            _ if after.is_version_1 => found.map(|&(_, operator)| operator),
            Some(&(_, operator)) => Some(self.bounded(operator)?),
            None if self.scanner.take(&["~"]) => Some(Unary::Not),
            // With no operand after it, Z is a proposition.
            None if after.take(&["Z"]) && !after.rest().is_empty() && !after.sees(&[")", ";", "}"]) => {
                let is_operand = BINARY.iter().chain(&MORE_BINARY).any(|(own, ..)| after.sees(own));
                (!is_operand && self.scanner.take(&["Z"])).then_some(Unary::WeakYesterday)
            }
            None => None,
        })
    }

    /// The operator with the bounds that follow it, as in `X[2]`, `F[0,2]` and `G[1:]`.
    fn bounded(&mut self, operator: Unary) -> Result<Unary, FormulaError> {
        let start = self.scanner.start();
        if self.scanner.sees(&["[]"]) || !self.scanner.take(&["["]) {
            return Ok(operator);
        }
        let bounded = match operator {
            // Runs never end, so Spot's strong next is the plain one.
            Unary::After(_) if self.scanner.take(&["!"]) => operator,
            Unary::After(_) => Unary::After(self.steps()?),
            Unary::Eventually => Unary::Sometime(self.window()?),
            Unary::Always => Unary::Throughout(self.window()?),
            _ => return Err(FormulaError::new("only X, F and G take bounds", start..self.scanner.end)),
        };
        self.scanner.expect("]").map(|()| bounded)
    }

    fn window(&mut self) -> Result<Window, FormulaError> {
        let (start, first) = (self.scanner.start(), self.steps()?);
        if !self.scanner.take(&[",", ":"]) {
            if !self.scanner.rest().starts_with("..") {
                return Err(self.scanner.expected("a first and a last step, as in [0,2]"));
            }
            self.scanner.skip(2);
        }
        let is_open = self.scanner.take(&["$"]) || self.scanner.sees(&["]"]);
        let last = (!is_open).then(|| self.steps()).transpose()?;
        if last.is_some_and(|last| last < first) {
            return Err(FormulaError::new("the last step comes before the first", start..self.scanner.end));
        }
        Ok(Window { first, last })
    }

    fn steps(&mut self) -> Result<u32, FormulaError> {
        let word = self.scanner.word();
        let digits = word.split_once("..").map_or(word, |(digits, _)| digits);
        let steps = digits.parse().ok().filter(|&steps| steps <= MOST_STEPS).ok_or_else(|| {
            self.scanner.expected(&format!("a number of steps up to {}", grouped(MOST_STEPS.into())))
        })?;
        self.scanner.skip(digits.len());
        Ok(steps)
    }

    fn unary(&mut self) -> Result<usize, FormulaError> {
        let start = self.scanner.start();
        if let Some(operator) = self.unary_operator()? {
            let operand = self.deeper(Self::unary)?;
            return self.push(Op::Unary(operator, operand), start);
        }
        if self.scanner.take(&["("]) {
            let inner = self.deeper(|parser| parser.formula(0))?;
            return self.scanner.expect(")").map(|()| inner);
        }
        let within = |last| Unary::Sometime(Window { first: 0, last: Some(last) });
        for (name, operator) in [("after", Unary::After as fn(u32) -> Unary), ("within", within)] {
            if self.scanner.take(&[name]) {
                self.scanner.expect("(")?;
                let steps = self.steps()?;
                self.scanner.expect(",")?;
                let operand = self.deeper(|parser| parser.formula(0))?;
                self.scanner.expect(")")?;
                return self.push(Op::Unary(operator(steps), operand), start);
            }
        }
        self.atom(start)
    }

    fn atom(&mut self, start: usize) -> Result<usize, FormulaError> {
        let scanner = &mut self.scanner;
        for (name, value) in [("true", true), ("false", false)] {
            if scanner.take(&[name]) {
                return self.push(Op::Constant(value), start);
            }
        }
        let on_input = scanner.sees(&SIDES[..2]);
        let atom = |test, (symbol, start), scanner: &Scanner| {
            Op::Atom(Atom { on_input, test, symbol, symbol_span: start..scanner.end })
        };
        if !scanner.take(&SIDES) {
            let is_reserved = BINARY.iter().any(|(spellings, ..)| scanner.sees(spellings));
            let length = if is_reserved { 0 } else { scanner.word().len() };
            let name = scanner.quoted_or(scanner.rest(), length, "a formula, such as “out = tea”")?;
            let atom = atom(Test::Holds, name, scanner);
            return self.push(atom, start);
        }
        let is_negated = scanner.take(&["!=", "≠"]);
        let mut atoms = Vec::new();
        if is_negated || scanner.take(&["==", "="]) {
            atoms.push(atom(Test::Equals, scanner.symbol()?, scanner));
        } else if scanner.take(&["~"]) {
            atoms.push(atom(Test::Contains, scanner.symbol()?, scanner));
        } else if !scanner.is_version_1 && scanner.take(&["in", "∈"]) {
            scanner.expect("{")?;
            while atoms.is_empty() || scanner.take(&[","]) {
                atoms.push(atom(Test::Equals, scanner.symbol()?, scanner));
            }
            scanner.expect("}")?;
        } else {
            return Err(scanner.expected("“=”, “!=”, “~” or “in”"));
        }
        let mut node = self.push(atoms.remove(0), start)?;
        for other in atoms {
            let other = self.push(other, start)?;
            node = self.push(Op::Binary(Binary::Or, node, other), start)?;
        }
        if is_negated { self.push(Op::Unary(Unary::Not, node), start) } else { Ok(node) }
    }
}
