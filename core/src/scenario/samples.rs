//! The scenarios that come with the playground.

use super::{Answer, Learner, Scenario, Settings, Teacher};
use crate::format::dot;

/// A ready-made scenario.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sample {
    /// Its name.
    pub title: &'static str,
    /// A line on what it shows.
    pub about: &'static str,
    dot: &'static str,
    adjust: fn(&mut Scenario),
}

impl Sample {
    /// The scenario.
    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::of(dot::read(self.dot).expect("samples are well formed").document);
        (scenario.title, scenario.about) = (self.title.to_owned(), self.about.to_owned());
        scenario.settings = Settings { learner: Learner::LStar, ..Settings::default() };
        (self.adjust)(&mut scenario);
        scenario
    }
}

fn word(text: &str) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}

/// All samples. The first is what a new visitor sees.
pub fn samples() -> &'static [Sample] {
    &[
        Sample {
            title: "Coffee machine",
            about: "Coffee costs two coins. The learner never sees this diagram: it only sends inputs and reads the outputs.",
            dot: include_str!("../../samples/coffee.dot"),
            adjust: |_| {},
        },
        Sample {
            title: "Four states, one counterexample",
            about: "The running example of Groz's talk. Change the learner to see what each makes of the counterexample a b a b b a a.",
            dot: include_str!("../../samples/four-states.dot"),
            adjust: |scenario| {
                scenario.settings.teacher = Teacher::Exact;
                scenario.answers = vec![Answer::Counterexample(word("a b a b b a a"))];
            },
        },
        Sample {
            title: "Three states, no reset",
            about: "Learned from one unbroken trace, given N = 3 and W = {a, b}. Try a smaller N, or only one word.",
            dot: include_str!("../../samples/three-states.dot"),
            adjust: |scenario| {
                scenario.settings.learner = Learner::Localizer;
                scenario.settings.bound = Some(3);
                scenario.settings.w = Some(vec![word("a"), word("b")]);
            },
        },
        Sample {
            title: "Combination lock",
            about: "One code in 65,536 opens it, so random tests pass a wrong model. Try the exact teacher, or be the teacher yourself.",
            dot: include_str!("../../samples/lock.dot"),
            adjust: |scenario| scenario.settings.teacher = Teacher::RandomWalk,
        },
        Sample {
            title: "Handshake with a flaw",
            about: "A second hello lets a client skip its key and still get data. Learning brings the hidden path to light.",
            dot: include_str!("../../samples/handshake.dot"),
            adjust: |scenario| scenario.settings.learner = Learner::LStarRivestSchapire,
        },
    ]
}
