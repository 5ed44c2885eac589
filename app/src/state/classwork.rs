//! The lesson or worksheet that the scenario is a page of, and where the lecturer's desk stands.

use leptos::prelude::*;
use mealyscope::scenario::{Classwork, Scenario, Tab, samples};

use super::{Library, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Step(usize),
    Exercise(usize),
}

impl Page {
    pub(super) fn of(scenario: &Scenario) -> Option<Self> {
        let Classwork { worksheet, page, .. } = scenario.classwork.as_deref()?;
        Some(page.checked_sub(worksheet.steps.len()).map_or(Self::Step(*page), Self::Exercise))
    }
}

/// A part of the Lessons screen.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Drawer {
    #[default]
    Lessons,
    Setting,
    Marking,
}

/// What outlasts the Lessons screen, and what other screens hand to it.
#[derive(Clone, Copy, Default)]
pub struct Desk {
    pub drawer: RwSignal<Drawer>,
    /// Files and pasted texts that hold hand-ins, by name.
    pub pile: RwSignal<Vec<(String, Vec<u8>)>>,
    /// The id of the worksheet that is being written.
    pub worksheet: RwSignal<String>,
}

impl Desk {
    pub fn current() -> Self {
        expect_context()
    }

    /// An exercise fills the page, so it is left first. The work on it is saved.
    pub fn show(self, library: Library, drawer: Drawer) {
        let workspace = library.workspace;
        if untrack(|| workspace.is_in_exercise()) {
            library.open(samples()[0].scenario(), Vec::new());
        }
        self.drawer.set(drawer);
        workspace.show_tab(Tab::Lessons);
    }

    pub fn add_text(self, name: &str, text: &str) {
        let count = self.pile.read_untracked().iter().filter(|(own, _)| own.starts_with(name)).count();
        let name = if count == 0 { name.to_owned() } else { format!("{name} {}", count + 1) };
        self.pile.write().push((name, text.into()));
    }
}

impl Workspace {
    pub fn is_in_exercise(self) -> bool {
        matches!(self.page.get(), Some(Page::Exercise(_)))
    }

    pub fn change_classwork(self, change: impl FnOnce(&mut Classwork)) {
        self.change(|scenario| scenario.classwork.as_deref_mut().map_or((), change));
    }

    /// Shows another step or exercise. It stays the same entry of the library.
    pub fn turn_to(self, page: usize) {
        if let Some(mut classwork) = self.snapshot().classwork {
            classwork.page = page;
            self.open(classwork.into_scenario(), Vec::new());
            *self.changes.write() += 1;
        }
    }
}
