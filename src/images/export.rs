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
        match self.original().filter(|original| original.extension != "webp") {
            Some(original) if self.color_key.is_none() || self.alpha() == Alpha::Opaque => Ok(original),
            _ => self.encode_as("png"),
        }
    }

    /// As `bmp` or `tga`, and for any other extension as PNG.
    pub fn encode_as(&self, extension: &str) -> Result<EncodedImage<'_>> {
        Ok(match extension {
            "bmp" => EncodedImage { extension: "bmp", bytes: self.pixels_once()?.to_bmp()?.into() },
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
