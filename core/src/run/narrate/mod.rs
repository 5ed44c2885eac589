//! One plain sentence for each event. Users' symbols travel in parts of their own, never in markup.

pub(super) mod ending;
mod hunt;
mod ikl;
mod localizer;
mod lstar;
mod sentence;

pub(super) use sentence::{Names, say, state_name};
pub use sentence::{Part, PartKind, Sentence};

use super::engine::{Event, Run};
use crate::learn::{self, Structure};
use crate::teach::{Finder, Passed};
use crate::wording::{count, grouped};

pub(super) fn sentence(event: &Event, run: &Run) -> Sentence {
    let names = run.names();
    let hypothesis = run.hypothesis.as_ref().map(|hypothesis| &hypothesis.machine);
    let states = || count(hypothesis.map_or(0, |machine| machine.state_count()), "state", "states");
    match (event, run.learner().structure()) {
        (Event::Started, Structure::Table(_)) => say!(
            "The learner knows only the {}. It starts a table with a column for each, and a row for the empty word {}.",
            count(run.plan.hidden.inputs.len(), "input", "inputs"),
            names.word(&[]),
        ),
        (Event::Started, Structure::Tape(_)) => {
            say!(
                "The learner knows the inputs, N and W. It cannot reset the black box and does not know what state it is in."
            )
        }
        (Event::Learner(learn::Event::Table(event)), Structure::Table(table)) => {
            lstar::sentence(event, table, names)
        }
        (Event::Learner(learn::Event::Localizer(event)), Structure::Tape(learner)) => {
            localizer::sentence(event, learner, names)
        }
        (Event::Started, Structure::Bits(_)) => say!(
            "The learner knows only the inputs. Each proposition or plain output that it sees becomes a bit."
        ),
        (Event::Started, Structure::Map(_)) => {
            say!("The scout knows only the inputs. It will map which output follows which.")
        }
        (Event::Learner(learn::Event::Bits(event)), Structure::Bits(learner)) => {
            ikl::sentence(event, learner, names)
        }
        (Event::Learner(learn::Event::Scout(walked)), _) => say!(
            "The scout tries {} on a walk of {}: {}.",
            count(
                walked.news,
                "new pair of a last output and an input",
                "new pairs of a last output and an input"
            ),
            count(walked.walk.inputs.len(), "input", "inputs"),
            names.word(&walked.walk.inputs),
        ),
        (Event::Hypothesis, Structure::Bits(learner)) => say!(
            "The product of {} has {}. Minimised, it is hypothesis {}, with {}.",
            count(learner.bits.len(), "automaton", "automata"),
            count(learner.product_size, "state", "states"),
            run.rounds.to_string(),
            states(),
        ),
        (Event::Hypothesis, Structure::Map(_)) => say!(
            "The scout finds nothing left to try. Its map gives hypothesis 1, with {}; if that fails, L* takes over.",
            states()
        ),
        (Event::Checked(lasso), _) => hunt::checked(lasso.as_ref(), names),
        (Event::Followed(bug), _) => hunt::followed(bug, names),
        (Event::Learner(_), _) => unreachable!("a learner reports about its own structure"),
        (Event::Hypothesis, Structure::Table(_)) => {
            say!(
                "The table is closed and consistent, so it gives hypothesis {}, with {}.",
                run.rounds.to_string(),
                states()
            )
        }
        (Event::Hypothesis, Structure::Tape(_)) => {
            say!("Every transition is verified, and the model of {} explains the whole tape.", states())
        }
        (Event::Passed(Passed { first, last, last_word }), _) if first == last => {
            say!(
                "Test {}: the black box answers {} as the hypothesis predicts.",
                grouped(*first),
                names.word(last_word)
            )
        }
        (Event::Passed(Passed { first, last, last_word }), _) => {
            say!(
                "Tests {} to {} show no difference. The last was {}.",
                grouped(*first),
                grouped(*last),
                names.word(last_word)
            )
        }
        (Event::Refuted { counterexample, finder }, _) => {
            let predicted =
                hypothesis.map(|machine| machine.outputs(machine.initial(), &counterexample.inputs));
            let finder = match finder {
                Finder::Exact => {
                    "The teacher looks at the hidden machine and picks a counterexample".to_owned()
                }
                Finder::Test(number) => format!("Test {} is a counterexample", grouped(*number)),
                Finder::Checker => "The checker's counterexample shows the hypothesis wrong".to_owned(),
                Finder::User => "The given word is a counterexample".to_owned(),
            };
            say!(
                "{}: on {} the black box ends with {}, but the hypothesis with {}.",
                finder,
                names.word(&counterexample.inputs),
                names.last_output(&counterexample.outputs),
                names.last_output(&predicted.unwrap_or_default()),
            )
        }
        (Event::NotACounterexample(seen), _) => say!(
            "{} is not a counterexample: the black box and the hypothesis both answer {}.",
            names.word(&seen.inputs),
            names.outputs(&seen.outputs),
        ),
        (Event::Caught | Event::Ended, _) => ending::claim(run),
    }
}
