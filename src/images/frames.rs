//! The pictures of a file as they are stored, for sprites: one, or the frames of an animated GIF or PNG.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;

use super::decode::{Format, damaged, into_pixels};
use super::{Image, limits};
use crate::diagnostic::Result;

/// Browsers take a delay this short for none, and show the frame for [`DEFAULT_MILLISECONDS`].
const UNSTATED_MILLISECONDS: u32 = 10;
const DEFAULT_MILLISECONDS: u32 = 100;

/// An image file whose header has been read.
pub(crate) struct StoredImage {
    bytes: Vec<u8>,
    format: Format,
    pub size: [u32; 2],
}

impl StoredImage {
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let format = Format::of(&bytes)?;
        Ok(Self { size: format.size(&bytes)?, format, bytes })
    }

    pub fn is_animated(&self) -> bool {
        self.format.is_animated(&self.bytes)
    }

    pub fn first_frame(&self) -> Result<Image> {
        Ok(Image::new(self.size[0], self.size[1], self.format.pixels(&self.bytes, self.size)?))
    }

    /// At most `most` frames of an animated image, each with its milliseconds.
    pub fn frames(&self, most: usize) -> Result<Vec<(Image, u32)>> {
        let reader = Cursor::new(&self.bytes);
        let stored = match self.format {
            Format::Gif => GifDecoder::new(reader).map_err(damaged)?.into_frames(),
            _ => PngDecoder::new(reader).and_then(PngDecoder::apng).map_err(damaged)?.into_frames(),
        };
        let mut frames = Vec::new();
        for (count, frame) in (1..).zip(stored.take(most)) {
            limits::check_total(count * limits::area(self.size), "frames")?;
            let frame = frame.map_err(damaged)?;
            let (numerator, denominator) = frame.delay().numer_denom_ms();
            let stated = (f64::from(numerator) / f64::from(denominator)).round() as u32;
            let is_unstated = stated == 0 || (self.format == Format::Gif && stated <= UNSTATED_MILLISECONDS);
            let image = Image::new(self.size[0], self.size[1], into_pixels(frame.into_buffer()));
            frames.push((image, if is_unstated { DEFAULT_MILLISECONDS } else { stated }));
        }
        Ok(frames)
    }
}
