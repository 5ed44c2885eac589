//! Links: `#v1.` and the scenario file, compressed with zlib, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{Opened, Scenario};
use crate::format::ReadError;
use crate::format::limits::LINK_BYTES;

const VERSION: &str = "v1";

fn version_and_payload(link: &str) -> Option<(&str, &str)> {
    let (version, payload) = link.trim().rsplit('#').next()?.split_once('.')?;
    let is_version = version.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    is_version.then_some((version, payload))
}

pub(super) fn looks_like_link(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    (first_word.starts_with('#') || first_word.contains("://"))
        && first_word.contains('#')
        && version_and_payload(first_word).is_some()
}

fn damaged(cause: &str) -> ReadError {
    ReadError::new(format!("the link is damaged: {cause}"))
}

impl Scenario {
    /// The URL fragment, from `#` on, that opens this scenario.
    pub fn to_link(&self) -> Result<String, ReadError> {
        pack(&self.to_json())
    }

    /// Opens a whole URL, or only its fragment.
    pub fn from_link(link: &str) -> Result<Opened, ReadError> {
        Self::from_json(&unpack(link)?)
    }
}

pub(super) fn pack(json: &str) -> Result<String, ReadError> {
    LINK_BYTES.check(json.len())?;
    let compressed =
        miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), if json.len() < 100_000 { 9 } else { 4 });
    Ok(format!("#{VERSION}.{}", URL_SAFE_NO_PAD.encode(compressed)))
}

pub(super) fn unpack(link: &str) -> Result<String, ReadError> {
    let (version, payload) =
        version_and_payload(link).ok_or_else(|| damaged("it does not begin with “#v1.”"))?;
    if version != VERSION {
        return Err(ReadError::new(format!("the link has format {version}, which needs a newer Mealyscope")));
    }
    // Mail programs wrap long links.
    let payload: String = payload.split_whitespace().collect();
    let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => {
            damaged(&format!("character {} after “#v1.” does not belong in it", at + 1))
        }
        _ => damaged("its end is missing"),
    })?;
    let json =
        decompress_to_vec_zlib_with_limit(&compressed, LINK_BYTES.most()).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => {
                    LINK_BYTES.check(LINK_BYTES.most() + 1).expect_err("that is past the limit")
                }
                TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
                    damaged("its end is missing")
                }
                _ => damaged("some of its characters were changed"),
            }
        })?;
    String::from_utf8(json).map_err(|_| damaged("it does not hold text"))
}
