//! The nearest fixed-function material, and its images.

use std::collections::HashMap;

use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::container::{Resource, resource};
use super::{Source, item, known, name_of, within};
use crate::asset::{Asset, Blend, Label, Material, Texture, TextureId};
use crate::diagnostic::{Result, Warnings};
use crate::formats::import::{LeftOut, UvMapping, embedded_texture, malformed, space};

/// The share of light that a surface other than metal reflects.
const PLAIN_REFLECTANCE: f32 = 0.04;
/// The greatest specular power that OpenGL engines take.
const SHARPEST: f32 = 128.0;

/// The part of a material that is built into vertices.
pub(super) struct Paint {
    pub mapping: UvMapping,
    pub repeats: bool,
    /// Linear.
    pub tint: Vec4,
    pub opaque: bool,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    textures: &'a mut Vec<Texture>,
    /// By image, and whether it is smoothed.
    made: HashMap<(usize, bool), Option<TextureId>>,
    left_out: &'a mut LeftOut,
    warnings: &'a mut Warnings,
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
    let mut reader = Reader { source, textures: &mut asset.textures, made: HashMap::new(), left_out, warnings };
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
        let (mut tint, mut map) = match &extensions.pbr_specular_glossiness {
            Some(old) => (Vec4::from(old.diffuse_factor.0), old.diffuse_texture.as_ref()),
            None => (Vec4::from(pbr.base_color_factor.0), pbr.base_color_texture.as_ref()),
        };
        let strength = extensions.emissive_strength.as_ref().map_or(1.0, |added| added.emissive_strength.0);
        let mut emissive = Vec3::from(stated.emissive_factor.0) * strength;
        if let Some(glow) = &stated.emissive_texture {
            // Direct3D has one image for both colours.
            if map.is_none() && tint.truncate() == Vec3::ZERO {
                map = Some(glow);
                tint = emissive.extend(tint.w);
            } else if map.map(|map| self.image_of(map)) != Some(self.image_of(glow)) {
                emissive = Vec3::ZERO;
                self.left_out.add_if(true, "emissive maps");
            }
        }
        let (specular, power) = highlight(stated, tint.truncate());
        let mode = known(&stated.alpha_mode, "alphaMode")?;
        tint.w = match mode {
            AlphaMode::Opaque => 1.0,
            AlphaMode::Mask => f32::from(tint.w >= stated.alpha_cutoff.unwrap_or_default().0),
            AlphaMode::Blend => tint.w,
        };

        let mut material = Material::white(Label::named(name_of(&stated.name)));
        material.diffuse = space::gamma(tint.truncate()).extend(tint.w).into();
        if extensions.unlit.is_some() {
            material.emissive = space::gamma(tint.truncate()).into();
        } else {
            material.emissive = space::gamma(emissive).into();
            material.specular = space::gamma(specular).into();
            material.power = power;
        }
        material.surface.two_sided = stated.double_sided;
        let mut paint = Paint { mapping: UvMapping::default(), repeats: true, tint, opaque: mode == AlphaMode::Opaque };
        if let Some(map) = map {
            material.surface.color_map = self.texture(map.index)?;
            material.surface.blend = if paint.opaque { Blend::Opaque } else { Blend::ByAlpha };
            paint.mapping = mapping(map);
            let repeat = Checked::Valid(WrappingMode::Repeat);
            paint.repeats = self.sampler(map.index)?.is_none_or(|own| own.wrap_s == repeat && own.wrap_t == repeat);
        }
        if let Some(normals) = &stated.normal_texture {
            material.surface.normal_map = self.texture(normals.index)?;
        }
        let is_metal = pbr.metallic_factor.0 > 0.0 && pbr.roughness_factor.0 < 1.0;
        self.left_out.add_if(is_metal && extensions.pbr_specular_glossiness.is_none(), "metalness");
        self.left_out.add_if(pbr.metallic_roughness_texture.is_some(), "metalness and roughness maps");
        self.left_out.add_if(stated.occlusion_texture.is_some(), "occlusion maps");
        let has_specular_map =
            extensions.pbr_specular_glossiness.iter().any(|old| old.specular_glossiness_texture.is_some())
                || extensions
                    .specular
                    .iter()
                    .any(|new| new.specular_texture.is_some() || new.specular_color_texture.is_some());
        self.left_out.add_if(has_specular_map, "specular maps");
        Ok((material, paint))
    }

    fn image_of(&self, map: &Info) -> Option<usize> {
        self.source.root.get(map.index).map(|texture| texture.source.value())
    }

    fn sampler(&self, texture: Index<json::Texture>) -> Result<Option<&Sampler>> {
        let root = self.source.root;
        item(&root.textures, texture, "texture")?
            .sampler
            .map(|index| item(&root.samplers, index, "sampler"))
            .transpose()
    }

    fn texture(&mut self, index: Index<json::Texture>) -> Result<Option<TextureId>> {
        /// What the crate gives a texture whose image only an extension names.
        const NO_IMAGE: usize = u32::MAX as usize;

        let root = self.source.root;
        let filter = self.sampler(index)?.and_then(|sampler| sampler.mag_filter);
        let nearest = filter == Some(Checked::Valid(MagFilter::Nearest));
        let image = item(&root.textures, index, "texture")?.source;
        if image.value() == NO_IMAGE {
            return Ok(None);
        }
        if let Some(&made) = self.made.get(&(image.value(), nearest)) {
            return Ok(made);
        }
        let stated = item(&root.images, image, "image").map_err(within("texture", index.value()))?;
        let id = self.image(stated, image.value()).map_err(within("image", image.value()))?.map(|texture| {
            self.textures.push(Texture { nearest, ..texture });
            TextureId::new(self.textures.len() - 1)
        });
        self.made.insert((image.value(), nearest), id);
        Ok(id)
    }

    fn image(&mut self, stated: &json::Image, number: usize) -> Result<Option<Texture>> {
        let bytes = match (stated.buffer_view, &stated.uri) {
            (Some(view), _) => {
                let bytes = self.source.view(view)?;
                self.source.budget.spend(bytes.len(), 1)?;
                bytes.to_vec()
            }
            (None, Some(uri)) => match resource(uri)? {
                Resource::Data(bytes) => bytes,
                Resource::File(name) => return Ok(Some(Texture::named(name))),
            },
            (None, None) => return Err(malformed("it has neither a uri nor a bufferView")),
        };
        let extension = if bytes.starts_with(&[0xff, 0xd8]) { "jpg" } else { "png" };
        let name = match name_of(&stated.name) {
            "" => format!("image{number}.{extension}"),
            name if [".png", ".jpg", ".jpeg"].iter().any(|end| name.to_lowercase().ends_with(end)) => name.to_owned(),
            name => format!("{name}.{extension}"),
        };
        Ok(embedded_texture(&name, bytes, self.warnings))
    }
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
