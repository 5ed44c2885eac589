//! The scenario on screen, and the ways in which it changes.

use std::sync::Arc;

use leptos::prelude::*;
use mealyscope::diagram::Point;
use mealyscope::format::{Completion, Document, Facts, ReadError};
use mealyscope::machine::{Machine, State};
use mealyscope::run::Target;
use mealyscope::scenario::{
    Answer, Branch, Comparing, Experiment, Fault, HiddenMachine, Rival, Scenario, Settings, Tab, TestPlan,
};

use super::history::History;
use super::kind::{Kind, edited, edited_mut};
use super::requirements::Requirements;
use super::{Page, Player};

/// Something to tell the user about what they just did.
#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_failure: bool,
}

#[derive(Clone, Copy)]
pub struct Workspace {
    pub player: Player,
    pub kind: Memo<Kind>,
    pub tab: Memo<Tab>,
    pub comparing: Memo<Comparing>,
    pub is_structure_beside: Memo<bool>,
    /// Where the scenario is in a lesson or worksheet.
    pub page: Memo<Option<Page>>,
    pub settings: Memo<Settings>,
    pub answers: Memo<Vec<Answer>>,
    pub requirements: Memo<Requirements>,
    pub is_covered: Memo<bool>,
    /// The title, and the line about it.
    pub heading: Memo<(String, String)>,
    /// The hidden machine as it runs, or why it cannot. That of a script has only its inputs right.
    pub machine: Memo<Result<Arc<Machine>, String>>,
    pub facts: Memo<Facts>,
    /// Where each state was put by the file or the user.
    pub positions: Memo<Arc<Vec<Option<Point>>>>,
    pub rival: Memo<Option<Arc<Rival>>>,
    /// What was guessed or dropped when the scenario was read.
    pub warnings: RwSignal<Vec<String>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Counts the scenarios opened. The screen starts afresh with each.
    pub openings: RwSignal<u64>,
    /// Counts the changes that are worth saving.
    pub changes: RwSignal<u64>,
    scenario: RwSignal<Scenario>,
    history: RwSignal<History>,
    /// What follows from the machines is too slow to work out at every change of the scenario.
    machine_changed: Trigger,
    rival_changed: Trigger,
}

fn with_edited<T>(scenario: &Scenario, player: Player, read: impl FnOnce(&HiddenMachine) -> T) -> T {
    match edited(scenario) {
        Some(hidden) => read(hidden),
        None => read(&HiddenMachine::standing_in(
            &player.script.read().inputs.iter().map(String::as_str).collect(),
        )),
    }
}

pub fn blank_machine() -> Document {
    let mut document = Document::default();
    let first = document.add_fresh_state().expect("one state is within the limit");
    document.set_position(first, Some([0, 0]));
    document
}

pub fn positions_in(document: &Document) -> Arc<Vec<Option<Point>>> {
    let point = |state| document.position(state).map(|[x, y]| Point::new(x.into(), y.into()));
    Arc::new(State::first(document.states().len()).map(point).collect())
}

pub fn put_states(document: &mut Document, places: impl IntoIterator<Item = (State, Point)>) {
    // A sink that completes the machine is drawn, but is not in its definition.
    let count = document.states().len();
    for (state, point) in places.into_iter().filter(|(state, _)| state.index() < count) {
        document.set_position(state, Some([point.x.round() as i32, point.y.round() as i32]));
    }
}

