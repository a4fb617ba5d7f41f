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
use crate::files::{self, Inputs, NamedBy, Output, Store, write_error};
use crate::images::{Image, mark};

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
    pub fn write(mut self, destination: &Destination, inputs: &Inputs) -> Result<()> {
        if let Destination::Numbered { overwrite, .. } = destination {
            return self.write_numbered(destination, inputs, *overwrite);
        }
        let path = &destination.path(0);
        inputs.protect(path)?;
        if matches!(destination, Destination::Still(_)) {
            return files::write(path, &self.frame(0)?.to_png_of(self.subject)?);
        }
        let encode = if matches!(destination, Destination::Gif(_)) { gif::write } else { apng::write };
        let (output, file) = Output::create(path, NamedBy::User)?;
        let mut file = BufWriter::new(file);
        encode(&mut self, path, &mut file)?;
        file.into_inner().map_err(|failure| write_error(path, failure.error()))?;
        output.finish()
    }

    /// The user named a pattern, and may not have thought of every file that fits it.
    fn write_numbered(mut self, destination: &Destination, inputs: &Inputs, overwrite: bool) -> Result<()> {
        for path in (0..self.timing.frames()).map(|frame| destination.path(frame)) {
            inputs.protect(&path)?;
            let is_drawn = || Store::Disk.read(&path).is_some_and(|bytes| mark::is_in(&bytes, None));
            Store::Disk.check_unnamed(&path, overwrite, is_drawn)?;
        }
        for frame in 0..self.timing.frames() {
            let png = self.frame(frame)?.to_png_of(self.subject)?;
            files::write_unnamed([(destination.path(frame).as_path(), png.as_slice())])?;
        }
        Ok(())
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
