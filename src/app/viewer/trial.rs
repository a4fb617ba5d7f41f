//! Tries a mend on a model, so that none is reported which did nothing.

use std::path::PathBuf;
use std::sync::Arc;

use super::Mend;
use crate::app::playback::{KeptAssets, PlaybackOptions};
use crate::asset::Asset;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::edit::Edit;

/// The mend as it suits the model of `options`, or why it is of no use there.
pub(super) fn try_mend(mut mend: Mend, options: &PlaybackOptions, kept: &mut KeptAssets) -> Result<Mend> {
    let asked = mend.edits.clone();
    retarget_foreign_clips(&mut mend.edits, options, kept);
    let is_retargeted = mend.edits != asked;
    if is_retargeted && let [only] = &mend.edits[..] {
        mend = only.clone().into();
    }
    let before = asset_after(&Mend::new("", Vec::new()), options, kept);
    let after = match asset_after(&mend, options, kept) {
        Err(error) if is_retargeted && error.kind() == ErrorKind::InvalidArgument => {
            return Err(Error::argument(
                "these clips are for another skeleton, and only a humanoid can be fitted with them",
            ));
        }
        after => after?,
    };
    let why = match (&mend.edits[..], before) {
        ([Edit::Salvage], Ok(_)) => "the file is whole",
        ([Edit::NoTint], Ok(before)) if colors(&before) == colors(&after) => "no texture of this model is tinted",
        ([Edit::TicksPerSecond(_)], _) if after.clips.is_empty() => "the model has no clips",
        ([edit], Ok(before)) if images(&before) == images(&after) => match edit {
            Edit::GuessTextures => "no image with the model's name was found for a mesh that lacks a texture",
            Edit::TextureFolder(_) => "that folder has none of the missing textures",
            Edit::Texture(_) | Edit::Relink(_) | Edit::Skin(_) => "the model already wears that image",
            _ => return Ok(mend),
        },
        _ => return Ok(mend),
    };
    Err(Error::new(ErrorKind::NotFound, why))
}

/// Among `edits`, which follow those of `options`, makes a retarget of each addition of clips that are for another
/// skeleton.
pub(super) fn retarget_foreign_clips(edits: &mut [Edit], options: &PlaybackOptions, kept: &mut KeptAssets) {
    for last in 0..edits.len() {
        let Edit::AddClips(source) = edits[last].clone() else { continue };
        let mut trial = Mend::new("", edits[..=last].to_vec());
        if !asset_after(&trial, options, kept).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            continue;
        }
        trial.edits[last] = Edit::Retarget { source, bone_map: Vec::new(), in_place: false };
        edits[last] = trial.edits.swap_remove(last);
    }
}

fn asset_after(mend: &Mend, options: &PlaybackOptions, kept: &mut KeptAssets) -> Result<Arc<Asset>> {
    let mut options = options.clone();
    mend.apply(&mut options);
    let path = options.path().ok_or_else(|| Error::argument("no model is open"))?;
    kept.asset(&options.loader_without_props(), path)
}

/// The image that each material shows, and then every image.
fn images(asset: &Asset) -> Vec<Option<&PathBuf>> {
    let shown = asset.materials.iter().map(|material| material.shown_color_map());
    let shown = shown.map(|texture| asset.textures[texture?.index()].path.as_ref());
    shown.chain(asset.textures.iter().map(|texture| texture.path.as_ref())).collect()
}

fn colors(asset: &Asset) -> Vec<[f32; 4]> {
    asset.materials.iter().map(|material| material.guessed_diffuse.unwrap_or(material.diffuse)).collect()
}
