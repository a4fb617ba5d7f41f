//! Images inside a model's file, and the coordinates that place a texture.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::asset::Texture;
use crate::diagnostic::{WarningCode, Warnings, quoted};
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

/// `None`, with a warning, if `bytes` are no image that can be read.
pub(crate) fn embedded_texture(name: &str, bytes: Vec<u8>, warnings: &mut Warnings) -> Option<Texture> {
    match ImageFile::new(bytes) {
        Ok(file) => Some(Texture { file: Some(Arc::new(file)), ..Texture::named(name) }),
        Err(error) => {
            let message = format!("the embedded image {} cannot be read: {}", quoted(name), error.message());
            warnings.add_apart(WarningCode::TextureUnreadable, None, 1, message);
            None
        }
    }
}
