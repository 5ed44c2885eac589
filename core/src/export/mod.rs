//! Writing a scenario's machine as a file or a picture.
//!
//! ```
//! use mealyscope::export::{Format, write};
//! use mealyscope::scenario::Scenario;
//!
//! let scenario = Scenario::open(b"idle -- coin / tea -> idle")?.scenario;
//! assert!(write(&scenario, Format::Dot)?.text.starts_with("digraph"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod mermaid;
mod picture;
mod svg;
mod tikz;

#[doc(hidden)]
pub use picture::Look;
pub(crate) use tikz::latex_text;

use crate::format::{Document, ReadError, Written, arrows, dot, jflap, kiss, table};
use crate::scenario::{Scenario, catalogue};

catalogue! {
    /// What a machine can be written as.
    Format, "format",
    Json "json" "Scenario" "Everything: the machine, its layout, the settings and your answers.",
    Dot "dot" "DOT" "For Graphviz, LearnLib and AALpy.",
    Jflap "jflap" "JFLAP" "For JFLAP, with the positions of the states.",
    Kiss2 "kiss2" "KISS2" "For logic synthesis tools.",
    Csv "csv" "CSV" "One row for each transition.",
    Tsv "tsv" "TSV" "One row for each transition, with tabs.",
    Text "text" "Arrow text" "One line for each transition, as in the editor.",
    Svg "svg" "SVG" "A picture that scales.",
    Tikz "tikz" "TikZ" "A picture for LaTeX.",
    Mermaid "mermaid" "Mermaid" "A picture for Markdown.",
}

impl Format {
    /// The usual ending of a file's name.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Jflap => "jff",
            Self::Text => "txt",
            Self::Tikz => "tex",
            Self::Mermaid => "mmd",
            _ => self.name(),
        }
    }

    /// Whether it is only for looking at, and cannot be opened again.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Tikz | Self::Mermaid)
    }
}

/// Writes the scenario's machine as it is defined, without completing it. Pictures show every transition.
pub fn write(scenario: &Scenario, format: Format) -> Result<Written, ReadError> {
    write_with_look(scenario, format, &Look::plain())
}

#[doc(hidden)]
pub fn write_with_look(scenario: &Scenario, format: Format, look: &Look) -> Result<Written, ReadError> {
    let whole = |text| Written { text, losses: Vec::new() };
    if format == Format::Json {
        return Ok(whole(scenario.to_json() + "\n"));
    }
    let document: &Document =
        &scenario.hidden().ok_or(ReadError::new("this scenario holds no machine"))?.definition;
    Ok(match format {
        _ if document.transitions().is_empty() => {
            return Err(ReadError::new("the machine has no transitions"));
        }
        Format::Dot => Written { text: dot::write(document), losses: dot::losses(document) },
        Format::Jflap => jflap::write(document, &picture::positions(document)),
        Format::Kiss2 => kiss::write(document),
        Format::Csv => table::write(document, b','),
        Format::Tsv => table::write(document, b'\t'),
        Format::Text | Format::Json => whole(arrows::write(document)),
        Format::Svg => svg::write(&picture::Picture::of(document, look)?),
        Format::Tikz => tikz::write(&picture::Picture::of(document, look)?),
        Format::Mermaid => whole(mermaid::write(document, &look.lens)),
    })
}
