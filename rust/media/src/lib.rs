//! Verification, hashing and slicing of media. No I/O and no Python.

pub mod h264;
pub mod mp4;
pub mod pixels;
pub mod png;

use sha2::{Digest, Sha256};

/// The SHA-256 of `data` in lower-case hexadecimal.
#[must_use]
pub fn sha256_hex(data: &[u8]) -> String {
    to_hex(&Sha256::digest(data).into())
}

fn to_hex(digest: &[u8; 32]) -> String {
    let mut text = [0; 64];
    hex::encode_to_slice(digest, &mut text).expect("two digits for each byte");
    String::from_utf8_lossy(&text).into_owned()
}
