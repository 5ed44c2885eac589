//! The machine itself.

use super::{Input, Output, State, Transition};

/// A complete, deterministic Mealy machine over numbered symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mealy {
    input_count: usize,
    initial: State,
    /// State-major, with one entry per input; every target is a state.
    table: Vec<(Output, State)>,
}

impl Mealy {
    /// Builds a machine by asking `transition` for each state's output and target on each input.
    ///
    /// # Panics
    /// If there is no input, or the initial state or a target is not among the states.
    pub fn from_fn(
        state_count: usize,
        input_count: usize,
        initial: State,
        mut transition: impl FnMut(State, Input) -> (Output, State),
    ) -> Self {
        let mut table = Vec::with_capacity(state_count * input_count);
        for state in State::first(state_count) {
            table.extend(Input::first(input_count).map(|input| transition(state, input)));
        }
        assert!(input_count > 0 && initial.index() < state_count);
        assert!(table.iter().all(|(_, to)| to.index() < state_count));
        Self { input_count, initial, table }
    }

    /// A machine that starts in state 0. Every target in `table` must be one of its states.
    pub(crate) fn from_table(input_count: usize, table: Vec<(Output, State)>) -> Self {
        debug_assert!(table.iter().all(|(_, to)| to.index() < table.len() / input_count));
        Self { input_count, initial: State::new(0), table }
    }

    /// Catches up with a `table` that has only grown, and changed at the places given.
    pub(crate) fn update(&mut self, table: &[(Output, State)], changed: &[usize]) {
        self.table.extend(&table[self.table.len()..]);
        changed.iter().for_each(|&at| self.table[at] = table[at]);
        debug_assert!(self.table == table);
    }

    pub(crate) fn starting_in(&self, initial: State) -> Self {
        Self { initial, ..self.clone() }
    }

    pub(crate) fn with_outputs(&self, mut renamed: impl FnMut(Output) -> Output) -> Self {
        Self { table: self.table.iter().map(|&(output, to)| (renamed(output), to)).collect(), ..*self }
    }

    /// Outputs are numbered as they appear, so that nothing derived from it depends on their old numbers.
    pub(crate) fn with_outputs_in_order(&self) -> Self {
        let mut seen = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        self.with_outputs(|output| Output::new(seen.insert_full(output).0))
    }

    /// How many states there are, reachable or not.
    pub fn state_count(&self) -> usize {
        self.table.len() / self.input_count
    }

    /// How many inputs there are.
    #[inline]
    pub fn input_count(&self) -> usize {
        self.input_count
    }

    pub(crate) fn transition_count(&self) -> usize {
        self.table.len()
    }

    /// Where the machine starts.
    #[inline]
    pub fn initial(&self) -> State {
        self.initial
    }

    /// Every state, in order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = State> + Clone + use<> {
        State::first(self.state_count())
    }

    /// Every input, in order.
    #[inline]
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = Input> + Clone + use<> {
        Input::first(self.input_count)
    }

    /// The output and the next state.
    #[inline]
    pub fn step(&self, state: State, input: Input) -> (Output, State) {
        self.table[state.index() * self.input_count + input.index()]
    }

    /// The output and the next state for each input.
    #[inline]
    pub(super) fn row(&self, state: State) -> &[(Output, State)] {
        &self.table[state.index() * self.input_count..][..self.input_count]
    }

    /// Every transition, by state and then by input.
    pub fn transitions(&self) -> impl Iterator<Item = Transition> + Clone {
        self.states().flat_map(move |from| self.inputs().map(move |input| self.transition(from, input)))
    }

    /// The transitions that `word` takes from `start`.
    pub fn walk(&self, start: State, word: &[Input]) -> impl Iterator<Item = Transition> {
        word.iter().scan(start, move |state, &input| {
            let taken = self.transition(*state, input);
            *state = taken.to;
            Some(taken)
        })
    }

    /// What `word` outputs from `start`.
    pub fn outputs(&self, start: State, word: &[Input]) -> Vec<Output> {
        self.walk(start, word).map(|taken| taken.output).collect()
    }

    /// Where `word` leads from `start`.
    pub fn after(&self, start: State, word: &[Input]) -> State {
        word.iter().fold(start, |state, &input| self.step(state, input).1)
    }

    #[inline]
    fn transition(&self, from: State, input: Input) -> Transition {
        let (output, to) = self.step(from, input);
        Transition { from, input, output, to }
    }
}
