//! Images inside a model's file, and the coordinates that place a texture.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::asset::Texture;
use crate::diagnostic::{Budget, Result, WarningCode, Warnings, quoted};
use crate::images::ImageFile;

/// How a material lays its image on a mesh. A .x model has only the first set, as it stands, so this is built into it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct UvMapping {
    pub set: usize,
    pub transform: Affine2,
}

impl UvMapping {
    /// The most that Direct3D 9 has.
    pub const SETS: usize = 8;

    /// Set `number` of the model, given the file's sets. The image's set changes places with the first.
    pub fn uv(&self, number: usize, of_set: impl Fn(usize) -> Vec2) -> Vec2 {
        match number {
            0 => self.transform.transform_point2(of_set(self.set)),
            _ if number == self.set => of_set(0),
            _ => of_set(number),
        }
    }
}

/// The images inside a model's file. Those that have the same bytes are held and decoded once.
#[derive(Default)]
pub(crate) struct EmbeddedImages {
    by_ending: HashMap<(usize, Vec<u8>), Vec<Arc<ImageFile>>>,
}

impl EmbeddedImages {
    /// `None`, with a warning, if `bytes` are no image that can be read.
    pub fn texture(
        &mut self,
        name: &str,
        bytes: &[u8],
        budget: &Budget,
        warnings: &mut Warnings,
    ) -> Result<Option<Texture>> {
        /// So many bytes are compared in the time that a number takes.
        const COMPARED_AT_ONCE: usize = 64;

        let alike = self.by_ending.entry((bytes.len(), bytes[bytes.len().saturating_sub(64)..].to_vec())).or_default();
        budget.spend(alike.len(), 1 + bytes.len() / COMPARED_AT_ONCE)?;
        let file = match alike.iter().find(|file| file.bytes().is_some_and(|(own, _)| own == bytes)).cloned() {
            Some(file) => file,
            None => {
                budget.spend(bytes.len(), 1)?;
                match ImageFile::new(bytes.to_vec()) {
                    Ok(file) => alike.push_mut(Arc::new(file)).clone(),
                    Err(error) => {
                        let message =
                            format!("the embedded image {} cannot be read: {}", quoted(name), error.message());
                        warnings.add_apart(WarningCode::TextureUnreadable, None, 1, message);
                        return Ok(None);
                    }
                }
            }
        };
        Ok(Some(match file.stands_in_for() {
            Some(missing) => Texture::named(missing),
            None => Texture { file: Some(file), ..Texture::named(name) },
        }))
    }
}
