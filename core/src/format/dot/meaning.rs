//! Reads a machine out of a graph: which nodes are states, where it starts, what its edges say.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::grammar::{Attributes, Edge, Graph, is_any};
use super::label::{self, Entry};
use crate::format::collector::{Collector, MOORE};
use crate::format::error::quote;
use crate::format::{Position, ReadError, Reading};
use crate::machine::{Input, State};

struct Interpreter<'a> {
    graph: &'a Graph<'a>,
    /// The state of each node, or `None` for start markers and strays.
    states: Vec<Option<State>>,
    found: Collector<'a>,
}

/// A transition before `Other` is resolved.
struct Listed<'a> {
    from: State,
    input: Cow<'a, str>,
    output: Cow<'a, str>,
    to: State,
    offset: usize,
}

pub(super) fn interpret(graph: &Graph, text: &str) -> Result<Reading, ReadError> {
    let mut reader = Interpreter { graph, states: Vec::new(), found: Collector::new(text) };
    reader.add_states()?;
    let listed = reader.mealy_transitions().or_else(|error| reader.moore_transitions(error))?;
    if listed.is_empty() {
        return Err(ReadError::new("the graph has no transitions"));
    }
    reader.add_transitions(&listed)?;
    reader.choose_initial()?;
    let probabilistic = reader.refuse_probabilities();
    reader.found.finish().map_err(|error| probabilistic.err().unwrap_or(error))
}

fn edge_lines(edge: &Edge) -> Vec<String> {
    edge.label.as_deref().map(label::lines).unwrap_or_default()
}

fn node_label(name: &str, node: &Attributes) -> Option<String> {
    node.label
        .as_deref()
        .map(|id| if id.text == "\\N" { name.to_owned() } else { label::lines(id).join(" ") })
}

/// Whether a node is drawn as nothing, or as a dot.
fn looks_like_marker(name: &str, node: &Attributes) -> bool {
    let blank = node_label(name, node).as_deref().unwrap_or(name).trim().is_empty();
    node.is_invisible()
        || is_any(&node.shape, &["point"])
        || (blank && is_any(&node.shape, &["none", "plaintext", "plain"]))
}

/// A position that the author pinned with `!`. Others are a layout program's, made for its edges.
fn pinned_position(node: &Attributes) -> Option<Position> {
    let (x, y) = node.pos.as_ref()?.text.trim().strip_suffix('!')?.split_once(',')?;
    let pixels =
        |inches: &str| inches.trim().parse::<f64>().ok().map(|inches| (inches * 72.0).round() as i32);
    Some([pixels(x)?, pixels(y)?.saturating_neg()])
}

impl<'a> Interpreter<'a> {
    /// The edges that are neither invisible layout hints nor start arrows.
    fn transition_edges(&self) -> Vec<(State, &'a Edge<'a>, State)> {
        let drawn = self.graph.edges.iter().filter(|edge| !edge.invisible || !edge_lines(edge).is_empty());
        drawn.filter_map(|edge| Some((self.states[edge.from]?, edge, self.states[edge.to]?))).collect()
    }

    fn add_states(&mut self) -> Result<(), ReadError> {
        let mut entered = vec![false; self.graph.nodes.len()];
        let mut leaving = vec![(0, None); self.graph.nodes.len()];
        for edge in &self.graph.edges {
            entered[edge.to] = true;
            leaving[edge.from] = (leaving[edge.from].0 + 1, Some(edge));
        }
        for (at, (name, node)) in self.graph.nodes.iter().enumerate() {
            let is_state = entered[at]
                || match leaving[at] {
                    _ if name.starts_with("__start") => false,
                    (0, _)
                        if name.replace("\\r", "").replace("\\n", "").trim().is_empty()
                            || looks_like_marker(name, node) =>
                    {
                        self.found
                            .warnings
                            .push("Dropped a stray node that has no name or shape and no edges.".to_owned());
                        false
                    }
                    (1, Some(edge)) => !looks_like_marker(name, node) && !edge_lines(edge).is_empty(),
                    _ => true,
                };
            let label = node_label(name, node).unwrap_or_default();
            let is_named_by_label = self.graph.placeholder_ids
                && !label.is_empty()
                && !self.graph.nodes.contains_key(&*label)
                && self.found.document.states().find(&label).is_none();
            let state = is_state
                .then(|| self.found.document.add_state(if is_named_by_label { &label } else { name }))
                .transpose()?;
            if let Some(state) = state {
                self.found.document.set_label(state, &label);
                self.found.document.set_position(state, pinned_position(node));
            }
            self.states.push(state);
        }
        self.found.warnings.dedup();
        Ok(())
    }

