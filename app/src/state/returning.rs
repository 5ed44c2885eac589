//! Leads a student back to the work that was begun on a worksheet.

use leptos::prelude::*;
use mealyscope::scenario::{Classwork, Scenario};

use super::{Entry, Library};

/// What a student's entry is called, and what it is found by.
pub(super) fn title_and_key(Classwork { worksheet, student, .. }: &Classwork) -> (String, String) {
    let by = if student.is_empty() { "" } else { " · " };
    (format!("{}{by}{student}", worksheet.shown_title()), worksheet.fingerprint())
}

impl Library {
    /// Opens something that can be had again, such as a sample or a link. It is saved once it is changed.
    /// A blank worksheet leads back to the work that was begun on it.
    pub fn open(self, scenario: Scenario, warnings: Vec<String>) {
        self.save();
        let blank = scenario
            .classwork
            .as_deref()
            .filter(|classwork| classwork.attempts.is_empty() && classwork.student.is_empty());
        let begun = blank.and_then(|blank| untrack(|| self.work_on(&blank.worksheet.fingerprint())));
        match blank.filter(|_| begun.is_some_and(|entry| self.open_entry(&entry.id))) {
            None => self.open_anew(scenario, warnings),
            // The lecturer may have mended its wording since.
            Some(Classwork { worksheet, page, .. }) => {
                let own = self.workspace.snapshot().classwork.unwrap_or_default();
                if own.worksheet != *worksheet || *page > 0 {
                    self.workspace.change_classwork(|own| own.worksheet = worksheet.clone());
                    self.workspace.turn_to(*page);
                }
            }
        }
    }

    /// The latest work on the worksheet with this fingerprint.
    pub fn work_on(self, worksheet: &str) -> Option<Entry> {
        self.entries.read().iter().find(|entry| entry.worksheet == worksheet).cloned()
    }
}
