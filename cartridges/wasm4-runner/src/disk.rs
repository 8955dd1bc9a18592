//! WASM-4's disk, as the progress that the console keeps for a player.

use multicart_sdk::{Json, Setup, json};
use serde::Deserialize;

use crate::error::Wasm4Error;

pub const DISK_SIZE: usize = 1024;

#[derive(Deserialize)]
struct StoredDisk {
    /// In hex.
    disk: String,
}

/// The disk that a game starts with.
pub fn read(setup: &Setup) -> Result<Vec<u8>, Wasm4Error> {
    let stored = setup.progress::<Option<StoredDisk>>().map_err(|_| Wasm4Error::BadDisk)?;
    let Some(StoredDisk { disk }) = stored.flatten() else { return Ok(Vec::new()) };
    hex::decode(disk).ok().filter(|bytes| bytes.len() <= DISK_SIZE).ok_or(Wasm4Error::BadDisk)
}

pub fn progress(disk: &[u8]) -> Json {
    json!({ "disk": hex::encode(disk) })
}
