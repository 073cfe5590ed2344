//! The video track's description, from its `trak`.

use super::boxes::Mp4Box;
use super::error::Result;
use crate::h264::Format;
use crate::h264::config::Config;
use crate::h264::parameters::Sps;
use crate::pixels::Colour;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Track {
    /// As RFC 6381 writes it: `avc1.64001f`.
    pub codec: String,
    pub format: Format,
    /// Ticks in a second.
    pub timescale: u32,
    /// The content of `avcC`.
    pub description: Vec<u8>,
}

pub(super) fn id(trak: &Mp4Box) -> Result<u32> {
    field_after_dates(&trak.child(*b"tkhd")?, "track_ID")
}

pub(super) fn is_video(mdia: &Mp4Box) -> Result<bool> {
    let mut hdlr = mdia.child(*b"hdlr")?.body;
    hdlr.bytes(8, "pre_defined")?;
    Ok(&hdlr.array("handler_type")? == b"vide")
}

pub(super) fn first_sample_entry<'a>(stbl: &Mp4Box<'a>) -> Result<Mp4Box<'a>> {
    let mut stsd = stbl.child(*b"stsd")?.body;
    stsd.version_and_flags()?;
    let count = stsd.u32("entry_count")?;
    stsd.require(count > 0, || "is 0".into())?;
    Mp4Box::read(&mut stsd)
}

pub(super) fn describe(mdia: &Mp4Box, mut entry: Mp4Box) -> Result<(Track, Config)> {
    let timescale = field_after_dates(&mdia.child(*b"mdhd")?, "timescale")?;
    entry.body.bytes(24, "data_reference_index")?;
    let size_field = entry.body.here("width and height");
    let (width, height) = (entry.body.u16("width")?, entry.body.u16("height")?);
    entry.body.bytes(50, "compressorname")?;

    let record = entry.child(*b"avcC")?;
    let config = Config::parse(record.body)?;
    if entry.is(*b"avc1") && !config.has_pps {
        return Err(record.header.place("box").error("lacks an SPS or a PPS"));
    }
    let sps = config.first_sps.as_deref();
    let colour = match sps.and_then(Sps::tagged_colour) {
        Some(colour) => colour,
        None => stated_colour(&entry)?,
    };
    let stated = Format {
        width,
        height,
        colour,
    };
    let format = sps.map_or(stated, |sps| Format {
        colour,
        ..sps.format
    });
    if !agrees(width, format.width) || !agrees(height, format.height) {
        return Err(size_field.error(format!(
            "are {width} by {height}, but the SPS has {} by {}",
            format.width, format.height
        )));
    }

    let track = Track {
        codec: format!(
            "{}.{}",
            entry.header.kind.escape_ascii(),
            hex::encode(config.indication)
        ),
        format,
        timescale,
        description: record.body.rest().to_vec(),
    };
    Ok((track, config))
}

fn stated_colour(entry: &Mp4Box) -> Result<Colour> {
    for colr in entry.all(*b"colr") {
        let mut colr = colr?.body;
        let kind = colr.array("colour_type")?;
        if matches!(&kind, b"nclx" | b"nclc") {
            colr.bytes(4, "colour_primaries")?;
            let code = colr.u16("matrix_coefficients")?;
            // QuickTime's form has no range, and some Android muxers leave it out of the other.
            let full_range = colr.u8("full_range_flag").is_ok_and(|flag| flag >> 7 == 1);
            return Ok(Colour::from_tags(Some(code), full_range));
        }
    }
    Ok(Colour::UNTAGGED)
}

/// Some muxers state the size before cropping, or an odd size that 4:2:0 cannot crop to.
fn agrees(stated: u16, actual: u16) -> bool {
    let uncropped = actual.checked_next_multiple_of(16);
    actual > 0 && (stated.abs_diff(actual) <= 1 || Some(stated) == uncropped)
}

/// `tkhd` and `mdhd` both begin with two dates and a number that must not be zero.
fn field_after_dates(header: &Mp4Box, field: &'static str) -> Result<u32> {
    let mut body = header.body;
    let (wide, _) = body.version_and_flags()?;
    body.bytes(if wide { 16 } else { 8 }, "creation_time")?;
    let value = body.u32(field)?;
    body.require(value > 0, || "is 0".into())?;
    Ok(value)
}
