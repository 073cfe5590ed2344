//! Properties of the reader, verifier and writer. Real muxers' files are tried from Python.

use std::num::NonZeroU32;

use mousecat_media::mp4::{
    FragmentWriter, Reader, Result, Sample, StreamVerifier, Summary, Timing,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// A Baseline SPS for 16 by 16 pixels, and its PPS.
const EXTRADATA: &[u8] = b"\0\0\0\x01\x67\x42\xc0\x0a\xda\x79\0\0\0\x01\x68\xce\x3c\x80";
const IDR_SLICE: &[u8] = b"\x65\x88\x84";
const P_SLICE: &[u8] = b"\x41\x9a\x02";

#[derive(Debug, Clone)]
struct Frame {
    key: bool,
    duration: u32,
    composition: i32,
    /// Has no zeros, so no start codes.
    content: Vec<u8>,
}

impl Frame {
    fn nal(&self) -> Vec<u8> {
        [if self.key { IDR_SLICE } else { P_SLICE }, &self.content].concat()
    }
}

fn frames() -> impl Strategy<Value = Vec<Frame>> {
    let parts = (
        any::<bool>(),
        1..=u32::MAX,
        any::<i32>(),
        vec(1..=u8::MAX, 0..40),
    );
    vec(
        parts.prop_map(|(key, duration, composition, content)| Frame {
            key,
            duration,
            composition,
            content,
        }),
        1..6,
    )
}

/// The init, then a fragment for each frame.
fn write(frames: &[Frame]) -> Vec<Vec<u8>> {
    let mut writer = FragmentWriter::new(EXTRADATA, NonZeroU32::MAX).unwrap();
    let mut messages = vec![writer.init().to_vec()];
    let mut decode_time = 0;
    for frame in frames {
        let timing = Timing {
            decode_time,
            presentation_time: decode_time + i64::from(frame.composition),
            duration: frame.duration,
        };
        let packet = [vec![0, 0, 1], frame.nal()].concat();
        messages.push(writer.fragment(&packet, timing, frame.key).unwrap());
        decode_time += i64::from(frame.duration);
    }
    messages
}

fn read<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Result<(Vec<Sample>, Summary)> {
    let mut reader = Reader::default();
    let mut samples = Vec::new();
    for piece in pieces {
        samples.extend(reader.push(piece)?);
    }
    let (last, summary) = reader.finish()?;
    Ok(([samples, last].concat(), summary))
}

fn bytes_of<'a>(sample: &Sample, data: &'a [u8]) -> &'a [u8] {
    &data[usize::try_from(sample.offset).unwrap()..][..sample.size as usize]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read(frames in frames()) {
        let file = write(&frames).concat();
        let (samples, summary) = read([&file[..]]).unwrap();
        prop_assert_eq!(summary.sha256, mousecat_media::sha256_hex(&file));
        prop_assert_eq!(samples.len(), frames.len());
        for (sample, frame) in samples.iter().zip(&frames) {
            prop_assert_eq!(&bytes_of(sample, &file)[4..], frame.nal());
            prop_assert_eq!((sample.key, sample.duration), (frame.key, frame.duration));
            let composition = sample.presentation_time - sample.decode_time;
            prop_assert_eq!(composition, frame.composition.into());
        }
    }

    #[test]
    fn a_fragment_is_given_as_soon_as_it_is_whole(frames in frames()) {
        let mut reader = Reader::default();
        for (number, message) in write(&frames).iter().enumerate() {
            prop_assert_eq!(reader.push(message).unwrap().len(), number.min(1));
        }
    }

    #[test]
    fn splits_change_nothing_even_in_a_damaged_file(
        frames in frames(),
        damage in vec(any::<(Index, u8)>(), 0..4),
        cut: Index,
        piece_bytes in 1..40usize,
    ) {
        let mut file = write(&frames).concat();
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        let whole = read([&file[..]]);
        let (front, back) = file.split_at(cut.index(file.len()));
        prop_assert_eq!(&read([front, &[], back]), &whole);
        prop_assert_eq!(&read(file.chunks(piece_bytes)), &whole);
    }

    #[test]
    fn truncation_is_refused_except_between_fragments(frames in frames(), cut: Index) {
        let messages = write(&frames);
        let file = messages.concat();
        let cut = cut.index(file.len());
        let is_between = (1..messages.len()).any(|count| messages[..count].concat().len() == cut);
        prop_assert_eq!(read([&file[..cut]]).is_ok(), is_between);
    }

    #[test]
    fn a_damaged_fragment_is_refused_or_stays_in_bounds(frames in frames(), place: Index, byte: u8) {
        let messages = write(&frames);
        let mut verifier = StreamVerifier::new(&messages[0], None).unwrap();
        let mut damaged = messages[1].clone();
        *place.get_mut(&mut damaged) = byte;
        if let Ok(fragment) = verifier.verify(&damaged, None) {
            for sample in &fragment.samples {
                prop_assert!(!bytes_of(sample, &damaged).is_empty());
            }
        } else {
            for (number, message) in messages[1..].iter().enumerate() {
                prop_assert_eq!(verifier.verify(message, None).unwrap().follows, number > 0);
            }
        }
    }
}
