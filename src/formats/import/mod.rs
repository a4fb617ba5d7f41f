//! What the readers of glTF, FBX and OBJ share.

mod clips;
mod curve;
mod faces;
mod left_out;
mod materials;
mod neighbours;
pub(crate) mod space;
mod textures;
mod tolerance;

pub(crate) use crate::diagnostic::Budget;
pub(crate) use clips::{ImportedClip, ImportedTrack, add_clips};
pub(crate) use curve::ImportedCurve;
pub(crate) use faces::{NO_NORMAL, allow_for_mirroring_clips, allow_for_mirrors, normals_by_corner};
pub(crate) use left_out::LeftOut;
pub(crate) use materials::{make_glass, show_glow_map};
pub(crate) use neighbours::Neighbours;
pub(crate) use textures::{EmbeddedImages, UvMapping};

use super::ReadRequest;
use super::x::read::ReadBuffer;
use crate::asset::repair::mend_imported;
use crate::asset::{Asset, Texture};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings, limits, quoted};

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
    let labels = (asset.frames.iter().map(|frame| &frame.label))
        .chain(asset.meshes.iter().map(|mesh| &mesh.label))
        .chain(asset.materials.iter().map(|material| &material.label))
        .chain(asset.clips.iter().map(|clip| &clip.label));
    labels.map(|label| &*label.name).chain(asset.textures.iter().map(Texture::name)).try_for_each(check_name)?;
    asset.origin.other_inputs = neighbours.into_paths();
    if let Some(code_page) = request.code_page {
        asset.x_mut().code_page = code_page;
    }
    mend_imported(&mut asset, &mut warnings)?;
    Ok((asset, if request.only_clips { Warnings::default() } else { warnings }))
}

/// A reader calls this itself only for a name that it is about to copy many times.
pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.len() > limits::NAME_BYTES {
        return Err(Error::limit(limits::NAME_BYTES, &format!("bytes in the name {}", quoted(name))));
    }
    Ok(())
}

pub(crate) fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

pub(crate) fn cut_off(message: &str) -> Error {
    Error::new(ErrorKind::CutOff, format!("the file is cut off: {message}"))
}
