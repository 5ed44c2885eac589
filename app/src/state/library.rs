//! Saves work as it changes. Whatever is opened becomes an entry of its own, so nothing is overwritten.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use mealyscope::scenario::{Opened, Scenario};

use super::shelf::{self, Entry, SCENARIOS};
use super::{Display, Workspace, returning};

const DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Library {
    /// Latest first.
    pub entries: RwSignal<Vec<Entry>>,
    /// The entry on screen, as this tab last saw it. A sample or link has none until it is changed.
    pub own: RwSignal<Option<Entry>>,
    /// Why the work on screen is not in storage.
    pub trouble: RwSignal<Option<String>>,
    pub(super) workspace: Workspace,
    is_embedded: bool,
    /// Entries that storage refused, which last as long as the tab.
    stranded: StoredValue<Vec<Entry>>,
    /// The workspace's count of changes at the last save.
    saved_changes: StoredValue<u64>,
    timer: StoredValue<Option<TimeoutHandle>>,
}

impl Library {
    pub fn provide(workspace: Workspace) -> Self {
        let library = Self {
            entries: RwSignal::default(),
            own: RwSignal::default(),
            trouble: RwSignal::default(),
            workspace,
            is_embedded: Display::current().is_embedded,
            stranded: StoredValue::default(),
            saved_changes: StoredValue::default(),
            timer: StoredValue::default(),
        };
        provide_context(library);
        library.refresh();
        let step = workspace.player.part(|frame| Some(frame.step));
        let inputs = move || {
            (workspace.changes.track(), workspace.is_covered.track(), workspace.tab.track(), step.track())
        };
        Effect::watch(inputs, move |_, _, _| library.save_soon(), false);
        window_event_listener(ev::storage, move |_| library.refresh());
        window_event_listener(ev::pagehide, move |_| library.save());
        window_event_listener(ev::beforeunload, move |event| {
            library.save();
            if library.trouble.read_untracked().is_some() || !library.stranded.read_value().is_empty() {
                event.prevent_default();
            }
        });
        library
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Opens what this tab showed before it was reloaded, or else the latest work. Says whether there was any.
    pub fn resume(self) -> bool {
        let bookmark = shelf::bookmark().unwrap_or_default();
        if let Ok(Opened { scenario, warnings, .. }) = Scenario::from_link(&bookmark) {
            self.open(scenario, warnings);
            return true;
        }
        let entry = SCENARIOS.read(&bookmark).or_else(|| self.entries.read_untracked().first().cloned());
        entry.is_some_and(|entry| self.open_entry(&entry.id))
    }

    pub fn open_anew(self, scenario: Scenario, warnings: Vec<String>) {
        let link = scenario.to_link().ok();
        self.save();
        let twin =
            self.entries.read_untracked().iter().find(|entry| Some(&entry.link) == link.as_ref()).cloned();
        shelf::set_bookmark(twin.as_ref().map(|twin| &twin.id).or(link.as_ref()).map_or("", String::as_str));
        self.show(scenario, warnings, twin);
    }

    /// Opens the user's own file, and saves it.
    pub fn import(self, scenario: Scenario, warnings: Vec<String>) {
        self.open(scenario, warnings);
        if self.own.read_untracked().is_none() {
            *self.workspace.changes.write() += 1;
        }
    }

    pub fn open_entry(self, id: &str) -> bool {
        self.save();
        let Some(entry) = self.entries.read_untracked().iter().find(|entry| entry.id == id).cloned() else {
            return false;
        };
        match Scenario::from_link(&entry.link) {
            Ok(Opened { scenario, warnings, .. }) => {
                shelf::set_bookmark(id);
                let is_stranded = self.stranded.read_value().contains(&entry);
                self.show(scenario, warnings, Some(entry.clone()));
                if is_stranded {
                    self.store(entry);
                }
                true
            }
            Err(error) => {
                self.workspace
                    .complain(format!("The saved scenario “{}” could not be opened: {error}.", entry.title));
                false
            }
        }
    }

    fn show(self, scenario: Scenario, warnings: Vec<String>, entry: Option<Entry>) {
        self.own.set(entry);
        self.trouble.set(None);
        self.workspace.open(scenario, warnings);
    }

    pub fn delete(self, id: &str) {
        SCENARIOS.remove(id);
        self.stranded.write_value().retain(|entry| entry.id != id);
        self.own.update(|own| drop(own.take_if(|own| own.id == id)));
        // The space that this frees may be enough for what was refused.
        let stranded = self.stranded.get_value();
        stranded.into_iter().for_each(|entry| self.store(entry));
        self.refresh();
    }

    pub fn store(self, entry: Entry) {
        let written = SCENARIOS.write(&entry);
        if self.own.read_untracked().as_ref().is_some_and(|own| own.id == entry.id) {
            self.trouble.set(written.err().map(str::to_owned));
        }
        self.stranded.update_value(|stranded| {
            stranded.retain(|other| other.id != entry.id);
            stranded.extend(written.is_err().then_some(entry));
        });
        self.refresh();
    }

    fn refresh(self) {
        let stranded = self.stranded.get_value();
        let mut entries = SCENARIOS.read_all();
        entries.retain(|entry| stranded.iter().all(|newer| newer.id != entry.id));
        entries.extend(stranded);
        entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.saved as u64));
        self.entries.set(entries);
    }

    fn save_soon(self) {
        let is_changed = self.workspace.changes.get_untracked() != self.saved_changes.get_value();
        // A mere step is not worth slowing a run or a playback for.
        let player = self.workspace.player;
        let is_moving = player.is_working.get_untracked() || player.is_playing.get_untracked();
        if is_changed || !is_moving {
            let timer =
                set_timeout_with_handle(move || self.save(), if is_changed { DELAY } else { 5 * DELAY }).ok();
            std::mem::replace(&mut *self.timer.write_value(), timer).inspect(TimeoutHandle::clear);
        }
    }

    pub fn save(self) {
        let (changes, own) = (self.workspace.changes.get_untracked(), self.own.get_untracked());
        let is_changed = changes != self.saved_changes.get_value();
        let stored = own.as_ref().and_then(|own| SCENARIOS.read(&own.id));
        let is_stranded =
            own.as_ref().is_some_and(|own| self.stranded.read_value().iter().any(|entry| entry.id == own.id));
        let is_ours =
            own.as_ref().zip(stored.as_ref()).is_some_and(|(own, stored)| own.edition == stored.edition);
        // A frame on somebody's page leaves nothing behind but a student's work.
        if !is_changed && !is_ours || self.is_embedded && self.workspace.page.get_untracked().is_none() {
            return;
        }
        self.saved_changes.set_value(changes);
        let scenario = self.workspace.snapshot();
        let link = match scenario.to_link() {
            Ok(link) => link,
            Err(_) => return self.trouble.set(Some("it is too large for the browser's storage".to_owned())),
        };
        let is_contested = stored.is_some() && !is_ours;
        if is_contested && !is_stranded {
            self.workspace.remark(
                "Another tab has changed this scenario, so your version is saved as a copy.".to_owned(),
            );
        }
        let mut entry = own
            .filter(|_| !is_contested)
            .unwrap_or_else(|| Entry { id: shelf::fresh_token(), ..Entry::default() });
        if is_changed {
            (entry.edition, entry.saved) = (shelf::fresh_token(), js_sys::Date::now());
        }
        (entry.title, entry.worksheet) = match scenario.classwork.as_deref() {
            Some(classwork) => returning::title_and_key(classwork),
            None if scenario.view.covered => ("A covered machine".to_owned(), String::new()),
            None => (scenario.title, String::new()),
        };
        entry.link = link;
        shelf::set_bookmark(&entry.id);
        self.own.set(Some(entry.clone()));
        self.store(entry);
    }
}
