//! Work that would freeze the page. A worker answers each request with one reply.

mod channel;
mod files;
mod runs;

pub use channel::encode;
pub use files::{FileReply, FileRequest, serve_files};
pub use runs::{Progress, Reply, Request, serve_runs};
