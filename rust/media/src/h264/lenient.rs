//! Parses an SPS as forgivingly as decoders do.
//!
//! Encoders state too low a level, get the bitstream restrictions wrong, cut them short or leave
//! bytes after them. Such streams play, but `h264-reader` alone would refuse them.

use h264_reader::nal::sps::{SeqParameterSet, SpsError};
use h264_reader::rbsp::{BitRead, BitReaderError, Integer, Primitive};

type Result<T> = std::result::Result<T, BitReaderError>;

const LEVEL_INDEX: usize = 3;
const HIGHEST_LEVEL: u8 = 62;

pub(super) fn parse_sps(nal: &[u8]) -> std::result::Result<SeqParameterSet, SpsError> {
    let mut nal = nal.to_vec();
    if let Some(level) = nal.get_mut(LEVEL_INDEX) {
        *level = HIGHEST_LEVEL;
    }
    SeqParameterSet::from_bits(Lenient(super::bits(&nal)))
}

/// Ends the SPS before its bitstream restrictions.
struct Lenient<R>(R);

impl<R: BitRead> BitRead for Lenient<R> {
    fn read_bit(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.0.read_bit(name)? && name != "bitstream_restriction_flag")
    }

    fn finish_rbsp(self) -> Result<()> {
        Ok(())
    }

    fn read_ue(&mut self, name: &'static str) -> Result<u32> {
        self.0.read_ue(name)
    }

    fn read_se(&mut self, name: &'static str) -> Result<i32> {
        self.0.read_se(name)
    }

    fn read<const BITS: u32, I: Integer>(&mut self, name: &'static str) -> Result<I> {
        self.0.read::<BITS, I>(name)
    }

    fn read_var<I: Integer>(&mut self, bit_count: u32, name: &'static str) -> Result<I> {
        self.0.read_var(bit_count, name)
    }

    fn read_to<V: Primitive>(&mut self, name: &'static str) -> Result<V> {
        self.0.read_to(name)
    }

    fn skip(&mut self, bit_count: u32, name: &'static str) -> Result<()> {
        self.0.skip(bit_count, name)
    }

    fn byte_aligned(&self) -> bool {
        self.0.byte_aligned()
    }

    fn has_more_rbsp_data(&mut self, name: &'static str) -> Result<bool> {
        self.0.has_more_rbsp_data(name)
    }

    fn finish_sei_payload(self) -> Result<()> {
        self.0.finish_sei_payload()
    }
}