impl Workspace {
    pub fn provide() -> Self {
        let (scenario, machine_changed, rival_changed) =
            (RwSignal::new(Scenario::default()), Trigger::new(), Trigger::new());
        let machine = move || {
            machine_changed.track();
            scenario.read_untracked()
        };
        let player = Player::new(scenario.read_only());
        let kind = move || Kind::of(&scenario.read(), player.script.read().has_parameters);
        let workspace = Self {
            player,
            kind: Memo::new(move |_| kind()),
            tab: Memo::new(move |_| {
                Some(scenario.read().view.tab).filter(|&tab| kind().has_screen(tab)).unwrap_or_default()
            }),
            comparing: Memo::new(move |_| scenario.read().view.comparing),
            is_structure_beside: Memo::new(move |_| scenario.read().view.beside),
            page: Memo::new(move |_| Page::of(&scenario.read())),
            settings: Memo::new(move |_| scenario.read().settings.clone()),
            answers: Memo::new(move |_| scenario.read().answers.clone()),
            requirements: Memo::new(move |_| Requirements::of(&scenario.read())),
            is_covered: Memo::new(move |_| scenario.read().view.covered),
            heading: Memo::new(move |_| {
                scenario.with(|scenario| (scenario.title.clone(), scenario.about.clone()))
            }),
            machine: Memo::new(move |_| {
                with_edited(&machine(), player, HiddenMachine::compile)
                    .map(Arc::new)
                    .map_err(|error| error.to_string())
            }),
            facts: Memo::new(move |_| {
                with_edited(&machine(), player, |hidden| Facts::of(&hidden.definition))
            }),
            positions: Memo::new(move |_| {
                with_edited(&machine(), player, |hidden| positions_in(&hidden.definition))
            }),
            rival: Memo::new(move |_| {
                rival_changed.track();
                scenario.read_untracked().rival.clone().map(Arc::new)
            }),
            warnings: RwSignal::default(),
            notice: RwSignal::default(),
            openings: RwSignal::default(),
            changes: RwSignal::default(),
            scenario,
            history: RwSignal::default(),
            machine_changed,
            rival_changed,
        };
        provide_context(workspace);
        let apology = "The background worker stopped, perhaps for lack of memory, and was restarted. Your work is kept, and Run goes on from here.";
        Effect::watch(
            move || player.crashes.track(),
            move |_, _, _| workspace.complain(apology.to_owned()),
            false,
        );
        workspace
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn with_hidden<T>(self, read: impl FnOnce(&HiddenMachine) -> T) -> T {
        self.machine_changed.track();
        with_edited(&self.scenario.read_untracked(), self.player, read)
    }

    pub fn complain(self, text: String) {
        self.notice.set(Some(Notice { text, is_failure: true }));
    }

    pub fn remark(self, text: String) {
        self.notice.set(Some(Notice { text, is_failure: false }));
    }

    /// The library calls this, once it has saved what was on screen.
    pub(super) fn open(self, scenario: Scenario, warnings: Vec<String>) {
        let step = scenario.view.step;
        *self.openings.write() += 1;
        let is_same_script =
            scenario.script().is_some() && scenario.script() == self.scenario.read_untracked().script();
        if !is_same_script {
            self.player.script.set(Default::default());
        }
        self.scenario.set(scenario);
        self.machine_changed.notify();
        self.rival_changed.notify();
        self.history.set(History::default());
        self.warnings.set(warnings);
        self.notice.set(None);
        self.player.clear();
        self.player.restart(Target::Step(step));
    }

    /// The scenario with the step on screen.
    pub fn snapshot(self) -> Scenario {
        let mut scenario = self.scenario.get_untracked();
        scenario.view.step = self.player.step();
        scenario
    }

    /// A part of the scenario, which notifies only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Scenario) -> T) -> Memo<T> {
        Memo::new(move |_| part(&self.scenario.read()))
    }

    /// Shows a part of the Compare screen.
    pub fn compare(self, comparing: Comparing) {
        self.show_tab(Tab::Compare);
        self.scenario.write().view.comparing = comparing;
    }

    /// Turns the editor to a component of the assembly.
    pub fn edit_component(self, component: usize) {
        self.scenario.write().view.component = component;
        self.history.set(History::default());
        self.machine_changed.notify();
        *self.openings.write() += 1;
    }

    pub fn move_structure(self) {
        self.scenario.write().view.beside ^= true;
    }

    pub fn change_test_plan(self, change: impl FnOnce(&mut TestPlan)) {
        self.change(|scenario| change(scenario.testing.insert(scenario.test_plan())));
    }

    pub fn set_experiment(self, experiment: Experiment) {
        self.change(|scenario| scenario.experiment = Some(experiment));
    }

