//! The worker for runs and layouts.

use std::borrow::Cow;

use js_sys::Date;
use mealyscope::diagram::{Point, Size, Sketch, place};
use mealyscope::run::{Forecast, Frame, Model, TableFormat, Target, Timeline, Window};
use mealyscope::scenario::Scenario;
use serde::{Deserialize, Serialize};

/// A run moves in slices this long, so Stop is only the page not asking for the next.
const SLICE_MILLISECONDS: f64 = 60.0;
const INPUTS_BETWEEN_CLOCK_CHECKS: u64 = 20_000;

#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// Moves towards `target` for a moment, in a new run if `scenario` is given.
    Seek {
        scenario: Option<Box<Cow<'a, Scenario>>>,
        target: Target,
        window: Window,
        known_model: Option<usize>,
    },
    Table {
        scenario: Box<Cow<'a, Scenario>>,
        step: u64,
        format: TableFormat,
    },
    Place {
        sketch: Cow<'a, Sketch>,
        pins: Vec<Option<Point>>,
        room: Size,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Progress(Box<Progress>),
    Table(String),
    Placed(Vec<Point>),
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub frame: Frame,
    pub has_arrived: bool,
    /// Left out if the page already has this revision.
    pub model: Option<Model>,
    pub forecast: Option<Forecast>,
}

/// Answers the page's requests for runs and layouts.
pub fn serve_runs() {
    let mut timeline = None;
    crate::channel::listen(move |request| answer(request, &mut timeline));
}

fn answer(request: Request, timeline: &mut Option<Timeline>) -> Result<Reply, String> {
    let start = |scenario: &Scenario| Timeline::new(scenario).map_err(|error| error.to_string());
    match request {
        Request::Place { sketch, pins, room } => Ok(Reply::Placed(place(&sketch, &pins, room))),
        Request::Table { scenario, step, format } => {
            let mut timeline = start(&scenario)?;
            timeline.seek(Target::Step(step), u64::MAX);
            Ok(Reply::Table(timeline.table(format).ok_or("this learner has no table")?))
        }
        Request::Seek { scenario, target, window, known_model } => {
            if let Some(scenario) = scenario {
                *timeline = None;
                // Most runs end within one slice, and then the slider can show all of it.
                seek_for_a_slice(timeline.insert(start(&scenario)?), Target::End);
            }
            let timeline = timeline.as_mut().ok_or("there is no run")?;
            let has_arrived = seek_for_a_slice(timeline, target);
            let frame = timeline.frame(window);
            let model = (known_model != Some(frame.model_revision)).then(|| timeline.model()).flatten();
            let forecast = timeline.forecast().cloned();
            Ok(Reply::Progress(Box::new(Progress { frame, has_arrived, model, forecast })))
        }
    }
}

fn seek_for_a_slice(timeline: &mut Timeline, target: Target) -> bool {
    let deadline = Date::now() + SLICE_MILLISECONDS;
    while !timeline.seek(target, INPUTS_BETWEEN_CLOCK_CHECKS) {
        if Date::now() > deadline {
            return false;
        }
    }
    true
}
