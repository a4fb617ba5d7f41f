//! The nearest fixed-function material.

use glam::{Affine2, Vec3, Vec4};
use gltf::json;
use gltf::json::material::AlphaMode;
use gltf::json::texture::Info;

use super::textures::Textures;
use super::{Source, known, name_of, within};
use crate::asset::{Asset, Blend, Label, LightEffect, LightMap, Material};
use crate::diagnostic::{Result, Warnings};
use crate::formats::import::{LeftOut, UvMapping, make_glass, show_glow_map, space};

/// The share of light that a surface other than metal reflects.
const PLAIN_REFLECTANCE: f32 = 0.04;
/// The greatest specular power that OpenGL engines take.
const SHARPEST: f32 = 128.0;

/// The part of a material that is built into vertices.
pub(super) struct Paint {
    pub mapping: UvMapping,
    /// Linear.
    pub tint: Vec4,
    /// The alpha of vertex colours means nothing.
    pub opaque: bool,
}

struct Reader<'a> {
    textures: Textures<'a>,
    left_out: &'a mut LeftOut,
    /// xplay writes a light map as occlusion. In other files that is one channel of an image that has more.
    has_light_maps: bool,
}

/// Materials keep their numbers. One more follows them if a primitive names none.
pub(super) fn read(
    source: &Source<'_>,
    asset: &mut Asset,
    left_out: &mut LeftOut,
    warnings: &mut Warnings,
) -> Result<Vec<Paint>> {
    let mut primitives = source.root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let plain = primitives.any(|primitive| primitive.material.is_none()).then(json::Material::default);
    let has_light_maps = name_of(&source.root.asset.generator).starts_with("xplay");
    let mut reader =
        Reader { textures: Textures::new(source, &mut asset.textures, warnings), left_out, has_light_maps };
    let mut paints = Vec::new();
    for (index, stated) in source.root.materials.iter().chain(&plain).enumerate() {
        let (material, paint) = reader.material(stated).map_err(within("material", index))?;
        asset.materials.push(material);
        paints.push(paint);
    }
    Ok(paints)
}

impl Reader<'_> {
    fn material(&mut self, stated: &json::Material) -> Result<(Material, Paint)> {
        let pbr = &stated.pbr_metallic_roughness;
        let extensions = stated.extensions.clone().unwrap_or_default();
        let (tint, mut map) = match &extensions.pbr_specular_glossiness {
            Some(old) => (Vec4::from(old.diffuse_factor.0), old.diffuse_texture.as_ref()),
            None => (Vec4::from(pbr.base_color_factor.0), pbr.base_color_texture.as_ref()),
        };
        let mode = known(&stated.alpha_mode, "alphaMode")?;
        let (blend, alpha) = blending(mode, tint.w, stated.alpha_cutoff.unwrap_or_default().0, map.is_some());
        let mut material = Material::white(Label::named(name_of(&stated.name)));
        material.diffuse = space::gamma(tint.truncate()).extend(alpha).into();
        material.surface.blend = blend;
        material.surface.two_sided = stated.double_sided;
        material.surface.unlit = extensions.unlit.is_some();
        let is_textured = map.is_some();
        if let Some(map) = map {
            material.surface.color_map = self.textures.get(map.index)?;
        }
        if !material.surface.unlit {
            let (specular, power) = highlight(stated, tint.truncate());
            material.specular = space::gamma(specular).into();
            material.power = power;
            let strength = extensions.emissive_strength.as_ref().map_or(1.0, |added| added.emissive_strength.0);
            map = self.add_glow(stated, strength, map, &mut material)?;
        }
        let mut mapping = map.map(mapping);
        if let Some(glass) = extensions.others.get("KHR_materials_transmission") {
            self.add_glass(stated, glass, &mut mapping, &mut material)?;
        }
        if let Some(map) = map {
            material.surface.unbaked.wrap = self.textures.wrap(map.index)?;
        }
        if let Some(normals) = &stated.normal_texture {
            material.surface.normal_map = self.textures.get(normals.index)?;
        }
        match &stated.occlusion_texture {
            Some(light) if self.has_light_maps => {
                let texture = self.textures.get(light.index)?;
                material.surface.light_map =
                    texture.map(|texture| LightMap { texture, effect: LightEffect::Multiplies });
            }
            occlusion => self.left_out.add_if(occlusion.is_some(), "occlusion maps"),
        }
        note_left_out(stated, &extensions, self.left_out);

        let opaque = mode == AlphaMode::Opaque;
        let is_glow = !is_textured && map.is_some();
        let tint = if is_glow { Vec3::ONE } else { tint.truncate() }.extend(material.diffuse[3]);
        Ok((material, Paint { mapping: mapping.unwrap_or_default(), tint, opaque }))
    }

    /// Returns the map that the material shows.
    fn add_glow<'m>(
        &mut self,
        stated: &'m json::Material,
        strength: f32,
        color_map: Option<&'m Info>,
        material: &mut Material,
    ) -> Result<Option<&'m Info>> {
        let glow = space::gamma(Vec3::from(stated.emissive_factor.0) * strength);
        match (color_map, &stated.emissive_texture) {
            _ if glow == Vec3::ZERO => {}
            (None, Some(glow_map)) => {
                if let Some(texture) = self.textures.get(glow_map.index)? {
                    show_glow_map(material, texture, glow);
                    return Ok(Some(glow_map));
                }
            }
            (Some(own), Some(other))
                if self.textures.image_of(own.index)? != self.textures.image_of(other.index)? =>
            {
                self.left_out.add_if(true, "emissive maps");
            }
            _ => material.emissive = glow.into(),
        }
        Ok(color_map)
    }

    /// Its map is taken where it lies on the mesh as the colour map does.
    fn add_glass(
        &mut self,
        stated: &json::Material,
        glass: &serde_json::Value,
        color_mapping: &mut Option<UvMapping>,
        material: &mut Material,
    ) -> Result<()> {
        let pbr = &stated.pbr_metallic_roughness;
        // Metal lets no light through.
        let metal = if pbr.metallic_roughness_texture.is_some() { 0.0 } else { pbr.metallic_factor.0 };
        let transmission = glass["transmissionFactor"].as_f64().unwrap_or(0.0) as f32 * (1.0 - metal);
        match serde_json::from_value::<Info>(glass["transmissionTexture"].clone()) {
            Ok(map) if *color_mapping.get_or_insert(mapping(&map)) == mapping(&map) => {
                make_glass(material, transmission, self.textures.get(map.index)?);
            }
            Ok(_) => self.left_out.add_if(true, "transmission maps"),
            Err(_) => make_glass(material, transmission, None),
        }
        Ok(())
    }
}

