//! The headless runner. It runs what the page runs, and holds no logic of its own.

mod arguments;
mod checking;
mod classroom;
mod commands;
mod integration;
mod print;
mod testing;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// A short run spends much of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What a command has to say.
struct Reply {
    text: String,
    status: Status,
}

enum Status {
    Done = 0,
    Negative = 1,
    BadInput = 2,
}

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let reply = commands::dispatch(arguments::Arguments::parse()).and_then(|reply| {
        match writeln!(std::io::stdout(), "{}", reply.text.trim_end_matches('\n')) {
            // A reader such as `head` may stop listening.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(reply.status),
        }
    });
    let status = reply.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
