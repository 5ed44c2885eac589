//! From a criterion to its tests.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::lines::{self, each_line};
use super::purposes::Solver;
use super::{Bench, data, stochastic};
use crate::format::quote;
use crate::machine::{Input, State, Word};
use crate::scenario::{Criterion, TestPlan};
use crate::testgen::{
    Arena, CompleteMethod, CompleteSuite, Landmarks, Mutant, NoSequence, Takers, distinguishing_sequence,
    tour,
};
use crate::wording::{count, grouped, roughly};

pub(super) const MOST_INPUTS: u64 = 20_000_000;
const MOST_TESTS: u64 = 2_000_000;
const MOST_PAIRS: usize = 300_000;
const MOST_MUTANTS: u64 = 2_000_000;

/// A covering array, by the texts of its values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Array {
    pub parameters: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Selection {
    pub tests: Vec<Word>,
    /// What each test is for, where that differs from test to test.
    pub labels: Vec<String>,
    pub notes: Vec<String>,
    /// Goals that no test can reach.
    pub unreachable: Vec<String>,
    /// For a usage model, the share of its time that a use spends in each state.
    pub occupancy: Vec<f64>,
    pub array: Option<Array>,
    /// Tests that were dropped since another begins with them.
    pub redundant: usize,
    /// Passing proves equivalence, for an implementation of up to this many states.
    pub bound: Option<usize>,
}

pub(super) type Tags = IndexMap<String, Vec<(State, Input)>>;

pub(super) fn read_tags(bench: &Bench, text: &str) -> Result<Tags, String> {
    let mut tags = Tags::new();
    each_line(text, "the requirements", |line| {
        let (tag, rest) = line.split_once(':').ok_or("write “requirement: state input”")?;
        let (states, rest) = lines::states(rest, &bench.machine, &bench.names)?;
        let inputs = lines::inputs(rest, &bench.machine)?;
        tags.entry(tag.trim().to_owned())
            .or_default()
            .extend(states.iter().flat_map(|&state| inputs.iter().map(move |&input| (state, input))));
        Ok(())
    })?;
    Ok(tags)
}

pub(super) fn too_large(tests: f64, inputs: f64) -> String {
    format!(
        "the suite would have {} tests and {} inputs, and the limits are {} and {}",
        roughly(tests),
        roughly(inputs),
        grouped(MOST_TESTS),
        grouped(MOST_INPUTS)
    )
}

fn postman(arena: &Arena) -> Result<Vec<Word>, String> {
    tour(arena, MOST_INPUTS).map_err(|inputs| {
        format!("the tour would have {} inputs, and the limit is {}", grouped(inputs), grouped(MOST_INPUTS))
    })
}

fn structural(bench: &Bench, criterion: Criterion) -> Result<Selection, String> {
    let mealy = &bench.machine.mealy;
    let tests = match criterion {
        Criterion::States => mealy.states().filter_map(|state| bench.way_to(state)).collect(),
        Criterion::Tour => postman(&bench.arena)?,
        _ => postman(&bench.arena.of_edges(MOST_PAIRS).ok_or_else(|| {
            format!(
                "there are {} pairs of transitions, and the limit is {}",
                roughly(bench.arena.edges().count() as f64 * bench.arena.width as f64),
                grouped(MOST_PAIRS as u64)
            )
        })?)?,
    };
    let (reached, taken): (FxHashSet<State>, FxHashSet<_>) = (
        bench.arena.states.iter().copied().collect(),
        bench.arena.edges().map(|(node, input, _)| (bench.arena.states[node], input)).collect(),
    );
    let states = mealy
        .states()
        .filter(|state| !reached.contains(state))
        .map(|state| format!("state {}", quote(&bench.machine.labels[state.index()])));
    let barred = mealy.transitions().filter(|step| {
        criterion != Criterion::States
            && reached.contains(&step.from)
            && !taken.contains(&(step.from, step.input))
    });
    Ok(Selection {
        tests,
        unreachable: states.chain(barred.map(|step| bench.name_transition(step.from, step.input))).collect(),
        ..Selection::default()
    })
}

fn complete(bench: &Bench, plan: &TestPlan) -> Result<Selection, String> {
    let (model, extra_states) = (bench.machine.mealy.minimised(), plan.extra_states.min(1_000) as usize);
    let mut notes = Vec::new();
    let (method, landmarks) = match plan.criterion {
        Criterion::W => (CompleteMethod::W, Landmarks::of(&model)),
        Criterion::Wp => (CompleteMethod::Wp, Landmarks::of(&model)),
        Criterion::Hsi => (CompleteMethod::Hsi, Landmarks::of(&model)),
        _ => {
            let sequence = distinguishing_sequence(&model).map_err(|cause| match cause {
                NoSequence::NoneExists => "this machine has no distinguishing sequence: every word is answered alike by some two states".to_owned(),
                NoSequence::SearchLimit(length) => format!("the search for a distinguishing sequence reached its limit. There may be one, but not of under {length} inputs"),
            })?;
            notes.push(format!(
                "The distinguishing sequence is {}.",
                quote(&bench.machine.inputs.spell(sequence.iter().map(|input| input.index())))
            ));
            (CompleteMethod::W, Landmarks::with_sequence(&model, sequence))
        }
    };
    let mut suite = CompleteSuite::new(method, extra_states);
    let [test_count, inputs] = suite.estimate(&model, &landmarks);
    if test_count > MOST_TESTS as f64 || inputs > MOST_INPUTS as f64 {
        return Err(too_large(test_count, inputs));
    }
    let (mut tests, mut test) = (Vec::new(), Word::new());
    while suite.next_test(&model, &landmarks, &mut test) {
        tests.push(test.clone());
    }
    Ok(Selection { tests, notes, bound: Some(model.state_count() + extra_states), ..Selection::default() })
}

