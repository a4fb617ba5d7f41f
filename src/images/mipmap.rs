//! The chain of ever smaller copies of a texture.

use super::{Alpha, Image};

pub(crate) struct Level {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// Every level that fits in `most` pixels a side, largest first. Colours are multiplied by alpha, so that the colour
/// of clear pixels never bleeds into an edge.
pub(crate) fn premultiplied_levels(image: &Image, most: u32) -> impl Iterator<Item = Level> {
    let mut pixels = image.pixels.clone();
    if image.alpha != Alpha::Opaque {
        for [color @ .., alpha] in &mut pixels {
            *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }
    let mut next = Some(Level { width: image.width, height: image.height, pixels });
    let all = std::iter::from_fn(move || {
        let level = next.take()?;
        next = (level.width.max(level.height) > 1).then(|| halve(&level));
        Some(level)
    });
    all.skip_while(move |level| level.width.max(level.height) > most)
}

fn halve(level: &Level) -> Level {
    let (width, height) = ((level.width / 2).max(1), (level.height / 2).max(1));
    let (across, down) = (level.width as usize, level.height as usize);
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for y in 0..height as usize {
        let [upper, lower] = [2 * y, (2 * y + 1).min(down - 1)].map(|row| &level.pixels[row * across..][..across]);
        pixels.extend((0..width as usize).map(|x| {
            let (left, right) = (2 * x, (2 * x + 1).min(across - 1));
            let four = [upper[left], upper[right], lower[left], lower[right]];
            [0, 1, 2, 3]
                .map(|channel| ((four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8)
        }));
    }
    Level { width, height, pixels }
}
