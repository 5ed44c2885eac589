//! The result of a whole hunt.

use std::time::Instant;

use serde::Serialize;

use super::engine::{Phase, Run};
use super::narrate::ending;
use super::{Cost, Monitor, Tally, Verdict, report};
use crate::format::MachineJson;
use crate::hunt::{Bug, Proof};
use crate::learn::{Halt, Observer};
use crate::ltl::Lasso;
use crate::machine::Symbols;

/// An infinite word, by the texts of its inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// Sent once.
    pub prefix: Vec<String>,
    /// Sent for ever after. It returns to the state that it left.
    #[serde(rename = "loop")]
    pub cycle: Vec<String>,
}

impl Witness {
    /// Spells out a lasso.
    pub fn of(lasso: &Lasso, inputs: &Symbols) -> Self {
        Self { prefix: inputs.texts(&lasso.prefix), cycle: inputs.texts(&lasso.cycle) }
    }
}

/// What a hunt found and what it cost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HuntReport {
    /// Whether a violation was proved.
    pub found: bool,
    /// Whether one was seen that cannot be proved without a bound.
    pub suspected: bool,
    /// Why the model checker gave up, or a script could not go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// The bound on the states that the proof rests on, if it needs one.
    pub under_bound: Option<usize>,
    /// The violating run, proved or suspected.
    pub witness: Option<Witness>,
    /// All that reached the black box.
    pub cost: Cost,
    /// The cost up to the first proved violation.
    pub first: Option<Tally>,
    /// The cost of the whole hunt.
    pub total: Tally,
    /// Hypotheses checked.
    pub rounds: usize,
    /// The last one, if a monitor stopped the hunt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<MachineJson>,
    /// Seconds to the first proved violation, and in all. They are left out of the JSON, which is repeatable.
    #[serde(skip)]
    pub seconds: (Option<f64>, f64),
    /// Symbols in the formulas that the machine lacks, or that a script never gave.
    pub warnings: Vec<String>,
    /// What the hunt can claim and what the referee finds.
    #[serde(serialize_with = "report::as_plain_text")]
    pub verdict: Verdict,
    /// If asked for: all that reached the black box, as one list of inputs per reset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Vec<String>>>,
}

pub(super) fn to_the_end(mut run: Run, monitor: Monitor) -> HuntReport {
    let (start, mut to_first) = (Instant::now(), None);
    while run.can_advance() && monitor(run.progress()).is_continue() {
        run.advance(&mut Observer::new(false));
        to_first = to_first.or_else(|| run.findings.bug.as_ref().map(|_| start.elapsed().as_secs_f64()));
    }
    let (findings, hidden) = (&run.findings, &run.plan.hidden);
    let shown: Option<&Bug> = findings.bug.as_ref().or(findings.suspicion.as_ref());
    let verdict = Verdict::of(&run);
    HuntReport {
        seconds: (to_first, start.elapsed().as_secs_f64()),
        found: findings.bug.is_some(),
        refusal: match &run.phase {
            Phase::Halted(Halt::Unchecked(error)) => Some(error.to_string()),
            _ => (hidden.is_none() && run.has_broken_down()).then(|| ending::of_learning(&run).to_string()),
        },
        suspected: findings.bug.is_none() && shown.is_some(),
        under_bound: shown
            .and_then(|bug| if let Proof::UnderBound(bound) = bug.proof { Some(bound) } else { None }),
        // A black box never shows that a loop has closed, so the referee rewrites the same word to one that does.
        witness: shown.map(|bug| {
            Witness::of(
                &hidden.as_ref().map_or(bug.lasso.clone(), |hidden| bug.lasso.closed_on(&hidden.mealy)),
                &run.plan.inputs,
            )
        }),
        cost: run.meter().cost,
        first: findings.to_first_bug,
        total: run.tally(),
        rounds: run.rounds,
        machine: (run.hypothesis.as_ref().filter(|_| run.can_advance()))
            .map(|hypothesis| report::by_names(hypothesis, run.names())),
        warnings: verdict.warnings(true).to_vec(),
        verdict,
        trace: report::trace(&run),
    }
}
