//! Textures that the user chooses in place of the file's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::locate::seek;
use crate::asset::{Asset, Material, MaterialId, Mesh, Texture, TextureId};
use crate::diagnostic::{Result, WarningCode, Warnings, listed, quoted};
use crate::files::{folder_of, way_to};
use crate::images::{Candidate, Place, Search};

/// Gives every material the one image.
pub(super) fn replace_all(asset: &mut Asset, image: &Path, search: &Search<'_>) -> Result<()> {
    let texture = chosen(image.to_string_lossy().into_owned(), image, search)?;
    for index in 0..asset.textures.len() {
        protect(asset, TextureId::new(index), search);
    }
    asset.give_default_materials();
    let materials: Vec<_> = (0..asset.materials.len()).map(MaterialId::new).collect();
    give(asset, texture, &materials);
    asset.drop_unused_textures();
    if let Some(definition) = &mut asset.origin.definition {
        definition.worn = None;
    }
    Ok(())
}

pub(super) fn relink(
    asset: &mut Asset,
    relinks: &[(String, PathBuf)],
    is_one_of_many: bool,
    search: &Search<'_>,
    warnings: &mut Warnings,
) -> Result<()> {
    let mut relinked = HashMap::new();
    for (old, new) in relinks {
        let meant = called(&asset.textures, old);
        if meant.is_empty() && !is_one_of_many {
            let names = listed(asset.textures.iter().map(Texture::name), 8);
            let known =
                if names.is_empty() { "the model names none".into() } else { format!("the model names {names}") };
            let message = format!("no texture is called {}, so none is relinked; {known}", quoted(old));
            warnings.add_apart(WarningCode::UnusedRelink, None, 1, message);
        }
        for id in meant {
            let image = image_for_relink(new, search);
            relinked.insert(id, chosen(name_from_model(&image, search), &image, search)?);
        }
    }
    if relinked.is_empty() {
        return Ok(());
    }
    for &id in relinked.keys() {
        protect(asset, id, search);
    }
    // The user's word counts for more than the game's.
    for material in asset.materials.iter_mut().filter(|material| material.guessed_color_map.is_some()) {
        let own = material.surface.color_map.filter(|own| relinked.contains_key(own));
        material.guessed_color_map = own.or(material.guessed_color_map);
    }
    for (id, new) in relinked {
        let texture = &mut asset.textures[id.index()];
        texture.rename(new.name);
        texture.path = new.path;
        texture.file = new.file;
    }
    if let Some(definition) = &mut asset.origin.definition {
        let is_shown = |image: &Path| {
            let mut shown = asset.materials.iter().filter_map(|material| material.guessed_color_map);
            shown.any(|id| asset.textures[id.index()].path.as_deref() == Some(image))
        };
        definition.worn = definition.worn.filter(|&worn| is_shown(&definition.skins[worn].image));
        asset.drop_unused_textures();
        asset.excuse_hidden_textures();
    }
    Ok(())
}

/// The textures whose names are `wanted`, or else those whose names end in it.
fn called(textures: &[Texture], wanted: &str) -> Vec<TextureId> {
    let parts = |name: &str| -> Vec<String> {
        name.split(['\\', '/']).map(str::trim).filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
    };
    let wanted = parts(wanted);
    let matching = |test: &dyn Fn(Vec<String>) -> bool| -> Vec<TextureId> {
        (0..textures.len()).filter(|&index| test(parts(&textures[index].name))).map(TextureId::new).collect()
    };
    let exact = matching(&|name| name == wanted);
    if exact.is_empty() && !wanted.is_empty() { matching(&|name| name.ends_with(&wanted)) } else { exact }
}

/// A path that leads nowhere from the current folder may lead from the model's.
fn image_for_relink(new: &Path, search: &Search<'_>) -> PathBuf {
    let from_model = search.model.map(|model| folder_of(model).join(new));
    from_model.filter(|path| search.files.kind(new).is_none() && search.files.is_file(path)).unwrap_or(new.into())
}

