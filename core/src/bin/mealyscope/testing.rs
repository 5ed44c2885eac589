//! Making a test suite, and running it.

use mealyscope::scenario::{HiddenMachine, Implementation, Opened, Rival, Scenario};
use mealyscope::testing::{Campaign, Outcome, Verdict};
use mealyscope::wording::count;
use serde_json::json;

use crate::arguments::TestOptions;
use crate::commands::{done, hidden, open};
use crate::{Fallible, Reply, Status, print};

pub fn tests(
    Opened { mut scenario, warnings, .. }: Opened,
    options: TestOptions,
    json: bool,
) -> Fallible<Reply> {
    print::warn(
        &[warnings, scenario.hidden().and_then(HiddenMachine::completion_remark).into_iter().collect()]
            .concat(),
    );
    let is_one_machine = scenario.hidden().is_some();
    let plan = scenario.testing.insert(scenario.test_plan());
    plan.criterion = options.method.unwrap_or(plan.criterion);
    plan.extra_states = options.extra_states.unwrap_or(plan.extra_states);
    plan.uses = options.uses.unwrap_or(plan.uses);
    plan.strength = options.strength.unwrap_or(plan.strength);
    plan.seed = options.seed.unwrap_or(plan.seed);
    plan.environment = options.environment.unwrap_or(plan.environment.clone());
    plan.online = options.online;
    if let Some(text) = options.with {
        *plan
            .own_text()
            .ok_or("--with is for the methods requirements, purposes, usage, probable, data and manual")? =
            text;
    }
    if let Some(file) = options.against {
        let (other, mut rival) = (open(&file)?.scenario, Rival::default());
        if other.hidden().is_none() {
            // A script or an assembly is always the scenario's own black box, and its specification the rival.
            plan.implementation = Implementation::Machine;
            rival.definition = hidden(&scenario)?.definition.clone();
            scenario.black_box = other.black_box;
        } else {
            (plan.implementation, plan.learned) = (Implementation::Rival, plan.learned || !is_one_machine);
            rival.definition = hidden(&other)?.definition.clone();
        }
        scenario.rival = Some(rival);
        return execute(&scenario, json);
    }
    let mut campaign = Campaign::plan(&scenario)?;
    if let Some(format) = options.to {
        return Ok(done(campaign.export(format)?));
    }
    if json {
        return Ok(done(serde_json::to_string(&campaign.suite_json())?));
    }
    let Outcome { test_count, input_count, notes, unreachable, array, .. } = campaign.outcome(None);
    let mut lines = campaign.typed_tests();
    lines.extend(
        array.iter().filter(|_| test_count == 0).flat_map(|array| &array.rows).map(|row| row.join(", ")),
    );
    let remarks =
        [format!("{}, {}.", count(test_count, "test", "tests"), count(input_count, "input", "inputs"))]
            .into_iter()
            .chain(notes);
    lines.extend(
        remarks
            .chain(unreachable.iter().map(|goal| format!("Out of reach: {goal}.")))
            .map(|remark| format!("# {remark}")),
    );
    Ok(done(lines.join("\n")))
}

pub fn execute(scenario: &Scenario, json: bool) -> Fallible<Reply> {
    let Outcome { verdict, claim, failure, test_count, input_count, .. } =
        Campaign::run(scenario)?.outcome(None);
    let verdict = verdict.ok_or("the scenario has no implementation to test")?;
    let text = match &failure {
        _ if json => json!({ "verdict": verdict, "claim": claim, "failure": failure, "cost": { "resets": test_count, "inputs": input_count } }).to_string(),
        Some(own) => format!("Fail. {claim}\nOn {} it gives {}, not {}.", own.inputs.join(" "), own.observed, own.expected.join(" or ")),
        None => format!("{verdict:?}. {claim}"),
    };
    Ok(Reply { text, status: if verdict == Verdict::Fail { Status::Negative } else { Status::Done } })
}
