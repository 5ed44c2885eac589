//! The properties of the scenario, and the hunt for a violation of one.

use leptos::prelude::*;
use mealyscope::run::Target;
use mealyscope::scenario::{Hunt, Learner, Property, Scenario, Tab};

use super::Workspace;

#[derive(Clone, PartialEq)]
pub struct Requirements {
    pub properties: Vec<Property>,
    pub assumption: String,
    pub hunt: Option<Hunt>,
}

impl Requirements {
    pub(super) fn of(scenario: &Scenario) -> Self {
        Self {
            properties: scenario.properties.clone(),
            assumption: scenario.assumption.clone(),
            hunt: scenario.hunt,
        }
    }

    /// All that the run depends on.
    fn quarry(&self) -> Option<(Option<String>, String, bool)> {
        let hunt = self.hunt?;
        Some((
            self.properties.get(hunt.property).map(|property| property.formula.clone()),
            self.assumption.clone(),
            hunt.keep_going,
        ))
    }
}

impl Workspace {
    pub fn change_requirements(self, change: impl FnOnce(&mut Requirements)) {
        let mut required = self.requirements.get_untracked();
        let quarry = required.quarry();
        change(&mut required);
        let is_new_run = quarry != required.quarry();
        self.change(|scenario| {
            (scenario.properties, scenario.assumption, scenario.hunt) =
                (required.properties, required.assumption, required.hunt)
        });
        if is_new_run {
            self.player.restart(Target::Step(0));
        }
    }

    pub fn remove_property(self, at: usize) {
        self.change_requirements(|required| {
            required.properties.remove(at);
            required.hunt.take_if(|hunt| hunt.property == at);
            required.hunt.iter_mut().for_each(|hunt| hunt.property -= usize::from(hunt.property > at));
        });
    }

    /// Runs a hunt to its end on the Learn screen. A first hunt takes the learner that hunts most cheaply.
    pub fn start_hunt(self, property: usize) {
        self.change(|scenario| {
            if scenario.hunt.is_none() || !scenario.settings.learner.uses_reset() {
                scenario.settings.learner = Learner::Scout;
            }
            scenario.hunt.get_or_insert(Hunt::default()).property = property;
        });
        self.show_tab(Tab::Learn);
        self.player.clear();
        self.player.restart(Target::End);
    }
}
