//! Arrows, labels and states as SVG. None is reactive: an effect for each would cost more than redrawing all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::diagram::{Arrow, Body, EdgeKind, Label, Node};
use mealyscope::machine::State;

use super::{Flag, Paint, Path, Subject, Trimmings, hue};

/// What changes more often than the drawing does.
#[derive(PartialEq)]
pub(super) struct Marks {
    traced: BTreeSet<[State; 2]>,
    path_end: Option<State>,
    /// The state that is pointed at or selected.
    spotlit: Option<State>,
    shades: BTreeMap<[State; 2], &'static str>,
    disputed: BTreeSet<[State; 2]>,
    /// `None` outside the editor.
    chosen: Option<Vec<Subject>>,
    paint: Arc<Vec<Paint>>,
}

impl Marks {
    pub fn of(trimmings: Trimmings, spotlit: Option<State>) -> Self {
        let path = trimmings.path.read();
        Self {
            traced: path.iter().flat_map(|path| &path.steps).map(|step| [step.from, step.to]).collect(),
            path_end: path.as_ref().map(Path::end),
            spotlit,
            shades: trimmings.shades.get(),
            disputed: trimmings.disputed.get(),
            chosen: trimmings.tool.map(|tool| tool.chosen.read().iter().copied().collect()),
            paint: trimmings.paint.get(),
        }
    }

    fn classes(&self, base: &'static str, arrow: &Arrow) -> String {
        let Some(ends) = arrow.ends() else { return base.to_owned() };
        let marks = [
            Some(base),
            self.shades.get(&ends).copied(),
            self.traced.contains(&ends).then_some("traced"),
            (self.spotlit == Some(ends[0])).then_some("lit"),
            self.disputed.contains(&ends).then_some("disputed"),
            self.is_chosen(Subject::Arrow(ends)).then_some("chosen"),
        ];
        marks.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn is_chosen(&self, subject: Subject) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| chosen.contains(&subject))
    }

    fn hue(&self, state: State) -> Option<String> {
        self.paint.get(state.index())?.colour_of.map(hue)
    }
}

/// As a whole attribute, it is written only when it changes.
fn hue_style(hue: Option<String>) -> String {
    hue.map(|hue| format!("--hue: {hue}")).unwrap_or_default()
}

fn ends_text(arrow: &Arrow) -> Option<String> {
    arrow.ends().map(|[from, to]| format!("{} {}", from.index(), to.index()))
}

pub(super) fn arrow_view(arrow: &Arrow, [line, head]: [Arc<str>; 2], marks: &Marks) -> impl IntoView + use<> {
    let is_start = arrow.kind == EdgeKind::Start;
    view! {
        <g class=marks.classes(if is_start { "arrow start" } else { "arrow" }, arrow) data-arrow=ends_text(arrow)>
            <path class="reach" d=line.clone() />
            <path class="line" d=line />
            <path class="head" d=head />
        </g>
    }
}

pub(super) fn label_view(
    arrow: &Arrow,
    label @ Label { rect, lines }: &Label,
    marks: &Marks,
) -> impl IntoView + use<> {
    let sink =
        arrow.transitions.first().filter(|_| arrow.kind == EdgeKind::Badge).map(|transition| transition.to);
    let hue = sink.and_then(|sink| marks.hue(sink));
    let is_painted = hue.is_some();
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
            style=hue_style(hue)
            data-painted=is_painted
            data-arrow=ends_text(arrow)
            tabindex="0"
        >
            <rect x=rect.x0 y=rect.y0 width=rect.width() height=rect.height() rx=if sink.is_some() { 8 } else { 4 } />
            {rows.collect_view()}
        </g>
    }
}

pub(super) fn state_view(node: &Node, body: Body, marks: &Marks) -> impl IntoView + use<> {
    let (state, rect) = (node.state, body.rect());
    let Paint { colour_of, tag, flag } = marks.paint.get(state.index()).cloned().unwrap_or_default();
    let flag = flag.map(|Flag { sign, class }| {
let (x, y) = (rect.x1 - 4.0, rect.y0 + 4.0);
view! { <g class=format!("flag {class}")><circle cx=x cy=y r="8" /><text x=x y=y + 4.0>{sign}</text></g> }
});
    let rim = marks.chosen.as_ref().map(|_| {
let rim = rect.inflate(4.0, 4.0);
view! { <rect class="rim" x=rim.x0 y=rim.y0 width=rim.width() height=rim.height() rx=Body::RADIUS + 4.0 /> }
});
    let name_y = body.centre.y + if tag.is_some() { -0.5 } else { 4.5 };
    view! {
        <g
            class="state"
            class:chosen=marks.is_chosen(Subject::State(state))
            class:current=marks.path_end == Some(state)
            class:lit=marks.spotlit == Some(state)
            style=hue_style(colour_of.map(hue))
            data-painted=colour_of.is_some()
            data-state=state.index()
            tabindex="0"
        >
            {rim}
            <rect class="body" x=rect.x0 y=rect.y0 width=rect.width() height=rect.height() rx=Body::RADIUS />
            <text class="name" x=body.centre.x y=name_y>{node.name.clone()}</text>
            <text class="tag" x=body.centre.x y=body.centre.y + 12.5>{tag}</text>
            {flag}
        </g>
    }
}
