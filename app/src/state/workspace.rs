//! The scenario on screen, and the ways in which it changes.

use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::diagram::Point;
use mealyscope::format::{Facts, ReadError};
use mealyscope::machine::{Machine, State};
use mealyscope::run::Target;
use mealyscope::scenario::{Answer, HiddenMachine, Scenario, Settings};

use super::Player;

#[derive(Clone, Copy)]
pub struct Workspace {
    pub player: Player,
    pub settings: Memo<Settings>,
    pub answers: Memo<Vec<Answer>>,
    pub is_covered: Memo<bool>,
    /// The title, and the line about it.
    pub heading: Memo<(String, String)>,
    /// The hidden machine as it runs, unless it cannot.
    pub machine: Memo<Option<Arc<Machine>>>,
    pub facts: Memo<Facts>,
    /// Where each state was put by the file or the user.
    pub positions: Memo<Arc<Vec<Option<Point>>>>,
    /// What was guessed or dropped when the scenario was read.
    pub warnings: RwSignal<Vec<String>>,
    /// Why the last thing that the user tried has failed.
    pub complaint: RwSignal<Option<String>>,
    /// Counts the scenarios opened. Views that belong to one start afresh when it changes.
    pub openings: RwSignal<u64>,
    scenario: RwSignal<Scenario>,
    /// Compiling is too slow to repeat at every change of the scenario.
    machine_changed: Trigger,
}

fn hidden(scenario: &Scenario) -> &HiddenMachine {
    scenario.hidden().expect("every black box is a machine")
}

impl Workspace {
    pub fn provide() -> Self {
        let (scenario, machine_changed) = (RwSignal::new(Scenario::default()), Trigger::new());
        let workspace = Self {
            player: Player::new(scenario.read_only()),
            settings: Memo::new(move |_| scenario.read().settings.clone()),
            answers: Memo::new(move |_| scenario.read().answers.clone()),
            is_covered: Memo::new(move |_| scenario.read().view.covered),
            heading: Memo::new(move |_| {
                scenario.with(|scenario| (scenario.title.clone(), scenario.about.clone()))
            }),
            machine: Memo::new(move |_| {
                machine_changed.track();
                hidden(&scenario.read_untracked()).compile().ok().map(Arc::new)
            }),
            facts: Memo::new(move |_| {
                machine_changed.track();
                Facts::of(&hidden(&scenario.read_untracked()).definition)
            }),
            positions: Memo::new(move |_| {
                let scenario = scenario.read();
                let document = &hidden(&scenario).definition;
                let point = |state| document.position(state).map(|[x, y]| Point::new(x.into(), y.into()));
                Arc::new(State::first(document.states().len()).map(point).collect())
            }),
            warnings: RwSignal::default(),
            complaint: RwSignal::default(),
            openings: RwSignal::default(),
            scenario,
            machine_changed,
        };
        provide_context(workspace);
        workspace
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn with_hidden<T>(self, read: impl FnOnce(&HiddenMachine) -> T) -> T {
        self.machine_changed.track();
        read(hidden(&self.scenario.read_untracked()))
    }

    pub fn open(self, scenario: Scenario, warnings: Vec<String>) {
        let step = scenario.view.step;
        self.scenario.set(scenario);
        self.machine_changed.notify();
        self.warnings.set(warnings);
        self.complaint.set(None);
        *self.openings.write() += 1;
        self.player.clear();
        self.player.restart(Target::Step(step));
    }

    /// The scenario with the step on screen.
    pub fn snapshot(self) -> Scenario {
        let mut scenario = self.scenario.get_untracked();
        scenario.view.step = self.player.step();
        scenario
    }

    /// Starts the run over, unless the new settings are out of range.
    pub fn change_settings(self, change: impl FnOnce(&mut Settings)) -> Result<(), ReadError> {
        let mut settings = self.settings.get_untracked();
        change(&mut settings);
        settings.check()?;
        if settings != *self.settings.read_untracked() {
            self.scenario.write().settings = settings;
            self.player.restart(Target::Step(0));
        }
        Ok(())
    }

    /// Keeps the first `kept` answers, adds `next`, and shows the run at `step`.
    pub fn change_answers(self, kept: usize, next: Option<Answer>, step: u64) {
        self.scenario.update(|scenario| {
            scenario.answers.truncate(kept);
            scenario.answers.extend(next);
        });
        self.player.restart(Target::Step(step));
    }

    pub fn change_machine(self, change: impl FnOnce(&mut HiddenMachine)) {
        let target = if self.player.is_at_end() { Target::End } else { Target::Step(self.player.step()) };
        self.scenario.write().hidden_mut().map(change);
        self.machine_changed.notify();
        self.player.clear();
        self.player.restart(target);
    }

    pub fn start_in(self, state: State) {
        self.change_machine(|HiddenMachine { definition, .. }| {
            if state.index() < definition.states().len() {
                definition.set_initial(state);
            }
        });
    }

    pub fn move_states(self, places: &[(State, Point)]) {
        if let Some(HiddenMachine { definition, .. }) = self.scenario.write().hidden_mut() {
            // A sink that completes the machine is not in its definition.
            let count = definition.states().len();
            for (state, point) in places.iter().filter(|(state, _)| state.index() < count) {
                definition.set_position(*state, Some([point.x.round() as i32, point.y.round() as i32]));
            }
        }
    }

    pub fn set_covered(self, is_covered: bool) {
        self.scenario.write().view.covered = is_covered;
    }
}
