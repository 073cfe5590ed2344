//! `avcC`, the decoder configuration record.

use std::sync::Arc;

use super::parameters::{self, Draft, ParameterSets, Sps};
use super::{Fault, nal_type};
use crate::mp4::Result;
use crate::mp4::fields::Fields;

pub(crate) struct Config {
    /// Profile, compatibility and level: the digits of a codec string.
    pub indication: [u8; 3],
    pub length_size: usize,
    /// An `avc3` track may leave all of its sets to the samples.
    pub first_sps: Option<Arc<Sps>>,
    pub has_pps: bool,
    pub sets: ParameterSets,
}

impl Config {
    /// The extension for High profiles is not read: muxers omit it or fill it wrongly.
    pub fn parse(mut record: Fields) -> Result<Self> {
        let version = record.u8("configurationVersion")?;
        record.require(version == 1, || format!("is {version}, not 1"))?;
        let indication: [u8; 3] = record.array("AVCProfileIndication")?;
        let profile_field = record.last();
        let length_size = usize::from(record.u8("lengthSizeMinusOne")? & 3) + 1;
        record.require(length_size != 3, || "gives NAL lengths of 3 bytes".into())?;

        let mut sets = Draft::default();
        let mut first_sps = None;
        for _ in 0..record.u8("numOfSequenceParameterSets")? & 0x1f {
            let sps = read_set(&mut record, nal_type::SPS, |nal| {
                parameters::add_sps(&mut sets, nal)
            })?;
            first_sps.get_or_insert(sps);
        }
        let pps_count = record.u8("numOfPictureParameterSets")?;
        for _ in 0..pps_count {
            read_set(&mut record, nal_type::PPS, |nal| {
                parameters::add_pps(&mut sets, nal)
            })?;
        }

        if let Some(sps) = &first_sps {
            let (stated, actual) = (indication[0], u8::from(sps.syntax.profile_idc));
            if stated != actual {
                return Err(profile_field.error(format!("is {stated}, but the SPS has {actual}")));
            }
        }
        Ok(Self {
            indication,
            length_size,
            first_sps,
            has_pps: pps_count > 0,
            sets: sets.into_owned(),
        })
    }
}

fn read_set<T>(
    record: &mut Fields,
    expected: u8,
    add: impl FnOnce(&[u8]) -> Result<T, Fault>,
) -> Result<T> {
    let length = record.u16("parameterSetLength")?;
    let nal = record.bytes(length.into(), "parameterSetNALUnit")?;
    let actual = nal_type::of(nal);
    record.require(actual == expected, || {
        format!("has type {actual}, not {expected}")
    })?;
    add(nal).map_err(|fault| record.last().named(fault.field).error(fault.problem))
}

/// A record with four-byte lengths, from the parameter sets among `nals`.
pub(crate) fn build(nals: &[&[u8]]) -> Option<Vec<u8>> {
    let of_type = |kind| nals.iter().filter(move |nal| nal_type::of(nal) == kind);
    let first_sps = of_type(nal_type::SPS).next()?;
    let mut record = [&[1], first_sps.get(1..4)?, &[0xff]].concat();
    for (kind, reserved) in [(nal_type::SPS, 0xe0), (nal_type::PPS, 0)] {
        let count = u8::try_from(of_type(kind).count()).ok()?;
        record.push((count & reserved == 0).then_some(reserved | count)?);
        for nal in of_type(kind) {
            record.extend(u16::try_from(nal.len()).ok()?.to_be_bytes());
            record.extend(*nal);
        }
    }
    // A faulty SPS is reported, with its field, when the record is parsed.
    if let Ok(sps) = parameters::add_sps(&mut Draft::default(), first_sps) {
        record.extend(extension(&sps).into_iter().flatten());
    }
    Some(record)
}

fn extension(sps: &Sps) -> Option<[u8; 4]> {
    use h264_reader::nal::sps::ChromaFormat;
    if matches!(u8::from(sps.syntax.profile_idc), 66 | 77 | 88) {
        return None;
    }
    let chroma = &sps.syntax.chroma_info;
    let format = match chroma.chroma_format {
        ChromaFormat::Monochrome => 0,
        ChromaFormat::YUV422 => 2,
        ChromaFormat::YUV444 => 3,
        _ => 1,
    };
    let (luma, chroma) = (chroma.bit_depth_luma_minus8, chroma.bit_depth_chroma_minus8);
    Some([0xfc | format, 0xf8 | luma, 0xf8 | chroma, 0])
}
