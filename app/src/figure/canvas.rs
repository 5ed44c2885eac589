//! The drawing as SVG.

use std::collections::HashSet;

use leptos::prelude::*;
use leptos::{ev, svg};
use mealyscope::diagram::{Arrow, Body, Drawing, EdgeKind, Label, Node, Size};
use mealyscope::machine::{State, Transition};
use wasm_bindgen::prelude::*;

use super::camera::MARGIN;
use super::description::describe;
use super::gestures::{Gestures, subject_of};
use super::{Camera, Figure, Flag, Path, Subject, Trimmings, hue};

/// The marks that change more often than the drawing does.
#[derive(Clone, Copy)]
struct Marks {
    trimmings: Trimmings,
    traced: Memo<HashSet<[State; 2]>>,
    path_end: Memo<Option<State>>,
    /// The state that is pointed at or selected.
    spotlit: Memo<Option<State>>,
}

#[component]
pub fn Canvas(
    figure: Figure,
    label: &'static str,
    trimmings: Trimmings,
    view: Memo<Camera>,
) -> impl IntoView {
    let element = NodeRef::<svg::Svg>::new();
    watch_size(element, figure);
    let gestures = Gestures::new(figure, trimmings, view);
    let marks = Marks {
        trimmings,
        traced: Memo::new(move |_| {
            trimmings.path.read().iter().flat_map(|path| &path.steps).map(|t| [t.from, t.to]).collect()
        }),
        path_end: Memo::new(move |_| trimmings.path.read().as_ref().map(Path::end)),
        spotlit: Memo::new(move |_| match figure.pointed.get() {
            Some(Subject::State(state)) => Some(state),
            _ => figure.selected.get(),
        }),
    };
    let on_key = move |event: ev::KeyboardEvent| match event.key().as_str() {
        "Enter" => gestures.activate(subject_of(&event)),
        "Escape" => gestures.activate(None),
        _ => {}
    };
    let contents = move || {
        let drawing = figure.drawing.get();
        let arrows = || drawing.arrows.iter();
        view! {
            <g>{arrows().map(|arrow| arrow_view(arrow, marks)).collect_view()}</g>
            <g>{move || runner(&figure.drawing.read(), trimmings.path.read().as_ref()?)}</g>
            <g>{arrows().filter_map(|arrow| Some(label_view(arrow, arrow.label.as_ref()?, marks))).collect_view()}</g>
            <g>{drawing.states.iter().map(|(node, body)| state_view(node, *body, marks)).collect_view()}</g>
        }
    };
    view! {
        <svg
            class="canvas"
            class:dense=move || !figure.layout.read().sketch.has_labels()
            class:spotlit=move || marks.spotlit.read().is_some()
            node_ref=element
            role="group"
            tabindex=trimmings.tool.map(|_| 0)
            aria-label=label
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
            <desc>{move || describe(&figure.graph.read())}</desc>
            {contents}
            {trimmings.tool.map(|tool| view! { <g class="overlay">{move || tool.overlay.run(())}</g> })}
        </svg>
    }
}

fn watch_size(element: NodeRef<svg::Svg>, figure: Figure) {
    Effect::new(move || {
        let Some(canvas) = element.get() else { return };
        let measured = canvas.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let [width, height] = [measured.client_width(), measured.client_height()]
                .map(|side| f64::from(side) - 2.0 * MARGIN);
            if width.min(height) >= 40.0 {
                figure.room.try_set(Some(Size::new(width, height)));
            }
        });
        let observer = web_sys::ResizeObserver::new(measure.as_ref().unchecked_ref())
            .expect("the listener is a function");
        observer.observe(&canvas);
        let watcher = StoredValue::new_local((observer, measure));
        on_cleanup(move || watcher.with_value(|(observer, _)| observer.disconnect()));
    });
}

