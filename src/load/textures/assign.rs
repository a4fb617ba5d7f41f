//! Textures that the user chooses in place of the file's.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::locate::seek;
use crate::asset::{Asset, MaterialId, Mesh, Texture, TextureId};
use crate::diagnostic::{Result, WarningCode, Warnings, listed, quoted};
use crate::files::folder_of;
use crate::images::Search;

/// Gives every material the one image.
pub(super) fn replace_all(asset: &mut Asset, image: &Path, search: &Search<'_>) -> Result<()> {
    let texture = chosen(image.to_string_lossy().into_owned(), image, search)?;
    for index in 0..asset.textures.len() {
        spare(asset, TextureId::new(index), search);
    }
    asset.give_default_materials();
    let materials: Vec<_> = (0..asset.materials.len()).map(MaterialId::new).collect();
    give(asset, texture, &materials);
    asset.drop_unused_textures();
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
        spare(asset, id, search);
    }
    for (id, new) in relinked {
        let texture = &mut asset.textures[id.index()];
        texture.rename(new.name);
        texture.path = new.path;
        texture.file = new.file;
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

/// Notes an image that has the name of a model with a bare mesh, and with `apply` gives it to those meshes.
pub(super) fn guess(asset: &mut Asset, apply: bool, search: &Search<'_>) {
    let could_apply = apply || asset.textures.is_empty();
    if !(could_apply && asset.meshes.iter().any(|mesh| is_bare(asset, mesh))) {
        return;
    }
    let is_usable = |path: &PathBuf| search.image(path).is_ok_and(|file| !file.is_picture_of(None));
    let beside = search.namesakes_of_model().into_iter().find(is_usable);
    if !apply {
        asset.origin.other_inputs.extend(beside.clone());
        asset.origin.namesake_image = beside;
        return;
    }
    let further = || {
        let name = format!("{}.png", search.model?.file_stem()?.to_str()?);
        Some(seek(search, &name, |_| Ok(())).found?.0.path).filter(is_usable)
    };
    let Some(path) = beside.or_else(further) else { return };
    asset.give_default_materials();
    let bare = asset.meshes.iter().filter(|mesh| is_bare(asset, mesh));
    let materials: Vec<MaterialId> = bare.flat_map(|mesh| materials_of(mesh)).collect();
    let name = name_from_model(&path, search);
    give(asset, Texture { file: search.image(&path).ok(), path: Some(path), ..Texture::named(name) }, &materials);
}

/// It has texture coordinates and no texture.
fn is_bare(asset: &Asset, mesh: &Mesh) -> bool {
    materials_of(mesh).all(|id| asset.materials[id.index()].surface.color_map.is_none()) && !mesh.uv_sets.is_empty()
}

fn materials_of(mesh: &Mesh) -> impl Iterator<Item = MaterialId> {
    mesh.materials.iter().flat_map(|list| &list.slots).flatten().copied()
}

fn chosen(name: String, path: &Path, search: &Search<'_>) -> Result<Texture> {
    let file = search.image(path)?;
    file.examine(search.purpose).map_err(|error| error.in_file(path))?;
    Ok(Texture { path: Some(path.to_owned()), file: Some(file), ..Texture::named(name) })
}

fn give(asset: &mut Asset, texture: Texture, materials: &[MaterialId]) {
    let id = TextureId::new(asset.textures.len());
    asset.textures.push(texture);
    for &material in materials {
        asset.materials[material.index()].surface.color_map = Some(id);
    }
}

/// The files that a replaced texture would have meant are still the model's, and no output may overwrite them.
fn spare(asset: &mut Asset, id: TextureId, search: &Search<'_>) {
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
fn name_from_model(image: &Path, search: &Search<'_>) -> String {
    let parts =
        |path| -> Vec<Component<'_>> { Path::components(path).filter(|part| *part != Component::CurDir).collect() };
    let to = parts(image);
    let from = parts(search.model.map_or(Path::new("."), folder_of));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let is_plain = |part: &Component<'_>| matches!(part, Component::Normal(_));
    if !from[shared..].iter().all(is_plain) || (shared == 0 && image.has_root()) {
        return image.to_string_lossy().into_owned();
    }
    let way = from[shared..].iter().map(|_| Component::ParentDir).chain(to[shared..].iter().copied());
    way.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
