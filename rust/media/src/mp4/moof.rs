//! `moof`: where a fragment's samples lie, and their times.

use super::boxes::Mp4Box;
use super::error::{Place, Result};
use super::fields::Fields;
use super::movie::{Defaults, Movie};
use super::timeline::Listed;

pub(super) mod tfhd {
    pub const BASE_DATA_OFFSET: u32 = 0x01;
    pub const DESCRIPTION: u32 = 0x02;
    pub const DURATION: u32 = 0x08;
    pub const SIZE: u32 = 0x10;
    pub const FLAGS: u32 = 0x20;
    pub const BASE_IS_MOOF: u32 = 0x02_0000;
}

pub(super) mod trun {
    pub const DATA_OFFSET: u32 = 0x001;
    pub const FIRST_FLAGS: u32 = 0x004;
    pub const DURATION: u32 = 0x100;
    pub const SIZE: u32 = 0x200;
    pub const FLAGS: u32 = 0x400;
    pub const COMPOSITION: u32 = 0x800;
    pub const COLUMNS: u32 = DURATION | SIZE | FLAGS | COMPOSITION;
}

pub(super) struct Moof<'a> {
    root: Mp4Box<'a>,
    /// How far into the stream the bytes begin that offsets are counted from.
    origin: u64,
    pub sequence: u32,
    pub sequence_field: Place,
}

impl<'a> Moof<'a> {
    pub fn parse(moof: Mp4Box<'a>, origin: u64) -> Result<Self> {
        let mut mfhd = moof.child(*b"mfhd")?.body;
        mfhd.version_and_flags()?;
        let sequence = mfhd.u32("sequence_number")?;
        Ok(Self {
            root: moof,
            origin,
            sequence,
            sequence_field: mfhd.last(),
        })
    }

    /// Takes an absolute offset to name this box, as most muxers' do. Returns the new origin.
    pub fn rebase(&mut self) -> Option<u64> {
        let mut fields = self
            .root
            .all(*b"traf")
            .next()?
            .ok()?
            .child(*b"tfhd")
            .ok()?
            .body;
        let (_, flags) = fields.version_and_flags().ok()?;
        if flags & tfhd::BASE_DATA_OFFSET == 0 {
            return None;
        }
        fields.u32("track_ID").ok()?;
        let base = fields.u64("base_data_offset").ok()?;
        self.origin = base.checked_sub(self.root.header.start)?;
        Some(self.origin)
    }

    /// Visits the runs of every track, since one's data may be implied to follow another's.
    pub fn each_run(&self, movie: &Movie, mut visit: impl FnMut(&Run) -> Result<()>) -> Result<()> {
        let mut data_end = self.root.header.start;
        for traf in self.root.all(*b"traf") {
            let traf = traf?;
            let header = self.track_header(&traf, movie, data_end)?;
            let mut decode_time = traf.optional(*b"tfdt")?.map(read_decode_time).transpose()?;
            data_end = header.base;
            for trun in traf.all(*b"trun") {
                let mut run = Run::parse(trun?.body, &header, data_end)?;
                data_end = run.end();
                if run.count > 0 {
                    run.decode_time = decode_time.take();
                    visit(&run)?;
                }
            }
        }
        Ok(())
    }

    fn track_header(&self, traf: &Mp4Box, movie: &Movie, implied_base: u64) -> Result<TrackHeader> {
        let mut fields = traf.child(*b"tfhd")?.body;
        let (_, flags) = fields.version_and_flags()?;
        let has = |flag| flags & flag != 0;
        let id = fields.u32("track_ID")?;
        let Some(&(mut defaults)) = movie.defaults.get(&id) else {
            return Err(fields
                .last()
                .error(format!("is {id}, which has no trex in the init")));
        };
        let base = if has(tfhd::BASE_DATA_OFFSET) {
            let base = fields.u64("base_data_offset")?;
            fields.require(base >= self.origin, || {
                format!("is {base}, before this fragment")
            })?;
            base - self.origin
        } else if has(tfhd::BASE_IS_MOOF) {
            self.root.header.start
        } else {
            implied_base
        };
        for (flag, field, value) in [
            (
                tfhd::DESCRIPTION,
                "sample_description_index",
                &mut defaults.description,
            ),
            (
                tfhd::DURATION,
                "default_sample_duration",
                &mut defaults.duration,
            ),
            (tfhd::SIZE, "default_sample_size", &mut defaults.size),
            (tfhd::FLAGS, "default_sample_flags", &mut defaults.flags),
        ] {
            *value = fields.u32_if(has(flag), field)?.unwrap_or(*value);
        }
        let is_video = id == movie.track_id;
        if is_video && defaults.description > 1 {
            let problem = "picks a sample entry other than the first, which is not supported";
            return Err(traf.header.place("sample_description_index").error(problem));
        }
        Ok(TrackHeader {
            is_video,
            base,
            defaults,
        })
    }
}

