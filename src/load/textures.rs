//! The textures that materials name.

use std::collections::HashMap;

use crate::asset::{Document, EffectValue, Material};
use crate::diagnostic::Location;
use crate::files::CodePage;
use crate::scene::build::Textures;
use crate::scene::{Texture, TextureId};

/// Words that mark an effect's texture as something other than the surface's colour.
const OTHER_MAPS: &[&str] =
    &["normal", "bump", "height", "spec", "gloss", "cube", "env", "refl", "light", "shadow", "noise", "detail"];

/// A material's own texture, or else the diffuse texture of its effect.
pub(super) fn name_of(material: &Material) -> Option<(&[u8], Location)> {
    if let Some(texture) = &material.texture {
        return Some((&texture.value, texture.at));
    }
    let candidates = material.effect.as_ref()?.parameters.iter().filter_map(|parameter| {
        let EffectValue::String(value) = &parameter.value else { return None };
        let name = String::from_utf8_lossy(&parameter.name).to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let certain = has(&["diffuse", "albedo"]);
        let possible = certain || has(&["tex", "tx", "map", "color"]) && !has(OTHER_MAPS);
        (possible && value.contains(&b'.')).then_some((!certain, (&**value, parameter.at)))
    });
    candidates.min_by_key(|candidate| candidate.0).map(|candidate| candidate.1)
}

/// One texture for each different name, not yet looked for.
pub(super) fn named(document: &Document, page: CodePage) -> Textures {
    let mut textures = Textures::default();
    let mut ids = HashMap::new();
    for material in &document.materials {
        textures.of_material.push(name_of(material).map(|(name, _)| {
            *ids.entry(name).or_insert_with(|| {
                textures.list.push(Texture { name: page.decode(name), path: None, image: None, crisp: false });
                TextureId::new(textures.list.len() - 1)
            })
        }));
    }
    textures
}

#[cfg(feature = "images")]
pub(super) use found::*;

#[cfg(feature = "images")]
mod found {
    use std::path::Path;
    use std::sync::Arc;

    use rayon::prelude::*;

    use super::*;
    use crate::diagnostic::{Result, WarningCode, Warnings, quoted};
    use crate::images::{self, Search};
    use crate::scene::Alpha;

    /// The first of `pages` under which the most textures exist.
    pub fn best_code_page(document: &Document, pages: &[CodePage], search: &Search<'_>) -> CodePage {
        let names = || document.materials.iter().filter_map(name_of).filter(|(name, _)| !name.is_ascii());
        let missing =
            |page: &&CodePage| names().filter(|(name, _)| search.find(&page.decode(name), **page).is_none()).count();
        *pages.iter().min_by_key(missing).unwrap_or(&CodePage::UTF_8)
    }

    /// One image for every material.
    pub fn replaced(document: &Document, path: &Path) -> Result<Textures> {
        let image = Some(Arc::new(images::read_texture(path)?));
        let texture =
            Texture { name: path.to_string_lossy().into_owned(), path: Some(path.to_owned()), image, crisp: false };
        let id = Some(TextureId::new(0));
        Ok(Textures { list: vec![texture], of_material: vec![id; document.materials.len()], of_default: id })
    }

    pub fn find(
        textures: &mut Textures,
        document: &Document,
        page: CodePage,
        search: &Search<'_>,
        warnings: &mut Warnings,
    ) {
        let load = |texture: &Texture| search.load(&texture.name, page);
        let outcomes: Vec<_> = match &textures.list[..] {
            list @ ([] | [_]) => list.iter().map(load).collect(),
            list => list.par_iter().map(load).collect(),
        };
        let mut uses = vec![(None, 0); outcomes.len()];
        for (material, id) in document.materials.iter().zip(&textures.of_material) {
            if let (Some(id), Some((_, at))) = (id, name_of(material)) {
                let (first, count) = &mut uses[id.index()];
                first.get_or_insert(at);
                *count += 1;
            }
        }
        for ((texture, outcome), (at, count)) in textures.list.iter_mut().zip(outcomes).zip(uses) {
            let name = quoted(&texture.name);
            match outcome {
                Some(Ok((path, image))) => (texture.path, texture.image) = (Some(path), Some(image)),
                Some(Err(error)) => {
                    let message = format!("texture {name} cannot be used: {error}; drawn without it");
                    warnings.add_apart(WarningCode::TextureUnreadable, at, count, message);
                }
                None => {
                    let message = format!("texture {name} is not in {}; drawn without it", search.places());
                    warnings.add_apart(WarningCode::TextureNotFound, at, count, message);
                }
            }
        }
    }

    /// A black material hides its texture. Authors who drew without lighting never saw that. A texture with alpha is
    /// left alone, because shadows are made that way.
    pub fn lighten_black_materials(document: &mut Document, textures: &Textures, warnings: &mut Warnings) {
        for (material, id) in document.materials.iter_mut().zip(&textures.of_material) {
            let image = id.and_then(|id| textures.list[id.index()].image());
            let black =
                material.diffuse[..3] == [0.0; 3] && material.emissive == [0.0; 3] && material.diffuse[3] >= 1.0;
            if black && image.is_some_and(|image| image.alpha == Alpha::Opaque) {
                material.diffuse = [1.0; 4];
                warnings.add(WarningCode::BlackDiffuse, material.label.at, 1, || {
                    "a black material would hide its texture; drawn as white".into()
                });
            }
        }
    }
}
