//! Racing learners and teachers over many seeds, and what the results say.

mod chart;
mod charts;
mod standings;
mod track;

pub use charts::{Figure, branch_figure, figures};
pub use standings::{Standing, Standings, results_csv};
pub use track::{Heat, Race, entrant_title};