    pub fn set_branch(self, step: u64, counterexample: Vec<String>) {
        let mut branch = Branch::default();
        (branch.step, branch.counterexample) = (step, counterexample);
        self.change(|scenario| scenario.branch = Some(branch));
    }

    pub fn faults(self) -> Vec<Fault> {
        self.scenario.read_untracked().faults.clone()
    }

    pub(super) fn change(self, change: impl FnOnce(&mut Scenario)) {
        self.scenario.update(change);
        *self.changes.write() += 1;
    }

    /// Starts the run over, unless the new settings are out of range.
    pub fn change_settings(self, change: impl FnOnce(&mut Settings)) -> Result<(), ReadError> {
        let mut settings = self.settings.get_untracked();
        change(&mut settings);
        settings.check()?;
        if settings != *self.settings.read_untracked() {
            self.change(|scenario| scenario.settings = settings);
            self.player.restart(Target::Step(0));
        }
        Ok(())
    }

    /// Keeps the first `kept` answers, adds `next`, and shows the run at `step`.
    pub fn change_answers(self, kept: usize, next: impl IntoIterator<Item = Answer>, step: u64) {
        self.change(|scenario| {
            scenario.answers.truncate(kept);
            scenario.answers.extend(next);
        });
        self.player.restart(Target::Step(step));
    }

    /// Runs the experiment again if the machine now behaves otherwise.
    fn change_machine(self, change: impl FnOnce(&mut HiddenMachine)) {
        let wants_result = self.player.is_at_end() || self.tab.get_untracked() == Tab::Edit;
        let (before, target) = (
            self.machine.get_untracked(),
            if wants_result { Target::End } else { Target::Step(self.player.step()) },
        );
        self.change(|scenario| edited_mut(scenario).map_or((), change));
        self.machine_changed.notify();
        if before != *self.machine.read_untracked() {
            self.player.clear();
            self.player.restart(target);
        }
    }

    /// A change that can be undone. Changes of one `streak` are undone together.
    pub fn edit(
        self,
        streak: Option<u64>,
        change: impl FnOnce(Document) -> Result<Document, ReadError>,
    ) -> Result<(), ReadError> {
        let present = untrack(|| self.with_hidden(|hidden| hidden.definition.clone()));
        let edited = change(present.clone())?;
        if edited != present {
            self.history.write().record(present, streak);
            self.change_machine(|hidden| hidden.definition = edited);
        }
        Ok(())
    }

    fn touch_up(self, change: impl FnOnce(&mut Document)) {
        let edited = self.edit(None, |mut document| {
            change(&mut document);
            Ok(document)
        });
        edited.expect("this change refuses nothing");
    }

    pub fn can_travel(self, is_back: bool) -> bool {
        self.history.read().can_travel(is_back)
    }

    /// Undoes or redoes an edit.
    pub fn travel(self, is_back: bool) {
        if self.history.read_untracked().can_travel(is_back) {
            self.change_machine(|hidden| self.history.write().travel(is_back, &mut hidden.definition));
        }
    }

    pub fn start_in(self, state: State) {
        self.touch_up(|document| {
            if state.index() < document.states().len() {
                document.set_initial(state);
            }
        });
    }

    pub fn move_states(self, places: Vec<(State, Point)>) {
        self.touch_up(|document| put_states(document, places));
    }

    pub fn set_completion(self, completion: Completion) {
        self.change_machine(|hidden| hidden.completion = completion);
    }

    pub fn set_heading(self, (title, about): (String, String)) {
        self.change(|scenario| (scenario.title, scenario.about) = (title, about));
    }

    pub fn set_rival(self, rival: Rival) {
        self.change(|scenario| scenario.rival = Some(rival));
        self.rival_changed.notify();
    }

    pub fn set_covered(self, is_covered: bool) {
        self.notice.set(None);
        self.scenario.write().view.covered = is_covered;
    }

    pub fn show_tab(self, tab: Tab) {
        self.player.pause();
        self.scenario.write().view.tab = tab;
    }
}
