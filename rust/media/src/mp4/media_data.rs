//! The `mdat` boxes that samples must lie in.

use super::boxes::Mp4Box;
use super::error::{Place, Result};
use super::fields::Fields;

/// Their contents, in file order.
#[derive(Default)]
pub(super) struct MediaData<'a>(Vec<Fields<'a>>);

impl<'a> MediaData<'a> {
    /// Muxers write one to a fragment, or one to each track of it.
    const MAX_BOXES: usize = 4096;

    pub fn add(&mut self, mdat: &Mp4Box<'a>) -> Result<()> {
        if self.0.len() == Self::MAX_BOXES {
            let problem = format!("is beyond the limit of {} in a row", Self::MAX_BOXES);
            return Err(mdat.header.place("box").error(problem));
        }
        self.0.push(mdat.body);
        Ok(())
    }

    /// `size` bytes from `offset`, or an error that blames the field that said so.
    pub fn get(&self, offset: u64, size: u64, blame: Place) -> Result<Fields<'a>> {
        let bytes = self.find(offset, size).ok_or_else(|| {
            blame.error(format!(
                "puts {size} bytes at byte {offset}, which is not within an mdat"
            ))
        })?;
        Ok(Fields::new(*b"mdat", bytes, offset))
    }

    fn find(&self, offset: u64, size: u64) -> Option<&'a [u8]> {
        let after = self.0.partition_point(|mdat| mdat.offset() <= offset);
        let mdat = self.0[..after].last()?;
        let start = usize::try_from(offset - mdat.offset()).ok()?;
        mdat.rest().get(start..)?.get(..usize::try_from(size).ok()?)
    }
}
