//! One frame to a fragment. A general muxer waits for the next frame to learn a duration; this
//! writer is told it, and so holds nothing back.

use std::num::NonZeroU32;

use thiserror::Error;

use super::error::{Error, Kind};
use super::fields::Fields;
use super::moof::{tfhd, trun};
use super::timeline::sample_flags;
use crate::h264::config::{self, Config};
use crate::h264::{Format, annex_b};

const TRACK_ID: u32 = 1;
const VERSION_1: u32 = 1 << 24;
/// The `moof` and the header of the `mdat`, which are the same size in every fragment.
const HEAD_BYTES: u32 = 112;
const ONE: u32 = 0x0001_0000;
const IDENTITY: [u32; 9] = [ONE, 0, 0, 0, ONE, 0, 0, 0, 0x4000_0000];

#[derive(Debug, Error)]
pub enum WriteError {
    #[error("the extradata is neither avcC nor an Annex B SPS and PPS")]
    Extradata,
    #[error(transparent)]
    Config(#[from] Error),
    #[error("the packet has no start code, though the extradata was Annex B")]
    NotAnnexB,
    #[error("the packet is empty, or over 4 GiB")]
    PacketSize,
    #[error("decode time {0} is negative: shift every time by the same amount")]
    NegativeTime(i64),
    #[error("the presentation time is too far from the decode time for 32 bits")]
    CompositionOffset,
}

/// In the track's ticks.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    pub decode_time: i64,
    pub presentation_time: i64,
    pub duration: u32,
}

pub struct FragmentWriter {
    init: Vec<u8>,
    is_annex_b: bool,
    sequence: u32,
}

impl FragmentWriter {
    /// `extradata` is `avcC`, or Annex B parameter sets, and then packets are Annex B too.
    ///
    /// # Errors
    ///
    /// Refuses extradata without a valid SPS and PPS.
    pub fn new(extradata: &[u8], timescale: NonZeroU32) -> Result<Self, WriteError> {
        let is_annex_b = extradata.first() != Some(&1);
        let record = if is_annex_b {
            let built = annex_b::split(extradata).and_then(|nals| config::build(&nals));
            built.ok_or(WriteError::Extradata)?
        } else {
            extradata.to_vec()
        };
        let config = Config::parse(Fields::new(*b"avcC", &record, 0))?;
        let sps = config
            .first_sps
            .filter(|_| config.has_pps)
            .ok_or(WriteError::Extradata)?;
        let init = init(&record, sps.format, timescale.get());
        Ok(Self {
            init,
            is_annex_b,
            sequence: 0,
        })
    }

    #[must_use]
    pub fn init(&self) -> &[u8] {
        &self.init
    }

    /// # Errors
    ///
    /// Refuses a packet or a time that a fragment cannot hold, without using up a number.
    pub fn fragment(
        &mut self,
        packet: &[u8],
        timing: Timing,
        key: bool,
    ) -> Result<Vec<u8>, WriteError> {
        let decode_time = u64::try_from(timing.decode_time)
            .map_err(|_| WriteError::NegativeTime(timing.decode_time))?;
        let composition = timing.presentation_time.saturating_sub(timing.decode_time);
        let composition = i32::try_from(composition).map_err(|_| WriteError::CompositionOffset)?;
        let flags = if key {
            sample_flags::INDEPENDENT
        } else {
            sample_flags::DEPENDS_ON_OTHERS | sample_flags::NOT_SYNC
        };

        let mut fragment = Vec::with_capacity(HEAD_BYTES as usize + packet.len() + 64);
        fragment.resize(HEAD_BYTES as usize, 0);
        if self.is_annex_b {
            for nal in annex_b::split(packet).ok_or(WriteError::NotAnnexB)? {
                let length = u32::try_from(nal.len()).map_err(|_| WriteError::PacketSize)?;
                fragment.extend(length.to_be_bytes());
                fragment.extend(nal);
            }
        } else {
            fragment.extend(packet);
        }
        let total = u32::try_from(fragment.len())
            .ok()
            .filter(|&total| total > HEAD_BYTES);
        let size = total.ok_or(WriteError::PacketSize)? - HEAD_BYTES;

        self.sequence = self.sequence.wrapping_add(1);
        let run = [VERSION_1 | trun::DATA_OFFSET | trun::COLUMNS, 1, HEAD_BYTES];
        let row = [timing.duration, size, flags, composition.cast_unsigned()];
        let traf = [
            boxed(*b"tfhd", &[words(&[tfhd::BASE_IS_MOOF, TRACK_ID])]),
            boxed(
                *b"tfdt",
                &[words(&[VERSION_1]), decode_time.to_be_bytes().into()],
            ),
            boxed(*b"trun", &[words(&run), words(&row)]),
        ];
        let mfhd = boxed(*b"mfhd", &[words(&[0, self.sequence])]);
        let moof = boxed(*b"moof", &[mfhd, boxed(*b"traf", &traf)]);
        let head = [moof, words(&[size + 8]), b"mdat".into()].concat();
        fragment[..HEAD_BYTES as usize].copy_from_slice(&head);
        Ok(fragment)
    }
}

