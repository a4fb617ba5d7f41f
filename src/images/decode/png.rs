//! Reads a PNG a row at a time, so that learning about it takes no memory for its pixels.

use std::io::Cursor;

use png::{ColorType, Decoder, Reader, Transformations};

use super::damaged;
use crate::diagnostic::Result;
use crate::images::Alpha;
use crate::images::census::AlphaCensus;

fn open(bytes: &[u8], transformations: Transformations) -> Result<Reader<Cursor<&[u8]>>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(transformations);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.read_info().map_err(damaged)
}

pub(super) fn is_animated(bytes: &[u8]) -> bool {
    let frames = open(bytes, Transformations::IDENTITY).ok().and_then(|reader| reader.info().animation_control);
    frames.is_some_and(|control| control.num_frames > 1)
}

/// Whether its chunks are whole and have the right checksums. Nothing is inflated.
pub(in crate::images) fn is_intact(bytes: &[u8]) -> bool {
    open(bytes, Transformations::IDENTITY).is_ok_and(|mut reader| reader.finish().is_ok())
}

/// Unless `to_the_end`, it stops once further rows can tell nothing new.
pub(in crate::images) fn census(bytes: &[u8], to_the_end: bool) -> Result<AlphaCensus> {
    let mut census = AlphaCensus::default();
    let mut reader = open(bytes, Transformations::normalize_to_color8())?;
    let color = reader.output_color_type().0;
    if !matches!(color, ColorType::Rgba | ColorType::GrayscaleAlpha) {
        census.add(&[[255]]);
        if !to_the_end {
            return Ok(census);
        }
        reader = open(bytes, Transformations::IDENTITY)?;
    }
    while let Some(row) = reader.next_row().map_err(damaged)? {
        match color {
            ColorType::Rgba => census.add(row.data().as_chunks::<4>().0),
            ColorType::GrayscaleAlpha => census.add(row.data().as_chunks::<2>().0),
            _ => {}
        }
        if !to_the_end && census.alpha() == Alpha::Translucent {
            break;
        }
    }
    Ok(census)
}
