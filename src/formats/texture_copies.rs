//! The names that a written model gives its textures, and the copies that they name.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::WriteOptions;
use super::package::Package;
use crate::asset::{Asset, Material, Mesh, Texture};
use crate::diagnostic::{Budget, Result, quoted};
use crate::images::Alpha;

#[derive(Clone, Copy)]
pub(crate) struct ImageOptions {
    /// Otherwise only those are written that have no file of their own.
    pub are_copied: bool,
    /// By their usual extensions. `None` is any.
    pub kept_formats: Option<&'static [&'static str]>,
    /// What another image becomes if it is opaque, and if it is not.
    pub new_formats: [&'static str; 2],
    pub names: FileNames,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileNames {
    /// With the letters of the model's code page.
    InCodePage,
    /// As [`plain_file_name`] makes them.
    Plain,
}

/// Different letters stay different, and every file spells them alike.
pub(crate) fn spelled_in_ascii(letter: char) -> String {
    format!("u{:04X}", u32::from(letter))
}

/// With only ASCII letters, digits and `_.-`, and the extension in lower case.
pub(crate) fn plain_file_name(name: &str) -> String {
    let spell = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() || "_-.".contains(letter) => letter.to_string(),
        _ if letter.is_ascii() => "_".into(),
        _ => spelled_in_ascii(letter),
    };
    let mut plain: String = name.chars().map(spell).collect();
    let extension = plain.rfind('.').unwrap_or(plain.len());
    plain[extension..].make_ascii_lowercase();
    plain
}

/// MikuMikuDance tells one by its extension.
pub(crate) fn is_sphere_map(name: &str) -> bool {
    crate::files::has_extension(Path::new(name.trim()), &["sph", "spa"])
}

impl Asset {
    /// The parts that an engine makes of a mesh: one for each slot, used or not, or else one.
    pub(crate) fn slots_of(&self, mesh: &Mesh) -> Vec<Option<&Material>> {
        let Some(list) = &mesh.materials else { return vec![None] };
        list.slots.iter().map(|slot| slot.map(|id| &self.materials[id.index()])).collect()
    }

    /// For [`Package::texture_slots`].
    pub(crate) fn slot_images(&self, mesh: &Mesh) -> Vec<Option<String>> {
        let image = |material: Option<&Material>| Some(&self.textures[material?.surface.color_map?.index()]);
        self.slots_of(mesh).into_iter().map(|material| Some(image(material)?.file_name().to_owned())).collect()
    }
}

/// Gives each texture that is drawn the name under which the written model finds it, with `\` after a folder.
pub(crate) fn settle(asset: &mut Asset, options: &WriteOptions, package: &mut Package<'_>) -> Result<()> {
    spend_on_slots(asset, &options.budget)?;
    let mut drawn = vec![false; asset.textures.len()];
    for material in &asset.materials {
        let mut surface = material.surface;
        surface.normal_map.take_if(|_| asset.x.effects(&material.label).is_empty());
        for id in surface.textures_mut() {
            drawn[id.index()] = true;
        }
    }
    // Textures that share an image share its copy, which is encoded once.
    let mut copies: HashMap<_, Option<String>> = HashMap::new();
    for (texture, _) in asset.textures.iter_mut().zip(drawn).filter(|&(_, drawn)| drawn) {
        let is_inside = texture.file.is_some() && texture.path.is_none();
        let new_name = if options.images.are_copied || is_inside || texture.is_repainted {
            let key = (texture.file.as_ref().map(Arc::as_ptr), is_sphere_map(&texture.name), texture.is_repainted);
            match copies.entry(key) {
                Entry::Occupied(earlier) => earlier.get().clone(),
                Entry::Vacant(first) => {
                    let advice = format!("it is texture {}", quoted(&texture.name));
                    first.insert(copy(texture, options, package).map_err(|error| error.advised(&advice))?).clone()
                }
            }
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

/// A writer spells out a material and its image for each slot of each placed mesh.
fn spend_on_slots(asset: &Asset, budget: &Budget) -> Result<()> {
    const BYTES_IN_A_SLOT: usize = 32;
    for placement in &asset.placements {
        for material in asset.slots_of(&asset.meshes[placement.mesh.index()]).into_iter().flatten() {
            let image = material.surface.color_map.map_or("", |id| asset.textures[id.index()].name());
            budget.spend_on_objects(1, BYTES_IN_A_SLOT + material.label.name.len() + 2 * image.len())?;
        }
    }
    Ok(())
}

/// The name of the copy; `None` if the texture keeps its own.
fn copy(texture: &Texture, options: &WriteOptions, package: &mut Package<'_>) -> Result<Option<String>> {
    let Some(file) = &texture.file else { return Ok(None) };
    let ImageOptions { are_copied, kept_formats, new_formats, names } = options.images;
    let is_kept = |format: &&str| kept_formats.is_none_or(|kept| kept.contains(format));
    let image = match file.format_for_copy() {
        Some(format) if is_kept(&format) => file.for_copy()?,
        _ => {
            options.budget.spend_on_image(file.size())?;
            file.encode_as(new_formats[usize::from(file.alpha() != Alpha::Opaque)])?
        }
    };
    let name = match names {
        FileNames::Plain => plain_file_name(texture.file_name()),
        FileNames::InCodePage => texture.file_name().replace(|letter| !options.x.code_page.has(letter), "_"),
    };
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let stem = if stem.is_empty() { "texture" } else { stem };
    let keeps_extension = is_sphere_map(&name) || extension.eq_ignore_ascii_case(image.extension);
    let extension = if keeps_extension { extension } else { image.extension };
    if !texture.is_repainted {
        return Ok(Some(package.add_image(stem, extension, &image.bytes)?.replace('/', "\\")));
    }
    let written = package.add_repaint(stem, extension, &image.bytes)?.replace('/', "\\");
    // The game finds the new picture as it found the old one.
    let is_found_as_before = !are_copied && written == format!("{stem}.{extension}");
    Ok((!is_found_as_before).then_some(written))
}
