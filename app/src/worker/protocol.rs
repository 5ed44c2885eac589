//! The messages between the page and a worker.

use std::borrow::Cow;

use mealyscope::diagram::{Point, Size, Sketch};
use mealyscope::run::{Forecast, Frame, Model, Target, Window};
use mealyscope::scenario::Scenario;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// Moves towards `target` for a moment, in a new run if `scenario` is given.
    Seek {
        scenario: Option<Box<Cow<'a, Scenario>>>,
        target: Target,
        window: Window,
        known_model: Option<usize>,
    },
    Place {
        sketch: Cow<'a, Sketch>,
        pins: Vec<Option<Point>>,
        room: Size,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The worker has loaded. Messages sent before this would be lost.
    Ready,
    Progress(Box<Progress>),
    Placed(Vec<Point>),
    Failed(String),
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub frame: Frame,
    pub has_arrived: bool,
    /// Left out if the page already has this revision.
    pub model: Option<Model>,
    pub forecast: Option<Forecast>,
}

pub(super) fn encode(message: &impl Serialize) -> JsValue {
    // A seed may use all 64 bits.
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    message.serialize(&serializer).expect("messages are plain data")
}
