//! What the readers of glTF, FBX and OBJ share.

mod clips;
mod curve;
mod faces;
mod leeway;
mod left_out;
mod neighbours;
pub(crate) mod space;
mod textures;

pub(crate) use crate::diagnostic::Budget;
pub(crate) use clips::{Motion, Take, add_clips};
pub(crate) use curve::Curve;
pub(crate) use faces::{NO_NORMAL, allow_for_mirrors, normals_by_corner};
pub(crate) use left_out::LeftOut;
pub(crate) use neighbours::Neighbours;
pub(crate) use textures::{UvMapping, embedded_texture};

use super::ReadRequest;
use super::x::read::ReadBuffer;
use crate::asset::Asset;
use crate::asset::repair::mend_imported;
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Gives `reader` the whole file, and repairs what it makes of it.
pub(crate) fn read(
    mut file: ReadBuffer<'_>,
    request: &ReadRequest<'_>,
    reader: fn(&[u8], &mut Neighbours<'_>, &mut Warnings) -> Result<Asset>,
) -> Result<(Asset, Warnings)> {
    file.start(usize::MAX);
    file.check()?;
    let bytes = file.start(usize::MAX);
    if bytes.starts_with(LFS_POINTER) {
        return Err(malformed("this is a Git LFS pointer, not the model; run git lfs pull"));
    }
    let mut neighbours = Neighbours::new(request.files, request.path, request.code_page);
    let mut warnings = Warnings::default();
    let mut asset = reader(bytes, &mut neighbours, &mut warnings)?;
    asset.origin.other_inputs = neighbours.into_paths();
    if let Some(code_page) = request.code_page {
        asset.x_mut().code_page = code_page;
    }
    mend_imported(&mut asset, &mut warnings)?;
    Ok((asset, if request.only_clips { Warnings::default() } else { warnings }))
}

pub(crate) fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

pub(crate) fn cut_off(message: &str) -> Error {
    Error::new(ErrorKind::CutOff, format!("the file is cut off: {message}"))
}
