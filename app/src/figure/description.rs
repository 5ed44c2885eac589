//! A diagram in words, for those who cannot see it.

use mealyscope::diagram::Graph;
use mealyscope::machine::Transition;
use mealyscope::wording::count;

/// More would be tiresome to hear, and a table can be moved through.
const MOST_TRANSITIONS: usize = 40;

pub fn describe(graph: &Graph) -> String {
    let transitions = graph.transitions();
    let mut text = format!(
        "{} and {}.",
        count(graph.names.len(), "state", "states"),
        count(transitions.len(), "transition", "transitions")
    );
    text.extend(graph.initial.map(|state| format!(" It starts in {}.", graph.name(state))));
    if transitions.len() > MOST_TRANSITIONS {
        return text + " Its table lists them.";
    }
    let spell = |&Transition { input, output, to, .. }: &Transition| {
        format!(
            "{} / {} to {}",
            graph.inputs.text(input.index()),
            graph.outputs.text(output.index()),
            graph.name(to)
        )
    };
    for leaving in transitions.chunk_by(|a, b| a.from == b.from) {
        text += &format!(
            " From {}: {}.",
            graph.name(leaving[0].from),
            leaving.iter().map(spell).collect::<Vec<_>>().join("; ")
        );
    }
    text
}
