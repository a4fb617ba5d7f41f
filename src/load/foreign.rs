//! The formats other than .x.

use std::path::Path;

use super::Loader;
use crate::asset::{Asset, SourceFormat};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};
use crate::formats::x::read::ReadBuffer;

/// So much of a file's start tells its format.
const TELLING_BYTES: usize = 4096;
#[cfg(any(feature = "gltf", feature = "fbx"))]
const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// By the content, or where that does not tell, by the extension.
pub(super) fn format_of(file: &mut ReadBuffer<'_>, path: Option<&Path>) -> SourceFormat {
    let start = file.start(TELLING_BYTES);
    let start = &start[..start.len().min(TELLING_BYTES)];
    let start = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start).trim_ascii_start();
    let starts_a_line = |word: &[u8]| start.split(|&byte| byte == b'\n').any(|line| line.starts_with(word));
    let has = |text: &[u8]| memchr::memmem::find(start, text).is_some();
    if start.get(..4).is_some_and(|magic| magic.eq_ignore_ascii_case(b"xof ")) {
        SourceFormat::X
    } else if start.starts_with(b"glTF") {
        SourceFormat::Gltf
    } else if start.starts_with(b"Kaydara FBX") || start.starts_with(b"; FBX") || starts_a_line(b"FBXHeaderExtension") {
        SourceFormat::Fbx
    } else if start.starts_with(b"{") && (has(b"\"asset\"") || has(b"\"accessors\"")) {
        SourceFormat::Gltf
    } else if (starts_a_line(b"v ") || starts_a_line(b"mtllib ")) && !start.contains(&0) {
        SourceFormat::Obj
    } else {
        path.and_then(SourceFormat::of).unwrap_or_default()
    }
}

#[cfg(any(feature = "gltf", feature = "fbx"))]
pub(super) fn read(
    loader: &Loader,
    format: SourceFormat,
    mut file: ReadBuffer<'_>,
    path: Option<&Path>,
) -> Result<(Asset, Warnings)> {
    use crate::files::CodePage;
    use crate::formats::{self, import::Neighbours};

    let reader = match format {
        #[cfg(feature = "gltf")]
        SourceFormat::Gltf => formats::gltf::read::read,
        #[cfg(feature = "fbx")]
        SourceFormat::Fbx => formats::fbx::read::read,
        #[cfg(feature = "fbx")]
        SourceFormat::Obj => formats::obj::read::read,
        _ => return Err(not_built(format)),
    };
    file.start(usize::MAX);
    file.check()?;
    let bytes = file.start(usize::MAX);
    if bytes.starts_with(LFS_POINTER) {
        return Err(Error::new(ErrorKind::Malformed, "this is a Git LFS pointer, not the model; run git lfs pull"));
    }
    let code_page = loader.code_page.as_deref().map(CodePage::named).transpose()?;
    let mut neighbours = Neighbours::new(&*loader.files, path, code_page);
    let mut warnings = Warnings::default();
    let mut asset = reader(bytes, &mut neighbours, &mut warnings)?;
    asset.origin.format = format;
    asset.origin.other_inputs = neighbours.into_paths();
    crate::asset::repair::mend_imported(&mut asset, &mut warnings)?;
    Ok((asset, warnings))
}

#[cfg(not(any(feature = "gltf", feature = "fbx")))]
pub(super) fn read(_: &Loader, format: SourceFormat, _: ReadBuffer<'_>, _: Option<&Path>) -> Result<(Asset, Warnings)> {
    Err(not_built(format))
}

fn not_built(format: SourceFormat) -> Error {
    let feature = if format == SourceFormat::Gltf { "gltf" } else { "fbx" };
    let message = format!("not a DirectX .x file, and {} is read only with the `{feature}` feature", format.as_str());
    Error::new(ErrorKind::UnknownFormat, message)
}