/// Notes an image that has the name of a model which shows no texture. With `apply`, gives it to each bare mesh.
/// `looks_further` costs a walk through the folders around the model.
pub(super) fn guess(asset: &mut Asset, apply: bool, looks_further: bool, search: &Search<'_>) {
    asset.origin.namesake_image = None;
    if asset.meshes.iter().all(|mesh| mesh.uv_sets.is_empty()) {
        return;
    }
    let beside = search.namesakes_of_model();
    if beside.is_empty() && !looks_further {
        return;
    }
    let shown = || asset.materials.iter().filter_map(Material::shown_color_map);
    if !apply && shown().any(|id| is_there(&asset.textures[id.index()], search)) {
        return;
    }
    let found: Vec<bool> = asset.textures.iter().map(|texture| is_there(texture, search)).collect();
    let is_bare = |asset: &Asset, mesh: &Mesh| {
        let mut shown = materials_of(mesh).filter_map(|id| asset.materials[id.index()].shown_color_map());
        !mesh.uv_sets.is_empty() && !shown.any(|id| found[id.index()])
    };
    if !asset.meshes.iter().any(|mesh| is_bare(asset, mesh)) {
        return;
    }
    let is_usable = |path: &PathBuf| search.image(path).is_ok_and(|file| !file.is_picture_of(None));
    let further = || {
        let name = format!("{}.png", search.model?.file_stem()?.to_str()?);
        Some(seek(search, &name, |_| Ok(())).found?.0.path).filter(is_usable)
    };
    let mut path = beside.into_iter().find(is_usable);
    if looks_further {
        path = path.or_else(further);
    }
    let Some(path) = path else { return };
    if !apply {
        asset.origin.other_inputs.push(path.clone());
        asset.origin.namesake_image = Some(path);
        return;
    }
    asset.give_default_materials();
    let bare = asset.meshes.iter().filter(|mesh| is_bare(asset, mesh));
    let materials: Vec<MaterialId> = bare.flat_map(|mesh| materials_of(mesh)).collect();
    let name = name_from_model(&path, search);
    give(asset, Texture { file: search.image(&path).ok(), path: Some(path), ..Texture::named(name) }, &materials);
    asset.drop_unused_textures();
}

/// It has an image, or a search would find one. None is read.
pub(super) fn is_there(texture: &Texture, search: &Search<'_>) -> bool {
    let is_certain = |found: Candidate| (found.place != Place::Ambiguous).then_some(());
    texture.file.is_some() || search.each_candidate(&texture.name, is_certain).is_some()
}

fn materials_of(mesh: &Mesh) -> impl Iterator<Item = MaterialId> {
    mesh.materials.iter().flat_map(|list| &list.slots).flatten().copied()
}

pub(super) fn chosen(name: String, path: &Path, search: &Search<'_>) -> Result<Texture> {
    let file = search.image(path)?;
    file.examine(search.purpose).map_err(|error| error.in_file(path))?;
    Ok(Texture { path: Some(path.to_owned()), file: Some(file), ..Texture::named(name) })
}

fn give(asset: &mut Asset, texture: Texture, materials: &[MaterialId]) {
    let id = TextureId::new(asset.textures.len());
    asset.textures.push(texture);
    for &material in materials {
        let material = &mut asset.materials[material.index()];
        material.surface.color_map = Some(id);
        material.guessed_color_map = material.guessed_color_map.map(|_| id);
    }
}

/// The files that a replaced texture would have meant are still the model's, and no output may overwrite them.
fn protect(asset: &mut Asset, id: TextureId, search: &Search<'_>) {
    let texture = &asset.textures[id.index()];
    let inputs = &mut asset.origin.other_inputs;
    inputs.extend(texture.path.clone());
    if texture.file.is_none() {
        let outcome = seek(search, &texture.name, |_| Ok(()));
        inputs.extend(outcome.passed_over);
        inputs.extend(outcome.found.map(|(candidate, _)| candidate.path));
    }
}

/// What the model's file should call `image`: the way there from its folder, if the two paths tell it.
pub(super) fn name_from_model(image: &Path, search: &Search<'_>) -> String {
    let folder = search.model.map_or(Path::new("."), folder_of);
    let starts_elsewhere = image.is_absolute() && image.components().next() != folder.components().next();
    let whole_folder = if starts_elsewhere { search.files.real_path(folder) } else { None };
    way_to(image, whole_folder.as_deref().unwrap_or(folder))
}
