//! Materials, with their images embedded.

use super::document::Property::{Color, Double, Flag, Number, Url};
use super::document::Value::{Bytes, Int, Text};
use super::document::{Document, ObjectId, Written, plain};
use crate::formats::export::{ExportedImage, ExportedMaterial, Looks, linear, safe_stem};
use crate::images::stand_in;
use crate::unique::UniqueNames;

/// Returns the object of each look.
pub(super) fn write(out: &mut Document<'_>, looks: &Looks<'_>) -> Written<Vec<ObjectId>> {
    let mut names = UniqueNames::ignoring_case();
    let write_picture = |picture: &ExportedImage<'_>| {
        let stem = names.claim(&safe_stem(&picture.name));
        write_texture(out, &stem, picture)
    };
    let textures: Vec<ObjectId> = looks.pictures.iter().map(write_picture).collect::<Written<_>>()?;
    let write_look = |look: &ExportedMaterial<'_>| {
        let material = write_material(out, look)?;
        // Direct3D multiplies the emissive colour by the texture too.
        let glow_map = look.color_map.filter(|_| look.emissive != [0.0; 3]);
        for (map, property) in
            [(look.color_map, "DiffuseColor"), (glow_map, "EmissiveColor"), (look.normal_map, "NormalMap")]
        {
            if let Some(map) = map {
                out.connect_to_property(textures[map.picture], material, property);
            }
        }
        Ok(material)
    };
    looks.list.iter().map(write_look).collect()
}

fn write_material(out: &mut Document<'_>, look: &ExportedMaterial<'_>) -> Written<ObjectId> {
    let [red, green, blue, alpha] = linear(look.diffuse);
    // A texture takes the place of a colour, and leaves its factor.
    let (diffuse, grey) =
        if look.color_map.is_some() { color_and_factor([red, green, blue]) } else { ([red, green, blue], 1.0) };
    let (glow, strength) = color_and_factor(linear(look.emissive));
    let power = Number(if look.is_shiny() { look.material.power } else { 0.0 });
    out.object(["Material", "Material", ""], &look.name, |out| {
        out.leaves(&[("Version", Int(102)), ("ShadingModel", Text("phong")), ("MultiLayer", Int(0))])?;
        out.properties(&[
            ("DiffuseColor", Color(diffuse)),
            ("DiffuseFactor", Number(grey)),
            ("AmbientColor", Color([0.0; 3])),
            ("EmissiveColor", Color(glow)),
            ("EmissiveFactor", Number(strength)),
            ("SpecularColor", Color(linear(look.material.specular))),
            ("SpecularFactor", Number(if look.is_shiny() { 1.0 } else { 0.0 })),
            ("ShininessExponent", power),
            ("Shininess", power),
            ("ReflectionFactor", Number(0.0)),
            ("TransparentColor", Color([1.0; 3])),
            ("TransparencyFactor", Number(1.0 - alpha)),
            ("Opacity", Double(alpha.into())),
        ])
    })
}

/// The brightest colour of the same hue, and what dims it to `color`.
fn color_and_factor(color: [f32; 3]) -> ([f32; 3], f32) {
    let factor = color.into_iter().fold(0.0, f32::max);
    (if factor > 0.0 { color.map(|channel| channel / factor) } else { color }, factor)
}

fn write_texture(out: &mut Document<'_>, stem: &str, picture: &ExportedImage<'_>) -> Written<ObjectId> {
    let file = match picture.missing {
        Some(texture) => plain(&stand_in::to_file_name(texture.name())),
        None => format!("{stem}.{}", picture.extension),
    };
    let video = out.object(["Video", "Video", "Clip"], stem, |out| {
        out.leaf("Type", Text("Clip"))?;
        out.properties(&[("Path", Url(&file))])?;
        out.leaves(&[("UseMipMap", Int(0)), ("Filename", Text(&file)), ("RelativeFilename", Text(&file))])?;
        out.leaf("Content", Bytes(&picture.bytes))
    })?;
    let texture = out.object(["Texture", "Texture", ""], stem, |out| {
        out.leaves(&[("Type", Text("TextureVideoClip")), ("Version", Int(202))])?;
        out.leaf("TextureName", Text(&format!("{stem}\0\u{1}Texture")))?;
        out.properties(&[("UseMaterial", Flag(true))])?;
        out.leaf("Media", Text(&format!("{stem}\0\u{1}Video")))?;
        out.leaves(&[("FileName", Text(&file)), ("RelativeFilename", Text(&file))])
    })?;
    out.connect(video, texture);
    Ok(texture)
}
