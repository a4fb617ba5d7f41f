//! Materials and their images.

use std::collections::HashMap;

use glam::{Affine2, DVec2, DVec3, Vec3};
use ufbx::{MaterialMap, Scene, ShaderType};

use crate::asset::{Asset, Label, Material, MaterialId, Texture, TextureId};
use crate::diagnostic::{WarningCode, Warnings};
use crate::formats::import::{LeftOut, Neighbours, UvMapping, embedded_texture, space};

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
        neighbours: &Neighbours<'_>,
        asset: &mut Asset,
        left_out: &mut LeftOut,
        warnings: &mut Warnings,
    ) -> Self {
        let multiplies = scene.metadata.file_format == ufbx::FileFormat::Obj || writer == Writer::Xplay;
        let mut made = HashMap::new();
        let mut texture = |map: Option<&ufbx::Texture>| {
            let file = map?;
            *made.entry(file.file_index).or_insert_with(|| {
                asset.textures.push(image(file, neighbours, warnings)?);
                Some(TextureId::new(asset.textures.len() - 1))
            })
        };
        for stated in &scene.materials {
            let mut material = plain_colors(stated, writer);
            material.surface.color_map = texture(color_file(stated));
            material.surface.normal_map = texture(file_of(&stated.pbr.normal_map));
            material.surface.two_sided = stated.features.double_sided.enabled;
            // In FBX an image takes the place of the colour, which is then often black or grey.
            if color_file(stated).is_some() && (!multiplies || material.diffuse[..3] == [0.0; 3]) {
                material.diffuse[..3].fill(1.0);
            }
            asset.materials.push(material);
            note_left_out(stated, left_out);
        }
        if asset.materials.iter().all(|material| material.diffuse[3] == 0.0) {
            warnings.add(WarningCode::ZeroAlpha, None, asset.materials.len(), || {
                "every material is wholly transparent; taken as opaque".into()
            });
            for material in &mut asset.materials {
                material.diffuse[3] = 1.0;
            }
        }
        Self { plain: None }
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
            let mapping = color_file(stated).map_or_else(UvMapping::default, |file| mapping(file, mesh));
            Slot { material, mapping, alpha: asset.materials[material.index()].diffuse[3] }
        });
        slots.collect()
    }
}

fn file_of(map: &MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.into_iter().find(|file| file.has_file)
}

fn color_file(stated: &ufbx::Material) -> Option<&ufbx::Texture> {
    file_of(&stated.pbr.base_color).or_else(|| file_of(&stated.fbx.diffuse_color))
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
    let mut material = Material::white(Label::named(&stated.element.name));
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
    if pbr.opacity.texture.is_some() || fbx.transparency_color.texture.is_some() {
        return 1.0;
    }
    if stated.shader_type == ShaderType::WavefrontMtl {
        // Some programs write `Tr 1` for opaque, and none means a material to be invisible.
        return number(&pbr.opacity)
            .or(property("Tr").filter(|&clear| clear < 1.0).map(|clear| 1.0 - clear))
            .unwrap_or(1.0);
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
        (&pbr.opacity, "opacity maps"),
        (&fbx.transparency_color, "opacity maps"),
        (&pbr.metalness, "metalness and roughness maps"),
        (&pbr.roughness, "metalness and roughness maps"),
        (&pbr.specular_color, "specular maps"),
        (&fbx.specular_factor, "specular maps"),
        (&pbr.ambient_occlusion, "occlusion maps"),
        (&pbr.displacement_map, "displacement maps"),
        (&fbx.reflection_color, "reflection maps"),
    ];
    for (map, kind) in maps {
        left_out.add_if(file_of(map).is_some_and(|file| !is_color_file(file, stated)), kind);
    }
    left_out
        .add_if(pbr.base_color.texture.as_ref().is_some_and(|map| map.file_textures.len() > 1), "layers of textures");
    left_out.add_if(number(&pbr.metalness).is_some_and(|metalness| metalness > 0.0), "metalness");
}

fn image(file: &ufbx::Texture, neighbours: &Neighbours<'_>, warnings: &mut Warnings) -> Option<Texture> {
    let names = [&file.raw_relative_filename, &file.raw_absolute_filename, &file.raw_filename];
    let name = neighbours.decode(names.into_iter().find(|name| !name.is_empty())?);
    if file.content.is_empty() {
        let statement = ufbx::find_prop(&file.element.props, "obj|args").map(|own| after_options(&own.value_str));
        return Some(Texture::named(statement.unwrap_or(&name).trim_matches('"')));
    }
    embedded_texture(name.rsplit(['/', '\\']).next().unwrap_or_default(), file.content.to_vec(), warnings)
}

/// The file name in a statement of an .mtl file. After an option, `ufbx` keeps only its last word.
fn after_options(statement: &str) -> &str {
    let mut rest = statement.trim();
    let mut option = "";
    while let Some((word, after)) = rest.split_once([' ', '\t']) {
        if word.starts_with('-') && word[1..].starts_with(char::is_alphabetic) {
            option = word;
        } else if ["-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type"].contains(&option) {
            option = "";
        } else if option.is_empty() || word.parse::<f64>().is_err() {
            break;
        }
        rest = after.trim_start();
    }
    rest
}

fn mapping(file: &ufbx::Texture, mesh: &ufbx::Mesh) -> UvMapping {
    let set = mesh.uv_sets.iter().take(UvMapping::SETS).position(|set| *set.name == *file.uv_set).unwrap_or(0);
    let option =
        |name| ufbx::find_prop(&file.element.props, name).map(|own| DVec2::new(own.value_vec4.x, own.value_vec4.y));
    // An .mtl file has the options -s and -o for this.
    let (scale, offset) = (option("s"), option("o"));
    let transform = if scale.is_some() || offset.is_some() {
        let scale = scale.unwrap_or(DVec2::ONE).map(|factor| if factor == 0.0 { 1.0 } else { factor });
        Affine2::from_scale_angle_translation(scale.as_vec2(), 0.0, offset.unwrap_or_default().as_vec2())
    } else {
        let ufbx::Matrix { m00, m10, m01, m11, m03, m13, .. } = file.texture_to_uv;
        Affine2::from_cols_array(&[m00, m10, m01, m11, m03, m13].map(|value| value as f32))
    };
    UvMapping { set, transform }
}