impl Marks {
    fn classes(self, base: &'static str, arrow: &Arrow) -> impl Fn() -> String + use<> {
        let ends = arrow.ends();
        move || {
            let Some(ends) = ends else { return base.to_owned() };
            let shade = self.trimmings.shades.read().get(&ends).copied();
            let marks = [
                (true, base),
                (shade.is_some(), shade.unwrap_or_default()),
                (self.traced.read().contains(&ends), "traced"),
                (self.spotlit.get() == Some(ends[0]), "lit"),
                (self.trimmings.disputed.read().contains(&ends), "disputed"),
                (self.is_chosen(Subject::Arrow(ends)), "chosen"),
            ];
            marks
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|&(_, class)| class)
                .collect::<Vec<_>>()
                .join(" ")
        }
    }

    fn is_chosen(self, subject: Subject) -> bool {
        self.trimmings.tool.is_some_and(|tool| tool.chosen.read().contains(&subject))
    }

    fn hue(self, state: State) -> Option<String> {
        self.trimmings.paint.read().get(state.index())?.colour_of.map(hue)
    }
}

fn ends_text(arrow: &Arrow) -> Option<String> {
    arrow.ends().map(|[from, to]| format!("{} {}", from.index(), to.index()))
}

fn arrow_view(arrow: &Arrow, marks: Marks) -> impl IntoView + use<> {
    let [line, head] = arrow.paths();
    let is_start = arrow.kind == EdgeKind::Start;
    view! {
        <g class=marks.classes(if is_start { "arrow start" } else { "arrow" }, arrow) data-arrow=ends_text(arrow)>
            <path class="reach" d=line.clone() />
            <path class="line" d=line />
            <path class="head" d=head />
        </g>
    }
}

fn label_view(arrow: &Arrow, label @ Label { rect, lines }: &Label, marks: Marks) -> impl IntoView + use<> {
    let sink =
        arrow.transitions.first().filter(|_| arrow.kind == EdgeKind::Badge).map(|transition| transition.to);
    let rows = lines.iter().enumerate().map(|(row, line)| {
        view! {
            <text x=rect.center().x y=label.baseline(row)>
                <tspan class:summary=line.is_summary>{line.inputs.clone()}</tspan>
                <tspan class="effect">{line.effect.clone()}</tspan>
            </text>
        }
    });
    view! {
        <g
            class=marks.classes(if sink.is_some() { "label badge" } else { "label" }, arrow)
            style=("--hue", move || marks.hue(sink?))
            data-painted=move || sink.and_then(|sink| marks.hue(sink)).is_some()
            data-arrow=ends_text(arrow)
            tabindex="0"
        >
            <rect x=rect.x0 y=rect.y0 width=rect.width() height=rect.height() rx=if sink.is_some() { 8 } else { 4 } />
            {rows.collect_view()}
        </g>
    }
}

fn state_view(node: &Node, body: Body, marks: Marks) -> impl IntoView + use<> {
    let (state, rect) = (node.state, body.rect());
    let tag = Memo::new(move |_| marks.trimmings.paint.read().get(state.index())?.tag.clone());
    let flag = move || {
        let Flag { sign, class } = marks.trimmings.paint.read().get(state.index())?.flag?;
        let (x, y) = (rect.x1 - 4.0, rect.y0 + 4.0);
        Some(
            view! { <g class=format!("flag {class}")><circle cx=x cy=y r="8" /><text x=x y=y + 4.0>{sign}</text></g> },
        )
    };
    let rim = marks.trimmings.tool.map(|_| {
        let rim = rect.inflate(4.0, 4.0);
        view! { <rect class="rim" x=rim.x0 y=rim.y0 width=rim.width() height=rim.height() rx=Body::RADIUS + 4.0 /> }
    });
    view! {
        <g
            class="state"
            class:chosen=move || marks.is_chosen(Subject::State(state))
            class:current=move || marks.path_end.get() == Some(state)
            class:lit=move || marks.spotlit.get() == Some(state)
            style=("--hue", move || marks.hue(state))
            data-painted=move || marks.hue(state).is_some()
            data-state=state.index()
            tabindex="0"
        >
            {rim}
            <rect class="body" x=rect.x0 y=rect.y0 width=rect.width() height=rect.height() rx=Body::RADIUS />
            <text class="name" x=body.centre.x y=move || body.centre.y + if tag.read().is_some() { -0.5 } else { 4.5 }>
                {node.name.clone()}
            </text>
            <text class="tag" x=body.centre.x y=body.centre.y + 12.5>{tag}</text>
            {flag}
        </g>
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
