//! Pictures: cutting RGB out of decoded planes, and the way back to planes or to a file.

mod encode;
mod planes;
mod rgb;

use thiserror::Error;

pub use planes::{Chroma, Plane, Planes, Rectangle};
pub use rgb::Rgb;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Matrix {
    Bt601,
    Bt709,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    pub matrix: Matrix,
    pub full_range: bool,
}

impl Colour {
    /// What Chromium's decoder assumes, at every size.
    pub const UNTAGGED: Self = Self {
        matrix: Matrix::Bt709,
        full_range: false,
    };

    /// From a matrix's code in ITU-T H.273. Without one, Chromium takes full range for JPEG's.
    pub(crate) fn from_tags(code: Option<u16>, full_range: bool) -> Self {
        const UNSPECIFIED: u16 = 2;
        let matrix = match code.unwrap_or(UNSPECIFIED) {
            4..=6 => Matrix::Bt601,
            UNSPECIFIED if full_range => Matrix::Bt601,
            _ => Matrix::Bt709,
        };
        Self { matrix, full_range }
    }
}

#[derive(Debug, Error)]
pub enum PixelError {
    #[error("the rectangle {rectangle} is empty or not within the {width} by {height} picture")]
    Rectangle {
        rectangle: Rectangle,
        width: u32,
        height: u32,
    },
    #[error("the picture is {width} by {height}, but its sides must be {rule}")]
    Sides {
        width: u32,
        height: u32,
        rule: &'static str,
    },
    #[error("a buffer does not fit the size of its picture")]
    Buffer,
    #[error(transparent)]
    Convert(#[from] yuv::YuvError),
    #[error(transparent)]
    Resize(#[from] fast_image_resize::ResizeError),
    #[error(transparent)]
    Jpeg(#[from] libjpeg_turbo_rs::JpegError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
}
