use std::path::Path;

use image::codecs::bmp::BmpEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::codecs::tga::TgaEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::{Alpha, Image};
use crate::diagnostic::{Error, ErrorKind, Result};

impl Image {
    /// The picture as a PNG file, with an alpha channel only if some pixel needs it.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        self.encode(PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::Adaptive))?;
        Ok(png)
    }

    pub(super) fn to_bmp(&self) -> Result<Vec<u8>> {
        let mut bmp = Vec::new();
        self.encode(BmpEncoder::new(&mut bmp))?;
        Ok(bmp)
    }

    pub(super) fn to_tga(&self) -> Result<Vec<u8>> {
        let mut tga = Vec::new();
        self.encode(TgaEncoder::new(&mut tga).disable_rle())?;
        Ok(tga)
    }

    fn encode(&self, encoder: impl ImageEncoder) -> Result<()> {
        let written = if self.alpha == Alpha::Opaque {
            let rgb: Vec<[u8; 3]> = self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
            encoder.write_image(rgb.as_flattened(), self.width, self.height, ExtendedColorType::Rgb8)
        } else {
            encoder.write_image(self.pixels.as_flattened(), self.width, self.height, ExtendedColorType::Rgba8)
        };
        written.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot encode the image: {cause}")))
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::files::write(path.as_ref(), &self.to_png()?)
    }
}
