//! What a .blend file keeps of an imported model, so that an export needs none of its files.

use std::collections::HashMap;
use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use crate::asset::edit::Section;
use crate::asset::{Asset, Texture, TextureId};
use crate::diagnostic::{Error, Result};
use crate::files::{self, MemoryFiles};
use crate::formats::import::malformed;
use crate::images::ImageFile;
use crate::load::Loader;

/// After it come a line of JSON, the model's file as a zlib stream, and the files of its images.
const FIRST_LINE: &[u8] = b"xplay original 1\n";

#[derive(Serialize, Deserialize)]
pub(super) struct Notes {
    pub path: PathBuf,
    code_page: String,
    pub given: Given,
    packed_bytes: usize,
    textures: Vec<KeptTexture>,
    /// What each material showed, which may depend on a game's other files.
    looks: Vec<(Option<usize>, Option<[f32; 4]>)>,
}

/// What Blender was given of it.
#[derive(Serialize, Deserialize)]
pub(super) struct Given {
    /// Its lengths are this many times the file's.
    pub scale: f32,
    /// The parts of the first clip that became actions.
    pub sections: Vec<Section>,
    /// Of each clip's keys, by its id.
    pub checksums: HashMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
struct KeptTexture {
    name: String,
    path: Option<PathBuf>,
    bytes: usize,
}

pub(super) fn pack(asset: &Asset, path: &Path, given: Given) -> Result<Vec<u8>> {
    let failed = |cause: std::io::Error| Error::io("keep the file", path, &cause);
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&files::disk().read(path)?).map_err(failed)?;
    let mut data = encoder.finish().map_err(failed)?;
    let packed_bytes = data.len();
    let mut textures = Vec::new();
    for Texture { name, path, .. } in &asset.textures {
        let bytes = path.as_deref().map(|path| files::disk().read(path)).transpose()?.unwrap_or_default();
        textures.push(KeptTexture { name: name.clone(), path: path.as_deref().map(as_text), bytes: bytes.len() });
        data.extend(bytes);
    }
    let looks = asset.materials.iter().map(|own| (own.shown_color_map().map(TextureId::index), own.guessed_diffuse));
    let code_page = asset.origin.code_page.name().into();
    let notes = Notes { path: as_text(path), code_page, given, packed_bytes, textures, looks: looks.collect() };
    let notes = serde_json::to_vec(&notes).map_err(|cause| failed(cause.into()))?;
    Ok([FIRST_LINE, &notes, b"\n", &data].concat())
}

fn as_text(path: &Path) -> PathBuf {
    path.to_string_lossy().into_owned().into()
}

/// The model with its textures, as it was read then.
pub(super) fn unpack(bytes: &[u8]) -> Result<(Asset, Notes)> {
    let damaged = || malformed("the copy of the imported file is damaged; turn off Like the Imported File");
    let newer = || malformed("the model was imported by a newer xplay extension; install that one");
    let mut rest = bytes.strip_prefix(FIRST_LINE).ok_or_else(newer)?;
    let mut line = Vec::new();
    rest.read_until(b'\n', &mut line).map_err(|_| damaged())?;
    let notes: Notes = serde_json::from_slice(&line).map_err(|_| damaged())?;
    let mut file = Vec::new();
    let packed = ZlibDecoder::new(rest.split_off(..notes.packed_bytes).ok_or_else(damaged)?);
    packed.take(crate::diagnostic::limits::FILE_BYTES).read_to_end(&mut file).map_err(|_| damaged())?;
    // The .blend file may have been made on a system with the other slash.
    let name = crate::files::without_folders(&notes.path.to_string_lossy()).to_owned();
    let files = MemoryFiles::new();
    files.insert(&name, file);
    let mut asset = Loader::new().files(&files).code_page(&notes.code_page).load_asset(&name)?;
    let mut ids = Vec::new();
    for kept in &notes.textures {
        let id = asset.textures.iter().position(|own| own.name == kept.name).unwrap_or_else(|| {
            asset.textures.push(Texture::named(&kept.name));
            asset.textures.len() - 1
        });
        let image = rest.split_off(..kept.bytes).ok_or_else(damaged)?;
        if !image.is_empty() {
            asset.textures[id].file = Some(Arc::new(ImageFile::new(image.to_vec())?));
            asset.textures[id].path.clone_from(&kept.path);
        }
        ids.push(TextureId::new(id));
    }
    for (material, &(shown, guessed_diffuse)) in asset.materials.iter_mut().zip(&notes.looks) {
        let shown = shown.and_then(|shown| ids.get(shown).copied());
        material.guessed_color_map = if shown == material.surface.color_map { None } else { shown };
        material.guessed_diffuse = guessed_diffuse;
    }
    Ok((asset, notes))
}
