//! A suite as a file. Symbols reach a program only as string literals.

use serde::Serialize;

use super::{Array, Campaign};
use crate::format::table::write_rows;
use crate::scenario::catalogue;

catalogue! {
    /// What a suite can be written as.
    SuiteFormat, "format",
    Csv "csv" "CSV" "One row for each step of each test.",
    Json "json" "JSON" "The inputs and the expected outputs of each test.",
    Pytest "pytest" "pytest" "Runnable Python tests, with an adapter to fill in.",
    Rust "rust" "Rust" "A runnable Rust test, with an adapter to fill in.",
}

impl SuiteFormat {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Csv => "suite.csv",
            Self::Json => "suite.json",
            Self::Pytest => "test_suite.py",
            Self::Rust => "suite.rs",
        }
    }
}

const PYTEST: &str = r#""""Tests from a Mealyscope model. Fill in Adapter, and run pytest."""

import pytest


class Adapter:
    """Connects the tests to your system. Each test makes a new one."""

    def __init__(self) -> None:
        """Puts the system in its initial state."""

    def step(self, symbol: str) -> str:
        """Sends one input, and gives the output as the model names it."""
        raise NotImplementedError


@pytest.fixture
def system() -> Adapter:
    return Adapter()


# Each test is its inputs, with the outputs that are expected.
TESTS = [
@TESTS@]


@pytest.mark.parametrize("steps", TESTS, ids=[str(number + 1) for number in range(len(TESTS))])
def test_conforms(system, steps):
    for at, (symbol, expected) in enumerate(steps):
        assert system.step(symbol) == expected, f"after {[sent for sent, _ in steps[: at + 1]]}"
"#;

const RUST: &str = r#"//! Tests from a Mealyscope model. Fill in `Adapter`, put this file in `tests/`, and run `cargo test`.

/// Connects the tests to your system. Each test makes a new one.
struct Adapter {}

impl Adapter {
    /// Puts the system in its initial state.
    fn new() -> Self {
        Self {}
    }

    /// Sends one input, and gives the output as the model names it.
    fn step(&mut self, input: &str) -> String {
        todo!("send {input}")
    }
}

#[test]
fn conforms() {
    let mut failures = Vec::new();
    for (number, steps) in TESTS.iter().enumerate() {
        let mut system = Adapter::new();
        for (at, &(input, expected)) in steps.iter().enumerate() {
            let output = system.step(input);
            if output != expected {
                let sent: Vec<&str> = steps[..=at].iter().map(|step| step.0).collect();
                failures.push(format!("test {}: {sent:?} gave {output:?}, not {expected:?}", number + 1));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{} of {} failed:\n{}", failures.len(), TESTS.len(), failures.join("\n"));
}

/// Each test is its inputs, with the outputs that are expected.
static TESTS: &[&[(&str, &str)]] = &[
@TESTS@];
"#;

#[derive(Serialize)]
struct TestJson<'a> {
    inputs: Vec<&'a str>,
    outputs: Vec<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
}

#[derive(Serialize)]
struct SuiteJson<'a> {
    method: &'a str,
    tests: Vec<TestJson<'a>>,
    notes: &'a [String],
    unreachable: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    array: Option<&'a Array>,
}

impl Campaign {
    /// The suite, with what else is known of it.
    pub fn suite_json(&self) -> impl Serialize {
        let selection = &self.selection;
        let test = |(number, test): (usize, &'_ Vec<_>)| {
            let (inputs, outputs) = self.expected(test).map(|[input, output]| (input, output)).unzip();
            TestJson { inputs, outputs, label: self.label(number) }
        };
        let tests = selection.tests.iter().enumerate().map(test).collect();
        SuiteJson {
            method: self.plan.criterion.name(),
            tests,
            notes: &selection.notes,
            unreachable: &selection.unreachable,
            array: selection.array.as_ref(),
        }
    }

    /// Each test's inputs, as they would be typed.
    pub fn typed_tests(&self) -> Vec<String> {
        let inputs = &self.bench.machine.inputs;
        self.selection.tests.iter().map(|test| inputs.typed(&inputs.texts(test))).collect()
    }

    fn program(&self, template: &str, opening: &str, literal: fn(&str) -> String) -> String {
        let line = |test: &Vec<_>| {
            let steps: Vec<String> = self
                .expected(test)
                .map(|[input, output]| format!("({}, {})", literal(input), literal(output)))
                .collect();
            format!("    {opening}{}],\n", steps.join(", "))
        };
        template.replacen("@TESTS@", &self.selection.tests.iter().map(line).collect::<String>(), 1)
    }

    pub fn export(&self, format: SuiteFormat) -> Result<String, String> {
        let (tests, array) = (
            &self.selection.tests,
            self.selection.array.as_ref().filter(|_| self.selection.tests.is_empty()),
        );
        match (format, array) {
            _ if self.plan.online => Err("on-line testing has no suite".to_owned()),
            (SuiteFormat::Json, _) => {
                Ok(serde_json::to_string(&self.suite_json()).expect("a suite is plain data") + "\n")
            }
            (SuiteFormat::Csv, Some(Array { parameters, rows })) => Ok(write_rows(
                [parameters].into_iter().chain(rows).map(|row| row.iter().map(String::as_str).collect()),
                b',',
            )),
            _ if tests.is_empty() => Err("the suite has no tests".to_owned()),
            (SuiteFormat::Csv, _) => {
                let labels: Vec<String> = (0..tests.len()).map(|number| self.label(number)).collect();
                let numbers: Vec<String> = (1..=tests.iter().map(Vec::len).fold(tests.len(), usize::max))
                    .map(|number| number.to_string())
                    .collect();
                let (numbers, labels) = (&numbers, &labels);
                let rows = tests.iter().enumerate().flat_map(|(number, test)| {
                    self.expected(test).zip(numbers).map(move |([input, output], step)| {
                        vec![&numbers[number][..], step, input, output, &labels[number]]
                    })
                });
                Ok(write_rows(
                    [vec!["test", "step", "input", "expected output", "for"]].into_iter().chain(rows),
                    b',',
                ))
            }
            (SuiteFormat::Pytest, _) => {
                Ok(self.program(PYTEST, "[", |text| serde_json::Value::from(text).to_string()))
            }
            (SuiteFormat::Rust, _) => Ok(self.program(RUST, "&[", |text| format!("{text:?}"))),
        }
    }
}
