//! For `#[serde(with)]`: the field travels as one array of bytes. As JavaScript objects, a large
//! model would take ten times the memory and stall the page.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserializer, Serialize, Serializer};

pub fn serialize<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(value).expect("messages are plain data"))
}

pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
    postcard::from_bytes(&bytes).map_err(Error::custom)
}
