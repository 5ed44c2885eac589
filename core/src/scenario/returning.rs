//! Carrying a student's work over to a worksheet that the lecturer has changed since.

use super::{Attempt, Classwork, Exercise, Worksheet};

/// The work on one exercise, and what that is known by.
struct Begun {
    fingerprint: String,
    title: Option<String>,
    attempt: Attempt,
    is_on_screen: bool,
}

impl Classwork {
    /// Whether nobody has worked on this copy.
    pub fn is_blank(&self) -> bool {
        self.attempts.is_empty() && self.set_aside.is_empty() && self.student.is_empty()
    }

    /// Whether this is work on an edition of `worksheet`. One exercise in common is enough under the same
    /// title, and otherwise most must be. A lesson without exercises is known by its title or its steps.
    pub fn is_for(&self, worksheet: &Worksheet) -> bool {
        let own = &self.worksheet;
        let is_titled_alike = own.title == worksheet.title;
        if own.exercises.is_empty() && self.set_aside.is_empty() {
            let is_known = |step: &super::Step| {
                own.steps.iter().any(|own| own.text == step.text && own.scenario == step.scenario)
            };
            let known = worksheet.steps.iter().filter(|step| is_known(step)).count();
            return is_titled_alike && !own.title.is_empty() || 2 * known > worksheet.steps.len();
        }
        let set_aside = self.set_aside.iter().map(|(fingerprint, _)| fingerprint.clone());
        let known: Vec<String> = own.exercises.iter().map(Exercise::fingerprint).chain(set_aside).collect();
        let common = worksheet.exercises.iter().filter(|new| known.contains(&new.fingerprint())).count();
        common > 0 && (is_titled_alike || 2 * common > own.exercises.len().min(worksheet.exercises.len()))
    }

    /// Takes another edition of the worksheet. The work and the page follow their exercises, and the work
    /// on an exercise that is gone is set aside until it comes back.
    pub fn take_edition(&mut self, worksheet: Worksheet) {
        let (old, mut attempts) = (&self.worksheet, std::mem::take(&mut self.attempts).into_iter());
        let listed = old.exercises.iter().enumerate().map(|(at, exercise)| Begun {
            fingerprint: exercise.fingerprint(),
            title: Some(exercise.title.clone()),
            attempt: attempts.next().unwrap_or_default(),
            is_on_screen: self.page == old.steps.len() + at,
        });
        let set_aside = std::mem::take(&mut self.set_aside).into_iter();
        let set_aside = set_aside.map(|(fingerprint, attempt)| Begun {
            fingerprint,
            title: None,
            attempt,
            is_on_screen: false,
        });
        let mut left: Vec<Begun> = listed.chain(set_aside).collect();
        if self.page >= old.steps.len().min(worksheet.steps.len()) {
            self.page = 0;
        }
        for (at, exercise) in worksheet.exercises.iter().enumerate() {
            let fingerprint = exercise.fingerprint();
            // Only their titles tell two exercises with the same machine and rules apart.
            let found = (0..left.len())
                .filter(|&own| left[own].fingerprint == fingerprint)
                .min_by_key(|&own| left[own].title.as_ref() != Some(&exercise.title));
            let begun = found.map(|own| left.remove(own));
            if begun.as_ref().is_some_and(|begun| begun.is_on_screen) {
                self.page = worksheet.steps.len() + at;
            }
            self.attempts.push(begun.map(|begun| begun.attempt).unwrap_or_default());
        }
        left.retain(|begun| begun.attempt != Attempt::default());
        self.set_aside = left.into_iter().map(|begun| (begun.fingerprint, begun.attempt)).collect();
        self.worksheet = worksheet;
    }
}
