//! Warnings about what a format cannot hold.

use std::collections::BTreeSet;

use super::{ExportedMaterial, Looks};
use crate::asset::{Asset, Blend, LightEffect, Material};
use crate::diagnostic::{WarningCode, Warnings, listed, or_no_name};

/// The most names that a warning lists.
const NAMES_LISTED: usize = 50;

/// Names the objects that only a .x file holds.
pub(crate) fn warn_of_objects(asset: &Asset, losses: &mut Warnings) {
    let mut kinds: BTreeSet<&str> = asset.x.unknown.objects().map(|object| &*object.kind).collect();
    kinds.extend(asset.x.unknown.dropped.iter().map(String::as_str));
    if asset.materials.iter().any(|material| !asset.x.effects(&material.label).is_empty()) {
        kinds.insert("EffectInstance");
    }
    kinds.remove("");
    warn_of(kinds, losses, |names| format!("objects of type {names} are not carried over"));
}

/// Names what no modern format holds.
pub(crate) fn warn_of_losses(asset: &Asset, losses: &mut Warnings) {
    warn_of_objects(asset, losses);
    let spheres = asset.materials.iter().filter_map(|material| material.surface.sphere);
    let spheres = spheres.map(|sphere| asset.textures[sphere.texture.index()].name());
    warn_of(spheres.collect(), losses, |names| format!("the sphere maps {names} are not carried over"));

    let added = asset.materials.iter().filter_map(|material| material.surface.light_map);
    let added =
        added.filter(|map| map.effect == LightEffect::Adds).map(|map| asset.textures[map.texture.index()].name());
    warn_of(added.collect(), losses, |names| format!("the light maps {names} add light, and are not carried over"));
    warn_of_additive(asset.materials.iter(), losses);
}

pub(crate) fn warn_of_additive<'a>(materials: impl Iterator<Item = &'a Material>, losses: &mut Warnings) {
    let additive = materials.filter(|material| material.surface.blend == Blend::Additive);
    let additive = additive.map(|material| or_no_name(&material.label.name));
    warn_of(additive.collect(), losses, |names| {
        format!("the materials {names} blend by alpha, and no longer add light")
    });
}

/// For a format that has none.
pub(crate) fn warn_of_light_maps<'a>(materials: impl Iterator<Item = &'a str>, losses: &mut Warnings) {
    warn_of(materials.map(or_no_name).collect(), losses, |names| {
        format!("the materials {names} lose their light maps, which glTF would keep")
    });
}

/// Names what glTF holds of a material, and FBX and OBJ do not.
pub(crate) fn warn_of_plain_materials(looks: &Looks<'_>, losses: &mut Warnings) {
    let names = |is_lost: &dyn Fn(&ExportedMaterial<'_>) -> bool| {
        looks.list.iter().filter(|look| is_lost(look)).map(|look| &*look.name).collect()
    };
    let lit = looks.list.iter().filter(|look| look.material.light_map.is_some());
    warn_of_light_maps(lit.map(|look| &*look.name), losses);
    warn_of(names(&|look| look.material.two_sided), losses, |names| {
        format!("the materials {names} are two-sided, which this format cannot say")
    });
    warn_of(names(&|look| look.color_map.is_some_and(|map| map.nearest)), losses, |names| {
        format!("the textures of the materials {names} are not smoothed, which this format cannot say")
    });
}

/// Warns of `names`, if there are any.
pub(crate) fn warn_of(names: BTreeSet<&str>, losses: &mut Warnings, message: impl FnOnce(String) -> String) {
    if !names.is_empty() {
        losses.add_apart(WarningCode::NotExported, None, names.len(), message(listed(&names, NAMES_LISTED)));
    }
}
