//! The worker for runs.

use js_sys::Date;
use mealyscope::run::{Forecast, Frame, Model, SetupError, TableFormat, Target, Timeline, Timing, Window};
use mealyscope::scenario::Scenario;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::WorkerGlobalScope;

/// A run moves in slices this long, so Stop is only the page not asking for the next.
const SLICE_MILLISECONDS: f64 = 60.0;
/// Each slice may bring a new model to show, so a large machine gets longer ones.
const MILLISECONDS_PER_TRANSITION: f64 = 0.004;
const LONGEST_SLICE: f64 = 500.0;
const INPUTS_BETWEEN_CLOCK_CHECKS: u64 = 20_000;

/// Scenarios travel as JSON.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Moves towards `target` for a moment, in a new run if `scenario` is given.
    Seek {
        scenario: Option<String>,
        target: Target,
        window: Window,
        known_model: Option<usize>,
    },
    Table {
        scenario: String,
        step: u64,
        format: TableFormat,
    },
    /// For benchmarks: times a whole run, in milliseconds.
    Measure {
        scenario: String,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Progress(#[serde(with = "crate::packed")] Box<Progress>),
    Table(String),
    Timing(Timing),
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub frame: Frame,
    pub has_arrived: bool,
    /// Left out if the page already has this revision.
    pub model: Option<Model>,
    pub forecast: Option<Forecast>,
    /// The time that it took to reach a hunt's first bug, and the furthest step.
    pub milliseconds: [Option<u64>; 2],
}

/// A run, with the time spent on its steps when they were first computed.
struct Timed {
    timeline: Timeline,
    slice: f64,
    milliseconds: [Option<u64>; 2],
}

type Start = fn(&Scenario) -> Result<Timeline, SetupError>;

/// Answers the page's requests for runs.
pub fn serve_runs(start: Start) {
    let mut run = None;
    crate::channel::listen(move |request| answer(request, &mut run, start));
}

fn answer(request: Request, run: &mut Option<Timed>, start: Start) -> Result<Reply, String> {
    let read = |json: &str| serde_json::from_str::<Scenario>(json).map_err(|error| error.to_string());
    let start = |scenario: &Scenario| start(scenario).map_err(|error| error.to_string());
    match request {
        Request::Measure { scenario } => {
            let clock = js_sys::global()
                .unchecked_into::<WorkerGlobalScope>()
                .performance()
                .ok_or("there is no clock")?;
            mealyscope::run::measure(&read(&scenario)?, &|| clock.now())
                .map(Reply::Timing)
                .map_err(|error| error.to_string())
        }
        Request::Table { scenario, step, format } => {
            let mut timeline = start(&read(&scenario)?)?;
            timeline.seek(Target::Step(step), u64::MAX);
            Ok(Reply::Table(timeline.table(format).ok_or("this learner has no table")?))
        }
        Request::Seek { scenario, target, window, known_model } => {
            if let Some(scenario) = scenario {
                *run = None;
                let scenario = read(&scenario)?;
                let transitions = scenario.hidden().map_or(0, |hidden| hidden.definition.transitions().len());
                let slice = (SLICE_MILLISECONDS + MILLISECONDS_PER_TRANSITION * transitions as f64)
                    .min(LONGEST_SLICE);
                // Most runs end within one slice, and then the slider can show all of it.
                seek_for_a_slice(
                    run.insert(Timed { timeline: start(&scenario)?, slice, milliseconds: [None; 2] }),
                    Target::End,
                );
            }
            let run = run.as_mut().ok_or("there is no run")?;
            let has_arrived = seek_for_a_slice(run, target);
            let Timed { timeline, milliseconds, .. } = &*run;
            let frame = timeline.frame(window);
            let model = (known_model != Some(frame.model_revision)).then(|| timeline.model()).flatten();
            let forecast = timeline.forecast().cloned();
            Ok(Reply::Progress(Box::new(Progress {
                frame,
                has_arrived,
                model,
                forecast,
                milliseconds: *milliseconds,
            })))
        }
    }
}

fn seek_for_a_slice(
    Timed { timeline, slice, milliseconds: [to_first_bug, in_all] }: &mut Timed,
    target: Target,
) -> bool {
    let deadline = Date::now() + *slice;
    loop {
        let (start, (furthest, _)) = (Date::now(), timeline.reach());
        let has_arrived = timeline.seek(target, INPUTS_BETWEEN_CLOCK_CHECKS);
        let (end, (now_furthest, first_bug)) = (Date::now(), timeline.reach());
        if now_furthest > furthest {
            *in_all.get_or_insert(0) += (end - start) as u64;
            *to_first_bug = to_first_bug.or(first_bug.and(*in_all));
        }
        if has_arrived || end > deadline {
            return has_arrived;
        }
    }
}
