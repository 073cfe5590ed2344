//! Pictures as numpy arrays, which are read in place. numpy is imported by the first call.

#![expect(
    clippy::needless_pass_by_value,
    reason = "PyO3 extracts arguments by value"
)]

use mousecat_media::pixels::{Chroma, Colour, Matrix, PixelError, Plane, Planes, Rectangle, Rgb};
use numpy::ndarray::Dimension;
use numpy::{
    Ix2, Ix3, PyArray, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray3, PyUntypedArrayMethods,
};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::{MediaError, media_error};

type Array<'py, D> = Bound<'py, PyArray<u8, D>>;

/// An RGB argument, with its width and height.
fn picture<'a>(array: &'a PyReadonlyArray3<u8>) -> PyResult<(Rgb<'a>, u32, u32)> {
    let (&[height, width, 3], true) = (array.shape(), array.is_c_contiguous()) else {
        let message = "a picture is a C-contiguous array of shape (height, width, 3)";
        return Err(MediaError::new_err(message));
    };
    let (width, height) = (width.try_into()?, height.try_into()?);
    let rgb = Rgb::new(array.as_slice()?, width, height).map_err(media_error)?;
    Ok((rgb, width, height))
}

/// A new array, filled without the GIL. It comes from `numpy.empty`, which spares a pass to
/// zero it.
fn filled<'py, D: Dimension>(
    py: Python<'py>,
    shape: &[u32],
    fill: impl Send + FnOnce(&mut [u8]) -> Result<(), PixelError>,
) -> PyResult<Array<'py, D>> {
    let numpy = py.import(intern!(py, "numpy"))?;
    let array = numpy.call_method1(intern!(py, "empty"), (shape, numpy::dtype::<u8>(py)))?;
    let array: Array<D> = array.cast_into()?;
    let mut writable = array.readwrite();
    let bytes = writable.as_slice_mut()?;
    py.detach(|| fill(bytes)).map_err(media_error)?;
    Ok(array)
}

#[pyfunction]
pub fn yuv_to_rgb<'py>(
    py: Python<'py>,
    planes: [(PyReadonlyArray1<u8>, u32); 3],
    size: (u16, u16),
    chroma: &str,
    matrix: &str,
    full_range: bool,
    rectangle: [i64; 4],
) -> PyResult<Array<'py, Ix3>> {
    let unknown = |value| MediaError::new_err(format!("{value} is not a known pixel layout"));
    let [y, u, v] = planes.each_ref().map(|(array, stride)| {
        array.as_slice().map(|bytes| Plane {
            bytes,
            stride: *stride,
        })
    });
    let chroma = match chroma {
        "420" => Chroma::Yuv420,
        "422" => Chroma::Yuv422,
        "444" => Chroma::Yuv444,
        other => return Err(unknown(other)),
    };
    let matrix = match matrix {
        "bt601" => Matrix::Bt601,
        "bt709" => Matrix::Bt709,
        other => return Err(unknown(other)),
    };
    let planes = Planes {
        planes: [y?, u?, v?],
        width: size.0.into(),
        height: size.1.into(),
        chroma,
        colour: Colour { matrix, full_range },
    };
    let [Ok(left), Ok(top), Ok(width), Ok(height)] = rectangle.map(u32::try_from) else {
        return Err(MediaError::new_err(format!(
            "the rectangle {rectangle:?} is out of range"
        )));
    };
    let rectangle = Rectangle {
        left,
        top,
        width,
        height,
    };
    // One that is too large is refused by `cut`, and must not be allocated before that.
    let shape = [height.min(planes.height), width.min(planes.width), 3];
    filled(py, &shape, |rgb| planes.cut(rectangle, rgb))
}

#[pyfunction]
pub fn rgb_to_yuv420<'py>(py: Python<'py>, rgb: PyReadonlyArray3<u8>) -> PyResult<Array<'py, Ix2>> {
    let (rgb, width, height) = picture(&rgb)?;
    filled(py, &[height * 3 / 2, width], |planes| rgb.to_yuv420(planes))
}

#[pyfunction]
pub fn resize<'py>(
    py: Python<'py>,
    rgb: PyReadonlyArray3<u8>,
    width: u16,
    height: u16,
) -> PyResult<Array<'py, Ix3>> {
    let (rgb, ..) = picture(&rgb)?;
    let (width, height) = (width.into(), height.into());
    filled(py, &[height, width, 3], |target| {
        rgb.resize(target, width, height)
    })
}

#[pyfunction]
pub fn encode_jpeg<'py>(
    py: Python<'py>,
    rgb: PyReadonlyArray3<u8>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (rgb, ..) = picture(&rgb)?;
    Ok(PyBytes::new(
        py,
        &py.detach(|| rgb.to_jpeg()).map_err(media_error)?,
    ))
}

#[pyfunction]
pub fn encode_png<'py>(
    py: Python<'py>,
    rgb: PyReadonlyArray3<u8>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (rgb, ..) = picture(&rgb)?;
    Ok(PyBytes::new(
        py,
        &py.detach(|| rgb.to_png()).map_err(media_error)?,
    ))
}
