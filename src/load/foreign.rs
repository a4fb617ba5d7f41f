//! The formats other than .x.

use std::path::Path;

use super::Loader;
use crate::asset::{Asset, SourceFormat};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};
use crate::formats::x::read::ReadBuffer;

pub(super) fn format_of(file: &mut ReadBuffer<'_>, path: Option<&Path>) -> SourceFormat {
    match file.start(4) {
        [b'x', b'o', b'f', b' ', ..] => SourceFormat::X,
        _ => path.and_then(SourceFormat::of).unwrap_or_default(),
    }
}

pub(super) fn read(_: &Loader, format: SourceFormat, _: ReadBuffer<'_>, _: Option<&Path>) -> Result<(Asset, Warnings)> {
    Err(Error::new(ErrorKind::NotXFile, format!("not a DirectX .x file, and this build reads no {}", format.as_str())))
}
