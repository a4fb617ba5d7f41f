//! An image as its file holds it.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::census::AlphaCensus;
use super::decode::{Format, jpeg, png};
use super::{Alpha, Image, limits, mark};
use crate::diagnostic::{Error, Result};

/// Keeps the encoded bytes, and decodes them when pixels are wanted.
pub(crate) struct ImageFile {
    /// `None` for an image that was made from pixels.
    pub(super) encoded: Option<Encoded>,
    size: [u32; 2],
    pub(super) color_key: Option<[u8; 3]>,
    facts: OnceLock<Result<Facts>>,
    pixels: OnceLock<Result<Image>>,
    /// For export, once the original bytes have been found unfit.
    #[cfg(feature = "export")]
    pub(super) png: OnceLock<Result<Vec<u8>>>,
}

#[derive(Clone)]
pub(super) struct Encoded {
    pub format: Format,
    pub bytes: Arc<Vec<u8>>,
}

/// What an image is examined for, which decides how much of it is decoded and kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The pixels are kept.
    #[default]
    Drawing,
    /// All of it is read, and no pixel is kept.
    Checking,
    /// A PNG or JPEG will be copied as it is, so its checksums and header are enough.
    Exporting,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub alpha: Alpha,
    /// The file has one colour, and an alpha of 0 throughout.
    pub is_blank: bool,
    pub is_animated: bool,
    /// It is a PNG or JPEG from which other programs get the same pixels.
    pub is_portable: bool,
}

