//! Chooses the 255 colours of a GIF.

use std::collections::BTreeMap;

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::images::Image;

/// GIF has no partial transparency.
fn solid([red, green, blue, alpha]: [u8; 4]) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

/// How many pixels have each colour.
#[derive(Default)]
pub(super) struct Census(BTreeMap<[u8; 3], u64>);

impl Census {
    pub fn add(&mut self, image: &Image) {
        for run in image.pixels.chunk_by(|a, b| a == b) {
            if let Some(color) = solid(run[0]) {
                *self.0.entry(color).or_default() += run.len() as u64;
            }
        }
    }

    /// The background is kept exact, as are all colours if they are few enough.
    pub fn palette(mut self, background: [u8; 4]) -> Palette {
        let background = solid(background);
        if let Some(color) = background {
            self.0.remove(&color);
        }
        let room = usize::from(Palette::CLEAR) - background.iter().len();
        let mut colors: Vec<[u8; 3]> = self.0.keys().copied().collect();
        if colors.len() > room {
            // Weighting by the root of the area keeps a large flat face from starving a small shaded one.
            let votes = self
                .0
                .iter()
                .flat_map(|(&color, &area)| std::iter::repeat_n(Srgb::from(color), area.isqrt().min(1000) as usize));
            if let Ok(cubes) = WuU8x3::run_slice(&votes.collect::<Vec<_>>(), BinnerU8x3::<64, 64, 64>::new()) {
                colors =
                    cubes.palette(PaletteSize::from_usize_clamped(room)).iter().map(|&color| color.into()).collect();
            }
            colors.truncate(room);
        }
        colors.extend(background);
        Palette { colors, nearest: vec![0; 1 << 24] }
    }
}

pub(super) struct Palette {
    colors: Vec<[u8; 3]>,
    /// For each colour met so far, 1 more than its index.
    nearest: Vec<u8>,
}

impl Palette {
    pub const CLEAR: u8 = 255;

    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colors.as_flattened().to_vec();
        table.resize(3 * 256, 0);
        table
    }

    pub fn index(&mut self, pixel: [u8; 4]) -> u8 {
        let Some(color @ [red, green, blue]) = solid(pixel) else { return Self::CLEAR };
        let known = &mut self.nearest[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *known == 0 {
            let distance = |other: &[u8; 3]| {
                (0..3).map(|channel| u32::from(color[channel].abs_diff(other[channel])).pow(2)).sum::<u32>()
            };
            *known =
                (1..=255).zip(&self.colors).min_by_key(|(_, other)| distance(other)).map_or(1, |(number, _)| number);
        }
        *known - 1
    }
}
