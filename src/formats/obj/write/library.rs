//! The MTL file.

use super::objects::{line, word};
use crate::diagnostic::Result;
use crate::formats::export::{AlphaMode, ExportedImage, GENERATOR, Looks, linear, safe_stem};
use crate::formats::package::Package;
use crate::images::Alpha;
use crate::unique::UniqueNames;

/// Tools show a textured glow at full strength or not at all, so a fainter one is left out.
const FAINTEST_TEXTURED_GLOW: f32 = 0.5;

pub(super) struct Library {
    /// For each look.
    pub names: Vec<String>,
    /// For each picture.
    paths: Vec<String>,
}

impl Library {
    pub fn new(looks: &Looks<'_>, package: &mut Package<'_>) -> Result<Self> {
        let mut names = UniqueNames::default();
        let add = |picture: &ExportedImage<'_>| {
            package.add_image(&safe_stem(&picture.name), picture.extension, &picture.bytes)
        };
        Ok(Self {
            names: looks.list.iter().map(|look| names.claim(&word(&look.name))).collect(),
            paths: looks.pictures.iter().map(add).collect::<Result<_>>()?,
        })
    }

    pub fn text(&self, looks: &Looks<'_>) -> Vec<u8> {
        let mut text = format!("# {GENERATOR}\n").into_bytes();
        for (look, name) in looks.list.iter().zip(&self.names) {
            let [red, green, blue, alpha] = linear(look.diffuse);
            let glow = linear(look.emissive);
            let faintest = if look.color_map.is_some() { FAINTEST_TEXTURED_GLOW } else { 0.0 };
            let glows = glow.iter().any(|&channel| channel > faintest);
            text.extend(format!("\nnewmtl {name}\n").bytes());
            line(&mut text, "Kd", &[red, green, blue]);
            line(&mut text, "Ks", &if look.is_shiny() { linear(look.material.specular) } else { [0.0; 3] });
            line(&mut text, "Ns", &[look.material.power.clamp(0.0, 1000.0)]);
            if glows {
                line(&mut text, "Ke", &glow);
            }
            line(&mut text, "d", &[alpha]);
            text.extend(format!("illum {}\n", if look.is_shiny() { 2 } else { 1 }).bytes());
            let has_alpha = |picture: usize| looks.pictures[picture].alpha != Alpha::Opaque;
            let alpha_map = look.color_map.filter(|map| look.alpha_mode != AlphaMode::Opaque && has_alpha(map.picture));
            let glow_map = look.color_map.filter(|_| glows);
            let maps = [
                ("map_Kd", look.color_map),
                ("map_d", alpha_map),
                ("map_Ke", glow_map),
                ("map_Bump -bm 1", look.normal_map),
            ];
            for (keyword, map) in maps {
                if let Some(map) = map {
                    text.extend(format!("{keyword} {}\n", self.paths[map.picture]).bytes());
                }
            }
        }
        text
    }
}
