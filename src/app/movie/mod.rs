//! Writes a playback as a picture, a GIF, an APNG or numbered PNGs. Frames are drawn and written one at a time.

mod apng;
mod gif;
mod palette;
mod timing;

use std::io::BufWriter;
use std::path::{Path, PathBuf};

pub(crate) use timing::{Length, Timing};

use crate::diagnostic::Result;
use crate::files::{Inputs, Output, has_extension, write_error};
use crate::scene::Image;

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Still(PathBuf),
    Gif(PathBuf),
    Apng(PathBuf),
    /// The number goes between the two texts, padded with zeros to `digits`.
    Numbered {
        before: String,
        digits: usize,
        after: String,
    },
}

impl Destination {
    /// The error says which names are understood.
    pub fn parse(path: &Path) -> Result<Self, String> {
        let text = path.to_string_lossy();
        if let Some((before, rest)) = text.rsplit_once("{frame") {
            let (format, after) = rest.split_once('}').unwrap_or(("?", ""));
            let digits = if format.is_empty() {
                Some(0)
            } else {
                format.strip_prefix(':').and_then(|digits| digits.parse().ok())
            };
            return match digits {
                Some(digits @ ..=20) if has_extension(path, &["png"]) => {
                    Ok(Self::Numbered { before: before.into(), digits, after: after.into() })
                }
                _ => Err("numbered pictures are named like name_{frame:03}.png".into()),
            };
        }
        match path.to_owned() {
            path if has_extension(&path, &["png"]) => Ok(Self::Still(path)),
            path if has_extension(&path, &["gif"]) => Ok(Self::Gif(path)),
            path if has_extension(&path, &["apng"]) => Ok(Self::Apng(path)),
            _ => Err("the name must end in .png, .gif or .apng, or be like name_{frame:03}.png".into()),
        }
    }

    /// Browsers slow down a GIF whose frames are shorter than 2/100 s.
    pub fn most_fps(&self) -> f64 {
        if matches!(self, Self::Gif(_)) { 50.0 } else { 1000.0 }
    }

    fn path(&self, frame: u32) -> PathBuf {
        match self {
            Self::Still(path) | Self::Gif(path) | Self::Apng(path) => path.clone(),
            Self::Numbered { before, digits, after } => format!("{before}{frame:0digits$}{after}").into(),
        }
    }
}

pub(crate) struct Movie<'a> {
    pub size: [u32; 2],
    pub background: [u8; 4],
    pub timing: Timing,
    pub loops: bool,
    /// Draws a frame by its number. It may be asked for one twice.
    pub draw: &'a mut dyn FnMut(u32) -> Result<Image>,
    pub progress: &'a dyn Fn(),
}

impl Movie<'_> {
    pub fn write(mut self, destination: &Destination, inputs: &Inputs<'_>) -> Result<()> {
        let files = if matches!(destination, Destination::Numbered { .. }) { self.timing.frames } else { 1 };
        (0..files).try_for_each(|frame| inputs.spare(&destination.path(frame)))?;
        let (Destination::Gif(path) | Destination::Apng(path)) = destination else {
            return (0..files).try_for_each(|frame| self.frame(frame)?.save_png(destination.path(frame)));
        };
        let encode = if matches!(destination, Destination::Gif(_)) { gif::write } else { apng::write };
        let (output, file) = Output::create(path)?;
        let mut file = BufWriter::new(file);
        encode(&mut self, path, &mut file)?;
        drop(file.into_inner().map_err(|failure| write_error(path, failure.error()))?);
        output.finish()
    }

    /// Draws a frame that is about to be written.
    fn frame(&mut self, number: u32) -> Result<Image> {
        (self.progress)();
        (self.draw)(number)
    }
}
