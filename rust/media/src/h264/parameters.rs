//! The sequence and picture parameter sets that a stream has declared.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use h264_reader::Context;
use h264_reader::nal::pps::{PicParameterSet, PpsError};
use h264_reader::nal::sps::{SeqParameterSet, SpsError};
use h264_reader::rbsp::{BitRead, BitReaderError};

use super::{Fault, bits, lenient};
use crate::pixels::Colour;

/// The largest frame of any H.264 level. It bounds what a decoder will be asked to allocate.
const MAX_MACROBLOCKS: u64 = 139_264;
/// Twice what a set takes with every scaling list spelled out. A stream keeps 288 sets at most.
const MAX_SET_BYTES: usize = 4096;

/// The size, after cropping, and colours of a stream's pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub width: u16,
    pub height: u16,
    pub colour: Colour,
}

pub(crate) struct Sps {
    pub nal: Vec<u8>,
    pub syntax: SeqParameterSet,
    pub format: Format,
}

impl Sps {
    pub fn tagged_colour(&self) -> Option<Colour> {
        colour(&self.syntax)
    }
}

/// Borrowed until a set changes, so that a refused fragment leaves nothing behind.
pub(crate) type Draft<'a> = Cow<'a, ParameterSets>;

#[derive(Clone, Default)]
pub(crate) struct ParameterSets {
    sequence: BTreeMap<u32, Arc<Sps>>,
    picture: BTreeMap<u32, Arc<[u8]>>,
}

impl ParameterSets {
    pub fn sizes(&self) -> impl Iterator<Item = (u16, u16)> {
        let sets = self.sequence.values();
        sets.map(|sps| (sps.format.width, sps.format.height))
    }

    pub(super) fn has_pps(&self, id: u32) -> bool {
        self.picture.contains_key(&id)
    }
}

pub(super) fn add_sps(sets: &mut Draft, nal: &[u8]) -> Result<Arc<Sps>, Fault> {
    if let Some(repeated) = sets.sequence.values().find(|sps| sps.nal == nal) {
        return Ok(repeated.clone());
    }
    let syntax = lenient::parse_sps(trimmed(nal, "SPS")?).map_err(sps_fault)?;
    let id = syntax.id().id().into();
    let sps = Arc::new(Sps {
        nal: nal.to_vec(),
        format: format(&syntax)?,
        syntax,
    });
    sets.to_mut().sequence.insert(id, sps.clone());
    Ok(sps)
}

pub(super) fn add_pps(sets: &mut Draft, nal: &[u8]) -> Result<(), Fault> {
    let unpadded = trimmed(nal, "PPS")?;
    let mut head = bits(unpadded);
    let id = head.read_ue("pic_parameter_set_id")?;
    if sets.picture.get(&id).is_some_and(|known| **known == *nal) {
        return Ok(());
    }
    let sps_id = head.read_ue("seq_parameter_set_id")?;
    let sps = sets.sequence.get(&sps_id).ok_or_else(|| {
        Fault::new(
            "seq_parameter_set_id",
            format!("names SPS {sps_id}, which is unknown"),
        )
    })?;
    head.skip(2, "entropy_coding_mode_flag")?;
    if head.read_ue("num_slice_groups_minus1")? > 0 {
        let problem = "asks for slice groups, which neither FFmpeg nor browsers decode";
        return Err(Fault::new("num_slice_groups_minus1", problem));
    }

    let mut context = Context::new();
    context.put_seq_param_set(sps.syntax.clone());
    match PicParameterSet::from_bits(&context, bits(unpadded)) {
        // Some hardware encoders leave bytes after the last field, and decoders ignore them.
        Ok(_) | Err(PpsError::RbspReaderError(BitReaderError::RemainingData)) => {}
        Err(PpsError::RbspReaderError(error)) => return Err(error.into()),
        Err(error) => return Err(Fault::new("PPS", format!("is invalid: {error:?}"))),
    }
    sets.to_mut().picture.insert(id, nal.into());
    Ok(())
}

/// Without the zeros that remain when a set is cut out of an Annex B stream.
fn trimmed<'a>(nal: &'a [u8], name: &'static str) -> Result<&'a [u8], Fault> {
    if nal.len() > MAX_SET_BYTES {
        let problem = format!("has {} bytes; the limit is {MAX_SET_BYTES}", nal.len());
        return Err(Fault::new(name, problem));
    }
    Ok(super::annex_b::without_trailing_zeros(nal))
}

fn sps_fault(error: SpsError) -> Fault {
    match error {
        SpsError::RbspReaderError(error) => error.into(),
        SpsError::FieldValueTooLarge { name, value }
        | SpsError::FieldValueTooSmall { name, value } => {
            Fault::new(name, format!("is {value}, which is out of range"))
        }
        error => Fault::new("SPS", format!("is invalid: {error:?}")),
    }
}

fn format(sps: &SeqParameterSet) -> Result<Format, Fault> {
    let (width, height) = sps.pixel_dimensions().map_err(sps_fault)?;
    let macroblocks = (u64::from(sps.pic_width_in_mbs_minus1) + 1)
        * (u64::from(sps.pic_height_in_map_units_minus1) + 1);
    match (u16::try_from(width), u16::try_from(height)) {
        (Ok(width @ 1..), Ok(height @ 1..)) if macroblocks <= MAX_MACROBLOCKS => Ok(Format {
            width,
            height,
            colour: colour(sps).unwrap_or(Colour::UNTAGGED),
        }),
        _ => Err(Fault::new(
            "SPS",
            format!("declares a {width} by {height} picture, which no level allows"),
        )),
    }
}

fn colour(sps: &SeqParameterSet) -> Option<Colour> {
    let signal = sps.vui_parameters.as_ref()?.video_signal_type.as_ref()?;
    let tags = signal.colour_description.as_ref();
    let code = tags.map(|tags| tags.matrix_coefficients.into());
    Some(Colour::from_tags(code, signal.video_full_range_flag))
}
