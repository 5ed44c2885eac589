//! What a student does with a worksheet. Only moves are kept: marks come from replaying them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Exercise, Scenario, Worksheet, link, migration};
use crate::format::{Document, MachineJson, ReadError};

const HAND_IN_VERSION: u32 = 2;

/// A student's copy of a worksheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Classwork {
    /// What was handed out.
    pub worksheet: Worksheet,
    /// The student's name or number.
    pub student: String,
    /// For each exercise, as far as any was begun.
    pub attempts: Vec<Attempt>,
    /// The step or exercise on screen. Steps come first.
    pub page: usize,
    /// The work on exercises that only another edition of the worksheet has, by their fingerprints.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) set_aside: Vec<(String, Attempt)>,
}

/// The work on one exercise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Attempt {
    /// In order.
    pub moves: Vec<Move>,
    /// The hypothesis that is being drawn.
    pub drawing: Option<Document>,
    /// What is typed and not yet sent, by the name of its field.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub typed: BTreeMap<String, String>,
}

/// One thing that a student does. A word is the texts of its inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    /// Sends inputs to the black box.
    Send(Vec<String>),
    /// Resets it.
    Reset,
    /// Submits a model of it.
    Hypothesis(MachineJson),
    /// Fills the cell of a row and a column with outputs, as they were typed.
    Cell(Vec<String>, Vec<String>, String),
    /// Moves a row into S.
    MoveUp(Vec<String>),
    /// Adds a column.
    Column(Vec<String>),
    /// Declares the table closed and consistent.
    Conjecture,
    /// Claims that the machine and the hypothesis, or a specification and a faulty machine, differ on a word.
    Counterexample(Vec<String>),
    /// Declares the hypothesis right.
    Accept,
    /// Gives the word, or the set of words, that is sought.
    Words(Vec<Vec<String>>),
    /// Gives a formula that the specification satisfies and the black box does not.
    Property(String),
    /// Asks for the next hint.
    Hint,
    /// Starts the exercise again.
    Restart,
}

/// What goes back to the lecturer. It holds no machine but the student's own, and no score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HandIn {
    /// The worksheet's title.
    #[serde(default)]
    pub worksheet: String,
    /// The student's name or number.
    pub student: String,
    /// Each exercise's fingerprint, and the moves made in it.
    pub exercises: Vec<(String, Vec<Move>)>,
}

#[derive(Serialize, Deserialize)]
struct StoredHandIn<T> {
    mealyscope: u32,
    hand_in: Option<T>,
}

impl Move {
    /// A formula that version 1 refused is still refused.
    fn upgrade_from_version_1(&mut self) {
        if let Self::Property(formula) = self {
            *formula = migration::formula(formula).unwrap_or_default();
        }
    }
}

impl Classwork {
    /// Rewrites the exercises and the moves, so that they keep their meaning and their marks.
    pub(super) fn upgrade_from_version_1(&mut self) {
        self.worksheet.exercises.iter_mut().for_each(Exercise::upgrade_from_version_1);
        self.attempts
            .iter_mut()
            .flat_map(|attempt| &mut attempt.moves)
            .for_each(Move::upgrade_from_version_1);
    }

    /// A fresh copy.
    pub fn of(worksheet: Worksheet) -> Self {
        Self { worksheet, ..Self::default() }
    }

    /// The scenario that shows the present page. That of an exercise holds no machine of its own.
    pub fn into_scenario(self) -> Scenario {
        let mut scenario =
            self.worksheet.steps.get(self.page).map(|step| step.scenario.clone()).unwrap_or_else(|| {
                let mut blank =
                    Scenario { title: self.worksheet.shown_title().to_owned(), ..Scenario::default() };
                (blank.about, blank.view.covered) = (self.worksheet.about.clone(), true);
                blank
            });
        scenario.classwork = Some(Box::new(self));
        scenario
    }

    /// The moves made in exercise number `at`, from 0.
    pub fn moves(&self, at: usize) -> &[Move] {
        self.attempts.get(at).map_or(&[], |attempt| &attempt.moves)
    }

    /// The work on that exercise, for changing it.
    pub fn attempt(&mut self, at: usize) -> &mut Attempt {
        self.attempts.resize_with(self.attempts.len().max(at + 1), Attempt::default);
        &mut self.attempts[at]
    }

    /// The hand-in for the work so far.
    pub fn hand_in(&self) -> HandIn {
        let exercises = self.worksheet.exercises.iter().enumerate();
        HandIn {
            worksheet: self.worksheet.title.clone(),
            student: self.student.trim().to_owned(),
            exercises: exercises
                .map(|(at, exercise)| (exercise.fingerprint(), self.moves(at).to_vec()))
                .collect(),
        }
    }
}

impl HandIn {
    /// The text of a hand-in file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&StoredHandIn { mealyscope: HAND_IN_VERSION, hand_in: Some(self) })
            .expect("moves are plain data")
    }

    /// The URL fragment, from `#` on, that holds it.
    pub fn to_link(&self) -> Result<String, ReadError> {
        link::pack(&self.to_json())
    }

    /// Reads a hand-in's file or link, or takes the moves from a student's shared scenario.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let json = if text.trim_start().starts_with('{') { text.to_owned() } else { link::unpack(text)? };
        let stored = serde_json::from_str::<StoredHandIn<Self>>(&json);
        match stored.map_err(|error| {
            if error.is_eof() {
                ReadError::new("the file is damaged: its end is missing")
            } else {
                error.into()
            }
        })? {
            StoredHandIn { mealyscope: HAND_IN_VERSION, hand_in: Some(hand_in) } => Ok(hand_in),
            StoredHandIn { mealyscope: 1, hand_in: Some(mut hand_in) } => {
                hand_in
                    .exercises
                    .iter_mut()
                    .flat_map(|(_, moves)| moves)
                    .for_each(Move::upgrade_from_version_1);
                Ok(hand_in)
            }
            _ => Scenario::from_json(&json)?
                .scenario
                .classwork
                .filter(|classwork| !classwork.attempts.is_empty())
                .map(|classwork| classwork.hand_in())
                .ok_or(ReadError::new("this is a scenario or a blank worksheet, and not a hand-in")),
        }
    }

    /// Whether a link holds a hand-in, and not a scenario.
    pub fn is_in_link(link: &str) -> bool {
        let stored = link::unpack(link).ok().and_then(|json| serde_json::from_str(&json).ok());
        matches!(stored, Some(StoredHandIn { hand_in: Some(serde::de::IgnoredAny), .. }))
    }
}