fn requirements(bench: &Bench, plan: &TestPlan) -> Result<Selection, String> {
    let mut selection = Selection::default();
    for (tag, transitions) in read_tags(bench, &plan.tags)? {
        for (state, input) in transitions {
            match bench.way_through(state, input) {
                Some(test) => selection.tests.push(test),
                None => {
                    selection.unreachable.push(format!("{tag}, at {}", bench.name_transition(state, input)))
                }
            }
        }
    }
    Ok(selection)
}

fn purposes(bench: &Bench, plan: &TestPlan) -> Result<Selection, String> {
    let (solver, mut selection) = (Solver::new(bench), Selection::default());
    for (goal, solution) in
        each_line(&plan.purposes, "the purposes", |line| Ok((line.to_owned(), solver.solve(line)?)))?
    {
        let Some((test, is_settled)) = solution else {
            selection.unreachable.push(quote(&goal));
            continue;
        };
        selection.notes.extend((!is_settled).then(|| {
            format!("Only an endless run shows {}. Its test goes round the loop once.", quote(&goal))
        }));
        selection.tests.push(test);
        selection.labels.push(goal);
    }
    Ok(selection)
}

/// Tests that kill each of the mutants that can be killed, and how many cannot.
pub(crate) fn killing_suite(bench: &Bench, mutants: impl Iterator<Item = Mutant>) -> (Vec<Word>, usize) {
    let (model, mut tests, mut immortal) = (&bench.machine.mealy, Vec::new(), 0);
    let mut takers = Takers::of(model, &[]);
    for mutant in mutants {
        match (!takers.kill(model, &tests, mutant)).then(|| bench.killer(mutant)) {
            Some(Some(test)) => {
                takers.add(model, tests.len(), &test);
                tests.push(test);
            }
            Some(None) => immortal += 1,
            None => {}
        }
    }
    let mut selection = Selection { tests, ..Selection::default() };
    selection.drop_redundant();
    (selection.tests, immortal)
}

fn fault_based(bench: &Bench) -> Result<Selection, String> {
    let mutants = bench.mutants();
    if mutants.count() > MOST_MUTANTS {
        return Err(format!(
            "there are {} mutants, and the limit is {}",
            roughly(mutants.count() as f64),
            grouped(MOST_MUTANTS)
        ));
    }
    let (tests, immortal) = killing_suite(bench, (0..mutants.count()).map(|number| mutants.get(number)));
    let all = count(mutants.count(), "mutant", "mutants");
    let notes = vec![match immortal {
        0 => format!("The suite kills all {all}."),
        _ => format!(
            "The suite kills all {all}, less {} that no test can tell from the model.",
            grouped(immortal as u64)
        ),
    }];
    Ok(Selection { tests, notes, ..Selection::default() })
}

impl Selection {
    pub fn of(bench: &Bench, plan: &TestPlan) -> Result<Self, String> {
        let mut selection = match plan.criterion {
            Criterion::States | Criterion::Tour | Criterion::Pairs => structural(bench, plan.criterion)?,
            Criterion::W | Criterion::Wp | Criterion::Hsi | Criterion::D => complete(bench, plan)?,
            Criterion::Requirements => requirements(bench, plan)?,
            Criterion::Purposes => purposes(bench, plan)?,
            Criterion::Usage | Criterion::Probable => stochastic::select(bench, plan)?,
            Criterion::Data => data::select(bench, plan)?,
            Criterion::Mutants => fault_based(bench)?,
            Criterion::Manual => Self { tests: bench.words(&plan.tests)?, ..Self::default() },
        };
        let mut cut = 0;
        for test in selection.tests.iter_mut().filter(|_| bench.has_environment) {
            let allowed = bench.arena.allowed_length(test);
            cut += usize::from(test.drain(allowed..).len() > 0);
        }
        if cut > 0 {
            let loss =
                if selection.bound.take().is_some() { ", so the method's guarantee is lost" } else { "" };
            selection
                .notes
                .push(format!("The environment cuts {} short{loss}.", count(cut, "test", "tests")));
        }
        // A use is a sample, and the user's own tests and the array's rows are theirs to keep.
        if !matches!(plan.criterion, Criterion::Probable | Criterion::Manual | Criterion::Data) {
            selection.drop_redundant();
        }
        Ok(selection)
    }

    /// A test that another begins with shows nothing more. The other takes over its label.
    fn drop_redundant(&mut self) {
        let mut order: Vec<usize> = (0..self.tests.len()).collect();
        order.sort_unstable_by(|&a, &b| self.tests[a].cmp(&self.tests[b]).then(b.cmp(&a)));
        let mut is_kept: Vec<bool> = self.tests.iter().map(|test| !test.is_empty()).collect();
        for pair in order.windows(2).filter(|pair| self.tests[pair[1]].starts_with(&self.tests[pair[0]])) {
            is_kept[pair[0]] = false;
            if let Some(label) = self.labels.get(pair[0]).cloned() {
                self.labels[pair[1]] += &format!("; {label}");
            }
        }
        self.redundant = is_kept.iter().filter(|is_kept| !**is_kept).count();
        let [mut for_tests, mut for_labels] = [is_kept.iter(), is_kept.iter()];
        self.tests.retain(|_| for_tests.next() == Some(&true));
        self.labels.retain(|_| for_labels.next() == Some(&true));
    }
}
