//! Materials.

use glam::{DVec3, Vec3};
use ufbx::{MaterialMap, Scene, ShaderType};

use super::images::{Images, mapping};
use super::label_of;
use crate::asset::{Asset, Blend, Label, Material, MaterialId, Opacity, OpacityMap, Wrap};
use crate::diagnostic::{Result, WarningCode};
use crate::formats::import::{LeftOut, UvMapping, make_glass, show_glow_map, space};

/// Neither FBX nor OBJ says what a material's numbers mean, so that goes by the program that wrote them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writer {
    /// Linear colours.
    Blender,
    /// Linear colours, which multiply the texture.
    Xplay,
    /// Colours as they are shown.
    Other,
}

impl Writer {
    pub fn named_in(text: &str) -> Self {
        let known = [("Blender", Self::Blender), ("xplay", Self::Xplay)];
        known.into_iter().find(|(name, _)| text.contains(name)).map_or(Self::Other, |(_, writer)| writer)
    }
}

/// A material as one mesh uses it.
pub(super) struct Slot {
    pub material: MaterialId,
    pub mapping: UvMapping,
    pub alpha: f32,
}

pub(super) struct Materials {
    /// For meshes that have none.
    plain: Option<MaterialId>,
}

impl Materials {
    /// Materials keep their numbers.
    pub fn read(
        scene: &Scene,
        writer: Writer,
        mut images: Images<'_>,
        asset: &mut Asset,
        left_out: &mut LeftOut,
    ) -> Result<Self> {
        let multiplies = scene.metadata.file_format == ufbx::FileFormat::Obj || writer == Writer::Xplay;
        let is_from_maya = scene.metadata.original_application.name.contains("Maya");
        for stated in &scene.materials {
            let mut material = plain_colors(stated, writer);
            material.surface.color_map = images.get(color_file(stated))?;
            material.surface.normal_map = images.get(file_of(&stated.pbr.normal_map))?;
            material.surface.two_sided = stated.features.double_sided.enabled;
            // In FBX an image takes the place of the colour, which is then often black or grey.
            if color_file(stated).is_some() && (!multiplies || material.diffuse[..3] == [0.0; 3]) {
                material.diffuse[..3].fill(1.0);
            }
            if color_file(stated).is_none()
                && let Some(glow) = images.get(file_of(&stated.pbr.emission_color))?
            {
                show_glow_map(&mut material, glow, Vec3::ONE);
            }
            if let Some(texture) = images.get(opacity_file(stated).filter(|file| !is_color_file(file, stated)))? {
                let is_transparency = is_from_maya && file_of(&stated.fbx.transparency_color).is_some();
                let meaning = if is_transparency { Opacity::WhiteIsClear } else { Opacity::WhiteIsSolid };
                material.surface.unbaked.opacity_map = Some(OpacityMap { texture, meaning, replaces_alpha: true });
                material.surface.blend = Blend::ByAlpha;
            }
            // For the plain shaders, `ufbx` gives the transparency here too.
            if stated.features.pbr.enabled && stated.features.transmission.enabled && material.diffuse[3] >= 1.0 {
                make_glass(&mut material, number(&stated.pbr.transmission_factor).unwrap_or(0.0) as f32, None);
            }
            let clamp = shown_file(stated).and_then(|file| ufbx::find_prop(&file.element.props, "clamp"));
            if clamp.is_some_and(|clamp| clamp.value_int != 0) {
                material.surface.unbaked.wrap = [Wrap::Clamp; 2];
            }
            asset.materials.push(material);
            note_left_out(stated, left_out);
        }
        asset.textures = images.textures;
        if asset.materials.iter().all(|material| material.diffuse[3] == 0.0) {
            images.warnings.add(WarningCode::ZeroAlpha, None, asset.materials.len(), || {
                "every material is wholly transparent; taken as opaque".into()
            });
            for material in &mut asset.materials {
                material.diffuse[3] = 1.0;
            }
        }
        Ok(Self { plain: None })
    }

    /// Never empty.
    pub fn slots(&mut self, node: &ufbx::Node, mesh: &ufbx::Mesh, asset: &mut Asset) -> Vec<Slot> {
        let stated = if node.materials.is_empty() { &mesh.materials } else { &node.materials };
        if stated.is_empty() {
            let material = *self.plain.get_or_insert_with(|| {
                asset.materials.push(Material::white(Label::default()));
                MaterialId::new(asset.materials.len() - 1)
            });
            return vec![Slot { material, mapping: UvMapping::default(), alpha: 1.0 }];
        }
        let slots = stated.iter().map(|stated| {
            let material = MaterialId::new(stated.element.typed_id as usize);
            let mapping = shown_file(stated).map_or_else(UvMapping::default, |file| mapping(file, mesh));
            Slot { material, mapping, alpha: asset.materials[material.index()].diffuse[3] }
        });
        slots.collect()
    }
}

fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.into_iter().find(|file| file.has_file)
}

/// The image of a property that `ufbx` does not know, such as `3dsMax|maps|texmap_diffuse` of a renderer's material.
fn file_named<'a>(stated: &'a ufbx::Material, names: &[&str]) -> Option<&'a ufbx::Texture> {
    let is_wanted = |property: &str| {
        let last_part = property.rsplit('|').next().unwrap_or_default().replace(['_', ' '], "");
        names.iter().any(|name| name.eq_ignore_ascii_case(&last_part))
    };
    let maps = stated.textures.iter().filter(|map| is_wanted(&map.material_prop));
    maps.flat_map(|map| &map.texture.file_textures).find(|file| file.has_file)
}