/// With the alpha of the material.
fn blending(mode: AlphaMode, alpha: f32, cutoff: f32, is_textured: bool) -> (Blend, f32) {
    match mode {
        AlphaMode::Blend => (Blend::ByAlpha, alpha),
        AlphaMode::Mask if alpha < cutoff => (Blend::ByAlpha, 0.0),
        _ if !is_textured => (Blend::ByAlpha, 1.0),
        AlphaMode::Mask if cutoff > 0.0 => (Blend::Masked { cutoff: (255.0 * cutoff / alpha).ceil() as u8 }, 1.0),
        _ => (Blend::Opaque, 1.0),
    }
}

fn note_left_out(stated: &json::Material, extensions: &json::extensions::material::Material, left_out: &mut LeftOut) {
    let pbr = &stated.pbr_metallic_roughness;
    let old = extensions.pbr_specular_glossiness.as_ref();
    let is_metal = pbr.metallic_factor.0 > 0.0 && pbr.roughness_factor.0 < 1.0;
    left_out.add_if(is_metal && old.is_none() && extensions.unlit.is_none(), "metalness");
    left_out.add_if(pbr.metallic_roughness_texture.is_some(), "metalness and roughness maps");
    left_out.add_if(old.is_some_and(|old| old.specular_glossiness_texture.is_some()), "specular maps");
    let specular = extensions.specular.as_ref();
    let has_map = specular.is_some_and(|new| new.specular_texture.is_some() || new.specular_color_texture.is_some());
    left_out.add_if(has_map, "specular maps");
}

fn mapping(map: &Info) -> UvMapping {
    match map.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
        Some(moved) => UvMapping {
            set: moved.tex_coord.unwrap_or(map.tex_coord) as usize,
            // The angle runs anticlockwise on the image, whose v runs down.
            transform: Affine2::from_scale_angle_translation(
                moved.scale.0.into(),
                -moved.rotation.0,
                moved.offset.0.into(),
            ),
        },
        None => UvMapping { set: map.tex_coord as usize, ..UvMapping::default() },
    }
}

/// The linear colour and the power of the Blinn-Phong highlight that is as wide as the material's.
fn highlight(stated: &json::Material, base: Vec3) -> (Vec3, f32) {
    let pbr = &stated.pbr_metallic_roughness;
    let extensions = stated.extensions.as_ref();
    let mut roughness = pbr.roughness_factor.0;
    let mut sharpest = SHARPEST;
    let color = if let Some(old) = extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        roughness = if old.specular_glossiness_texture.is_some() { 1.0 } else { 1.0 - old.glossiness_factor.0 };
        Vec3::from(old.specular_factor.0)
    } else {
        let specular = extensions.and_then(|all| all.specular.as_ref());
        let factor = specular.map_or(1.0, |specular| specular.specular_factor.0);
        let color = specular.map_or(Vec3::ONE, |specular| specular.specular_color_factor.0.into());
        if specular.is_some() && factor == 1.0 && color.max_element() <= 1.0 && pbr.metallic_factor.0 == 0.0 {
            // This is how the writer keeps the highlight of a .x material.
            sharpest = f32::MAX;
            color
        } else {
            (PLAIN_REFLECTANCE * factor * color).lerp(base, pbr.metallic_factor.0.clamp(0.0, 1.0))
        }
    };
    if roughness >= 1.0 || color == Vec3::ZERO || pbr.metallic_roughness_texture.is_some() {
        return (Vec3::ZERO, 0.0);
    }
    (color, (2.0 / roughness.max(0.01).powi(4) - 2.0).min(sharpest))
}
