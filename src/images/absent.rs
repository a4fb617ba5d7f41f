//! Without the `images` feature, no texture has a file.

use super::{Alpha, Image};
use crate::diagnostic::Result;

#[derive(Debug)]
pub(crate) enum ImageFile {}

impl ImageFile {
    pub fn alpha(&self) -> Alpha {
        match *self {}
    }

    pub fn pixels(&self) -> Result<&Image> {
        match *self {}
    }
}
