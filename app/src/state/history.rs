//! Undo and redo, without a limit.

use mealyscope::format::Document;

#[derive(Default)]
pub struct History {
    past: Vec<Document>,
    future: Vec<Document>,
    /// The run of edits that the last one belonged to.
    streak: Option<u64>,
}

impl History {
    /// Edits of one streak, such as the keys of one spell of typing, are undone together.
    pub fn record(&mut self, before: Document, streak: Option<u64>) {
        if streak.is_none() || streak != self.streak {
            self.past.push(before);
        }
        self.streak = streak;
        self.future.clear();
    }

    pub fn can_travel(&self, is_back: bool) -> bool {
        !if is_back { &self.past } else { &self.future }.is_empty()
    }

    /// Puts the document before or after `present` in its place.
    pub fn travel(&mut self, is_back: bool, present: &mut Document) {
        let (from, to) =
            if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.extend(from.pop().map(|document| std::mem::replace(present, document)));
        self.streak = None;
    }
}
