//! The worker for reading and writing files. It is a program of its own, so that the first screen
//! does not wait for every format. Scenarios travel as their JSON.

use js_sys::Uint8Array;
use mealyscope::export::{self, Format, Look};
use mealyscope::format::{ReadError, Written};
use mealyscope::scenario::{Opened, Scenario};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum FileRequest {
    Read(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array),
    Write { scenario: String, format: Format, look: Look },
}

#[derive(Serialize, Deserialize)]
pub enum FileReply {
    Read { scenario: String, is_bare_machine: bool, warnings: Vec<String> },
    Written(Written),
}

/// Answers the page's requests to read and write files.
pub fn serve_files() {
    crate::channel::listen(|request| answer(request).map_err(|error| error.to_string()));
}

fn answer(request: FileRequest) -> Result<FileReply, ReadError> {
    Ok(match request {
        FileRequest::Read(bytes) => {
            let Opened { scenario, is_bare_machine, warnings, .. } = Scenario::open(&bytes.to_vec())?;
            FileReply::Read { scenario: scenario.to_json(), is_bare_machine, warnings }
        }
        FileRequest::Write { scenario, format, look } => FileReply::Written(export::write_with_look(
            &Scenario::from_json(&scenario)?.scenario,
            format,
            &look,
        )?),
    })
}
