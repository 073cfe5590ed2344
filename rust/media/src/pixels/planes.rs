//! An exact rectangle of planar YUV, as RGB.

use std::fmt;

use yuv::{YuvPlanarImage, YuvRange, YuvStandardMatrix};

use super::{Colour, Matrix, PixelError};

/// Rows converted at a time when a rectangle splits chroma samples: few enough to stay in cache.
const BAND_ROWS: u32 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{},{},{},{}",
            self.left, self.top, self.width, self.height
        )
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Chroma {
    Yuv420,
    Yuv422,
    Yuv444,
}

impl Chroma {
    /// How many pixels across and down share a chroma sample.
    fn steps(self) -> (u32, u32) {
        match self {
            Self::Yuv420 => (2, 2),
            Self::Yuv422 => (2, 1),
            Self::Yuv444 => (1, 1),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub bytes: &'a [u8],
    pub stride: u32,
}

impl<'a> Plane<'a> {
    /// From the first byte of an area to its last.
    fn window(self, left: u32, top: u32, width: u32, height: u32) -> Result<&'a [u8], PixelError> {
        let at = |x: u32, y: u32| y as usize * self.stride as usize + x as usize;
        let window = self
            .bytes
            .get(at(left, top)..at(left + width, top + height - 1));
        window
            .filter(|_| left + width <= self.stride)
            .ok_or(PixelError::Buffer)
    }
}

/// A decoded picture of eight bits a sample.
pub struct Planes<'a> {
    pub planes: [Plane<'a>; 3],
    pub width: u32,
    pub height: u32,
    pub chroma: Chroma,
    pub colour: Colour,
}

impl Planes<'_> {
    /// Fills `rgb` with the pixels that the whole picture has in `rectangle`.
    ///
    /// # Errors
    ///
    /// Refuses a rectangle outside the picture, and buffers of the wrong size.
    pub fn cut(&self, rectangle: Rectangle, rgb: &mut [u8]) -> Result<(), PixelError> {
        let outer = self.widen_to_chroma(rectangle)?;
        let row_bytes = rectangle.width as usize * 3;
        if row_bytes.checked_mul(rectangle.height as usize) != Some(rgb.len()) {
            return Err(PixelError::Buffer);
        }
        if outer == rectangle {
            return self.convert(rectangle, rgb);
        }

        let outer_row_bytes = outer.width as usize * 3;
        let margin = (rectangle.left - outer.left) as usize * 3;
        let mut band = vec![0; outer_row_bytes * BAND_ROWS as usize];
        let mut wanted = rgb.chunks_exact_mut(row_bytes);
        let bottom = outer.top + outer.height;
        for top in (outer.top..bottom).step_by(BAND_ROWS as usize) {
            let height = BAND_ROWS.min(bottom - top);
            let band = &mut band[..outer_row_bytes * height as usize];
            self.convert(
                Rectangle {
                    top,
                    height,
                    ..outer
                },
                band,
            )?;
            let above = rectangle.top.saturating_sub(top) as usize;
            for (row, target) in band
                .chunks_exact(outer_row_bytes)
                .skip(above)
                .zip(&mut wanted)
            {
                target.copy_from_slice(&row[margin..][..row_bytes]);
            }
        }
        Ok(())
    }

    /// The smallest rectangle around this one that splits no chroma sample.
    fn widen_to_chroma(&self, rectangle: Rectangle) -> Result<Rectangle, PixelError> {
        let widen = |start: u32, length: u32, step: u32, limit: u32| {
            let end = start
                .checked_add(length)
                .filter(|&end| length > 0 && end <= limit)?;
            let start = start - start % step;
            Some((
                start,
                end.checked_next_multiple_of(step)?.min(limit) - start,
            ))
        };
        let (across, down) = self.chroma.steps();
        let columns = widen(rectangle.left, rectangle.width, across, self.width);
        let rows = widen(rectangle.top, rectangle.height, down, self.height);
        let ((left, width), (top, height)) = columns.zip(rows).ok_or(PixelError::Rectangle {
            rectangle,
            width: self.width,
            height: self.height,
        })?;
        Ok(Rectangle {
            left,
            top,
            width,
            height,
        })
    }

    fn convert(&self, area: Rectangle, rgb: &mut [u8]) -> Result<(), PixelError> {
        let Rectangle {
            left,
            top,
            width,
            height,
        } = area;
        let (across, down) = self.chroma.steps();
        let [y, u, v] = self.planes;
        let [u_plane, v_plane] = [u, v].map(|plane| {
            plane.window(
                left / across,
                top / down,
                width.div_ceil(across),
                height.div_ceil(down),
            )
        });
        let image = YuvPlanarImage {
            y_plane: y.window(left, top, width, height)?,
            y_stride: y.stride,
            u_plane: u_plane?,
            u_stride: u.stride,
            v_plane: v_plane?,
            v_stride: v.stride,
            width,
            height,
        };
        let range = if self.colour.full_range {
            YuvRange::Full
        } else {
            YuvRange::Limited
        };
        let matrix = match self.colour.matrix {
            Matrix::Bt601 => YuvStandardMatrix::Bt601,
            Matrix::Bt709 => YuvStandardMatrix::Bt709,
        };
        let convert = match self.chroma {
            Chroma::Yuv420 => yuv::yuv420_to_rgb,
            Chroma::Yuv422 => yuv::yuv422_to_rgb,
            Chroma::Yuv444 => yuv::yuv444_to_rgb,
        };
        Ok(convert(&image, rgb, width * 3, range, matrix)?)
    }
}
