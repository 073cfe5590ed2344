//! `moov`: which track is the video, and what fragments may leave unsaid.

use std::collections::BTreeMap;

use super::boxes::Mp4Box;
use super::error::Result;
use super::table::Table;
use super::track::{self, Track};
use crate::h264::config::Config;

/// What a sample has unless its run says otherwise.
#[derive(Clone, Copy)]
pub(super) struct Defaults {
    pub description: u32,
    pub duration: u32,
    pub size: u32,
    pub flags: u32,
}

pub(super) struct Movie {
    pub track: Track,
    pub track_id: u32,
    pub config: Config,
    /// By track id. Empty in a file that is not fragmented.
    pub defaults: BTreeMap<u32, Defaults>,
}

impl Movie {
    /// Picks the first H.264 track, and gives the table of the samples that `moov` itself lists.
    pub fn parse<'a>(moov: &Mp4Box<'a>) -> Result<(Self, Table<'a>)> {
        let mut refusal = moov.header.place("box").error("has no video track");
        moov.child(*b"mvhd")?;
        for trak in moov.all(*b"trak") {
            let trak = trak?;
            let mdia = trak.child(*b"mdia")?;
            if !track::is_video(&mdia)? {
                continue;
            }
            let stbl = mdia.child(*b"minf")?.child(*b"stbl")?;
            let entry = track::first_sample_entry(&stbl)?;
            let problem = match &entry.header.kind {
                b"avc1" | b"avc3" => {
                    let (video, config) = track::describe(&mdia, entry)?;
                    let track_id = track::id(&trak)?;
                    let defaults = read_defaults(moov, track_id)?;
                    let movie = Self {
                        track: video,
                        track_id,
                        config,
                        defaults,
                    };
                    return Ok((movie, Table::parse(&stbl)?));
                }
                b"encv" => "is encrypted video",
                _ => "is not H.264 (avc1 or avc3)",
            };
            refusal = entry.header.place("sample entry").error(problem);
        }
        Err(refusal)
    }
}

fn read_defaults(moov: &Mp4Box, video: u32) -> Result<BTreeMap<u32, Defaults>> {
    let mut by_track = BTreeMap::new();
    let Some(mvex) = moov.optional(*b"mvex")? else {
        return Ok(by_track);
    };
    for trex in mvex.all(*b"trex") {
        let mut trex = trex?.body;
        trex.version_and_flags()?;
        let id = trex.u32("track_ID")?;
        let defaults = Defaults {
            description: trex.u32("default_sample_description_index")?,
            duration: trex.u32("default_sample_duration")?,
            size: trex.u32("default_sample_size")?,
            flags: trex.u32("default_sample_flags")?,
        };
        by_track.insert(id, defaults);
    }
    if !by_track.contains_key(&video) {
        return Err(mvex
            .header
            .place("box")
            .error(format!("has no trex for track {video}")));
    }
    Ok(by_track)
}
