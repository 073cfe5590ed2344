//! As much of H.264 as can be checked without decoding a picture.

pub(crate) mod access_unit;
pub(crate) mod annex_b;
pub(crate) mod config;
mod lenient;
pub(crate) mod parameters;

pub use parameters::Format;

/// The values of `nal_unit_type` that are looked into.
mod nal_type {
    pub const SLICE: u8 = 1;
    pub const IDR_SLICE: u8 = 5;
    pub const SEI: u8 = 6;
    pub const SPS: u8 = 7;
    pub const PPS: u8 = 8;

    pub fn of(nal: &[u8]) -> u8 {
        nal.first().map_or(0, |header| header & 0x1f)
    }
}

/// What is wrong in a NAL unit. The caller knows where the unit lies.
struct Fault {
    field: &'static str,
    problem: String,
}

impl Fault {
    #[cold]
    fn new(field: &'static str, problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self { field, problem }
    }
}

impl From<h264_reader::rbsp::BitReaderError> for Fault {
    fn from(error: h264_reader::rbsp::BitReaderError) -> Self {
        use h264_reader::rbsp::BitReaderError::{ExpGolombTooLarge, ReaderError, RemainingData};
        match error {
            ReaderError(field, _) => Self::new(field, "is cut short or badly escaped"),
            ExpGolombTooLarge(field) => Self::new(field, "has more than 32 bits"),
            RemainingData => Self::new("rbsp_trailing_bits", "is not at the end"),
        }
    }
}

/// The bits after a NAL unit's header, without emulation prevention.
fn bits(nal: &[u8]) -> impl h264_reader::rbsp::BitRead {
    use h264_reader::rbsp::{BitReader, ByteReader};
    BitReader::new(ByteReader::skipping_h264_header(nal))
}
