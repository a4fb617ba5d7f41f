//! The texture names that a .x file gets, and the copies that they name.

use std::path::Path;

use super::WriteOptions;
use crate::asset::{Asset, EffectValue, MaterialDetails, Texture};
use crate::diagnostic::{Result, WarningCode, listed, quoted};
use crate::formats::package::Package;

pub(super) fn settle(asset: &mut Asset, options: WriteOptions, package: &mut Package<'_>) -> Result<()> {
    let mut drawn = vec![false; asset.textures.len()];
    for material in &asset.materials {
        let mut surface = material.surface;
        surface.normal_map.take_if(|_| asset.x.effects(&material.label).is_empty());
        for id in surface.textures_mut() {
            drawn[id.index()] = true;
        }
    }
    for (texture, _) in asset.textures.iter_mut().zip(drawn).filter(|&(_, drawn)| drawn) {
        let is_inside = texture.file.is_some() && texture.path.is_none();
        let new_name = if options.copy_textures || is_inside {
            copy(texture, options, package)?
        } else {
            // One that the user gave is named by its path here, which means nothing to the game.
            let given = texture
                .path
                .as_deref()
                .filter(|path| path.as_os_str() == texture.name.as_str() && texture.at.is_none());
            given.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned())
        };
        if let Some(name) = new_name {
            texture.rename(name);
        }
    }
    Ok(())
}

/// The name of the copy; `None` for a texture that is missing.
fn copy(texture: &Texture, options: WriteOptions, package: &mut Package<'_>) -> Result<Option<String>> {
    let Some(file) = &texture.file else { return Ok(None) };
    let mut image = file.for_copy()?;
    if let Some(extension) = options.engine.and_then(|engine| engine.other_image_format(image.extension, file)) {
        image = file.encode_as(extension)?;
    }
    let written = texture.name.rsplit(['\\', '/']).next().unwrap_or_default().trim();
    let (stem, extension) = written.rsplit_once('.').unwrap_or((written, ""));
    // MikuMikuDance tells a sphere map by its extension.
    let keeps_extension = ["sph", "spa", image.extension].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let plain_only = options.engine.is_some_and(|engine| engine.needs_plain_file_names());
    let stays = |letter: char| match plain_only {
        true => letter.is_ascii_alphanumeric() || "_-.".contains(letter),
        false => options.code_page.has(letter),
    };
    let stem: String = stem.chars().map(|letter| if stays(letter) { letter } else { '_' }).collect();
    let stem = if stem.is_empty() { "texture" } else { &stem };
    let name = package.add_image(stem, if keeps_extension { extension } else { image.extension }, &image.bytes);
    let name = name.map_err(|error| error.advised(&format!("it is texture {}", quoted(&texture.name))))?;
    Ok(Some(name.replace('/', "\\")))
}

pub(super) fn name_uncopied_effect_files(asset: &Asset, materials: &[MaterialDetails], package: &mut Package<'_>) {
    let copied: std::collections::HashSet<&str> = asset.textures.iter().map(|texture| texture.name.as_str()).collect();
    let mut files = std::collections::BTreeSet::new();
    for effect in materials.iter().flat_map(|material| &material.effects) {
        let strings = effect.parameters.iter().filter_map(|parameter| match &parameter.value {
            EffectValue::String(text) => Some(&**text),
            _ => None,
        });
        files.extend(strings.chain([&*effect.file]).filter(|name| name.contains('.') && !copied.contains(name)));
    }
    if !files.is_empty() {
        let message = format!("effects also name {}; those are not copied", listed(&files, 20));
        package.losses.add_apart(WarningCode::NotExported, None, files.len(), message);
    }
}
