//! The headless runner. It runs what the page runs, and holds no logic of its own.

mod arguments;
mod checking;
mod classroom;
mod commands;
mod integration;
mod print;
mod progress;
mod testing;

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
    Interrupted = 130,
}

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let reply = commands::dispatch(arguments::Arguments::parse()).and_then(|reply| {
        if !reply.text.is_empty() {
            print::stream(|out| writeln!(out, "{}", reply.text.trim_end_matches('\n')))?;
        }
        Ok(if progress::was_interrupted() { Status::Interrupted } else { reply.status })
    });
    let status = reply.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
