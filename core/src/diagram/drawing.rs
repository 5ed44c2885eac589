//! The finished geometry of a diagram.

use kurbo::{ParamCurve, ParamCurveArclen};

use super::route::Router;
use super::{Body, CubicBez, EdgeKind, LINE_HEIGHT, LabelLine, Node, Point, Rect, Size, Sketch};
use crate::machine::{State, Transition};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub states: Vec<(Node, Body)>,
    pub arrows: Vec<Arrow>,
    pub bounds: Rect,
    untidiness: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub kind: EdgeKind,
    pub transitions: Vec<Transition>,
    pub curve: CubicBez,
    pub label: Option<Label>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub rect: Rect,
    pub lines: Vec<LabelLine>,
}

impl Label {
    pub fn baseline(&self, row: usize) -> f64 {
        self.rect.y0 + 12.5 + row as f64 * LINE_HEIGHT
    }
}

impl Drawing {
    pub fn arrow(&self, ends: [State; 2]) -> Option<&Arrow> {
        self.arrows.iter().find(|arrow| arrow.ends() == Some(ends))
    }

    pub fn body(&self, state: State) -> Option<Body> {
        self.states.iter().find(|(node, _)| node.state == state).map(|&(_, body)| body)
    }

    /// Grows with crossings, cut labels and the need to zoom out.
    pub(crate) fn untidiness(&self) -> f64 {
        self.untidiness
    }

    /// Draws the nodes at `positions`, keeping labels within `room` where that can be done.
    pub fn of(sketch: &Sketch, positions: &[Point], room: Size) -> Self {
        let body = |(node, &centre): (&Node, &Point)| Body { centre, half_width: node.half_width };
        let bodies: Vec<Body> = sketch.nodes.iter().zip(positions).map(body).collect();
        let Some(core) = bodies.iter().map(|body| body.rect()).reduce(|a, b| a.union(b)) else {
            return Self::default();
        };
        let least = core.inflate(42.0, 30.0).size();
        let scale = (least.width / room.width).max(least.height / room.height).max(1.0);
        let courses = Router::route(sketch, &bodies, Rect::from_center_size(core.center(), room * scale));
        let boxes = courses
            .iter()
            .flat_map(|course| [Some(course.stroke.bounds), course.label.map(|(_, rect)| rect)]);
        let bounds = boxes.flatten().fold(core, |all, rect| all.union(rect));
        let shrinkage = (bounds.width() / room.width).max(bounds.height() / room.height).max(1.0) - 1.0;
        let arrows = sketch.edges.iter().zip(&courses).map(|(edge, course)| Arrow {
            kind: edge.kind,
            transitions: edge.transitions.clone(),
            curve: course.curve,
            label: course.label.map(|(length, rect)| Label { rect, lines: edge.labels[length].clone() }),
        });
        Self {
            states: sketch.nodes.iter().cloned().zip(bodies).collect(),
            arrows: arrows.collect(),
            bounds,
            untidiness: courses.iter().map(|course| course.cost).sum::<f64>() + 60.0 * shrinkage,
        }
    }
}

impl Arrow {
    /// The state it leaves and the state it enters, unless it is the start arrow.
    pub fn ends(&self) -> Option<[State; 2]> {
        self.transitions.first().map(|transition| [transition.from, transition.to])
    }

    /// The point halfway along it.
    pub fn middle(&self) -> Point {
        self.curve.eval(0.5)
    }

    /// SVG path data for the line and for the head.
    pub fn paths(&self) -> [String; 2] {
        const HEAD: f64 = 9.0;
        let length = self.curve.arclen(0.5).max(2.0 * HEAD);
        let pair = |point: Point| format!("{:.1} {:.1}", point.x, point.y);
        let line =
            |CubicBez { p0, p1, p2, p3 }| format!("M{}C{} {} {}", pair(p0), pair(p1), pair(p2), pair(p3));
        if self.kind == EdgeKind::Badge {
            let dot = format!("M{}m-3 0a3 3 0 106 0a3 3 0 10-6 0", pair(self.curve.p3));
            return [line(self.curve), if self.label.is_some() { String::new() } else { dot }];
        }
        let (tip, shaft) = (self.curve.p3, self.curve.subsegment(0.0..1.0 - 0.6 * HEAD / length));
        let back = (shaft.p3 - tip) * HEAD / shaft.p3.distance(tip).max(0.01);
        let [left, right] = [0.42, -0.42].map(|side| pair(tip + back + side * back.turn_90()));
        [line(shaft), format!("M{}L{left}L{right}Z", pair(tip))]
    }
}
