//! The worker that places states. Samples carry their positions, so the first screen does without it.

use std::borrow::Cow;

use mealyscope::diagram::{Point, Size, Sketch, place};
use serde::{Deserialize, Serialize};

/// The reply is a position for each node.
#[derive(Serialize, Deserialize)]
pub struct LayoutRequest<'a> {
    pub sketch: Cow<'a, Sketch>,
    pub pins: Vec<Option<Point>>,
    pub room: Size,
}

/// Answers the page's requests for layouts.
pub fn serve_layouts() {
    crate::channel::listen(|LayoutRequest { sketch, pins, room }| Ok(place(&sketch, &pins, room)));
}
