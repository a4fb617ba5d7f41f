//! The files that one model is written as.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::shelf::ImageShelf;
use crate::diagnostic::{Result, Warnings};

pub(crate) struct Package<'a> {
    /// The main file.
    pub path: &'a Path,
    /// What the format cannot hold.
    pub losses: Warnings,
    pub(crate) shelf: &'a ImageShelf,
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
}

impl Package<'_> {
    /// Comes last, so that it is never on the disk without the files that it names.
    pub fn add_main(&mut self, bytes: Vec<u8>) {
        self.files.push((self.path.to_owned(), bytes));
    }

    /// Adds a file in the main file's folder, whose name is made from the main file's.
    pub fn add_beside(&mut self, name: &OsStr, bytes: Vec<u8>) {
        self.files.push((self.path.with_file_name(name), bytes));
    }

    /// Whether other models are written with this one, and share its images.
    pub fn is_one_of_many(&self) -> bool {
        self.shelf.is_shared()
    }

    /// Gives an image a file, unless one with these bytes has it already. `stem` may be any text. Returns the path
    /// from the main file's folder, with `/` between its parts.
    pub fn add_image(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let place = self.shelf.place(self.path, stem, extension, bytes);
        if let Some(path) = place.unwritten {
            self.files.push((path, bytes.to_vec()));
        }
        Ok(place.relative)
    }
}

/// A time in a clip, for a format that holds one pose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moment {
    pub clip: crate::scene::ClipId,
    pub seconds: f64,
}
