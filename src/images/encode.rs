//! Pixels into the bytes of a file.

use std::borrow::Cow;
use std::path::Path;

use png::{ColorType, DeflateCompression, Encoder, EncodingError};

use super::{Alpha, Image, mark};
use crate::diagnostic::{Error, ErrorKind, Result};

impl Image {
    /// The picture as a PNG file, with an alpha channel only if some pixel needs it.
    ///
    /// One that xplay drew says so in a comment, which keeps it from being taken for a model's missing texture.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.to_png_of(None)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::files::write(path.as_ref(), &self.to_png()?)
    }

    /// As [`Self::to_png`], for a picture of the model in the file `subject`.
    pub(crate) fn to_png_of(&self, subject: Option<&Path>) -> Result<Vec<u8>> {
        self.marked_png(subject, DeflateCompression::Level(3))
    }

    /// The same, larger and several times as quick.
    pub(crate) fn to_quick_png_of(&self, subject: Option<&Path>) -> Result<Vec<u8>> {
        self.marked_png(subject, DeflateCompression::FdeflateUltraFast)
    }

    fn marked_png(&self, subject: Option<&Path>, compression: DeflateCompression) -> Result<Vec<u8>> {
        self.encode_png(|encoder| {
            encoder.set_deflate_compression(compression);
            if self.is_from_file { Ok(()) } else { encoder.add_itxt_chunk("Comment".into(), mark::comment(subject)) }
        })
    }

    fn encode_png(
        &self,
        set_up: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>) -> Result<(), EncodingError>,
    ) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, self.width, self.height);
        encoder.set_color(if self.alpha == Alpha::Opaque { ColorType::Rgb } else { ColorType::Rgba });
        set_up(&mut encoder).map_err(failed)?;
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&self.needed_channels()).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(png)
    }

    /// Red, green and blue, with alpha unless the image is opaque.
    fn needed_channels(&self) -> Cow<'_, [u8]> {
        if self.alpha != Alpha::Opaque {
            return self.pixels.as_flattened().into();
        }
        let rgb: Vec<[u8; 3]> = self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        rgb.into_flattened().into()
    }
}

#[cfg(feature = "export")]
impl Image {
    /// A tree of models has many textures, so speed counts for more than size.
    pub(super) fn to_texture_png(&self) -> Result<Vec<u8>> {
        self.encode_png(|encoder| {
            encoder.set_compression(png::Compression::Fast);
            Ok(())
        })
    }

    pub(super) fn to_bmp(&self) -> Result<Vec<u8>> {
        let mut bmp = Vec::new();
        self.encode(image::codecs::bmp::BmpEncoder::new(&mut bmp))?;
        Ok(bmp)
    }

    pub(super) fn to_tga(&self) -> Result<Vec<u8>> {
        let mut tga = Vec::new();
        self.encode(image::codecs::tga::TgaEncoder::new(&mut tga).disable_rle())?;
        Ok(tga)
    }

    /// DXT1, or DXT5 if it has alpha, with mipmaps, under the header that Direct3D 9 reads.
    pub(super) fn into_dds(mut self) -> Result<Vec<u8>> {
        // The least blue that DXT keeps. A dark pixel must not turn pure black, which BVE draws as clear.
        const FAINT_BLUE: u8 = 9;
        for [red, green, blue, _] in &mut self.pixels {
            if (1..FAINT_BLUE).contains(&(*red).max(*green).max(*blue)) {
                *blue = FAINT_BLUE;
            }
        }
        let (format, code) = match self.alpha {
            Alpha::Opaque => (dds::Format::BC1_UNORM, dds::header::FourCC::DXT1),
            _ => (dds::Format::BC3_UNORM, dds::header::FourCC::DXT5),
        };
        let header = dds::header::Dx9Header::new_image(self.width, self.height, code.into());
        let mut file = Vec::new();
        let mut encoder =
            dds::Encoder::new(&mut file, format, &dds::header::Header::from(header).with_mipmaps()).map_err(failed)?;
        encoder.mipmaps.generate = true;
        encoder.encoding.quality = dds::CompressionQuality::Fast;
        let size = dds::Size::new(self.width, self.height);
        let view = dds::ImageView::new(self.pixels.as_flattened(), size, dds::ColorFormat::RGBA_U8);
        encoder.write_surface(view.ok_or_else(|| failed("it has two sizes"))?).map_err(failed)?;
        encoder.finish().map_err(failed)?;
        Ok(file)
    }

    fn encode(&self, encoder: impl image::ImageEncoder) -> Result<()> {
        let color = if self.alpha == Alpha::Opaque { image::ColorType::Rgb8 } else { image::ColorType::Rgba8 };
        encoder.write_image(&self.needed_channels(), self.width, self.height, color.into()).map_err(failed)
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot encode the image: {cause}"))
}
