//! The one way in which the scenario changes: it is recorded for undo, and what was derived from it is dropped.

use leptos::prelude::*;
use mealyscope::run::Target;
use mealyscope::scenario::{Scenario, Tab};

use super::history::History;
use super::{Player, Workspace};
use crate::widgets::spell_of_typing;

/// Where a run that begins again should be shown, unless the change says.
fn usual_target(player: Player, before: &Scenario, now: &Scenario) -> Target {
    let is_same_box = now.black_box.runs_as(&before.black_box);
    match now.hidden() {
        _ if now.view.tab == Tab::Edit => Target::End,
        None if !is_same_box || now.assembly().is_some() && !now.has_goal_of(before) => Target::End,
        _ if is_same_box => Target::Step(0),
        _ if player.is_at_end() => Target::End,
        _ => Target::Step(player.step()),
    }
}

impl Workspace {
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

    pub(super) fn change(self, change: impl FnOnce(&mut Scenario)) {
        self.change_and_show(None, change);
    }

    pub(super) fn change_and_show(self, target: Option<Target>, change: impl FnOnce(&mut Scenario)) {
        let mut before = self.scenario.get_untracked();
        self.scenario.update(|scenario| {
            change(scenario);
            scenario.forget_stale_answers(&before);
        });
        if *self.scenario.read_untracked() == before {
            return target.map_or((), |target| self.player.go(target));
        }
        before.view.step = self.player.step();
        self.follow(&before, target);
        // A student's moves count, so they cannot be taken back.
        if before.classwork.take() == self.scenario.read_untracked().classwork {
            self.history.write().record(before);
        }
    }

    pub fn can_travel(self, is_back: bool) -> bool {
        self.history.read().can_travel(is_back)
    }

    /// Undoes or redoes a change, on the screen where it was made.
    pub fn travel(self, is_back: bool) {
        self.history.write().travel(is_back, |mut other| {
            let mut present = self.snapshot();
            (other.classwork, other.view.covered) = (present.classwork.take(), present.view.covered);
            other.view.unfinished.clear();
            let view = other.view.clone();
            self.scenario.set(other);
            let is_same_run = self.scenario.with_untracked(|now| has_same_run(now, &present));
            let target = (!is_same_run && view.tab != Tab::Edit).then_some(Target::Step(view.step));
            self.follow(&present, target);
            if present.view.component != view.component {
                self.edit_component(view.component);
            }
            (present.view.tab, present.view.comparing) = (view.tab, view.comparing);
            present
        });
    }

    /// Drops what was derived from `before` and no longer holds.
    fn follow(self, before: &Scenario, target: Option<Target>) {
        let (now, player) = (self.scenario.read_untracked(), self.player);
        let restart = (!has_same_run(&now, before))
            .then(|| target.unwrap_or_else(|| usual_target(player, before, &now)));
        let (is_new_box, is_new_rival) = (now.black_box != before.black_box, now.rival != before.rival);
        let is_new_script = now.script() != before.script();
        let is_typed_system = now.hidden().is_none() && spell_of_typing().is_some() && target.is_none();
        // With another answer, the run so far stands.
        let keeps_frame = has_same_set_up(&now, before);
        drop(now);

        *self.changes.write() += 1;
        self.notice.update(|notice| drop(notice.take_if(|notice| notice.offers_undo)));
        if is_new_box {
            self.machine_changed.notify();
        }
        if is_new_rival {
            self.rival_changed.notify();
        }
        if is_new_script {
            player.script.write().inputs.clear();
        }
        if !keeps_frame {
            player.clear();
        }
        match (restart, target) {
            (Some(target), _) if is_typed_system => player.restart_soon(target),
            (Some(target), _) => player.restart(target),
            (None, Some(target)) => player.go(target),
            (None, None) => {}
        }
    }
}

fn has_same_set_up(now: &Scenario, before: &Scenario) -> bool {
    now.black_box.runs_as(&before.black_box) && now.settings == before.settings && now.has_goal_of(before)
}

fn has_same_run(now: &Scenario, before: &Scenario) -> bool {
    now.answers == before.answers && has_same_set_up(now, before)
}
