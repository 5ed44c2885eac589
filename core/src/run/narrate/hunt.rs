//! The sentences of a hunt.

use super::{Names, Sentence, say};
use crate::hunt::{Bug, Proof};
use crate::ltl::Lasso;
use crate::run::engine::Run;
use crate::wording::count;

fn lasso_words(lasso: &Lasso, names: Names) -> Sentence {
    let mut cycle = names.word(&lasso.unrolled(1));
    cycle.text = names.spell_inputs(&lasso.cycle);
    if lasso.prefix.is_empty() {
        say!("{} for ever", cycle)
    } else {
        say!("{} and then {} for ever", names.word(&lasso.prefix), cycle)
    }
}

pub(super) fn checked(lasso: Option<&Lasso>, names: Names) -> Sentence {
    match lasso {
        None => say!(
            "The model checker finds that the hypothesis satisfies the property, so it is the teacher's turn."
        ),
        Some(lasso) => say!("The model checker finds that the hypothesis violates the property, on ")
            .then(lasso_words(lasso, names))
            .then(say!(".")),
    }
}

pub(super) fn followed(bug: &Bug, names: Names) -> Sentence {
    match bug.proof {
        Proof::Seen => say!(
            "The black box answers the checker's counterexample {} as predicted.",
            names.word(&bug.seen.inputs)
        ),
        Proof::UnderBound(turns) | Proof::Suspected(turns) => {
            say!(
                "The black box follows the checker's loop {} for {}, as predicted.",
                names.inputs(&bug.lasso.cycle),
                count(turns, "turn", "turns")
            )
        }
    }
}

pub(super) fn finding(bug: &Bug, names: Names) -> Sentence {
    let looping = |start: Sentence, end: Sentence| start.then(lasso_words(&bug.lasso, names)).then(end);
    match bug.proof {
        Proof::Seen if bug.seen.inputs.is_empty() => {
            looping(say!("Violation found: "), say!(" breaks the property, whatever the outputs."))
        }
        Proof::Seen if bug.seen.inputs == bug.lasso.prefix => say!(
            "Violation found: the black box answered {} with {} last, and what it did breaks the property.",
            names.word(&bug.seen.inputs),
            names.last_output(&bug.seen.outputs),
        ),
        Proof::Seen => {
            looping(say!("Violation found: "), say!(" breaks the property, by the outputs seen so far."))
        }
        Proof::UnderBound(bound) => looping(
            say!("Violation found, if the black box has at most {}: ", count(bound, "state", "states")),
            say!(" breaks the property, and the loop gave the same outputs that many times."),
        ),
        Proof::Suspected(turns) => looping(
            say!("Violation suspected: "),
            say!(
                " would break the property, and the loop gave the same outputs {}. Only a bound on the states can prove it.",
                count(turns, "time", "times")
            ),
        ),
    }
}

/// What a hunt can claim, given how its learning ended.
pub(super) fn claim(run: &Run, of_learning: Sentence) -> Sentence {
    match run.findings.bug.as_ref().or(run.findings.suspicion.as_ref()) {
        Some(bug) => finding(bug, run.names()),
        None => say!("No violation found. ").then(of_learning),
    }
}
