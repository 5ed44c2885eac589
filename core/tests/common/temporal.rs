//! LTL by its definition, on one lasso. It reads only fully bracketed formulas.

use super::Plain;

#[derive(Clone, Debug)]
pub enum Tree {
    /// `in` or `out`, `=` or `~`, and the symbol.
    Atom(String, String, String),
    Apply(String, Vec<Tree>),
}

impl Tree {
    pub fn read(text: &str) -> Self {
        let mut tokens = Vec::new();
        for (at, piece) in text.split('"').enumerate() {
            let spaced = piece.replace('(', " ( ").replace(')', " ) ");
            tokens.extend(if at % 2 == 1 {
                vec![piece.to_owned()]
            } else {
                spaced.split_whitespace().map(str::to_owned).collect()
            });
        }
        Self::take(&mut tokens.into_iter().chain([")".to_owned()]))
    }

    /// Reads up to and including a closing bracket.
    fn take(tokens: &mut impl Iterator<Item = String>) -> Self {
        let (mut words, mut operands) = (Vec::new(), Vec::new());
        while let Some(token) = tokens.next().filter(|token| token != ")") {
            if token == "(" { operands.push(Self::take(tokens)) } else { words.push(token) }
        }
        match &words[..] {
            [side, test, symbol] => Self::Atom(side.clone(), test.clone(), symbol.clone()),
            _ => Self::Apply(words.concat(), operands),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Atom(side, test, symbol) => format!("{side} {test} \"{symbol}\""),
            Self::Apply(name, operands) => match &operands[..] {
                [only] if name == "within" || name == "after" => format!("{name}(2, {})", only.text()),
                [only] => format!("{name}({})", only.text()),
                _ => format!("({}) {name} ({})", operands[0].text(), operands[1].text()),
            },
        }
    }

    fn past_depth(&self) -> usize {
        let Self::Apply(name, operands) = self else { return 0 };
        operands.iter().map(Self::past_depth).max().unwrap() + usize::from("YOHS".contains(&**name))
    }

    /// Whether the formula holds on the machine's run. It panics unless the loop is closed.
    pub fn holds_on(&self, machine: &Plain, prefix: &[String], cycle: &[String]) -> bool {
        assert!(
            !cycle.is_empty() && machine.after(prefix) == machine.after(&[prefix, cycle].concat()),
            "the loop is open"
        );
        let mut state = machine.initial.clone();
        let inputs = prefix.iter().chain(cycle.iter().cycle().take(cycle.len() * (self.past_depth() + 2)));
        let steps: Vec<(&str, &str)> = inputs
            .map(|input| {
                let (output, next) = &machine.moves[&(state.clone(), input.clone())];
                state = next.clone();
                (input.as_str(), output.as_str())
            })
            .collect();
        self.truths(&steps, cycle.len())[0]
    }

    fn truths(&self, steps: &[(&str, &str)], period: usize) -> Vec<bool> {
        let (name, operands) = match self {
            Self::Apply(name, operands) => (name, operands),
            Self::Atom(side, test, symbol) => {
                let texts = steps.iter().map(|&(input, output)| if side == "in" { input } else { output });
                return texts
                    .map(|text| if test == "~" { text.contains(&**symbol) } else { text == symbol })
                    .collect();
            }
        };
        let rows: Vec<Vec<bool>> = operands.iter().map(|operand| operand.truths(steps, period)).collect();
        let (a, b, length) = (&rows[0], rows.last().unwrap(), steps.len());
        let future = |at| {
            std::iter::successors(Some(at), |&at| {
                Some(if at + 1 < length { at + 1 } else { length - period })
            })
            .take(length + 3)
        };
        let truth = |at: usize| match &**name {
            "!" => !a[at],
            "&" => a[at] && b[at],
            "|" => a[at] || b[at],
            "->" => !a[at] || b[at],
            "<->" => a[at] == b[at],
            "X" => a[future(at).nth(1).unwrap()],
            "after" => a[future(at).nth(2).unwrap()],
            "within" => future(at).take(3).any(|at| a[at]),
            "F" => future(at).any(|at| a[at]),
            "G" => future(at).all(|at| a[at]),
            "U" => future(at).find(|&at| b[at] || !a[at]).is_some_and(|at| b[at]),
            "W" => future(at).find(|&at| b[at] || !a[at]).is_none_or(|at| b[at]),
            "R" => future(at).find(|&at| a[at] || !b[at]).is_none_or(|at| b[at]),
            "Y" => at > 0 && a[at - 1],
            "O" => a[..=at].contains(&true),
            "H" => !a[..=at].contains(&false),
            "S" => (0..=at).rev().find(|&at| b[at] || !a[at]).is_some_and(|at| b[at]),
            other => panic!("unknown operator {other}"),
        };
        (0..length).map(truth).collect()
    }
}

pub fn any_tree() -> impl proptest::strategy::Strategy<Value = Tree> {
    use proptest::prelude::*;
    use proptest::sample::select;
    let atom = select(vec![("in", "a"), ("in", "b"), ("out", "0"), ("out", "1")]);
    atom.prop_map(|(side, symbol)| Tree::Atom(side.into(), "=".into(), symbol.into())).prop_recursive(
        4,
        12,
        2,
        |inner| {
            let unary = select(vec!["!", "X", "F", "G", "G", "Y", "O", "H", "after", "within"]);
            let binary = select(vec!["&", "|", "->", "<->", "U", "W", "R", "S"]);
            prop_oneof![
                (unary, inner.clone()).prop_map(|(name, only)| Tree::Apply(name.into(), vec![only])),
                (binary, inner.clone(), inner)
                    .prop_map(|(name, left, right)| Tree::Apply(name.into(), vec![left, right])),
            ]
        },
    )
}

/// The rows of `ltl-verdicts.tsv`: a model's path, Spot's verdict and the formula.
pub fn spot_verdicts() -> Vec<(std::path::PathBuf, bool, String)> {
    let Some(folder) = super::public_models() else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join("../ltl-verdicts.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let verdicts: Vec<_> =
        rows.map(|cells| (folder.join(cells[0]), cells[1] == "true", cells[2].to_owned())).collect();
    assert_eq!(verdicts.len(), 420);
    verdicts
}
