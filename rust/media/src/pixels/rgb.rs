//! Packed RGB, and its conversion to planes or to a smaller size.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use super::PixelError;

/// Three bytes a pixel, with no padding.
#[derive(Clone, Copy)]
pub struct Rgb<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) width: u16,
    pub(super) height: u16,
}

impl<'a> Rgb<'a> {
    /// # Errors
    ///
    /// Refuses a side that JPEG or MP4 cannot state, and bytes that do not match the sides.
    pub fn new(bytes: &'a [u8], width: u32, height: u32) -> Result<Self, PixelError> {
        let (Ok(width @ 1..), Ok(height @ 1..)) = (width.try_into(), height.try_into()) else {
            return Err(PixelError::Sides {
                width,
                height,
                rule: "from 1 to 65535",
            });
        };
        if bytes.len() as u64 != u64::from(width) * u64::from(height) * 3 {
            return Err(PixelError::Buffer);
        }
        Ok(Self {
            bytes,
            width,
            height,
        })
    }

    /// Fills `planes` with I420: Y, then U, then V, in BT.709 with limited range.
    ///
    /// # Errors
    ///
    /// Refuses an odd side, and `planes` unless it is half the size of this picture.
    pub fn to_yuv420(self, planes: &mut [u8]) -> Result<(), PixelError> {
        let (width, height) = (u32::from(self.width), u32::from(self.height));
        if width % 2 == 1 || height % 2 == 1 {
            return Err(PixelError::Sides {
                width,
                height,
                rule: "even",
            });
        }
        if planes.len() != self.bytes.len() / 2 {
            return Err(PixelError::Buffer);
        }
        let (y, chroma) = planes.split_at_mut(self.bytes.len() / 3);
        let (u, v) = chroma.split_at_mut(y.len() / 4);
        let mut image = YuvPlanarImageMut {
            y_plane: BufferStoreMut::Borrowed(y),
            y_stride: width,
            u_plane: BufferStoreMut::Borrowed(u),
            u_stride: width / 2,
            v_plane: BufferStoreMut::Borrowed(v),
            v_stride: width / 2,
            width,
            height,
        };
        let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
        let mode = YuvConversionMode::Balanced;
        Ok(yuv::rgb_to_yuv420(
            &mut image,
            self.bytes,
            width * 3,
            range,
            matrix,
            mode,
        )?)
    }

    /// Fills `target` with this picture at another size, through a Catmull-Rom filter.
    ///
    /// # Errors
    ///
    /// Refuses a `target` that is too small.
    pub fn resize(self, target: &mut [u8], width: u32, height: u32) -> Result<(), PixelError> {
        let source =
            TypedImageRef::<U8x3>::from_buffer(self.width.into(), self.height.into(), self.bytes);
        let target = TypedImage::<U8x3>::from_buffer(width, height, target);
        let (Ok(source), Ok(mut target)) = (source, target) else {
            return Err(PixelError::Buffer);
        };
        let options =
            ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom));
        Ok(Resizer::new().resize_typed(&source, &mut target, &options)?)
    }
}
