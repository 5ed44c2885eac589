//! The Chinese postman's tour, with resets: fewest tests first, and then fewest inputs.
//!
//! Each edge is taken once. A node with more ways in than out must then be left again along extra paths,
//! to a node with too few ways in, or by ending the test. A cheapest flow decides which.

use std::collections::VecDeque;

use super::Arena;
use crate::machine::{Input, Word};

/// Dearer than any number of inputs.
const RESET: i64 = 1 << 40;

struct Arc {
    ends: [usize; 2],
    cost: i64,
    /// How often it is taken beyond what is required.
    flow: i64,
    /// `None` for ending a test, and for starting the next.
    input: Option<Input>,
}

struct Network {
    arcs: Vec<Arc>,
    /// Each node's arcs, and whether it is their head.
    touching: Vec<Vec<(usize, bool)>>,
    /// Ways in less ways out.
    surplus: Vec<i64>,
}

impl Network {
    /// Where the arc leads and what it costs, if flow can be added to it, or backwards, taken from it.
    fn residual(&self, (arc, is_back): (usize, bool)) -> Option<(usize, i64)> {
        let Arc { ends, cost, flow, .. } = self.arcs[arc];
        if is_back { (flow > 0).then_some((ends[0], -cost)) } else { Some((ends[1], cost)) }
    }

    fn distances_from_surplus(&self) -> Vec<i64> {
        let mut distances: Vec<i64> =
            self.surplus.iter().map(|&surplus| if surplus > 0 { 0 } else { i64::MAX }).collect();
        let mut is_queued: Vec<bool> = self.surplus.iter().map(|&surplus| surplus > 0).collect();
        let mut queue: VecDeque<usize> = (0..distances.len()).filter(|&node| is_queued[node]).collect();
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for (to, cost) in self.touching[node].iter().filter_map(|&way| self.residual(way)) {
                if distances[node] + cost < distances[to] {
                    distances[to] = distances[node] + cost;
                    queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                }
            }
        }
        distances
    }

    /// Sends flow along shortest paths only, which keeps it a cheapest one.
    fn send_along(&mut self, distances: &[i64]) {
        let (mut tried, mut is_on_path) = (vec![0; distances.len()], vec![false; distances.len()]);
        for source in 0..distances.len() {
            let (mut nodes, mut ways) = (vec![source], Vec::<(usize, bool)>::new());
            while let Some(&node) = nodes.last().filter(|_| self.surplus[source] > 0) {
                is_on_path[node] = true;
                if self.surplus[node] < 0 {
                    let room =
                        ways.iter().filter(|(_, is_back)| *is_back).map(|&(arc, _)| self.arcs[arc].flow);
                    let amount = room.fold(self.surplus[source].min(-self.surplus[node]), i64::min);
                    ways.drain(..).for_each(|(arc, is_back)| {
                        self.arcs[arc].flow += if is_back { -amount } else { amount }
                    });
                    (self.surplus[source], self.surplus[node]) =
                        (self.surplus[source] - amount, self.surplus[node] + amount);
                    nodes.drain(..).for_each(|node| is_on_path[node] = false);
                    nodes.push(source);
                    continue;
                }
                let Some(&way) = self.touching[node].get(tried[node]) else {
                    is_on_path[node] = false;
                    nodes.pop();
                    ways.pop();
                    continue;
                };
                let is_open = |to: usize| {
                    !is_on_path[to] && (self.surplus[to] < 0 || tried[to] < self.touching[to].len())
                };
                match self
                    .residual(way)
                    .filter(|&(to, cost)| distances[node] + cost == distances[to] && is_open(to))
                {
                    Some((to, _)) => {
                        nodes.push(to);
                        ways.push(way);
                    }
                    None => tried[node] += 1,
                }
            }
        }
    }
}

/// Tests that take every edge, or their total length if it is above `most_inputs`.
pub(crate) fn tour(arena: &Arena, most_inputs: u64) -> Result<Vec<Word>, u64> {
    let end = arena.states.len();
    let arc = |ends, cost, input| Arc { ends, cost, flow: 0, input };
    let mut arcs: Vec<Arc> = arena.edges().map(|(from, input, to)| arc([from, to], 1, Some(input))).collect();
    arcs.push(arc([end, 0], RESET, None));
    let required = arcs.len();
    arcs.extend(arena.nodes().map(|node| arc([node, end], 0, None)));
    let (mut touching, mut surplus) = (vec![Vec::new(); end + 1], vec![0; end + 1]);
    for (at, &Arc { ends: [from, to], .. }) in arcs.iter().enumerate() {
        touching[from].push((at, false));
        touching[to].push((at, true));
        surplus[from] -= i64::from(at < required);
        surplus[to] += i64::from(at < required);
    }
    let mut network = Network { arcs, touching, surplus };
    while network.surplus.iter().any(|&surplus| surplus > 0) {
        network.send_along(&network.distances_from_surplus());
    }
    let Network { mut arcs, mut touching, .. } = network;
    arcs[..required].iter_mut().for_each(|arc| arc.flow += 1);
    let length = arcs.iter().filter(|arc| arc.input.is_some()).map(|arc| arc.flow as u64).sum();
    if length > most_inputs {
        return Err(length);
    }
    // Hierholzer's circuit, which comes out backwards.
    touching.iter_mut().for_each(|ways| ways.reverse());
    let (mut stack, mut circuit) = (vec![(end, None)], Vec::new());
    while let Some(&(node, input)) = stack.last() {
        match touching[node].last() {
            Some(&(arc, false)) if arcs[arc].flow > 0 => {
                arcs[arc].flow -= 1;
                stack.push((arcs[arc].ends[1], arcs[arc].input));
            }
            Some(_) => drop(touching[node].pop()),
            None => {
                stack.pop();
                circuit.push(input);
            }
        }
    }
    circuit.reverse();
    Ok(circuit
        .split(Option::is_none)
        .filter(|test| !test.is_empty())
        .map(|test| test.iter().flatten().copied().collect())
        .collect())
}
