//! `mousecat._media`. Its documentation for callers is in `_media.pyi`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(mousecat._media, MediaError, PyValueError);

/// Below this, hashing is quicker than handing the GIL over and taking it back.
const RELEASE_GIL_BYTES: usize = 64 * 1024;

#[pyfunction]
fn sha256(py: Python<'_>, data: &[u8]) -> String {
    if data.len() < RELEASE_GIL_BYTES {
        mousecat_media::sha256_hex(data)
    } else {
        py.detach(|| mousecat_media::sha256_hex(data))
    }
}

#[pyfunction]
fn verify_png(py: Python<'_>, data: &[u8], max_pixels: u64) -> PyResult<(u32, u32)> {
    let size = py
        .detach(|| mousecat_media::png::verify(data, max_pixels))
        .map_err(|error| MediaError::new_err(error.to_string()))?;
    Ok((size.width, size.height))
}

#[pymodule]
mod _media {
    #[pymodule_export]
    use super::{MediaError, sha256, verify_png};
}
