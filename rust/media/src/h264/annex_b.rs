//! NAL units between start codes, as encoders give them.

use memchr::memmem;

const START_CODE: &[u8] = &[0, 0, 1];

/// The NAL units of `stream`, or `None` unless it begins with a start code.
pub(crate) fn split(stream: &[u8]) -> Option<Vec<&[u8]>> {
    let mut codes = memmem::find_iter(stream, START_CODE);
    let first = codes.next()?;
    if !without_trailing_zeros(&stream[..first]).is_empty() {
        return None;
    }
    let mut start = first + START_CODE.len();
    let nals = codes.chain([stream.len()]).map(|end| {
        let nal = without_trailing_zeros(&stream[start..end]);
        start = end + START_CODE.len();
        nal
    });
    Some(nals.filter(|nal| !nal.is_empty()).collect())
}

pub(super) fn without_trailing_zeros(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|&byte| byte != 0);
    &bytes[..last.map_or(0, |last| last + 1)]
}
