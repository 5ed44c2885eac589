//! Work that would freeze the page. A worker answers each request with one reply.

mod channel;
mod checks;
mod classroom;
mod files;
mod layouts;
mod packed;
mod runs;
mod suites;

pub use channel::encode;
pub use checks::{CheckRequest, Judged, Verdicts, serve_checks};
pub use classroom::{ClassRequest, Heats, Marks, Sat, serve_classroom};
pub use files::{FileReply, FileRequest, serve_files};
pub use layouts::{LayoutRequest, serve_layouts};
pub use runs::{Progress, Reply, Request, serve_runs};
pub use suites::{SuiteRequest, serve_suites};
