//! Animated PNG.

use std::io::Write;
use std::path::Path;

use super::Movie;
use crate::diagnostic::Result;
use crate::files::write_error;
use crate::images::mark;

pub(super) fn write(movie: &mut Movie<'_>, path: &Path, out: &mut impl Write) -> Result<()> {
    let failed = |cause: png::EncodingError| write_error(path, &cause.into());
    let mut encoder = png::Encoder::new(out, movie.size[0], movie.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_animated(movie.timing.frames(), if movie.loops { 0 } else { 1 }).map_err(failed)?;
    encoder.add_itxt_chunk("Comment".into(), mark::comment(movie.subject)).map_err(failed)?;
    let mut writer = encoder.write_header().map_err(failed)?;
    for number in 0..movie.timing.frames() {
        writer.set_frame_delay(movie.timing.delay(number, 1000.0), 1000).map_err(failed)?;
        writer.write_image_data(movie.frame(number)?.pixels.as_flattened()).map_err(failed)?;
    }
    writer.finish().map_err(failed)
}
