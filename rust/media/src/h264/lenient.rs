//! Stops the SPS parser before the bitstream restrictions.
//!
//! Encoders get those hints wrong (more buffered frames than the level has), cut them short or
//! leave bytes after them. Decoders play such streams, but `h264-reader` would refuse them.

use h264_reader::rbsp::{BitRead, BitReaderError, Integer, Primitive};

type Result<T> = std::result::Result<T, BitReaderError>;

pub(super) struct Lenient<R>(pub R);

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
