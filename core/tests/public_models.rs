//! Real files, against the facts that Graphviz and a separate script found in them.

mod common;

use std::collections::BTreeMap;
use std::path::PathBuf;

use common::{Plain, definition, open, with};
use mealyscope::format::{Facts, MachineJson, dot};
use mealyscope::run::{Outcome, run};
use mealyscope::scenario::{Learner, Teacher};

type Row = BTreeMap<String, String>;

fn rows(wanted: impl Fn(&str) -> bool) -> Option<Vec<(PathBuf, Row)>> {
    let folder = common::public_models()?;
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows = lines.map(|cells| header.clone().zip(cells).collect::<Row>());
    Some(rows.filter(|row| wanted(&row["file"])).map(|row| (folder.join(&row["file"]), row)).collect())
}

fn protocols() -> Option<Vec<(PathBuf, Row)>> {
    rows(|file| file.starts_with("protocols/")).inspect(|rows| assert_eq!(rows.len(), 21))
}

#[test]
fn every_dot_file_is_read_as_expected_and_survives_writing() {
    let Some(rows) = rows(|file| file.ends_with(".dot")) else { return };
    assert!(rows.len() > 21);
    for (path, row) in rows {
        let scenario = open(&path);
        let document = definition(&scenario);
        let facts = Facts::of(document);
        let found = [
            ("states", facts.states.to_string()),
            ("reachable", facts.reachable.to_string()),
            ("minimal", facts.minimal.to_string()),
            ("inputs", facts.inputs.to_string()),
            ("outputs", facts.outputs.to_string()),
            ("transitions", facts.transitions.to_string()),
            ("initial", MachineJson::from(document).initial),
            ("complete", if facts.complete { "complete" } else { "partial" }.to_owned()),
            ("strongly_connected", if facts.strongly_connected { "yes" } else { "no" }.to_owned()),
        ];
        for (column, value) in found {
            assert_eq!(value, row[column], "{column} of {}", row["file"]);
        }
        assert_eq!(&dot::read(&dot::write(document)).unwrap().document, document, "{}", row["file"]);
    }
}

#[test]
fn every_learner_with_reset_learns_every_protocol() {
    for (path, row) in protocols().unwrap_or_default() {
        let hidden = Plain::hidden_in(&open(&path));
        for &learner in Learner::ALL.iter().filter(|learner| learner.uses_reset()) {
            for teacher in [Teacher::Exact, Teacher::RandomWp] {
                let mut scenario = with(open(&path), learner, teacher);
                scenario.settings.until_correct = true;
                let learned = Plain::of(&run(&scenario).unwrap().machine.unwrap());
                assert!(hidden.behaves_like(&hidden.initial, &learned), "{learner:?} on {}", row["file"]);
                assert_eq!(learned.states().len().to_string(), row["minimal"]);
            }
        }
    }
}

#[test]
fn without_reset_a_protocol_is_learned_or_the_trap_is_explained() {
    for (path, row) in protocols().unwrap_or_default() {
        let mut scenario = with(open(&path), Learner::Localizer, Teacher::Exact);
        scenario.settings.max_inputs = 20_000_000;
        let report = run(&scenario).unwrap();
        let expected =
            if row["strongly_connected"] == "yes" { Outcome::Learned } else { Outcome::BrokenAssumption };
        assert_eq!((report.outcome, report.learning.resets), (expected, 0), "{}", row["file"]);
    }
}