fn color_file(stated: &ufbx::Material) -> Option<&ufbx::Texture> {
    let known = file_of(&stated.pbr.base_color).or_else(|| file_of(&stated.fbx.diffuse_color));
    known.or_else(|| {
        file_named(stated, &["texmapDiffuse", "diffuseMap", "diffuseColorMap", "baseColorMap", "baseTexmap"])
    })
}

fn opacity_file(stated: &ufbx::Material) -> Option<&ufbx::Texture> {
    let maps = [&stated.pbr.opacity, &stated.fbx.transparency_color, &stated.fbx.transparency_factor];
    let known = maps.into_iter().find_map(file_of);
    known.or_else(|| file_named(stated, &["texmapOpacity", "opacityMap", "cutoutMap", "Tr"]))
}

/// The image whose place on the mesh counts.
fn shown_file(stated: &ufbx::Material) -> Option<&ufbx::Texture> {
    color_file(stated).or_else(|| file_of(&stated.pbr.emission_color)).or_else(|| opacity_file(stated))
}

fn number(map: &MaterialMap) -> Option<f64> {
    map.has_value.then_some(map.value_vec4.x)
}

fn color(map: &MaterialMap) -> Option<DVec3> {
    map.has_value.then(|| DVec3::new(map.value_vec4.x, map.value_vec4.y, map.value_vec4.z))
}

fn plain_colors(stated: &ufbx::Material, writer: Writer) -> Material {
    let (fbx, pbr) = (&stated.fbx, &stated.pbr);
    let shown = |map: &MaterialMap, factor: &MaterialMap| {
        let value = (color(map)? * number(factor).unwrap_or(1.0)).as_vec3();
        Some(if writer == Writer::Other { value.clamp(Vec3::ZERO, Vec3::ONE) } else { space::gamma(value) })
    };
    let mut material = Material::white(label_of(&stated.element));
    let diffuse = shown(&pbr.base_color, &pbr.base_factor).or_else(|| shown(&fbx.diffuse_color, &fbx.diffuse_factor));
    material.diffuse = diffuse.unwrap_or(Vec3::ONE).extend(opacity(stated).clamp(0.0, 1.0) as f32).into();
    if file_of(&pbr.emission_color).is_none_or(|glow| is_color_file(glow, stated)) {
        material.emissive = shown(&pbr.emission_color, &pbr.emission_factor).unwrap_or_default().into();
    }
    material.power = number(&fbx.specular_exponent).unwrap_or(0.0).max(0.0) as f32;
    if material.power > 0.0 && stated.shader_type != ShaderType::FbxLambert {
        material.specular = shown(&fbx.specular_color, &fbx.specular_factor).unwrap_or_default().into();
    }
    material
}

fn opacity(stated: &ufbx::Material) -> f64 {
    let property = |name| ufbx::find_prop(&stated.element.props, name).map(|property| property.value_vec4.x);
    let (fbx, pbr) = (&stated.fbx, &stated.pbr);
    let has_map = opacity_file(stated).is_some();
    if stated.shader_type == ShaderType::WavefrontMtl {
        // Some programs write `Tr 1` for opaque or `d 0` beside a map, and none means a material to be invisible.
        return (number(&pbr.opacity).filter(|&solid| solid > 0.0 || !has_map))
            .or(property("Tr").filter(|&clear| clear < 1.0).map(|clear| 1.0 - clear))
            .unwrap_or(1.0);
    }
    if has_map {
        return 1.0;
    }
    number(&pbr.opacity).or(property("Opacity")).unwrap_or_else(|| {
        let filter = color(&fbx.transparency_color).map_or(0.0, |color| color.element_sum() / 3.0);
        1.0 - number(&fbx.transparency_factor).unwrap_or(0.0) * filter
    })
}

fn is_color_file(file: &ufbx::Texture, stated: &ufbx::Material) -> bool {
    color_file(stated).is_some_and(|own| own.file_index == file.file_index)
}

fn note_left_out(stated: &ufbx::Material, left_out: &mut LeftOut) {
    let (fbx, pbr) = (&stated.fbx, &stated.pbr);
    let maps = [
        (&pbr.emission_color, "emissive maps"),
        (&pbr.metalness, "metalness and roughness maps"),
        (&pbr.roughness, "metalness and roughness maps"),
        (&pbr.specular_color, "specular maps"),
        (&fbx.specular_factor, "specular maps"),
        (&pbr.ambient_occlusion, "occlusion maps"),
        (&pbr.displacement_map, "displacement maps"),
        (&fbx.reflection_color, "reflection maps"),
    ];
    let shown = shown_file(stated).map(|file| file.file_index);
    for (map, kind) in maps {
        left_out.add_if(file_of(map).is_some_and(|file| Some(file.file_index) != shown), kind);
    }
    left_out
        .add_if(pbr.base_color.texture.as_ref().is_some_and(|map| map.file_textures.len() > 1), "layers of textures");
    left_out.add_if(number(&pbr.metalness).is_some_and(|metalness| metalness > 0.0), "metalness");
}
