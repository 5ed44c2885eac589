//! Any run, seen one step at a time.

use super::engine::Run;
use super::replay::Replay;
use super::story::Story;
use super::view::{Frame, Model, Window};
use super::{Forecast, Sentence, SetupError, Start, TableFormat};
use crate::scenario::Scenario;

/// Where to go on the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// This step, or the last one if there are fewer.
    Step(u64),
    /// The first step after this one that is more than a routine query or test.
    KeyMomentAfter(u64),
    /// The first hypothesis after this step.
    RoundAfter(u64),
    /// The last step.
    End,
}

/// A run that can be viewed at any step. It is computed only as far as it has been visited.
///
/// ```
/// use mealyscope::run::{Target, Timeline, Window};
///
/// let mut timeline = Timeline::new(&mealyscope::scenario::samples()[0].scenario())?;
/// while !timeline.seek(Target::Step(5), 10_000) {}
/// assert_eq!(timeline.frame(Window::default()).step, 5);
/// # Ok::<(), mealyscope::run::SetupError>(())
/// ```
pub struct Timeline(Course);

enum Course {
    Replay(Box<Replay>),
    Story(Story),
}

impl Timeline {
    /// A timeline at step 0.
    pub fn new(scenario: &Scenario) -> Result<Self, SetupError> {
        Ok(Self(match Start::of(scenario)? {
            Start::Learning(plan) => Course::Replay(Box::new(Replay::new(Run::new(*plan, false)))),
            Start::Data(teller) => Course::Story(Story::new(teller)),
            Start::Integration(teller) => Course::Story(Story::new(teller)),
        }))
    }

    /// Only for a machine or a script without parameters, so that a small program need hold nothing else.
    #[doc(hidden)]
    pub fn of_learning(scenario: &Scenario) -> Result<Self, SetupError> {
        Ok(Self(Course::Replay(Box::new(Replay::new(Run::new(super::plan::Plan::of(scenario)?, false))))))
    }

    fn replay(&self) -> Option<&Replay> {
        if let Course::Replay(replay) = &self.0 { Some(replay) } else { None }
    }

    /// For the localizer, its N and W and its expected cost.
    pub fn forecast(&self) -> Option<&Forecast> {
        self.replay()?.forecast()
    }

    /// How far the run has been computed, and the step at which a hunt proved its first bug.
    pub fn reach(&self) -> (u64, Option<u64>) {
        match &self.0 {
            Course::Replay(replay) => replay.reach(),
            Course::Story(story) => (story.furthest(), None),
        }
    }

    /// Moves towards `target` and says whether it arrived. It gives up after about `effort` inputs
    /// to the black box, so that the caller stays responsive; calling again goes on from there.
    pub fn seek(&mut self, target: Target, effort: u64) -> bool {
        match &mut self.0 {
            Course::Replay(replay) => replay.seek(target, effort),
            Course::Story(story) => story.seek(target, effort),
        }
    }

    /// What to show at the current step.
    pub fn frame(&self, window: Window) -> Frame {
        match &self.0 {
            Course::Replay(replay) => replay.frame(window),
            Course::Story(story) => story.frame(),
        }
    }

    /// The learner's picture of the machine at the current step. It stays the same for as long as
    /// [`Frame::model_revision`] does. An assembly's models, and one with data, are in the frame's picture.
    pub fn model(&self) -> Option<Model> {
        self.replay()?.model()
    }

    /// Why the run has ended at the current step with no accepted model, if it has.
    #[doc(hidden)]
    pub fn halt(&self) -> Option<Sentence> {
        self.replay()?.halt()
    }

    /// The whole observation table at the current step, if the learner has one.
    pub fn table(&self, format: TableFormat) -> Option<String> {
        self.replay()?.table(format)
    }
}
