//! The drawing as SVG.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::{ev, svg};
use mealyscope::diagram::{Drawing, Size};
use mealyscope::machine::Transition;

use super::camera::MARGIN;
use super::description::describe;
use super::gestures::{Gestures, subject_of};
use super::shapes::{Marks, arrow_view, label_view, state_view};
use super::{Camera, Figure, Path, Subject, Trimmings};
use crate::widgets::on_resize;

#[component]
pub fn Canvas(
    figure: Figure,
    label: &'static str,
    trimmings: Trimmings,
    view: Memo<Camera>,
) -> impl IntoView {
    let element = NodeRef::<svg::Svg>::new();
    on_resize(
        move || element.get().map(Into::into),
        move |canvas| {
            let [width, height] =
                [canvas.client_width(), canvas.client_height()].map(|side| f64::from(side) - 2.0 * MARGIN);
            if width.min(height) >= 40.0 {
                figure.room.try_set(Some(Size::new(width, height)));
            }
        },
    );
    let gestures = Gestures::new(figure, trimmings, view);
    let spotlit = Memo::new(move |_| match figure.pointed.get() {
        Some(Subject::State(state)) => Some(state),
        _ => figure.selected.get(),
    });
    let marks = Memo::new(move |_| Marks::of(trimmings, spotlit.get()));
    let paths = Memo::new(move |_| {
        figure
            .drawing
            .read()
            .arrows
            .iter()
            .map(|arrow| arrow.paths().map(Arc::<str>::from))
            .collect::<Vec<_>>()
    });
    let on_key = move |event: ev::KeyboardEvent| match event.key().as_str() {
        "Enter" => gestures.activate(subject_of(&event)),
        "Escape" => gestures.activate(None),
        _ => {}
    };
    let arrows = move || {
        let (drawing, marks) = (figure.drawing.get(), marks.read());
        drawing
            .arrows
            .iter()
            .zip(paths.get())
            .map(|(arrow, paths)| arrow_view(arrow, paths, &marks))
            .collect_view()
    };
    let labels = move || {
        let (drawing, marks) = (figure.drawing.get(), marks.read());
        drawing
            .arrows
            .iter()
            .filter_map(|arrow| Some(label_view(arrow, arrow.label.as_ref()?, &marks)))
            .collect_view()
    };
    let states = move || {
        let (drawing, marks) = (figure.drawing.get(), marks.read());
        drawing.states.iter().map(|(node, body)| state_view(node, *body, &marks)).collect_view()
    };
    view! {
        <svg
            class="canvas"
            class:dense=move || !figure.layout.read().sketch.has_labels()
            class:spotlit=move || spotlit.read().is_some()
            node_ref=element
            role="group"
            tabindex=trimmings.tool.map(|_| 0)
            aria-label=label
            aria-description=move || describe(&figure.graph.read())
            aria-busy=move || figure.is_arranging.get().to_string()
            viewBox=move || figure.room.get().map(|room| view.get().view_box(room))
            on:pointerdown=move |event| gestures.down(&event)
            on:pointermove=move |event| gestures.moved(&event)
            on:pointerup=move |event| gestures.up(&event)
            on:pointercancel=move |event| gestures.up(&event)
            on:pointerleave=move |_| gestures.point_at(None)
            on:wheel=move |event| gestures.wheel(&event)
            on:focusin=move |event| gestures.point_at(subject_of(&event))
            on:focusout=move |_| gestures.point_at(None)
            on:keydown=on_key
        >
            <g>{arrows}</g>
            <g>{move || runner(&figure.drawing.read(), trimmings.path.read().as_ref()?)}</g>
            <g>{labels}</g>
            <g>{states}</g>
            {trimmings.tool.map(|tool| view! { <g class="overlay">{move || tool.overlay.run(())}</g> })}
        </svg>
    }
}

/// A dot that travels the path, which shows the order of its steps.
fn runner(drawing: &Drawing, path: &Path) -> Option<AnyView> {
    const LONGEST: usize = 60;
    let line = |step: &Transition| Some(drawing.arrow([step.from, step.to])?.paths()[0].clone());
    let lines: Vec<String> = path.steps.iter().take(LONGEST).filter_map(line).collect();
    let (route, time) = (format!("path('{}')", lines.concat()), format!("{}ms", 300 + 450 * lines.len()));
    (!lines.is_empty()).then(|| {
        view! { <circle class="runner" r="4.5" style:offset-path=route style:animation-duration=time /> }
            .into_any()
    })
}
