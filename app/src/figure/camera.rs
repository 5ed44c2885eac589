//! Which part of a drawing is in view.

use leptos::prelude::*;
use mealyscope::diagram::{Point, Rect, Size, Vec2};

use super::Figure;

/// Kept clear around a fitted drawing, in pixels.
pub const MARGIN: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub centre: Point,
    pub zoom: f64,
}

impl Camera {
    fn fitting(bounds: Rect, room: Size) -> Self {
        let zoom = (room.width / bounds.width()).min(room.height / bounds.height());
        // A small machine is enlarged a little, and more on a large screen.
        Self {
            centre: bounds.center(),
            zoom: zoom.min(0.4 + 0.6 * zoom).min((room.min_side() / 340.0).clamp(1.15, 1.5)),
        }
    }

    /// The point of the drawing at `offset` pixels from the middle of the view.
    pub fn point_at(self, offset: Vec2) -> Point {
        self.centre + offset / self.zoom
    }

    /// Zooms about the point at `offset`, or else about the middle.
    pub fn zoomed(self, factor: f64, offset: Option<Vec2>) -> Self {
        let (offset, zoom) =
            (offset.unwrap_or_default(), (self.zoom * factor).clamp(self.zoom.min(0.05), 6.0));
        Self { centre: self.point_at(offset) - offset / zoom, zoom }
    }

    pub fn view_box(self, room: Size) -> String {
        let size = (room + Size::new(2.0 * MARGIN, 2.0 * MARGIN)) / self.zoom;
        let corner = self.centre - size.to_vec2() / 2.0;
        format!("{:.1} {:.1} {:.1} {:.1}", corner.x, corner.y, size.width, size.height)
    }
}

impl Figure {
    pub(super) fn view(self, companion: Option<Figure>) -> Camera {
        self.camera.get().unwrap_or_else(|| {
            let is_whole = |figure: &Figure| figure.layout.read().sketch.focus.is_none();
            let shared = companion.filter(|other| is_whole(&self) && is_whole(other));
            let drawings = [Some(self), shared].into_iter().flatten().map(|figure| figure.drawing.get());
            let bounds = drawings.filter(|drawing| !drawing.states.is_empty()).map(|drawing| drawing.bounds);
            let bounds = bounds.reduce(|a, b| a.union(b)).unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0));
            let magnification = self.display.magnification();
            let camera = Camera::fitting(bounds, self.room.get().unwrap_or(bounds.size()) / magnification);
            Camera { zoom: camera.zoom * magnification, ..camera }
        })
    }

    /// Stops the view from following the drawing, which is about to change under the user's hand.
    pub fn hold_view(self) {
        self.camera.set(Some(untrack(|| self.view(None))));
    }

    pub fn fit_view(self) {
        self.camera.set(None);
    }

    /// Pixels from the middle of the view to `point`.
    pub fn offset_of(self, point: Point) -> Vec2 {
        let view = self.view(None);
        (point - view.centre) * view.zoom
    }
}
