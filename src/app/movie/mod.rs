//! Writes a playback as a picture, a GIF, an APNG or numbered PNGs. Frames are drawn and written one at a time.

mod apng;
mod destination;
mod gif;
mod palette;
mod timing;

use std::io::BufWriter;
use std::path::Path;

pub(crate) use destination::Destination;
pub(crate) use timing::{Length, Timing};

use crate::diagnostic::Result;
use crate::files::{self, Inputs, Output, write_error};
use crate::images::Image;

pub(crate) struct Movie<'a> {
    pub size: [u32; 2],
    pub background: [u8; 4],
    pub timing: Timing,
    pub loops: bool,
    /// The file of the model that is shown.
    pub subject: Option<&'a Path>,
    /// Draws a frame by its number. It may be asked for one twice.
    pub draw: &'a mut dyn FnMut(u32) -> Result<Image>,
    pub progress: &'a dyn Fn(),
}

impl Movie<'_> {
    pub fn write(mut self, destination: &Destination, inputs: &Inputs<'_>) -> Result<()> {
        let count = if matches!(destination, Destination::Numbered { .. }) { self.timing.frames() } else { 1 };
        for frame in 0..count {
            inputs.spare(&destination.path(frame))?;
        }
        let (Destination::Gif(path) | Destination::Apng(path)) = destination else {
            for frame in 0..count {
                files::write(&destination.path(frame), &self.frame(frame)?.to_png_of(self.subject)?)?;
            }
            return Ok(());
        };
        let encode = if matches!(destination, Destination::Gif(_)) { gif::write } else { apng::write };
        let (output, file) = Output::create(path)?;
        let mut file = BufWriter::new(file);
        encode(&mut self, path, &mut file)?;
        file.into_inner().map_err(|failure| write_error(path, failure.error()))?;
        output.finish()
    }

    pub fn encode_gif(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        gif::write(&mut self, Path::new("GIF"), &mut bytes)?;
        Ok(bytes)
    }

    /// Draws a frame that is about to be written.
    fn frame(&mut self, number: u32) -> Result<Image> {
        (self.progress)();
        (self.draw)(number)
    }
}
