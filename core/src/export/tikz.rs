//! A TikZ picture with named nodes and relative arrows, so that it can be adjusted by hand.

use kurbo::{ParamCurve, ParamCurveNearest};

use super::picture::{Picture, colour};
use crate::diagram::{Arrow, Edge, EdgeKind, LabelLine, Point, Vec2};
use crate::format::Written;

const PREAMBLE: &str = r"\documentclass[tikz, border=6pt]{standalone}
\usepackage[T1]{fontenc}
\usetikzlibrary{arrows.meta, shapes.misc}
\begin{document}
\begin{tikzpicture}[x=0.75pt, y=-0.75pt, >=Stealth, font=\sffamily\footnotesize,
  state/.style={draw, semithick, rounded rectangle, minimum height=32.5pt, minimum width=42pt},
  io/.style={align=center, fill=white, inner sep=1.5pt},
  badge/.style={draw=gray, rounded corners=5pt, inner sep=2.5pt}]
";

/// Text that LaTeX prints as it is.
pub(crate) fn latex_text(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '→' => r"$\to$".to_owned(),
        'ε' => r"$\varepsilon$".to_owned(),
        '·' => r"$\cdot$".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // Braces keep these from joining into dashes, or from being read as the options of `\\`.
        '-' | '[' | '*' | '`' | '\'' => format!("{{{character}}}"),
        _ if character.is_control() => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn label_text(lines: &[LabelLine]) -> String {
    let line = |line: &LabelLine| match (latex_text(&line.inputs), latex_text(&line.effect)) {
        (inputs, effect) if line.is_summary => format!("\\textit{{{inputs}}}{effect}"),
        (inputs, effect) => inputs + &effect,
    };
    lines.iter().map(line).collect::<Vec<_>>().join(r" \\ ")
}

/// Degrees anticlockwise, as TikZ counts them.
fn degrees(direction: Vec2) -> i32 {
    (-direction.atan2().to_degrees()).round() as i32
}

/// The side or corner of a label, with its centre at `label`, that touches `point`.
fn anchor(point: Point, label: crate::diagram::Rect) -> String {
    let side = |offset: f64, extent: f64, [before, after]: [&'static str; 2]| match offset / extent {
        ..-0.3 => Some(before),
        0.3.. => Some(after),
        _ => None,
    };
    let offset = point - label.center();
    let sides =
        [side(offset.y, label.height(), ["north", "south"]), side(offset.x, label.width(), ["west", "east"])];
    Some(sides.into_iter().flatten().collect::<Vec<_>>().join(" "))
        .filter(|sides| !sides.is_empty())
        .unwrap_or("center".to_owned())
}

fn arrow_line(picture: &Picture, edge: &Edge, arrow @ Arrow { curve, label, .. }: &Arrow) -> String {
    let mark = if picture.is_marked(arrow) { ", red!70!black, dashed" } else { "" };
    let (from, centre) = (edge.from, picture.drawing.states[edge.from].1.centre);
    let text = edge.labels.last().map(|lines| label_text(lines)).unwrap_or_default();
    let touching = |label: &crate::diagram::Label| {
        if edge.kind == EdgeKind::Loop {
            0.5
        } else {
            curve.nearest(label.rect.center(), 0.1).t.clamp(0.25, 0.75)
        }
    };
    let placing = label.as_ref().map_or("auto".to_owned(), |label| {
        format!("pos={:.2}, anchor={}", touching(label), anchor(curve.eval(touching(label)), label.rect))
    });
    match edge.kind {
        EdgeKind::Start => format!("\\draw[<-] (s{from}.{0}) -- ++({0}:20pt);", degrees(curve.p0 - centre)),
        EdgeKind::Badge => {
            let (angle, anchor) = (
                degrees(curve.p3 - centre),
                label.as_ref().map_or("center".to_owned(), |label| anchor(curve.p3, label.rect)),
            );
            format!(
                "\\draw[gray{mark}] (s{from}.{angle}) -- ++({angle}:8pt) node[badge, text=black, anchor={anchor}] {{{text}}};"
            )
        }
        EdgeKind::Loop => {
            let angle = degrees(curve.eval(0.5) - centre);
            format!(
                "\\path[->{mark}] (s{from}) edge[out={}, in={}, min distance=26pt] node[io, {placing}] {{{text}}} (s{from});",
                angle + 22,
                angle - 22
            )
        }
        EdgeKind::To(to) => {
            let (straight, leaving) = (picture.drawing.states[to].1.centre - centre, curve.p0 - centre);
            let bend = (-straight.cross(leaving).atan2(straight.dot(leaving)).to_degrees()).round() as i32;
            let bend = if bend.abs() < 2 { String::new() } else { format!("[bend left={bend}]") };
            format!("\\path[->{mark}] (s{from}) edge{bend} node[io, {placing}] {{{text}}} (s{to});")
        }
    }
}

pub(super) fn write(picture: &Picture) -> Written {
    let mut text = PREAMBLE.to_owned();
    let corner = picture.drawing.bounds.origin();
    for (at, (node, body)) in picture.drawing.states.iter().enumerate() {
        let fill = picture.hue(node.state).map(|hue| colour(0.9, 0.075, hue));
        let fill = fill
            .map(|[r, g, b]| format!(", fill={{rgb,255:red,{r};green,{g};blue,{b}}}"))
            .unwrap_or_default();
        let Vec2 { x, y } = (body.centre - corner).round();
        text += &format!("  \\node[state{fill}] (s{at}) at ({x}, {y}) {{{}}};\n", latex_text(&node.name));
    }
    for (edge, arrow) in picture.sketch.edges.iter().zip(&picture.drawing.arrows) {
        text += &format!("  {}\n", arrow_line(picture, edge, arrow));
    }
    let foreign = text.chars().find(|&character| character > 'ſ' && !"…“”–—".contains(character));
    let losses = [
        foreign.map(|character| {
            format!("pdfLaTeX cannot print “{character}”; use LuaLaTeX with a font that has it.")
        }),
        (picture.unlabelled() > 0).then(|| "The picture is so dense that some labels overlap.".to_owned()),
    ];
    Written {
        text: text + "\\end{tikzpicture}\n\\end{document}\n",
        losses: losses.into_iter().flatten().collect(),
    }
}
