//! Verification and hashing of media. No I/O and no Python.

pub mod png;

use sha2::{Digest, Sha256};

/// The SHA-256 of `data` in lower-case hexadecimal.
#[must_use]
pub fn sha256_hex(data: &[u8]) -> String {
    hex::encode(Sha256::digest(data))
}
