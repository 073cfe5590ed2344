//! Checks that bytes are one whole PNG.
//!
//! The chunks are walked here, because decoders forgive a damaged ancillary chunk and do not say
//! where a fault lies. The `png` crate then inflates the pixels, a row at a time.

use std::io::Cursor;

use thiserror::Error;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The length, type and CRC around a chunk's data.
const CHUNK_OVERHEAD: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Error)]
pub enum PngError {
    #[error("it does not start with the PNG signature")]
    Signature,
    #[error("it is cut short in the chunk at byte {offset}")]
    Truncated { offset: usize },
    #[error("the {chunk} chunk at byte {offset} fails its CRC")]
    Checksum { chunk: String, offset: usize },
    #[error("it is {} by {} pixels; the limit is {limit} in all", size.width, size.height)]
    TooLarge { size: Size, limit: u64 },
    #[error("it does not decode: {0}")]
    Undecodable(#[from] png::DecodingError),
}

/// Verifies the signature, every chunk's CRC, the size and the pixel data.
///
/// # Errors
///
/// Returns the first fault. An image of more than `max_pixels` is refused before it is inflated.
pub fn verify(data: &[u8], max_pixels: u64) -> Result<Size, PngError> {
    verify_chunks(data)?;

    let mut decoder = png::Decoder::new(Cursor::new(data));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    let size = Size { width, height };
    if u64::from(width) * u64::from(height) > max_pixels {
        return Err(PngError::TooLarge {
            size,
            limit: max_pixels,
        });
    }

    let mut reader = decoder.read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(size)
}

/// Bytes after `IEND` are allowed: some screenshot tools leave them, and every viewer stops there.
fn verify_chunks(data: &[u8]) -> Result<(), PngError> {
    if !data.starts_with(SIGNATURE) {
        return Err(PngError::Signature);
    }
    let mut offset = SIGNATURE.len();
    loop {
        let chunk = Chunk::read(&data[offset..]).ok_or(PngError::Truncated { offset })?;
        if !chunk.is_intact() {
            let chunk = chunk.kind.escape_ascii().to_string();
            return Err(PngError::Checksum { chunk, offset });
        }
        if chunk.kind == b"IEND" {
            return Ok(());
        }
        offset += CHUNK_OVERHEAD + chunk.data.len();
    }
}

struct Chunk<'a> {
    kind: &'a [u8; 4],
    data: &'a [u8],
    crc: u32,
}

impl<'a> Chunk<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let length = usize::try_from(u32::from_be_bytes(*length)).ok()?;
        let (data, rest) = rest.split_at_checked(length)?;
        let crc = u32::from_be_bytes(*rest.first_chunk()?);
        Some(Self { kind, data, crc })
    }

    fn is_intact(&self) -> bool {
        let mut crc = crc32fast::Hasher::new();
        crc.update(self.kind);
        crc.update(self.data);
        crc.finalize() == self.crc
    }
}