fn init(record: &[u8], format: Format, timescale: u32) -> Vec<u8> {
    const ENABLED_IN_MOVIE: u32 = 3;
    const UNDETERMINED_LANGUAGE: u32 = 0x55c4_0000;
    const SELF_CONTAINED: u32 = 1;
    let size = [
        u32::from(format.width) << 16,
        u32::from(format.height) << 16,
    ];

    let mvhd = [
        words(&[0, 0, 0, timescale, 0, ONE, 0x0100_0000, 0, 0]),
        words(&IDENTITY),
        words(&[0, 0, 0, 0, 0, 0, TRACK_ID + 1]),
    ];
    let tkhd = [
        words(&[ENABLED_IN_MOVIE, 0, 0, TRACK_ID, 0, 0, 0, 0, 0, 0]),
        words(&IDENTITY),
        words(&size),
    ];
    let dref = [words(&[0, 1]), boxed(*b"url ", &[words(&[SELF_CONTAINED])])];
    let minf = [
        boxed(*b"vmhd", &[words(&[1, 0, 0])]),
        boxed(*b"dinf", &[boxed(*b"dref", &dref)]),
        sample_table(record, format),
    ];
    let mdia = [
        boxed(
            *b"mdhd",
            &[words(&[0, 0, 0, timescale, 0, UNDETERMINED_LANGUAGE])],
        ),
        boxed(*b"hdlr", &[vec![0; 8], b"vide".into(), vec![0; 13]]),
        boxed(*b"minf", &minf),
    ];
    let moov = [
        boxed(*b"mvhd", &mvhd),
        boxed(*b"trak", &[boxed(*b"tkhd", &tkhd), boxed(*b"mdia", &mdia)]),
        boxed(
            *b"mvex",
            &[boxed(*b"trex", &[words(&[0, TRACK_ID, 1, 0, 0, 0])])],
        ),
    ];
    let ftyp = [b"iso6".into(), words(&[0]), b"iso6mp41".into()];
    [boxed(*b"ftyp", &ftyp), boxed(*b"moov", &moov)].concat()
}

fn sample_table(record: &[u8], format: Format) -> Vec<u8> {
    const DPI_72: u32 = 72 << 16;
    const ONE_FRAME: [u8; 2] = [0, 1];
    const COLOUR_DEPTH: u32 = 0x0018_ffff;
    let size = u32::from(format.width) << 16 | u32::from(format.height);
    let entry = [
        words(&[0, 1, 0, 0, 0, 0, size, DPI_72, DPI_72, 0]),
        ONE_FRAME.into(),
        vec![0; 32],
        words(&[COLOUR_DEPTH]),
        boxed(*b"avcC", &[record.into()]),
    ];
    let stbl = [
        boxed(*b"stsd", &[words(&[0, 1]), boxed(*b"avc1", &entry)]),
        boxed(*b"stts", &[words(&[0, 0])]),
        boxed(*b"stsc", &[words(&[0, 0])]),
        boxed(*b"stsz", &[words(&[0, 0, 0])]),
        boxed(*b"stco", &[words(&[0, 0])]),
    ];
    boxed(*b"stbl", &stbl)
}

fn boxed(kind: Kind, parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    let size = u32::try_from(content.len() + 8).unwrap_or(u32::MAX);
    [&size.to_be_bytes()[..], &kind, &content].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect()
}
