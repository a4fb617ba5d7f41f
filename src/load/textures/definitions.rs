//! Dresses a model as its game's definitions say. All of it is a guess about looks, which no .x output keeps.

use std::path::Path;

use super::assign::{chosen, name_from_model};
use crate::asset::{Asset, Definition, Texture, TextureId, names};
use crate::diagnostic::{Result, quoted};
use crate::images::Search;

/// In a batch, a model that has no such skin keeps the one that it wears.
pub(super) fn wear_skin(asset: &mut Asset, wanted: &str, is_one_of_many: bool, search: &Search<'_>) -> Result<()> {
    let none = Definition::default();
    let definition = asset.origin.definition.as_ref().unwrap_or(&none);
    let Some(number) = skin_called(definition, wanted) else {
        let unknown = names::unknown("skin", &quoted(wanted), definition.skins.iter().map(|skin| skin.name.as_str()));
        return if is_one_of_many { Ok(()) } else { Err(unknown) };
    };
    let image = &definition.skins[number].image;
    let texture = chosen(name_from_model(image, search), image, search)?;
    let worn = definition.worn.map(|worn| definition.skins[worn].image.clone());
    put_on(asset, texture, worn.as_deref());
    if let Some(definition) = &mut asset.origin.definition {
        definition.worn = Some(number);
    }
    Ok(())
}

/// By its name, the stem of its file, or its number from 0.
fn skin_called(definition: &Definition, wanted: &str) -> Option<usize> {
    let plain = |name: &str| name.trim().replace('\\', "/").to_lowercase();
    let skins = &definition.skins;
    let stem_of = |path: &Path| plain(&path.file_stem().unwrap_or_default().to_string_lossy());
    let by_name = skins.iter().position(|skin| plain(&skin.name) == plain(wanted));
    let by_stem = |stem: String| skins.iter().position(|skin| stem_of(&skin.image) == stem);
    by_name
        .or_else(|| by_stem(plain(wanted)))
        .or_else(|| by_stem(stem_of(plain(wanted).as_ref())))
        .or_else(|| wanted.trim().parse().ok().filter(|&number| number < skins.len()))
}

/// Gives `texture` to the materials that show the image `worn`, since the others are a prop's. With none, to all.
fn put_on(asset: &mut Asset, texture: Texture, worn: Option<&Path>) {
    let same = asset.textures.iter().position(|own| own.path.is_some() && own.path == texture.path);
    let id = TextureId::new(same.unwrap_or(asset.textures.len()));
    if same.is_none() {
        asset.textures.push(texture);
    }
    if worn.is_none() {
        asset.give_default_materials();
    }
    for material in &mut asset.materials {
        let shown = material.guessed_color_map.and_then(|id| asset.textures[id.index()].path.as_deref());
        if worn.is_none() || shown == worn {
            material.guessed_color_map = Some(id);
        }
    }
    asset.drop_unused_textures();
    asset.excuse_hidden_textures();
}
