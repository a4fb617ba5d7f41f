//! An image as its file holds it.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Alpha, Image};
use crate::diagnostic::{Error, Result};

/// Keeps the encoded bytes, and decodes them when pixels are wanted.
pub(crate) struct ImageFile {
    /// Empty for an image that was made from pixels.
    bytes: Arc<[u8]>,
    size: [u32; 2],
    alpha: Alpha,
    /// Its alpha was 0 throughout, and is taken as unused.
    repaired: bool,
    color_key: Option<[u8; 3]>,
    pixels: OnceLock<Result<Image>>,
}

pub(crate) struct EncodedImage<'a> {
    /// In lower case, without the dot.
    pub extension: &'static str,
    pub bytes: Cow<'a, [u8]>,
}

impl ImageFile {
    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    pub fn pixels(&self) -> Result<&Image> {
        self.pixels.get_or_init(|| self.decode()).as_ref().map_err(Error::clone)
    }

    #[cfg(not(feature = "images"))]
    fn decode(&self) -> Result<Image> {
        Err(Error::argument("images are decoded only with the `images` feature"))
    }
}

#[cfg(feature = "images")]
impl ImageFile {
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let (image, repaired) = super::decode::texture(&bytes)?;
        Ok(Self { bytes: bytes.into(), repaired, pixels: OnceLock::new(), ..Self::from_image(image) })
    }

    pub fn from_image(image: Image) -> Self {
        Self {
            bytes: Arc::default(),
            size: [image.width, image.height],
            alpha: image.alpha,
            repaired: false,
            color_key: None,
            pixels: Ok(image).into(),
        }
    }

    /// The same image, in which pixels of this colour are clear.
    pub fn with_color_key(&self, key: [u8; 3]) -> Self {
        let keyed = self.pixels().map(|image| keyed(image.clone(), key));
        let alpha = keyed.as_ref().map_or(self.alpha, |image| image.alpha);
        Self { bytes: self.bytes.clone(), alpha, color_key: Some(key), pixels: keyed.into(), ..*self }
    }

    fn decode(&self) -> Result<Image> {
        Ok(super::decode::texture(&self.bytes)?.0)
    }

    /// A PNG or JPEG that is valid in glTF.
    pub fn portable(&self) -> Result<EncodedImage<'_>> {
        match self.original() {
            Some(original) if matches!(original.extension, "png" | "jpg") && !self.repaired => Ok(original),
            _ => self.encode_as("png"),
        }
    }

    /// The file as it was read, unless a colour key has changed the image.
    pub fn for_copy(&self) -> Result<EncodedImage<'_>> {
        self.original().map_or_else(|| self.encode_as("png"), Ok)
    }

    /// As `bmp` or `tga`, and for any other extension as PNG.
    pub fn encode_as(&self, extension: &str) -> Result<EncodedImage<'_>> {
        let image = self.pixels()?;
        let (extension, bytes) = match extension {
            "bmp" => ("bmp", image.to_bmp()?),
            "tga" => ("tga", image.to_tga()?),
            _ => ("png", image.to_png()?),
        };
        Ok(EncodedImage { extension, bytes: bytes.into() })
    }

    fn original(&self) -> Option<EncodedImage<'_>> {
        let extension = match self.bytes.first()? {
            b'D' => "dds",
            b'B' => "bmp",
            b'G' => "gif",
            0x89 => "png",
            0xff => "jpg",
            _ => "tga",
        };
        self.color_key.is_none().then(|| EncodedImage { extension, bytes: Cow::Borrowed(&self.bytes) })
    }
}

#[cfg(feature = "images")]
fn keyed(mut image: Image, key: [u8; 3]) -> Image {
    for pixel in image.pixels.iter_mut().filter(|pixel| pixel[..3] == key) {
        pixel[3] = 0;
    }
    Image::new(image.width, image.height, image.pixels)
}

impl fmt::Debug for ImageFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "ImageFile({}x{})", self.size[0], self.size[1])
    }
}
