//! Dresses a model as its game's definitions say. All of it is a guess about looks, which no .x output keeps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::assign::{chosen, is_there, name_from_model};
use crate::asset::{Asset, Definition, GameSkin, Texture, TextureId, names};
use crate::diagnostic::{Result, WarningCode, Warnings, differing_parts, last_part, quoted};
use crate::games::{Definitions, Said, moves_within};
use crate::images::{Candidate, Place, Search};

/// An image that a definition names, and where it is.
struct Found<'a> {
    name: &'a str,
    source: &'a Path,
    image: Candidate,
}

pub(super) fn give_game_textures(
    asset: &mut Asset,
    definitions: &Definitions,
    search: &Search<'_>,
    warnings: &mut Warnings,
) {
    if asset.meshes.iter().all(|mesh| mesh.uv_sets.is_empty()) {
        return;
    }
    let (mut said, faults) = definitions.about(search);
    for fault in faults {
        let file = quoted(&fault.path().unwrap_or(Path::new("")).to_string_lossy());
        let message = format!("the game's definition {file} is passed over: {}", fault.message());
        warnings.add_apart(WarningCode::BadDefinition, None, 1, message);
    }
    if said.is_empty() {
        return;
    }
    let model_stem = search.model.map(stem_of);
    said.sort_by_cached_key(|own| (own.is_implied, Some(stem_of(&own.source)) != model_stem));
    let found = find_skins(&said, search);
    let mut definition = describe(asset, &said, &found);
    if found.is_empty() {
        give_without_skin(asset, &said, search, warnings);
    } else {
        let own: HashSet<String> = asset.textures.iter().map(|own| stem_of(last_part(&own.name).as_ref())).collect();
        let worn = found.iter().position(|skin| own.contains(&stem_of(&skin.image.path))).unwrap_or(0);
        put_on_found(asset, &found[worn], search);
        definition.worn = Some(worn);
    }
    let inputs = said.iter().map(|own| own.source.clone()).chain(found.into_iter().map(|skin| skin.image.path));
    asset.origin.other_inputs.extend(inputs);
    asset.origin.definition = Some(definition);
}

/// Each image once. None is read yet.
fn find_skins<'a>(said: &'a [Said], search: &Search<'_>) -> Vec<Found<'a>> {
    let mut names = HashSet::new();
    let mut images = HashSet::new();
    let mut found = Vec::new();
    for own in said {
        for name in own.textures.iter().filter(|name| names.insert(name.to_lowercase())) {
            let at = |place: Place| search.each_candidate(name, |image| (image.place == place).then_some(image));
            let mut image = at(Place::Expected);
            if !own.is_implied {
                image = image.or_else(|| at(Place::Elsewhere));
            }
            if let Some(image) = image.filter(|image| images.insert(image.path.clone())) {
                found.push(Found { name, source: &own.source, image });
            }
        }
    }
    found
}

fn describe(asset: &Asset, said: &[Said], found: &[Found]) -> Definition {
    let images: Vec<&PathBuf> = found.iter().map(|skin| &skin.image.path).collect();
    let skin = |(skin, name): (&Found, String)| GameSkin {
        name: name.replace('\\', "/"),
        image: skin.image.path.clone(),
        source: skin.source.into(),
    };
    let mut definition =
        Definition { skins: found.iter().zip(differing_parts(&images)).map(skin).collect(), ..Definition::default() };
    let fullest = said.iter().rev().max_by_key(|own| own.moves.len()).filter(|own| !own.moves.is_empty());
    if let (Some(fullest), Some(clip)) = (fullest, asset.clips.first()) {
        definition.moves = moves_within(&fullest.moves, clip.ticks);
        definition.moves_source = Some(fullest.source.clone());
    }
    definition
}

/// An image that cannot be read, or lies where the game would not look, is left for the usual search, which says so.
fn put_on_found(asset: &mut Asset, skin: &Found, search: &Search<'_>) {
    let path = &skin.image.path;
    let mut texture = Texture::named(skin.name);
    if let (Place::Expected, Ok(file)) = (skin.image.place, search.image(path)) {
        let is_same = |own: &Texture| {
            let is_namesake = own.file.is_none() && stem_of(last_part(&own.name).as_ref()) == stem_of(path);
            is_namesake && search.each_candidate(&own.name, Some).is_some_and(|image| image.path == *path)
        };
        for own in asset.textures.iter_mut().filter(|own| is_same(own)) {
            own.path = Some(path.clone());
            own.file = Some(file.clone());
        }
        texture.path = Some(path.clone());
        texture.file = Some(file);
    }
    put_on(asset, texture, None);
}

/// The model keeps its own textures if it has any. Otherwise what it lacks is the image that the game names.
fn give_without_skin(asset: &mut Asset, said: &[Said], search: &Search<'_>, warnings: &mut Warnings) {
    let named = said.iter().filter(|own| !own.is_implied).find_map(|own| Some((own.textures.first()?, &own.source)));
    let has_own = asset.textures.iter().any(|own| !own.optional && is_there(own, search));
    if let Some((name, source)) = named {
        if !has_own {
            return put_on(asset, Texture::named(name), None);
        }
        let (name, source) = (quoted(name), quoted(&source.to_string_lossy()));
        let message = format!("the game's texture {name}, which {source} names, is missing; the model's own is used");
        warnings.add_apart(WarningCode::BadDefinition, None, 1, message);
    }
    for material in &mut asset.materials {
        material.guessed_color_map = material.surface.color_map;
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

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
        let is_worn = |id: TextureId| asset.textures[id.index()].path.as_deref().is_none_or(|path| Some(path) == worn);
        if worn.is_none() || material.guessed_color_map.is_some_and(is_worn) {
            material.guessed_color_map = Some(id);
        }
    }
    asset.drop_unused_textures();
    asset.excuse_hidden_textures();
}

#[cfg(test)]
mod tests {
    use crate::{Loader, MemoryFiles};

    #[test]
    fn a_batch_reads_a_trees_definitions_once() {
        let files = MemoryFiles::new();
        let model = "xof 0303txt 0032 Mesh { 1; 0;0;0;; 1; 3;0,0,0;; MeshTextureCoords { 1; 0;0;; } }";
        for name in ["a", "b"] {
            files.insert(format!("entitybank/{name}/m.x"), model.as_bytes().to_vec());
            files.insert(format!("entitybank/{name}/m.fpe"), b"model = m.x".to_vec());
        }
        let alone = Loader::new().files(&files);
        let mut batch = alone.clone();
        batch.textures = batch.textures.shared_by_batch(2);
        assert!(batch.load("entitybank/a/m.x").unwrap().definition().is_some());
        files.insert("entitybank/b/m.fpe", Vec::new());
        assert!(batch.load("entitybank/b/m.x").unwrap().definition().is_some());
        assert!(alone.load("entitybank/b/m.x").unwrap().definition().is_none());
    }
}
