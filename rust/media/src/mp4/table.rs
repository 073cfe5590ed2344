//! `stbl`: the samples that `moov` lists. A plain MP4 has all of them here, and some fragmented
//! files their first few.

use super::boxes::Mp4Box;
use super::error::{Kind, Result};
use super::fields::Fields;
use super::timeline::Listed;

pub(super) struct Table<'a>(Option<Columns<'a>>);

#[derive(Clone, Copy)]
struct Columns<'a> {
    count: u32,
    /// Zero when `sizes` has each sample's own.
    common_size: u32,
    sizes: Fields<'a>,
    durations: Repeated<'a>,
    compositions: Option<Repeated<'a>>,
    chunks: Chunks<'a>,
}

impl<'a> Table<'a> {
    pub fn parse(stbl: &Mp4Box<'a>) -> Result<Self> {
        if let Some(Mp4Box { body: mut stz2, .. }) = stbl.optional(*b"stz2")? {
            stz2.bytes(8, "field_size")?;
            let count = stz2.u32("sample_count")?;
            stz2.require(count == 0, || {
                "is not 0: compact sizes are not supported".into()
            })?;
        }
        let Some(Mp4Box { body: mut stsz, .. }) = stbl.optional(*b"stsz")? else {
            return Ok(Self(None));
        };
        stsz.version_and_flags()?;
        let common_size = stsz.u32("sample_size")?;
        let count = stsz.u32("sample_count")?;
        if count == 0 {
            return Ok(Self(None));
        }
        let has_compositions = stbl.optional(*b"ctts")?.is_some();
        Ok(Self(Some(Columns {
            count,
            common_size,
            sizes: stsz.rows(count, if common_size == 0 { 4 } else { 0 }, stsz.last())?,
            durations: Repeated::parse(stbl, *b"stts")?,
            compositions: has_compositions
                .then(|| Repeated::parse(stbl, *b"ctts"))
                .transpose()?,
            chunks: Chunks::parse(stbl)?,
        })))
    }

    /// A byte of the last chunk, or zero. The `mdat` that holds it is the last one needed.
    pub fn reach(&self) -> Result<u64> {
        let mut reach = 0;
        if let Some(Columns { mut chunks, .. }) = self.0 {
            while !chunks.offsets.is_empty() {
                reach = reach.max(chunks.next_offset()?.saturating_add(1));
            }
        }
        Ok(reach)
    }

    pub fn each_sample(&self, mut visit: impl FnMut(Listed) -> Result<()>) -> Result<()> {
        let Some(mut columns) = self.0 else {
            return Ok(());
        };
        let (mut offset, mut left_in_chunk) = (0, 0);
        for _ in 0..columns.count {
            while left_in_chunk == 0 {
                (offset, left_in_chunk) = columns.chunks.next()?;
            }
            let place = columns.sizes.here("sample");
            let size = columns
                .sizes
                .u32_if(columns.common_size == 0, "entry_size")?;
            let size = size.unwrap_or(columns.common_size);
            let composition = columns
                .compositions
                .as_mut()
                .map_or(Ok(0), Repeated::next)?;
            visit(Listed {
                place,
                offset,
                size,
                duration: columns.durations.next()?,
                composition: composition.cast_signed(),
                flags: 0,
            })?;
            offset = offset.saturating_add(size.into());
            left_in_chunk -= 1;
        }
        Ok(())
    }
}

fn rows<'a>(stbl: &Mp4Box<'a>, kind: Kind, row_bytes: usize) -> Result<Fields<'a>> {
    let mut body = stbl.child(kind)?.body;
    body.version_and_flags()?;
    body.table(row_bytes, "entry_count")
}

/// Rows of a count and a value.
#[derive(Clone, Copy)]
struct Repeated<'a> {
    rows: Fields<'a>,
    left: u32,
    value: u32,
}

impl<'a> Repeated<'a> {
    fn parse(stbl: &Mp4Box<'a>, kind: Kind) -> Result<Self> {
        Ok(Self {
            rows: rows(stbl, kind, 8)?,
            left: 0,
            value: 0,
        })
    }

    fn next(&mut self) -> Result<u32> {
        while self.left == 0 {
            self.left = self.rows.u32("sample_count")?;
            self.value = self.rows.u32("sample_delta")?;
        }
        self.left -= 1;
        Ok(self.value)
    }
}

#[derive(Clone, Copy)]
struct Chunks<'a> {
    offsets: Fields<'a>,
    wide: bool,
    /// `stsc`: the chunks at which the number of samples changes.
    changes: Fields<'a>,
    number: u32,
    samples: u32,
}

impl<'a> Chunks<'a> {
    fn parse(stbl: &Mp4Box<'a>) -> Result<Self> {
        let wide = stbl.optional(*b"co64")?.is_some();
        Ok(Self {
            offsets: if wide {
                rows(stbl, *b"co64", 8)?
            } else {
                rows(stbl, *b"stco", 4)?
            },
            wide,
            changes: rows(stbl, *b"stsc", 12)?,
            number: 0,
            samples: 0,
        })
    }

    fn next_offset(&mut self) -> Result<u64> {
        if self.wide {
            self.offsets.u64("chunk_offset")
        } else {
            self.offsets.u32("chunk_offset").map(u64::from)
        }
    }

    /// The next chunk's offset and number of samples.
    fn next(&mut self) -> Result<(u64, u32)> {
        let offset = self.next_offset()?;
        self.number += 1;
        if self.changes.rest().starts_with(&self.number.to_be_bytes()) {
            self.changes.u32("first_chunk")?;
            self.samples = self.changes.u32("samples_per_chunk")?;
            let entry = self.changes.u32("sample_description_index")?;
            self.changes.require(entry <= 1, || {
                "is not the first, which is not supported".into()
            })?;
        }
        Ok((offset, self.samples))
    }
}
