//! Materials, and the textures that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Label, TextureId};
use crate::diagnostic::Location;
use crate::images::{Image, ImageFile};

/// Colours are in gamma space.
#[derive(Clone, Debug)]
pub(crate) struct Material {
    pub label: Label,
    pub diffuse: [f32; 4],
    /// What to show in place of a diffuse colour that would hide the model. A .x file is written without it.
    pub guessed_diffuse: Option<[f32; 4]>,
    /// The image that a game or a guess gives it, in place of its own. A .x file is written without it.
    pub guessed_color_map: Option<TextureId>,
    pub power: f32,
    pub specular: [f32; 3],
    pub emissive: [f32; 3],
    pub surface: Surface,
}

impl Material {
    pub fn white(label: Label) -> Self {
        Self {
            label,
            diffuse: [1.0; 4],
            guessed_diffuse: None,
            guessed_color_map: None,
            power: 0.0,
            specular: [0.0; 3],
            emissive: [0.0; 3],
            surface: Surface::default(),
        }
    }

    /// With the guessed one.
    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut TextureId> {
        self.surface.textures_mut().chain(&mut self.guessed_color_map)
    }
}

/// A material's images, and how it is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surface {
    pub color_map: Option<TextureId>,
    pub normal_map: Option<TextureId>,
    pub sphere: Option<SphereMap>,
    pub two_sided: bool,
    pub blend: Blend,
}

impl Surface {
    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut TextureId> {
        let sphere = self.sphere.as_mut().map(|sphere| &mut sphere.texture);
        self.color_map.iter_mut().chain(&mut self.normal_map).chain(sphere)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    #[default]
    ByAlpha,
    /// Alpha means nothing.
    Opaque,
    Additive,
}

/// MikuMikuDance looks these up by the normal as the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SphereMap {
    pub texture: TextureId,
    /// Otherwise it multiplies.
    pub adds: bool,
}

/// A texture that materials name.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    pub(crate) name: String,
    /// What the model's file calls it, if it has been renamed since.
    pub(crate) former_name: Option<String>,
    /// Where it is first named.
    pub(crate) at: Option<Location>,
    /// `None` if it is missing, or lies inside the model's file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) file: Option<Arc<ImageFile>>,
    /// The files that it may mean and that were not used, which no output may replace.
    pub(crate) passed_over: Vec<PathBuf>,
    /// Only an effect or an unknown object uses it, so it is no fault if it is missing.
    pub(crate) optional: bool,
    /// `file` is a new picture for the game's file of this name.
    pub(crate) is_repainted: bool,
    /// Not smoothed.
    pub(crate) nearest: bool,
    /// Drawn as square pixels, without filtering or repeating.
    pub(crate) crisp: bool,
}

impl Texture {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(crate) fn rename(&mut self, name: String) {
        let old = std::mem::replace(&mut self.name, name);
        self.former_name.get_or_insert(old);
    }

    /// The name as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was found. `None` for one that lies inside the model's file, and without the `images` feature.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its pixels, if it was found. They are decoded on first use.
    pub fn image(&self) -> Option<&Image> {
        self.file.as_ref()?.pixels().ok()
    }
}
