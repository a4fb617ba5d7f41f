//! The chain of ever smaller copies of a texture.

use std::borrow::Cow;

use super::{Alpha, Image};

pub(crate) struct Level<'a> {
    pub width: u32,
    pub height: u32,
    pub pixels: Cow<'a, [[u8; 4]]>,
}

/// Every level that fits in `most` pixels a side, largest first. Colours are multiplied by alpha, so that the colour
/// of clear pixels never bleeds into an edge. With `ignore_alpha` they are left as they are, and made solid.
pub(crate) fn premultiplied_levels(image: &Image, most: u32, ignore_alpha: bool) -> impl Iterator<Item = Level<'_>> {
    let mut pixels = Cow::Borrowed(&image.pixels[..]);
    if image.alpha != Alpha::Opaque {
        for [color @ .., alpha] in pixels.to_mut() {
            if ignore_alpha {
                *alpha = 255;
            }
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

fn halve(level: &Level<'_>) -> Level<'static> {
    let width = (level.width / 2).max(1);
    let height = (level.height / 2).max(1);
    let row = |y: u32| &level.pixels[y.min(level.height - 1) as usize * level.width as usize..][..level.width as usize];
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for y in 0..height {
        let (upper, lower) = (row(2 * y), row(2 * y + 1));
        if level.width == 1 {
            pixels.push(mean([upper[0]; 2], [lower[0]; 2]));
        }
        pixels.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(|(&upper, &lower)| mean(upper, lower)));
    }
    Level { width, height, pixels: pixels.into() }
}

/// Adds two channels at a time, in the halves of one word.
fn mean([a, b]: [[u8; 4]; 2], [c, d]: [[u8; 4]; 2]) -> [u8; 4] {
    const PAIR: u32 = 0x00ff_00ff;
    let (a, b, c, d) = (u32::from_le_bytes(a), u32::from_le_bytes(b), u32::from_le_bytes(c), u32::from_le_bytes(d));
    let pair = |shift: u32| {
        let sum = (a >> shift & PAIR) + (b >> shift & PAIR) + (c >> shift & PAIR) + (d >> shift & PAIR);
        ((sum + 0x0002_0002) >> 2 & PAIR) << shift
    };
    (pair(0) | pair(8)).to_le_bytes()
}
