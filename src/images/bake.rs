//! Changed copies of images, for looks that a format cannot say of a material.

use super::census::AlphaCensus;
use super::{Alpha, Image, ImageFile};
use crate::diagnostic::Result;

pub(crate) type Pixel = [u8; 4];

/// What becomes of each pixel's alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum NewAlpha {
    #[default]
    Same,
    Solid,
    /// Solid from this alpha on, and clear below it.
    CutAt(u8),
    /// As bright as the pixel, so that blending it comes near to adding it.
    Brightness,
}

/// What is done to each pixel of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Retouch {
    pub alpha: NewAlpha,
    /// Multiplies the colour.
    pub tint: Option<[u8; 3]>,
    /// Makes it twice as bright.
    pub doubles: bool,
}

impl Retouch {
    /// Without what would leave this image as it is.
    pub fn as_needed_by(mut self, file: &ImageFile) -> Self {
        let is_needed = match self.alpha {
            NewAlpha::Same | NewAlpha::Brightness => true,
            NewAlpha::Solid => file.alpha() != Alpha::Opaque,
            NewAlpha::CutAt(_) => file.alpha() == Alpha::Translucent,
        };
        if !is_needed {
            self.alpha = NewAlpha::Same;
        }
        self
    }

    /// What the name of the copy gains.
    pub fn suffix(self) -> String {
        let alpha = match self.alpha {
            NewAlpha::Same => "",
            NewAlpha::Solid => "_opaque",
            NewAlpha::CutAt(_) => "_cutout",
            NewAlpha::Brightness => "_glow",
        };
        let tint = self.tint.map_or(String::new(), |[red, green, blue]| format!("_{red:02x}{green:02x}{blue:02x}"));
        [alpha, &tint].concat()
    }

    pub fn apply_to(self, file: &ImageFile) -> Result<ImageFile> {
        file.repainted(|_, pixel| self.paint(pixel))
    }

    fn paint(self, [red, green, blue, alpha]: Pixel) -> Pixel {
        let mut color = [red, green, blue];
        if let Some(tint) = self.tint {
            color = [0, 1, 2].map(|channel| product(color[channel], tint[channel]));
        }
        if self.doubles {
            color = color.map(|channel| channel.saturating_mul(2));
        }
        let alpha = match self.alpha {
            NewAlpha::Same => alpha,
            NewAlpha::Solid => u8::MAX,
            NewAlpha::CutAt(least) if alpha >= least => u8::MAX,
            NewAlpha::CutAt(_) => 0,
            NewAlpha::Brightness => {
                let brightness = color.into_iter().fold(1, u8::max);
                color = color.map(|channel| (u16::from(channel) * 255 / u16::from(brightness)) as u8);
                product(alpha, red.max(green).max(blue))
            }
        };
        [color[0], color[1], color[2], alpha]
    }
}

/// Channels from 0 to 1, as shares of 255.
pub(crate) fn bytes_of<const N: usize>(channels: [f32; N]) -> [u8; N] {
    channels.map(|channel| (channel * 255.0).round() as u8)
}

/// Of two shares of 255.
pub(crate) fn product(first: u8, second: u8) -> u8 {
    ((u16::from(first) * u16::from(second) + 127) / 255) as u8
}

impl Image {
    /// The pixel that lies at `place` when this image is stretched to `size`.
    pub(crate) fn stretched_pixel(&self, place: [u32; 2], size: [u32; 2]) -> Pixel {
        let along = |axis: usize, own: u32| (u64::from(place[axis]) * u64::from(own) / u64::from(size[axis])) as usize;
        self.pixels[along(1, self.height) * self.width as usize + along(0, self.width)]
    }
}

impl ImageFile {
    /// An image in which `paint` gives the pixel at each column and row.
    pub fn painted([width, height]: [u32; 2], paint: impl Fn([u32; 2]) -> Pixel) -> Result<Self> {
        super::limits::check_size([width, height])?;
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for row in 0..height {
            pixels.extend((0..width).map(|column| paint([column, row])));
        }
        Self::of_pixels(Image { width, height, pixels, alpha: Alpha::Opaque, is_from_file: true })
    }

    /// A copy in which `paint` changes the pixel at each column and row.
    pub fn repainted(&self, paint: impl Fn([u32; 2], Pixel) -> Pixel) -> Result<Self> {
        let mut image = self.pixels_once()?.into_owned();
        for (row, pixels) in (0..).zip(image.pixels.chunks_mut(image.width as usize)) {
            for (column, pixel) in (0..).zip(pixels) {
                *pixel = paint([column, row], *pixel);
            }
        }
        Self::of_pixels(image)
    }

    /// Keeps a PNG in place of the pixels, since a small model can ask for many copies.
    fn of_pixels(mut image: Image) -> Result<Self> {
        let census = AlphaCensus::of(&image.pixels);
        // With several colours, it would be taken for an image whose alpha is unused.
        if census.is_all_clear() {
            image.pixels.fill([0; 4]);
        }
        Self::new(Image { alpha: census.alpha(), is_from_file: true, ..image }.to_quick_png_of(None)?)
    }

    /// The bytes of its file, and the usual extension of their format.
    pub fn bytes(&self) -> Option<(&[u8], &'static str)> {
        self.encoded.as_ref().map(|encoded| (encoded.bytes.as_slice(), encoded.format.extension()))
    }
}
