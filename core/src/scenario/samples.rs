//! The scenarios that come with the playground.

use super::{Answer, Learner, Scenario, Settings, Teacher};
use crate::format::{Position, arrows};
use crate::machine::State;

/// A ready-made scenario.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sample {
    /// Its name.
    pub title: &'static str,
    /// A line on what it shows.
    pub about: &'static str,
    /// Arrow text, which spares the page the larger readers.
    text: &'static str,
    /// By state, in order of first mention.
    positions: &'static [Position],
    adjust: fn(&mut Scenario),
}

impl Sample {
    /// The scenario.
    pub fn scenario(&self) -> Scenario {
        let mut document = arrows::read_draft(self.text).expect("samples are well formed");
        State::first(self.positions.len())
            .zip(self.positions)
            .for_each(|(state, &position)| document.set_position(state, Some(position)));
        let mut scenario = Scenario::of(document);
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
            text: include_str!("../../samples/coffee.txt"),
            positions: &[[0, 0], [144, -158], [288, 0]],
            adjust: |_| {},
        },
        Sample {
            title: "Four states, one counterexample",
            about: "The running example of Groz's talk. Change the learner to see what each makes of the counterexample a b a b b a a.",
            text: include_str!("../../samples/four-states.txt"),
            positions: &[[0, 0], [202, 0], [202, 173], [0, 173]],
            adjust: |scenario| {
                scenario.settings.teacher = Teacher::Exact;
                scenario.answers = vec![Answer::Counterexample(word("a b a b b a a"))];
            },
        },
        Sample {
            title: "Three states, no reset",
            about: "Learned from one unbroken trace, given N = 3 and W = {a, b}. Try a smaller N, or only one word.",
            text: include_str!("../../samples/three-states.txt"),
            positions: &[[0, 0], [122, -166], [245, 0]],
            adjust: |scenario| {
                scenario.settings.learner = Learner::Localizer;
                scenario.settings.bound = Some(3);
                scenario.settings.w = Some(vec![word("a"), word("b")]);
            },
        },
        Sample {
            title: "Combination lock",
            about: "One code in 65,536 opens it, so random tests pass a wrong model. Try the exact teacher, or be the teacher yourself.",
            text: include_str!("../../samples/lock.txt"),
            positions: &[
                [0, 0],
                [22, -115],
                [151, -166],
                [288, -144],
                [389, -50],
                [374, 72],
                [259, 137],
                [108, 144],
            ],
            adjust: |scenario| scenario.settings.teacher = Teacher::RandomWalk,
        },
        Sample {
            title: "Handshake with a flaw",
            about: "A second hello lets a client skip its key and still get data. Learning brings the hidden path to light.",
            text: include_str!("../../samples/handshake.txt"),
            positions: &[[0, 0], [194, 0], [389, 0], [194, 158], [389, 158], [0, 158]],
            adjust: |scenario| scenario.settings.learner = Learner::LStarRivestSchapire,
        },
    ]
}
