//! What the names, effects and unknown objects of a .x material mean for its surface.

use std::collections::HashMap;

use super::document::WrittenMaterial;
use crate::asset::{Blend, EffectValue, Item, MaterialDetails, SphereMap, Surface, Text, Texture, TextureId};
use crate::asset::{UnknownObject, UnknownObjects};
use crate::diagnostic::Location;

/// Words that mark an effect's texture as something other than the surface's colour or normals.
const OTHER_MAPS: &[&str] =
    &["bump", "height", "spec", "gloss", "cube", "env", "refl", "light", "shadow", "noise", "detail"];

/// What an effect's texture is for, by the name of its parameter. The likeliest to be the colour comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Diffuse,
    /// It may be the colour, but its alpha may hold anything.
    Unknown,
    Normal,
    Other,
}

fn effect_textures(material: &MaterialDetails) -> impl Iterator<Item = (Role, &Text, Option<Location>)> {
    material.effects.iter().flat_map(|effect| &effect.parameters).filter_map(|parameter| {
        let EffectValue::String(value) = &parameter.value else { return None };
        let name = parameter.name.written().to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| memchr::memmem::find(&name, word.as_bytes()).is_some());
        let role = if has(&["diffuse", "albedo"]) {
            Role::Diffuse
        } else if has(&["normal"]) && !has(&["cube", "normaliz", "detail"]) {
            Role::Normal
        } else if has(&["tex", "tx", "map", "color"]) && !has(OTHER_MAPS) && !has(&["normal"]) {
            Role::Unknown
        } else {
            Role::Other
        };
        value.written().contains(&b'.').then_some((role, value, parameter.label.at))
    })
}

fn effect_color(material: &MaterialDetails) -> Option<(Role, &Text, Option<Location>)> {
    effect_textures(material).filter(|texture| texture.0 <= Role::Unknown).min_by_key(|texture| texture.0)
}

/// The bytes that name a material's colour texture, from which a file's code page can be told.
pub(crate) fn color_name(material: &MaterialDetails) -> Option<&[u8]> {
    let own = material.texture_name.as_ref().map(|name| &name.value);
    own.or_else(|| Some(effect_color(material)?.1)).map(Text::written)
}

/// Whether MikuMikuDance takes a name for a sphere map, and then whether it adds it.
fn sphere_adds(name: &str) -> Option<bool> {
    let (_, extension) = name.trim().rsplit_once('.')?;
    ["sph", "spa"].iter().position(|known| extension.eq_ignore_ascii_case(known)).map(|kind| kind == 1)
}

/// MikuMikuDance shows its own picture there, and reads no file.
fn is_live_screen(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("screen.bmp")
}

/// The images that a material names.
#[derive(Default)]
pub(super) struct NamedImages<'a> {
    pub color: Option<&'a str>,
    /// With whether it adds.
    pub sphere: Option<(&'a str, bool)>,
    at: Option<Location>,
    /// An effect names the colour, and its alpha may hold anything.
    has_unknown_alpha: bool,
}

pub(super) fn named_images(material: &MaterialDetails) -> NamedImages<'_> {
    let Some(name) = &material.texture_name else {
        let Some((role, name, at)) = effect_color(material) else { return NamedImages::default() };
        return NamedImages { color: Some(name), sphere: None, at, has_unknown_alpha: role == Role::Unknown };
    };
    let mut images = NamedImages { at: name.label.at, ..NamedImages::default() };
    for part in name.value.splitn(2, '*').filter(|part| !part.trim().is_empty()) {
        match sphere_adds(part) {
            Some(adds) => images.sphere = Some((part, adds)),
            None if is_live_screen(part) || images.color.is_some() => {}
            None => images.color = Some(part),
        }
    }
    images
}

/// Fills in each material's surface. Returns one texture for each different name, not yet looked for.
pub(super) fn read_surfaces(materials: &mut [WrittenMaterial], unknown: &UnknownObjects) -> Vec<Texture> {
    let mut textures: Vec<Texture> = Vec::new();
    let mut ids: HashMap<String, TextureId> = HashMap::new();
    let mut texture = |name: &str, at, optional| {
        let id = *ids.entry(name.to_owned()).or_insert_with(|| {
            textures.push(Texture { at, optional, ..Texture::named(name) });
            TextureId::new(textures.len() - 1)
        });
        textures[id.index()].optional &= optional;
        id
    };
    for WrittenMaterial { material, details } in materials.iter_mut() {
        let NamedImages { color, sphere, at, has_unknown_alpha } = named_images(details);
        let surface = &mut material.surface;
        surface.color_map = color.map(|name| texture(name, at, false));
        surface.sphere = sphere.map(|(name, adds)| SphereMap { texture: texture(name, at, false), adds });
        if has_unknown_alpha && material.diffuse[3] >= 1.0 {
            surface.blend = Blend::Opaque;
        }
        for object in unknown.of(&material.label) {
            read_flight_simulator(object, surface);
        }
    }
    // These come last, so that the textures that are drawn have the first numbers.
    for WrittenMaterial { material, details } in materials {
        let normal_map = effect_textures(details).find(|texture| texture.0 == Role::Normal);
        material.surface.normal_map = normal_map.map(|(_, name, at)| texture(name, at, true));
    }
    textures
}

/// `FS10Material` ends in the blend factors of the source and the destination, and holds `DoubleSidedMaterial`.
fn read_flight_simulator(object: &UnknownObject, surface: &mut Surface) {
    if !object.kind.eq_ignore_ascii_case("FS10Material") {
        return;
    }
    let own = object.items.iter().take_while(|item| !matches!(item, Item::Open));
    let factors: Vec<String> =
        own.filter_map(|item| if let Item::String(text) = item { Some(text.to_lowercase()) } else { None }).collect();
    if let [.., source, destination] = &factors[..] {
        surface.blend = match (source.as_str(), destination.as_str()) {
            ("one", "zero") => Blend::Opaque,
            ("one" | "srcalpha", "one") => Blend::Additive,
            _ => Blend::ByAlpha,
        };
    }
    let is_switch = |item: &Item| matches!(item, Item::Word(word) if word.eq_ignore_ascii_case("DoubleSidedMaterial"));
    let mut switch = object.items.iter().skip_while(|item| !is_switch(item));
    surface.two_sided = matches!(switch.find(|item| matches!(item, Item::Int(_) | Item::Close)), Some(Item::Int(1..)));
}
