//! Panning, zooming, dragging and clicking, by mouse or touch.

use std::sync::Arc;

use leptos::ev::{MouseEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;
use mealyscope::diagram::{Point, Vec2};
use mealyscope::machine::State;
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{Camera, Figure, Subject, Trimmings};

/// A press that moves less than this is a click.
const SLACK: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Gestures {
    figure: Figure,
    trimmings: Trimmings,
    view: Memo<Camera>,
    press: StoredValue<Option<Press>>,
}

struct Press {
    subject: Option<Subject>,
    /// Each pointer that is down, and where it last was.
    pointers: Vec<(i32, Vec2)>,
    has_moved: bool,
}

/// Pixels from the middle of the canvas.
fn offset(event: &MouseEvent) -> Vec2 {
    let canvas: Element = event.current_target().expect("the event is being handled").unchecked_into();
    let frame = canvas.get_bounding_client_rect();
    let middle = Point::new(frame.x() + frame.width() / 2.0, frame.y() + frame.height() / 2.0);
    Point::new(event.client_x().into(), event.client_y().into()) - middle
}

pub fn subject_of(event: &web_sys::Event) -> Option<Subject> {
    let element =
        event.target()?.dyn_into::<Element>().ok()?.closest("[data-state], [data-arrow]").ok()??;
    let number = |name| element.get_attribute(name)?.parse().ok();
    number("data-state")
        .map(|index| Subject::State(State::new(index)))
        .or_else(|| number("data-arrow").map(Subject::Arrow))
}

impl Gestures {
    pub fn new(figure: Figure, trimmings: Trimmings, view: Memo<Camera>) -> Self {
        Self { figure, trimmings, view, press: StoredValue::new(None) }
    }

    pub fn down(self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        event
            .current_target()
            .map(|canvas| canvas.unchecked_into::<Element>().set_pointer_capture(event.pointer_id()));
        let mut press = self.press.write_value();
        let press =
            press.get_or_insert(Press { subject: subject_of(event), pointers: Vec::new(), has_moved: false });
        press.pointers.push((event.pointer_id(), offset(event)));
    }

    pub fn moved(self, event: &PointerEvent) {
        let mut press = self.press.write_value();
        let Some(press) = press.as_mut() else { return self.point_at(subject_of(event)) };
        let Some(own) = press.pointers.iter().position(|&(id, _)| id == event.pointer_id()) else { return };
        let (before, now, view) = (press.pointers[own].1, offset(event), self.view.get_untracked());
        if !press.has_moved && (now - before).length() < SLACK {
            return;
        }
        (press.has_moved, press.pointers[own].1) = (true, now);
        self.point_at(None);
        let shift = (now - before) / view.zoom;
        self.figure.camera.set(Some(match (&press.pointers[..], press.subject) {
            ([_, _], _) => {
                let other = press.pointers[1 - own].1;
                view.zoomed((now - other).length() / (before - other).length().max(1.0), Some(other))
            }
            (_, Some(Subject::State(state))) => {
                self.nudge(state, shift);
                view
            }
            _ => Camera { centre: view.centre - shift, ..view },
        }));
    }

    pub fn up(self) {
        match self.press.try_update_value(Option::take).flatten() {
            Some(Press { has_moved: false, subject, .. }) => self.activate(subject),
            Some(Press { subject: Some(Subject::State(_)), .. }) => self.report_places(),
            _ => {}
        }
    }

    pub fn wheel(self, event: &WheelEvent) {
        event.prevent_default();
        let pixels =
            event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        self.figure
            .camera
            .set(Some(self.view.get_untracked().zoomed(0.998_f64.powf(pixels), Some(offset(event)))));
    }

    pub fn point_at(self, subject: Option<Subject>) {
        if self.figure.pointed.try_get_untracked().is_some_and(|pointed| pointed != subject) {
            self.figure.pointed.set(subject);
        }
    }

    pub fn activate(self, subject: Option<Subject>) {
        match subject {
            Some(Subject::State(state)) => self.figure.selected.set(Some(state)),
            Some(Subject::Arrow(at)) => {
                let drawing = self.figure.drawing.get_untracked();
                if let Some((arrow, on_arrow)) = drawing.arrows.get(at).zip(self.trimmings.on_arrow) {
                    on_arrow.run(arrow.transitions.clone());
                }
            }
            None => self.figure.selected.set(None),
        }
    }

    fn nudge(self, state: State, shift: Vec2) {
        let mut layout = self.figure.layout.write();
        if let Some(node) = layout.sketch.nodes.iter().position(|node| node.state == state) {
            Arc::make_mut(&mut layout).positions[node] += shift;
        }
    }

    fn report_places(self) {
        let places: Vec<_> = self.figure.layout.read_untracked().places().into_iter().collect();
        if let Some(on_move) = self.trimmings.on_move.filter(|_| !places.is_empty()) {
            on_move.run(places);
        }
    }
}
