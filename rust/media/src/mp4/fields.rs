//! Bounds-checked reads. Each takes the specification's name for its field, so errors have it.

use super::error::{Kind, Place, Result};

#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    rest: &'a [u8],
    offset: u64,
    last: Place,
}

impl<'a> Fields<'a> {
    pub fn new(kind: Kind, bytes: &'a [u8], offset: u64) -> Self {
        Self {
            rest: bytes,
            offset,
            last: Place::new(kind, "content", offset),
        }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn end(&self) -> u64 {
        self.offset + self.rest.len() as u64
    }

    /// The place of the next field.
    pub fn here(&self, field: &'static str) -> Place {
        Place::new(self.last.kind, field, self.offset)
    }

    /// The place of the field that was just read.
    pub fn last(&self) -> Place {
        self.last
    }

    /// Blames the field that was just read unless `holds`.
    pub fn require(&self, holds: bool, problem: impl FnOnce() -> String) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.last.error(problem()))
        }
    }

    pub fn bytes(&mut self, count: usize, field: &'static str) -> Result<&'a [u8]> {
        self.last = self.here(field);
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            return Err(self.last.error("is cut short"));
        };
        self.rest = rest;
        self.offset += count as u64;
        Ok(taken)
    }

    /// A count, and then that many rows of `row_bytes`.
    pub fn table(&mut self, row_bytes: usize, field: &'static str) -> Result<Self> {
        let count = self.u32(field)?;
        self.rows(count, row_bytes, self.last)
    }

    /// `count` rows of `row_bytes`, or an error that blames the count.
    pub fn rows(&mut self, count: u32, row_bytes: usize, counted_at: Place) -> Result<Self> {
        let offset = self.offset;
        let bytes = self
            .bytes((count as usize).saturating_mul(row_bytes), counted_at.field)
            .map_err(|_| counted_at.error(format!("is {count}, more than the box holds")))?;
        Ok(Self::new(self.last.kind, bytes, offset))
    }

    pub fn array<const N: usize>(&mut self, field: &'static str) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N, field)?);
        Ok(array)
    }

    pub fn u8(&mut self, field: &'static str) -> Result<u8> {
        self.array(field).map(u8::from_be_bytes)
    }

    pub fn u16(&mut self, field: &'static str) -> Result<u16> {
        self.array(field).map(u16::from_be_bytes)
    }

    pub fn u32(&mut self, field: &'static str) -> Result<u32> {
        self.array(field).map(u32::from_be_bytes)
    }

    pub fn u64(&mut self, field: &'static str) -> Result<u64> {
        self.array(field).map(u64::from_be_bytes)
    }

    /// A field that is there only when its flag is.
    pub fn u32_if(&mut self, present: bool, field: &'static str) -> Result<Option<u32>> {
        present.then(|| self.u32(field)).transpose()
    }

    /// The head of a full box: whether it has version 1, with wide fields, and its flags.
    pub fn version_and_flags(&mut self) -> Result<(bool, u32)> {
        let head = self.u32("version")?;
        let version = head >> 24;
        self.require(version <= 1, || format!("is {version}, which is unknown"))?;
        Ok((version == 1, head & 0x00ff_ffff))
    }
}
