//! The worker's side.

use js_sys::Date;
use mealyscope::diagram::place;
use mealyscope::run::{Target, Timeline};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::protocol::{Progress, Reply, Request, encode};

/// A run moves in slices this long, so Stop is only the page not asking for the next.
const SLICE_MILLISECONDS: f64 = 60.0;
const INPUTS_BETWEEN_CLOCK_CHECKS: u64 = 20_000;

/// Answers the page's requests.
pub fn serve() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let post = {
        let scope = scope.clone();
        move |reply: Reply| scope.post_message(&encode(&reply)).expect("plain data can be posted")
    };
    let mut timeline = None;
    post(Reply::Ready);
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let request = serde_wasm_bindgen::from_value(event.data()).map_err(|error| error.to_string());
        post(request.and_then(|request| answer(request, &mut timeline)).unwrap_or_else(Reply::Failed));
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

fn answer(request: Request, timeline: &mut Option<Timeline>) -> Result<Reply, String> {
    match request {
        Request::Place { sketch, pins, room } => Ok(Reply::Placed(place(&sketch, &pins, room))),
        Request::Seek { scenario, target, window, known_model } => {
            if let Some(scenario) = scenario {
                *timeline = None;
                let fresh = timeline.insert(Timeline::new(&scenario).map_err(|error| error.to_string())?);
                // Most runs end within one slice, and then the slider can show all of it.
                seek_for_a_slice(fresh, Target::End);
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
