//! Work that would freeze the page. A worker answers each request with one reply.

mod client;
mod protocol;
mod server;

pub use client::Client;
pub use protocol::{Progress, Reply, Request};
pub use server::serve;
