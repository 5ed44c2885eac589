//! Undo and redo, without a limit.

use crate::widgets::spell_of_typing;

pub struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// The spell of typing that the last change belonged to.
    spell: Option<u64>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), spell: None }
    }
}

impl<T> History<T> {
    /// The keys of one spell of typing are undone together.
    pub fn record(&mut self, before: T) {
        let spell = spell_of_typing();
        if spell.is_none() || spell != self.spell {
            self.past.push(before);
        }
        self.spell = spell;
        self.future.clear();
    }

    pub fn can_travel(&self, is_back: bool) -> bool {
        !if is_back { &self.past } else { &self.future }.is_empty()
    }

    /// `exchange` gets the version before or after the present one, and gives the present one.
    pub fn travel(&mut self, is_back: bool, exchange: impl FnOnce(T) -> T) {
        let (from, to) =
            if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.extend(from.pop().map(exchange));
        self.spell = None;
    }
}
