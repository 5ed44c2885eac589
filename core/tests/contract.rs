//! What every learner and teacher must do.

mod common;

use common::{Plain, with};
use mealyscope::format::{Document, Facts};
use mealyscope::run::{run, run_traced};
use mealyscope::scenario::{Learner, Scenario, Teacher};
use proptest::prelude::*;

/// The result is equivalent and minimal, the counts are true, and a second run is the same.
fn keeps_the_contract(scenario: &Scenario) {
    let name = (scenario.settings.learner, scenario.settings.teacher);
    let report = run_traced(scenario).unwrap();
    assert_eq!(report, run_traced(scenario).unwrap(), "{name:?}");

    let (hidden, learned) = (Plain::hidden_in(scenario), Plain::of(report.machine.as_ref().unwrap()));
    let trace = report.trace.as_ref().unwrap();
    let cost = report.learning + report.testing;
    let (start, resets) = if name.0.uses_reset() {
        (hidden.initial.clone(), trace.len())
    } else {
        (hidden.after(&trace[0]), 0)
    };
    assert!(name.0.uses_reset() || trace.len() == 1, "{name:?}");
    assert!(report.equivalent && hidden.behaves_like(&start, &learned), "{name:?}");
    assert_eq!(learned.states().len(), Facts::of(common::definition(scenario)).minimal, "{name:?}");
    assert_eq!((cost.resets, cost.inputs), (resets as u64, trace.concat().len() as u64), "{name:?}");
}

#[test]
fn every_learner_learns_random_connected_machines() {
    for seed in 0..300 {
        let size = seed as usize;
        let document = Document::random(1 + size % 9, 2 + size / 9 % 3, 2 + size / 27 % 3, seed).unwrap();
        for &learner in Learner::ALL {
            let teacher = [Teacher::Exact, Teacher::RandomWalk, Teacher::RandomWp][size % 7 % 3];
            let mut scenario = with(Scenario::of(document.clone()), learner, teacher);
            (scenario.settings.seed, scenario.settings.until_correct) = (seed, true);
            keeps_the_contract(&scenario);
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn every_learner_with_reset_learns_any_machine(document in common::any_document(8)) {
        for &learner in Learner::ALL.iter().filter(|learner| learner.uses_reset()) {
            keeps_the_contract(&with(Scenario::of(document.clone()), learner, Teacher::Exact));
        }
    }

    #[test]
    fn complete_methods_miss_nothing_within_their_bound(document in common::any_document(5)) {
        for teacher in [Teacher::W, Teacher::Wp] {
            let mut scenario = with(Scenario::of(document.clone()), Learner::LStarRivestSchapire, teacher);
            scenario.settings.extra_states = document.states().len() as u64 - 1;
            keeps_the_contract(&scenario);
        }
    }

    #[test]
    fn the_referee_is_right_about_a_careless_teacher(document in common::any_document(8), seed: u64) {
        let mut scenario = with(Scenario::of(document), Learner::LStar, Teacher::RandomWalk);
        (scenario.settings.tests_per_transition, scenario.settings.mean_test_length) = (1, 2);
        scenario.settings.seed = seed;
        let (report, hidden) = (run(&scenario).unwrap(), Plain::hidden_in(&scenario));
        let right = hidden.behaves_like(&hidden.initial, &Plain::of(&report.machine.unwrap()));
        prop_assert_eq!(report.equivalent, right);
        prop_assert_eq!(report.verdict.referee.witness.is_none(), right);
        prop_assert!(report.verdict.claim.to_string().starts_with("No difference found by these tests"));
    }
}

#[test]
fn a_spent_budget_ends_the_run_and_keeps_the_last_hypothesis() {
    let mut scenario = with(common::sample("Combination"), Learner::LStar, Teacher::RandomWalk);
    scenario.settings.max_inputs = 200;
    let report = run(&scenario).unwrap();
    assert!(report.learning.inputs + report.testing.inputs <= 200);
    assert!(!report.equivalent && report.machine.is_some());
    assert!(report.verdict.claim.to_string().contains("budget of 200 inputs is spent"));
}
