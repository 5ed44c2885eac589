//! Running a scenario: to the end for a [`Report`], or step by step on a [`Timeline`].

#[doc(hidden)]
mod branch;
mod engine;
mod hunt_report;
mod hunting;
mod measure;
mod narrate;
mod plan;
mod pupil;
mod report;
mod table_export;
mod timeline;
#[doc(hidden)]
mod trial;
mod verdict;
mod view;
mod walking;

#[doc(hidden)]
pub use branch::{Arm, Fork, fork};
pub use hunt_report::{HuntReport, Witness};
pub use hunting::Tally;
pub use measure::Timing;
pub(crate) use narrate::{Names, say};
pub use narrate::{Part, PartKind, Sentence};
pub use plan::{Forecast, SetupError};
pub(crate) use pupil::Pupil;
pub use report::{Outcome, Report, TableSize};
pub use table_export::TableFormat;
pub use timeline::{Target, Timeline};
#[doc(hidden)]
pub use trial::Trial;
pub use verdict::{Finding, Verdict};
pub use view::{
    BitAutomaton, BitsView, Bracket, Frame, Line, MapView, Mark, Model, NodeKind, Picture, TableColumn,
    TableRow, TableView, TapeCell, TapeView, Trace, Tree, TreeNode, TreesView, Turn, Window,
};

pub use crate::blackbox::Cost;
use crate::scenario::Scenario;

/// Runs a scenario until it ends or waits for an answer that it does not hold.
pub fn run(scenario: &Scenario) -> Result<Report, SetupError> {
    Ok(report::to_the_end(engine::Run::new(plan::Plan::of(scenario)?, false)))
}

/// Like [`run`], and also reports all that reached the black box.
pub fn run_traced(scenario: &Scenario) -> Result<Report, SetupError> {
    Ok(report::to_the_end(engine::Run::new(plan::Plan::of(scenario)?, true)))
}

/// Like [`run`], but reports only the time that it took by `clock`.
pub fn measure(scenario: &Scenario, clock: &dyn Fn() -> f64) -> Result<Timing, SetupError> {
    Ok(measure::to_the_end(engine::Run::new(plan::Plan::of(scenario)?, false), clock))
}

/// Runs a scenario that is a hunt. With `is_traced` it also reports all that reached the black box.
pub fn hunt(scenario: &Scenario, is_traced: bool) -> Result<HuntReport, SetupError> {
    scenario.hunt.ok_or(SetupError("this scenario is not a hunt".to_owned()))?;
    Ok(hunt_report::to_the_end(engine::Run::new(plan::Plan::of(scenario)?, is_traced)))
}
