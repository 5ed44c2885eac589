//! The kinds of black box.

use leptos::prelude::*;
use mealyscope::scenario::{BlackBox, HiddenMachine, Learner, Scenario, Settings, Tab, Teacher};

use super::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Machine,
    Script,
    /// A script with parameters.
    Data,
    Assembly,
}

impl Kind {
    pub fn of(scenario: &Scenario, has_parameters: bool) -> Self {
        match scenario.black_box {
            BlackBox::Script(_) if has_parameters => Self::Data,
            BlackBox::Script(_) => Self::Script,
            BlackBox::Assembly(_) => Self::Assembly,
            _ => Self::Machine,
        }
    }

    pub fn has_screen(self, tab: Tab) -> bool {
        match tab {
            Tab::Compare => self == Self::Machine,
            Tab::Check => matches!(self, Self::Machine | Self::Script),
            Tab::Test => self != Self::Data,
            _ => true,
        }
    }

    pub fn allows_learner(self, learner: Learner) -> bool {
        self != Self::Assembly || learner.uses_reset()
    }

    pub fn allows_teacher(self, teacher: Teacher) -> bool {
        !matches!((self, teacher), (Self::Script, Teacher::Exact) | (Self::Assembly, Teacher::User))
    }

    /// Changes what was chosen for another kind and cannot work here.
    pub fn fit(self, settings: &mut Settings) {
        let usual = Settings::default();
        let needs_a_machine =
            self == Self::Script && matches!(settings.learner, Learner::Localizer | Learner::Homing);
        if needs_a_machine || !self.allows_learner(settings.learner) {
            settings.learner = usual.learner;
        }
        if !self.allows_teacher(settings.teacher) {
            settings.teacher = usual.teacher;
        }
        settings.until_correct &= self != Self::Script;
    }
}

/// The machine that the editor works on: the hidden one, or the chosen component.
pub(super) fn edited(scenario: &Scenario) -> Option<&HiddenMachine> {
    scenario.hidden().or_else(|| Some(&scenario.assembly()?.components.get(scenario.view.component)?.machine))
}

pub(super) fn edited_mut(scenario: &mut Scenario) -> Option<&mut HiddenMachine> {
    match &mut scenario.black_box {
        BlackBox::Machine(hidden) => Some(hidden),
        BlackBox::Assembly(assembly) => {
            Some(&mut assembly.components.get_mut(scenario.view.component)?.machine)
        }
        _ => None,
    }
}

impl Workspace {
    /// Whether there is no machine to be seen.
    pub fn is_opaque(self) -> bool {
        self.is_covered.get() || self.kind.get() == Kind::Script
    }
}
