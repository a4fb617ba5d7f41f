//! The images of materials, and how they lie on a mesh.

use std::collections::HashMap;

use glam::{Affine2, DVec2};

use super::NOT_A_COMMENT;
use crate::asset::{Texture, TextureId};
use crate::diagnostic::{Budget, Result, Warnings};
use crate::formats::import::{EmbeddedImages, Neighbours, UvMapping};
use crate::images::stand_in;

/// Makes each texture when a material first needs it.
pub(super) struct Images<'a> {
    neighbours: &'a Neighbours<'a>,
    budget: &'a Budget,
    pub warnings: &'a mut Warnings,
    pub textures: Vec<Texture>,
    /// By the number of the file.
    made: HashMap<u32, Option<TextureId>>,
    embedded: EmbeddedImages,
}

impl<'a> Images<'a> {
    pub fn new(neighbours: &'a Neighbours<'a>, budget: &'a Budget, warnings: &'a mut Warnings) -> Self {
        Self {
            neighbours,
            budget,
            warnings,
            textures: Vec::new(),
            made: HashMap::new(),
            embedded: EmbeddedImages::default(),
        }
    }

    pub fn get(&mut self, file: Option<&ufbx::Texture>) -> Result<Option<TextureId>> {
        let Some(file) = file else { return Ok(None) };
        if let Some(&made) = self.made.get(&file.file_index) {
            return Ok(made);
        }
        let id = self.texture(file)?.map(|texture| {
            self.textures.push(texture);
            TextureId::new(self.textures.len() - 1)
        });
        self.made.insert(file.file_index, id);
        Ok(id)
    }

    fn texture(&mut self, file: &ufbx::Texture) -> Result<Option<Texture>> {
        let names = [&file.raw_relative_filename, &file.raw_absolute_filename, &file.raw_filename];
        let Some(name) = names.into_iter().find(|name| !name.is_empty()) else { return Ok(None) };
        let name = self.neighbours.decode(name);
        if file.content.is_empty() {
            // Unless it is told to embed images, Blender keeps only the names of a stand-in and of its file.
            let named = Texture::named(&*name);
            let has_its_name =
                file.video.as_ref().is_some_and(|video| video.element.name.starts_with(stand_in::PREFIX));
            let missing = stand_in::from_file_name(named.file_name());
            if missing.contains(['/', '\\']) || (has_its_name && !missing.starts_with(stand_in::PREFIX)) {
                return Ok(Some(Texture::named(missing)));
            }
            let statement = ufbx::find_prop(&file.element.props, "obj|args").map(|own| after_options(&own.value_str));
            return Ok(Some(Texture::named(statement.unwrap_or(&name).trim_matches('"').replace(NOT_A_COMMENT, ""))));
        }
        self.embedded.texture(Texture::named(name).file_name(), &file.content, self.budget, self.warnings)
    }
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

pub(super) fn mapping(file: &ufbx::Texture, mesh: &ufbx::Mesh) -> UvMapping {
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
