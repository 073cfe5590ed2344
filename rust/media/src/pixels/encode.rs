//! Still images.

use libjpeg_turbo_rs::{PixelFormat, Subsampling};

use super::{PixelError, Rgb};

/// Keeps small text legible, at about the loss that the video has already had.
const JPEG_QUALITY: u8 = 85;

impl Rgb<'_> {
    /// # Errors
    ///
    /// Passes on a failure of the encoder.
    pub fn to_jpeg(self) -> Result<Vec<u8>, PixelError> {
        Ok(libjpeg_turbo_rs::compress(
            self.bytes,
            self.width.into(),
            self.height.into(),
            PixelFormat::Rgb,
            JPEG_QUALITY,
            Subsampling::S420,
        )?)
    }

    /// # Errors
    ///
    /// Passes on a failure of the encoder.
    pub fn to_png(self) -> Result<Vec<u8>, PixelError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes)?;
        writer.finish()?;
        Ok(file)
    }
}