    fn mealy_transitions(&self) -> Result<Vec<Listed<'a>>, ReadError> {
        let mut listed = Vec::new();
        for (from, edge, to) in self.transition_edges() {
            let transition = |input, output| Listed { from, input, output, to, offset: edge.offset };
            if let Some((input, output)) = edge.label.as_deref().and_then(label::plain) {
                listed.push(transition(input.into(), output.into()));
                continue;
            }
            let entries = edge.label.as_deref().map(label::entries).unwrap_or_default();
            if entries.is_empty() {
                return Err(self.found.error(
                    edge.offset,
                    "this edge has no label; write label=\"input / output\"".to_owned(),
                ));
            }
            for Entry { input, output } in entries {
                let Some(output) = output else {
                    let cause =
                        format!("the label {} has no output; write it as “input / output”", quote(&input));
                    return Err(self.found.error(edge.offset, cause));
                };
                listed.push(transition(input.into(), output.into()));
            }
            crate::format::limits::TRANSITIONS.check(listed.len())?;
        }
        Ok(listed)
    }

    /// Reads bare edge labels as a Moore machine's, or else says what the graph is.
    fn moore_transitions(&mut self, not_mealy: ReadError) -> Result<Vec<Listed<'a>>, ReadError> {
        self.refuse_probabilities()?;
        let edges = self.transition_edges();
        let labels: Vec<String> = State::first(self.found.document.states().len())
            .map(|s| self.found.document.label(s).to_owned())
            .collect();
        let mut listed = Vec::new();
        for &(from, edge, to) in &edges {
            let inputs = edge_lines(edge);
            let Some((_, output)) = label::moore_parts(&labels[to.index()]).filter(|_| !inputs.is_empty())
            else {
                let accepting = self.graph.nodes.values().any(|node| is_any(&node.shape, &["doublecircle"]));
                let any_output =
                    edges.iter().flat_map(|(_, edge, _)| edge_lines(edge)).any(|line| line.contains('/'));
                let dfa = "this is a finite automaton (DFA), with accepting states and no outputs, not a Mealy machine";
                return Err(if accepting && !any_output {
                    self.found.error(edge.offset, dfa.to_owned())
                } else {
                    not_mealy
                });
            };
            let offset = edge.offset;
            listed.extend(inputs.iter().map(|input| Listed {
                from,
                input: input.trim().to_owned().into(),
                output: output.to_owned().into(),
                to,
                offset,
            }));
            crate::format::limits::TRANSITIONS.check(listed.len())?;
        }
        for (state, label) in State::first(labels.len()).zip(&labels) {
            self.found.document.set_label(state, label::moore_parts(label).map_or(label, |(name, _)| name));
        }
        self.found.warnings.push(MOORE.to_owned());
        Ok(listed)
    }

    fn refuse_probabilities(&self) -> Result<(), ReadError> {
        let edges = self.transition_edges();
        let lines = || edges.iter().flat_map(|(_, edge, _)| edge_lines(edge));
        if lines().all(|line| label::has_probability(&line)) && lines().any(|line| line.contains('.')) {
            let cause = "this is a probabilistic model (an MDP or a Markov chain), not a Mealy machine";
            return Err(self.found.error(edges[0].1.offset, cause.to_owned()));
        }
        Ok(())
    }

    fn add_transitions(&mut self, listed: &[Listed]) -> Result<(), ReadError> {
        let is_other = |transition: &&Listed| transition.input.eq_ignore_ascii_case("other");
        let expand =
            !self.graph.literal_other && listed.iter().any(|t| is_other(&t)) && !self.is_complete(listed);
        for transition in listed.iter().filter(|transition| !(expand && is_other(transition))) {
            self.add(transition, &transition.input)?;
        }
        if !expand {
            return Ok(());
        }
        let inputs = self.found.document.inputs().clone();
        let given: FxHashSet<_> =
            self.found.document.transitions().iter().map(|t| (t.from, t.input)).collect();
        for other in listed.iter().filter(is_other) {
            for input in Input::first(inputs.len()).filter(|&input| !given.contains(&(other.from, input))) {
                self.add(other, inputs.text(input.index()))?;
            }
        }
        self.found.warnings.push("Read “Other” as every input that its state does not list.".to_owned());
        Ok(())
    }

    fn is_complete(&self, listed: &[Listed]) -> bool {
        let inputs: FxHashSet<_> = listed.iter().map(|t| &t.input).collect();
        let given: FxHashSet<_> = listed.iter().map(|t| (t.from, &t.input)).collect();
        Some(given.len()) == inputs.len().checked_mul(self.found.document.states().len())
    }

    fn add(
        &mut self,
        &Listed { from, ref output, to, offset, .. }: &Listed,
        input: &str,
    ) -> Result<(), ReadError> {
        self.found.add(offset, from, input, output, to)
    }

    fn choose_initial(&mut self) -> Result<(), ReadError> {
        let arrows = self.graph.edges.iter().filter(|edge| self.states[edge.from].is_none());
        let mut pointed_at = arrows.filter_map(|edge| Some((self.states[edge.to]?, edge.offset)));
        if let Some((first, _)) = pointed_at.next() {
            if let Some((second, offset)) = pointed_at.find(|&(state, _)| state != first) {
                let [first, second] = [first, second].map(|state| quote(self.found.document.label(state)));
                let cause = format!(
                    "start arrows (edges with no label) point at both {first} and {second}; a machine starts in one state"
                );
                return Err(self.found.error(offset, cause));
            }
            self.found.document.set_initial(first);
            return Ok(());
        }
        let is_marked = |node: &Attributes| {
            is_any(&node.color, &["red", "#ff0000"]) || is_any(&node.shape, &["doubleoctagon"])
        };
        let marked: Vec<State> = self
            .graph
            .nodes
            .values()
            .zip(&self.states)
            .filter_map(|(node, state)| state.filter(|_| is_marked(node)))
            .collect();
        self.found.start_in(&marked);
        Ok(())
    }
}
