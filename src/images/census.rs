//! What an image's pixels do with their alpha.

use super::Alpha;

#[derive(Default)]
pub(super) struct AlphaCensus {
    has_clear: bool,
    has_partial: bool,
    has_visible: bool,
    /// These two are kept only while every pixel is clear.
    first_color: Option<Vec<u8>>,
    has_other_colors: bool,
}

impl AlphaCensus {
    pub fn of(pixels: &[[u8; 4]]) -> Self {
        let mut census = Self::default();
        census.add(pixels);
        census
    }

    /// Alpha is the last of the channels.
    pub fn add<const CHANNELS: usize>(&mut self, pixels: &[[u8; CHANNELS]]) {
        let mut least = u8::MAX;
        let mut most = 0;
        let mut has_partial = false;
        for pixel in pixels {
            let alpha = pixel[CHANNELS - 1];
            least = least.min(alpha);
            most = most.max(alpha);
            has_partial |= alpha.wrapping_add(1) > 1;
        }
        self.has_clear |= least == 0;
        self.has_visible |= most > 0;
        self.has_partial |= has_partial;
        if let (false, false, Some(first)) = (self.has_visible, self.has_other_colors, pixels.first()) {
            let first_color = self.first_color.get_or_insert_with(|| first[..CHANNELS - 1].to_vec());
            self.has_other_colors = !first.starts_with(first_color) || pixels.iter().any(|pixel| pixel != first);
        }
    }

    pub fn alpha(&self) -> Alpha {
        match (self.has_clear, self.has_partial) {
            (_, true) => Alpha::Translucent,
            (true, false) => Alpha::Cutout,
            (false, false) => Alpha::Opaque,
        }
    }

    pub fn is_all_clear(&self) -> bool {
        !self.has_visible
    }

    /// The colour of an image whose pixels are all clear and all alike.
    pub fn only_clear_color(&self) -> Option<&[u8]> {
        self.first_color.as_deref().filter(|_| self.is_all_clear() && !self.has_other_colors)
    }
}
