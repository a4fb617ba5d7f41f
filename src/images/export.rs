//! The bytes that stand for an image in a model that is written.

use std::borrow::Cow;

use super::{Alpha, ImageFile};
use crate::diagnostic::{Error, Result};

pub(crate) struct EncodedImage<'a> {
    /// In lower case, without the dot.
    pub extension: &'static str,
    pub bytes: Cow<'a, [u8]>,
}

impl ImageFile {
    /// A PNG or JPEG that is valid in glTF.
    pub fn portable(&self) -> Result<EncodedImage<'_>> {
        match self.original() {
            Some(original) if self.facts()?.is_portable => Ok(original),
            _ => self.encode_as("png"),
        }
    }

    /// The file as it was read, unless a colour key has changed the image, or it is a WebP, which no game reads.
    pub fn for_copy(&self) -> Result<EncodedImage<'_>> {
        self.fit_original().map_or_else(|| self.encode_as("png"), Ok)
    }

    /// The extension of [`Self::for_copy`], unless that has to be encoded first.
    pub fn format_for_copy(&self) -> Option<&'static str> {
        Some(self.fit_original()?.extension)
    }

    fn fit_original(&self) -> Option<EncodedImage<'_>> {
        if self.color_key.is_some() && self.alpha() != Alpha::Opaque {
            return None;
        }
        self.original().filter(|original| original.extension != "webp")
    }

    pub fn has_pixel(&self, is_wanted: impl Fn(&[u8; 4]) -> bool) -> Result<bool> {
        Ok(self.pixels_once()?.pixels.iter().any(is_wanted))
    }

    /// As `bmp`, `tga` or `dds`, and for any other extension as PNG.
    pub fn encode_as(&self, extension: &str) -> Result<EncodedImage<'_>> {
        Ok(match extension {
            "bmp" => EncodedImage { extension: "bmp", bytes: self.pixels_once()?.to_bmp()?.into() },
            "dds" => EncodedImage { extension: "dds", bytes: self.pixels_once()?.into_owned().into_dds()?.into() },
            "tga" => EncodedImage { extension: "tga", bytes: self.pixels_once()?.to_tga()?.into() },
            _ => {
                let png = self.png.get_or_init(|| self.pixels_once()?.to_texture_png());
                EncodedImage { extension: "png", bytes: png.as_deref().map_err(Error::clone)?.into() }
            }
        })
    }

    fn original(&self) -> Option<EncodedImage<'_>> {
        let encoded = self.encoded.as_ref()?;
        Some(EncodedImage { extension: encoded.format.extension(), bytes: encoded.bytes.as_slice().into() })
    }
}
