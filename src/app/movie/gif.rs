//! GIF, with one palette for the whole movie and no dithering, so that a colour never flickers.

use std::io::Write;
use std::path::Path;

use super::Movie;
use super::palette::{Census, Palette};
use crate::diagnostic::Result;
use crate::files::write_error;
use crate::images::mark;

/// The most frames that are drawn beforehand to choose the palette.
const FRAMES_POLLED: u32 = 64;

pub(super) fn write(movie: &mut Movie<'_>, path: &Path, out: &mut impl Write) -> Result<()> {
    let frames = movie.timing.frames();
    let mut census = Census::default();
    for number in (0..frames).step_by(frames.div_ceil(FRAMES_POLLED) as usize) {
        census.add(&(movie.draw)(number)?);
    }
    let mut palette = census.palette(movie.background);

    let failed = |cause: gif::EncodingError| write_error(path, &std::io::Error::other(cause));
    let [width, height] = movie.size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &palette.table()).map_err(failed)?;
    if movie.loops {
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    }
    let comment = mark::comment(movie.subject);
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()]).map_err(failed)?;
    let clear = movie.background[3] < 255;
    let mut before: Vec<u8> = Vec::new();
    for number in 0..frames {
        let indices: Vec<u8> = movie.frame(number)?.pixels.iter().map(|&pixel| palette.index(pixel)).collect();
        // On a solid background, a pixel that stays is left clear, which compresses far better.
        let mut written = indices.clone();
        if !clear {
            for (index, _) in written.iter_mut().zip(&before).filter(|(index, old)| **index == **old) {
                *index = Palette::CLEAR;
            }
            before = indices;
        }
        let frame = gif::Frame {
            width,
            height,
            delay: movie.timing.delay(number, 100.0),
            transparent: (clear || number > 0).then_some(Palette::CLEAR),
            dispose: if clear { gif::DisposalMethod::Background } else { gif::DisposalMethod::Keep },
            buffer: written.into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map(drop).map_err(failed)
}
