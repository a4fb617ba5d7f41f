//! Materials and images.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;

use super::Scene;
use crate::app::cli::blender::exchange::{self, Arrays, Pixels, Transparency, item};
use crate::asset::{Asset, Blend, Label, Material, Texture, TextureId};
use crate::diagnostic::{Result, WarningCode, Warnings, quoted};
use crate::files::{self, has_extension};
use crate::formats::import::malformed;
use crate::formats::import::space::gamma;
use crate::images::{EXTENSIONS, Image, ImageFile};

/// The share of light that a surface other than metal reflects.
const PLAIN_REFLECTANCE: f32 = 0.04;

/// Both keep their numbers.
pub(super) fn read(
    scene: &Scene,
    arrays: &Arrays,
    folder: &Path,
    asset: &mut Asset,
    warnings: &mut Warnings,
) -> Result<()> {
    for image in &scene.images {
        asset.textures.push(texture(image, arrays, folder, warnings)?);
    }
    for stated in &scene.materials {
        let id = |index: Option<usize>| {
            index.map(|index| item(&scene.images, index).map(|_| TextureId::new(index))).transpose()
        };
        let mut material = colors(stated);
        material.surface.color_map = id(stated.color_map)?;
        material.surface.normal_map = id(stated.normal_map)?;
        if let Some(id) = material.surface.color_map {
            asset.textures[id.index()].nearest |= stated.nearest;
            let is_opaque = stated.transparency == Transparency::None && stated.alpha >= 1.0;
            material.surface.blend = if is_opaque { Blend::Opaque } else { Blend::ByAlpha };
        }
        asset.materials.push(material);
    }
    Ok(())
}

fn colors(stated: &exchange::Material) -> Material {
    let mut material = Material::white(Label::named(&stated.identity.name));
    material.diffuse = gamma(stated.color.into()).extend(stated.alpha).into();
    material.emissive = gamma(Vec3::from(stated.emission) * stated.emission_strength).into();
    material.surface.two_sided = stated.two_sided;
    let strength = 2.0 * stated.specular_level * if stated.is_imported { 1.0 } else { PLAIN_REFLECTANCE };
    let specular = gamma(Vec3::from(stated.specular) * strength);
    if stated.roughness < 1.0 && specular != Vec3::ZERO {
        material.specular = specular.into();
        material.power = 2.0 / stated.roughness.max(0.01).powi(4) - 2.0;
    }
    material
}

fn texture(image: &exchange::Image, arrays: &Arrays, folder: &Path, warnings: &mut Warnings) -> Result<Texture> {
    let name = match &image.identity {
        exchange::Identity { id: Some(id), .. } => id.clone(),
        exchange::Identity { name, .. } if has_extension(Path::new(name), EXTENSIONS) => name.clone(),
        exchange::Identity { name, .. } => format!("{name}.png"),
    };
    let mut texture = Texture::named(&name);
    if let Some(pixels) = &image.pixels {
        texture.file = Some(Arc::new(ImageFile::from_image(from_floats(pixels, arrays)?)));
    } else if let Some(file) = &image.file {
        let file = ImageFile::new(files::disk().read(&folder.join(file))?);
        texture.file =
            Some(Arc::new(file.map_err(|error| error.advised(&format!("it is the image {}", quoted(&name))))?));
    } else if image.identity.id.is_none() {
        let message = format!("texture {} is missing in Blender, so only its name is written", quoted(&name));
        warnings.add_apart(WarningCode::TextureUnreadable, None, 1, message);
    }
    Ok(texture)
}

fn from_floats(&Pixels { size: [width, height], values, is_linear }: &Pixels, arrays: &Arrays) -> Result<Image> {
    let values: &[f32] = arrays.get(values)?;
    crate::images::limits::check_total(u64::from(width) * u64::from(height), "of a model's textures")?;
    let area = width as usize * height as usize;
    let channels =
        values.len().checked_div(area).filter(|channels| (1..=4).contains(channels) && channels * area == values.len());
    let channels = channels.ok_or_else(|| malformed("an image has fewer or more pixels than its size says"))?;
    let pixel = |values: &[f32]| {
        let color = if channels < 3 { Vec3::splat(values[0]) } else { Vec3::from_slice(values) };
        let color = if is_linear { gamma(color) } else { color };
        color.extend(values.get(3).copied().unwrap_or(1.0)).to_array().map(|level| (level * 255.0).round() as u8)
    };
    let rows = values.chunks(channels * width as usize).rev();
    Ok(Image::new(width, height, rows.flat_map(|row| row.chunks(channels).map(pixel)).collect()))
}
