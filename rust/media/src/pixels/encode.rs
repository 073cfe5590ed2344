//! Still images.

use jpeg_encoder::{ColorType, SamplingFactor};

use super::{PixelError, Rgb};

/// Keeps small text legible, at about the loss that the video has already had.
const JPEG_QUALITY: u8 = 85;

impl Rgb<'_> {
    /// # Errors
    ///
    /// Passes on a failure of the encoder.
    pub fn to_jpeg(self) -> Result<Vec<u8>, PixelError> {
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
        encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
        encoder.encode(self.bytes, self.width, self.height, ColorType::Rgb)?;
        Ok(file)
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