impl ImageFile {
    /// Reads the header. Damage after that shows in [`Self::examine`].
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let format = Format::of(&bytes)?;
        let size = format.size(&bytes)?;
        Ok(Self::undecoded(Some(Encoded { format, bytes: Arc::new(bytes) }), size, None))
    }

    pub fn from_image(image: Image) -> Self {
        let size = [image.width, image.height];
        let facts = Facts { alpha: image.alpha, is_blank: false, is_animated: false, is_portable: false };
        Self { facts: Ok(facts).into(), pixels: Ok(image).into(), ..Self::undecoded(None, size, None) }
    }

    fn undecoded(encoded: Option<Encoded>, size: [u32; 2], color_key: Option<[u8; 3]>) -> Self {
        Self {
            encoded,
            size,
            color_key,
            facts: OnceLock::new(),
            pixels: OnceLock::new(),
            #[cfg(feature = "export")]
            png: OnceLock::new(),
        }
    }

    /// The same image, in which pixels of this colour are clear.
    pub fn with_color_key(&self, key: [u8; 3]) -> Self {
        match (&self.encoded, self.pixels.get()) {
            (None, Some(Ok(image))) => Self::from_image(image.clone().with_color_key(key)),
            _ => Self::undecoded(self.encoded.clone(), self.size, Some(key)),
        }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Opaque if the image is damaged.
    pub fn alpha(&self) -> Alpha {
        self.facts().map_or(Alpha::Opaque, |facts| facts.alpha)
    }

    pub fn facts(&self) -> Result<Facts> {
        self.examine(Purpose::Checking)
    }

    pub fn pixels(&self) -> Result<&Image> {
        self.pixels.get_or_init(|| Ok(self.decode()?.0)).as_ref().map_err(Error::clone)
    }

    /// The pixels, for a use after which they need not be kept.
    pub fn pixels_once(&self) -> Result<std::borrow::Cow<'_, Image>> {
        match self.pixels.get() {
            Some(_) => self.pixels().map(std::borrow::Cow::Borrowed),
            None => Ok(std::borrow::Cow::Owned(self.decode()?.0)),
        }
    }

    /// What it weighs against the limit on a model's textures: its pixels, or its file if that takes more memory.
    pub fn weight(&self) -> u64 {
        limits::area(self.size).max(self.encoded.as_ref().map_or(0, |encoded| encoded.bytes.len() as u64 / 4))
    }

    /// About how much memory it will keep.
    pub(super) fn bytes_held_for(&self, purpose: Purpose) -> u64 {
        let file = self.encoded.as_ref().map_or(0, |encoded| encoded.bytes.len() as u64);
        let is_copied = matches!(self.encoded, Some(Encoded { format: Format::Png | Format::Jpeg, .. }));
        let keeps_pixels = match purpose {
            Purpose::Checking => false,
            _ => purpose == Purpose::Drawing || !is_copied || self.color_key.is_some(),
        };
        file + if keeps_pixels { 4 * limits::area(self.size) } else { 0 }
    }

    pub fn color_key(&self) -> Option<[u8; 3]> {
        self.color_key
    }

    /// See [`limits::growth`].
    pub fn growth(&self) -> u64 {
        self.encoded.as_ref().map_or(0, |encoded| limits::growth(self.size, encoded.bytes.len()))
    }

    pub(super) fn has_same_bytes(&self, other: &Self) -> bool {
        matches!((&self.encoded, &other.encoded), (Some(a), Some(b)) if a.bytes == b.bytes)
    }

    /// Whether xplay drew it: from the model in the file `subject`, or without one from anything.
    pub fn is_picture_of(&self, subject: Option<&Path>) -> bool {
        self.encoded.as_ref().is_some_and(|encoded| mark::is_in(&encoded.bytes, subject))
    }

    /// Fails if the image is damaged. Only the first call does any work.
    pub fn examine(&self, purpose: Purpose) -> Result<Facts> {
        let examine = || {
            if let Some(facts) = self.examine_undecoded(purpose) {
                return facts;
            }
            let (image, facts) = self.decode()?;
            if purpose != Purpose::Checking {
                self.pixels.get_or_init(|| Ok(image));
            }
            Ok(facts)
        };
        self.facts.get_or_init(examine).clone()
    }

    /// `None` if it takes the pixels.
    fn examine_undecoded(&self, purpose: Purpose) -> Option<Result<Facts>> {
        let Encoded { format, bytes } = self.encoded.as_ref().filter(|_| self.color_key.is_none())?;
        let thorough = purpose == Purpose::Checking;
        match format {
            _ if purpose == Purpose::Drawing => None,
            Format::Png => {
                let is_intact = png::is_intact(bytes);
                Some(png::census(bytes, thorough || !is_intact).map(|census| judge(*format, bytes, &census, is_intact)))
            }
            Format::Jpeg if !thorough && jpeg::is_ordinary(bytes) => {
                Some(Ok(judge(*format, bytes, &AlphaCensus::of(&[[255; 4]]), true)))
            }
            _ => None,
        }
    }

    fn decode(&self) -> Result<(Image, Facts)> {
        let Encoded { format, bytes } =
            self.encoded.as_ref().ok_or_else(|| Error::argument("the image has no file"))?;
        limits::check_growth(self.growth())?;
        let mut pixels = format.pixels(bytes, self.size)?;
        let census = AlphaCensus::of(&pixels);
        let is_standard = match format {
            Format::Png => png::is_intact(bytes),
            Format::Jpeg => jpeg::is_ordinary(bytes),
            _ => false,
        };
        let mut facts = judge(*format, bytes, &census, is_standard);
        if facts.alpha != census.alpha() {
            for pixel in &mut pixels {
                pixel[3] = 255;
            }
        }
        let [width, height] = self.size;
        let mut image = Image { width, height, pixels, alpha: facts.alpha, is_from_file: true };
        if let Some(key) = self.color_key {
            image = image.with_color_key(key);
            facts.alpha = image.alpha;
            facts.is_portable &= image.alpha == Alpha::Opaque;
        }
        Ok((image, facts))
    }
}

/// An alpha that is 0 throughout was not meant, unless the image looks made to be invisible.
fn judge(format: Format, bytes: &[u8], census: &AlphaCensus, is_standard: bool) -> Facts {
    let is_meant = census.only_clear_color().is_some_and(|color| {
        matches!(format, Format::Png | Format::Gif) || matches!(color, [0, 0, 0] | [255, 255, 255])
    });
    let is_unused = census.is_all_clear() && !is_meant;
    let is_animated = format.is_animated(bytes);
    Facts {
        alpha: if is_unused { Alpha::Opaque } else { census.alpha() },
        is_blank: census.only_clear_color().is_some(),
        is_animated,
        is_portable: is_standard && !is_unused && !is_animated,
    }
}

impl Image {
    /// Pixels of this colour become clear.
    pub(crate) fn with_color_key(mut self, key: [u8; 3]) -> Self {
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel[..3] == key) {
            *pixel = [0; 4];
        }
        Self { alpha: AlphaCensus::of(&self.pixels).alpha(), ..self }
    }
}

impl fmt::Debug for ImageFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "ImageFile({}x{})", self.size[0], self.size[1])
    }
}
