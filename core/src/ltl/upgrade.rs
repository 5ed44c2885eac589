//! Formulas of version 1 of the scenario file, where `<->` was looser than `->` and fewer signs had a meaning.

use super::formula::{Atom, Binary, Op, Test};
use super::parse::{operator_letters, parse};
use super::scan::{Scanner, quoted, written_symbol};

fn needs_quotes(text: &str, Atom { test, symbol, symbol_span, .. }: &Atom) -> bool {
    let scanner = Scanner { text: symbol, end: 0, is_version_1: false };
    match test {
        _ if text[symbol_span.clone()] != *symbol => false,
        Test::Holds => operator_letters(scanner) > 0 || scanner.sees(&["LTLSPEC"]),
        _ => {
            written_symbol(symbol) != *symbol
                || symbol.ends_with('-') && text[symbol_span.end..].starts_with("->")
        }
    }
}

/// The formula with the brackets and quotes that keep its meaning, or `None` if it had none.
pub(crate) fn upgraded(text: &str) -> Option<String> {
    let nodes = parse(Scanner { text, end: 0, is_version_1: true }).ok()?.nodes;
    let mut edits = Vec::new();
    for node in &nodes {
        match &node.op {
            Op::Atom(atom) if needs_quotes(text, atom) => {
                edits.push((atom.symbol_span.clone(), quoted(&atom.symbol)))
            }
            // A chain of `<->` alone means the same however it is grouped.
            Op::Binary(Binary::Iff, ..) => {
                let sides = node.op.operands().map(|side| &nodes[side]);
                for side in sides.filter(|side| matches!(side.op, Op::Binary(Binary::Implies, ..))) {
                    let (start, end) = (side.span.start, side.span.end);
                    if !(text[..start].trim_end().ends_with('(') && text[end..].trim_start().starts_with(')'))
                    {
                        edits.extend([(start..start, "(".to_owned()), (end..end, ")".to_owned())]);
                    }
                }
            }
            _ => {}
        }
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut upgraded = text.to_owned();
    edits.into_iter().rev().for_each(|(span, new)| upgraded.replace_range(span, &new));
    Some(upgraded)
}