struct TrackHeader {
    is_video: bool,
    base: u64,
    defaults: Defaults,
}

/// Read as signed, because some muxers start below zero.
fn read_decode_time(tfdt: Mp4Box) -> Result<(i64, Place)> {
    let (mut fields, name) = (tfdt.body, "baseMediaDecodeTime");
    let (wide, _) = fields.version_and_flags()?;
    let time = if wide {
        fields.u64(name)?.cast_signed()
    } else {
        fields.u32(name)?.into()
    };
    Ok((time, fields.last()))
}

/// A `trun`: samples that lie one after another.
pub(super) struct Run<'a> {
    pub is_video: bool,
    pub decode_time: Option<(i64, Place)>,
    pub offset: u64,
    pub offset_field: Place,
    pub size: u64,
    count: u32,
    columns: u32,
    rows: Fields<'a>,
    defaults: Defaults,
    first_flags: Option<u32>,
}

impl<'a> Run<'a> {
    fn parse(mut fields: Fields<'a>, header: &TrackHeader, implied_offset: u64) -> Result<Self> {
        let (_, flags) = fields.version_and_flags()?;
        let count = fields.u32("sample_count")?;
        let count_field = fields.last();
        let offset = match fields.u32_if(flags & trun::DATA_OFFSET != 0, "data_offset")? {
            Some(relative) => (header
                .base
                .checked_add_signed(relative.cast_signed().into()))
            .ok_or_else(|| fields.last().error("points outside the fragment"))?,
            None => implied_offset,
        };
        let offset_field = fields.last();
        let first_flags = fields.u32_if(flags & trun::FIRST_FLAGS != 0, "first_sample_flags")?;
        let columns = flags & trun::COLUMNS;
        let mut run = Self {
            is_video: header.is_video,
            decode_time: None,
            offset,
            offset_field,
            size: u64::from(count) * u64::from(header.defaults.size),
            count,
            columns,
            rows: fields.rows(count, 4 * columns.count_ones() as usize, count_field)?,
            defaults: header.defaults,
            first_flags,
        };
        if columns & trun::SIZE != 0 {
            let sizes = run
                .samples()
                .map(|sample| sample.map(|sample| u64::from(sample.size)));
            run.size = sizes.sum::<Result<u64>>()?;
        }
        Ok(run)
    }

    pub fn end(&self) -> u64 {
        self.offset.saturating_add(self.size)
    }

    pub fn samples(&self) -> impl Iterator<Item = Result<Listed>> {
        let (mut rows, mut offset, mut first_flags) = (self.rows, self.offset, self.first_flags);
        (0..self.count).map(move |_| {
            let place = rows.here("sample");
            let mut column = |flag, field| rows.u32_if(self.columns & flag != 0, field);
            let duration = column(trun::DURATION, "sample_duration")?;
            let size = column(trun::SIZE, "sample_size")?;
            let flags = column(trun::FLAGS, "sample_flags")?.or(first_flags.take());
            let composition = column(trun::COMPOSITION, "sample_composition_time_offset")?;
            let sample = Listed {
                place,
                offset,
                size: size.unwrap_or(self.defaults.size),
                duration: duration.unwrap_or(self.defaults.duration),
                // Signed in version 0 too, where muxers put negative offsets all the same.
                composition: composition.unwrap_or(0).cast_signed(),
                flags: flags.unwrap_or(self.defaults.flags),
            };
            offset = offset.saturating_add(sample.size.into());
            Ok(sample)
        })
    }
}
