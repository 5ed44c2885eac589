//! A machine on screen: its diagram or table, and the controls for reading it.

mod camera;
mod canvas;
mod card;
mod description;
mod downloads;
mod exhibit;
mod gestures;
mod header;
mod later;
mod layer;
mod layout;
mod listing;
mod options;
mod paint;
mod shapes;
mod tool;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use camera::Camera;
pub use exhibit::{Exhibit, Places, Route};
pub use gestures::subject_of;
pub use header::FigureTools;
pub use layout::{Layout, Pins, Placer, mirrored};
use leptos::prelude::*;
use mealyscope::diagram::{Drawing, Graph, Lens, Point, Size, Sketch};
use mealyscope::machine::{State, Transition};
pub use paint::{Flag, Paint, hue};
pub use tool::{Gesture, Tool, Touch};

use crate::state::Display;
use crate::widgets::{IconButton, icon, when_loaded_with};

/// A word's way through a machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub start: State,
    pub steps: Vec<Transition>,
}

impl Path {
    pub fn end(&self) -> State {
        self.steps.last().map_or(self.start, |step| step.to)
    }
}

/// A part of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    State(State),
    /// The arrow from one state to another.
    Arrow([State; 2]),
}

/// The state of one figure, which outlives its view.
#[derive(Clone, Copy)]
pub struct Figure {
    pub graph: Signal<Arc<Graph>>,
    pub lens: RwSignal<Lens>,
    /// What is to be drawn. The layout follows it after a moment.
    pub sketch: Memo<Arc<Sketch>>,
    pub layout: RwSignal<Arc<Layout>>,
    pub drawing: Memo<Arc<Drawing>>,
    pub selected: RwSignal<Option<State>>,
    room: RwSignal<Option<Size>>,
    /// `None` keeps the whole drawing in view.
    camera: RwSignal<Option<Camera>>,
    pointed: RwSignal<Option<Subject>>,
    shows_table: RwSignal<bool>,
    is_arranging: RwSignal<bool>,
    was_dragged: StoredValue<bool>,
    /// What its view was given, for exports.
    trimmings: StoredValue<Trimmings>,
    cancelled: Trigger,
    display: Display,
}

/// What a figure's owner adds to it.
#[derive(Clone, Copy, Default)]
pub struct Trimmings {
    pub paint: Signal<Arc<Vec<Paint>>>,
    pub path: Signal<Option<Path>>,
    /// Arrows to mark as wrong.
    pub disputed: Signal<BTreeSet<[State; 2]>>,
    /// A class for each arrow, which says how far tests cover it.
    pub shades: Signal<BTreeMap<[State; 2], &'static str>>,
    pub tool: Option<Tool>,
    /// Another figure to share a frame with, so that matching states lie in matching places.
    pub companion: Option<Figure>,
    pub on_move: Option<Callback<Vec<(State, Point)>>>,
    pub on_arrow: Option<Callback<Vec<Transition>>>,
    pub on_start_here: Option<Callback<State>>,
}

impl Figure {
    /// A figure that stretches its pins to suit the pane.
    pub fn elastic(graph: Signal<Arc<Graph>>, pins: Pins) -> Self {
        Self::with(graph, pins, true)
    }

    pub fn new(graph: Signal<Arc<Graph>>, pins: Pins) -> Self {
        Self::with(graph, pins, false)
    }

    fn with(graph: Signal<Arc<Graph>>, pins: Pins, is_elastic: bool) -> Self {
        let (layout, lens) = (RwSignal::<Arc<Layout>>::default(), RwSignal::<Lens>::default());
        let figure = Self {
            graph,
            lens,
            sketch: Memo::new(move |_| Arc::new(Sketch::of(&graph.read(), &lens.read()))),
            layout,
            drawing: Memo::new(move |_| {
                layout.with(|layout| Arc::new(Drawing::of(&layout.sketch, &layout.positions, layout.room)))
            }),
            selected: RwSignal::default(),
            room: RwSignal::default(),
            camera: RwSignal::default(),
            pointed: RwSignal::default(),
            shows_table: RwSignal::default(),
            is_arranging: RwSignal::default(),
            was_dragged: StoredValue::default(),
            trimmings: StoredValue::default(),
            cancelled: Trigger::new(),
            display: Display::current(),
        };
        layout::keep_up_to_date(figure, pins, is_elastic);
        figure
    }

    /// Draws only the neighbourhood of a state, or all states again.
    pub fn focus_on(self, state: Option<State>) {
        self.lens.write().focus = state;
        self.camera.set(None);
    }
}

#[component]
pub fn FigureView(figure: Figure, label: &'static str, trimmings: Trimmings) -> impl IntoView {
    figure.trimmings.set_value(trimmings);
    let view = Memo::new(move |_| figure.view(trimmings.companion));
    let zoom = move |factor: f64| figure.camera.set(Some(view.get_untracked().zoomed(factor, None)));
    let has_had_subject = Memo::new(move |had: Option<&bool>| {
        had == Some(&true) || figure.pointed.read().is_some() || figure.selected.read().is_some()
    });
    view! {
        <Show when=move || !figure.shows_table.get() fallback=move || when_loaded_with(later::listing, (figure, trimmings))>
            <div class="figure">
                <div class="canvas-frame"><canvas::Canvas figure label trimmings view /></div>
                <options::Remark figure is_edited=trimmings.tool.is_some() />
                <div class="figure-zoom">
                    <IconButton icon=icon::MINUS label="Zoom out" on_press=move || zoom(0.8) />
                    <IconButton icon=icon::PLUS label="Zoom in" on_press=move || zoom(1.25) />
                    <IconButton icon=icon::FIT label="Fit" on_press=move || figure.camera.set(None) />
                </div>
                {move || has_had_subject.get().then(|| when_loaded_with(later::card, (figure, trimmings, view)))}
            </div>
        </Show>
    }
}
