//! Materials, and the textures that they name.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Label, TextureId};
use crate::diagnostic::Location;
#[cfg(feature = "images")]
use crate::images::bake::NewAlpha;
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
    /// What only the format that it was read from can say of it, for that format's writer.
    pub native: Option<Arc<dyn Any + Send + Sync>>,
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
            native: None,
        }
    }

    pub fn native<T: Any>(&self) -> Option<&T> {
        self.native.as_deref()?.downcast_ref()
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
    pub light_map: Option<LightMap>,
    pub two_sided: bool,
    /// The diffuse colour or the vertex colours show as they are, whatever the light.
    pub unlit: bool,
    pub blend: Blend,
    pub unbaked: Unbaked,
}

impl Surface {
    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut TextureId> {
        let sphere = self.sphere.as_mut().map(|sphere| &mut sphere.texture);
        let light = self.light_map.as_mut().map(|light| &mut light.texture);
        let opacity = self.unbaked.opacity_map.as_mut().map(|opacity| &mut opacity.texture);
        self.color_map.iter_mut().chain(&mut self.normal_map).chain(sphere).chain(light).chain(opacity)
    }
}

/// How a material's pixels go together with what lies behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// By the alpha of the colour times that of the texture. Where both are 1 throughout, this is opaque.
    #[default]
    ByAlpha,
    /// Alpha means nothing.
    Opaque,
    /// A pixel is either solid or clear.
    Masked {
        /// The least alpha, out of 255, that is solid.
        cutoff: u8,
    },
    /// The colour is added to what lies behind.
    Additive,
}

impl Blend {
    /// The usual cut-out, at half alpha.
    pub const HALF_MASKED: Self = Self::Masked { cutoff: 128 };

    /// What makes an image look much the same when it is blended by alpha.
    #[cfg(feature = "images")]
    pub(crate) fn as_alpha(self) -> NewAlpha {
        match self {
            Self::ByAlpha => NewAlpha::Same,
            Self::Opaque => NewAlpha::Solid,
            Self::Masked { cutoff } => NewAlpha::CutAt(cutoff),
            Self::Additive => NewAlpha::Brightness,
        }
    }

    /// The same for a colour without an image.
    pub(crate) fn plain_color(self, color @ [red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
        if self != Self::Additive {
            return color;
        }
        let brightness = red.max(green).max(blue).clamp(1e-3, 1.0);
        [red / brightness, green / brightness, blue / brightness, alpha * brightness]
    }
}

/// The diffuse and emissive colours under which a lit material shows `color` whatever the light.
pub(crate) fn as_glow([red, green, blue, alpha]: [f32; 4]) -> ([f32; 4], [f32; 3]) {
    // Light cannot make a full channel brighter, and an engine without emissive colours then still shows it.
    let full = |channel: f32| f32::from(channel >= 1.0);
    ([full(red), full(green), full(blue), alpha], [red, green, blue])
}

/// An image of the light that falls on a surface. It lies on the second UV set, or on the only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LightMap {
    pub texture: TextureId,
    pub effect: LightEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightEffect {
    Multiplies,
    /// Middle grey changes nothing.
    MultipliesTwice,
    Adds,
}

/// What a reader asks of a material's image. The loader builds it into a copy once the images are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unbaked {
    pub black_is_clear: bool,
    /// The image only glows, in this colour, over the diffuse colour.
    pub glow: Option<[u8; 3]>,
    pub opacity_map: Option<OpacityMap>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpacityMap {
    pub texture: TextureId,
    pub meaning: Opacity,
    /// Otherwise it multiplies the alpha of the colour image.
    pub replaces_alpha: bool,
}

/// The first two go by an image's alpha instead, if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Opacity {
    WhiteIsSolid,
    WhiteIsClear,
    RedIsGlass { clearness: u8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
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
    /// One that has only a name, under which a game is to find it.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// One that holds an image file, such as a PNG or DDS.
    #[cfg(feature = "images")]
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> crate::diagnostic::Result<Self> {
        Ok(Self { file: Some(Arc::new(ImageFile::new(bytes)?)), ..Self::named(name) })
    }

    pub(crate) fn rename(&mut self, name: String) {
        let old = std::mem::replace(&mut self.name, name);
        self.former_name.get_or_insert(old);
    }

    /// The name without its folders.
    pub(crate) fn file_name(&self) -> &str {
        crate::files::without_folders(&self.name).trim()
    }

    /// One that lies inside the model, and is drawn as this one is.
    pub(crate) fn changed_copy(&self, suffix: &str, png: ImageFile) -> Self {
        let stem = self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem);
        Self { file: Some(Arc::new(png)), nearest: self.nearest, ..Self::named(format!("{stem}{suffix}.png")) }
    }

    /// The name as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was found. `None` for one that lies inside the model's file, and without the `images` feature.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The bytes of its file, if it was found, and the usual extension of their format, such as `png` or `dds`. A
    /// colour key is not in them.
    #[cfg(feature = "images")]
    pub fn encoded(&self) -> Option<(&[u8], &'static str)> {
        self.file.as_ref()?.bytes()
    }

    /// Its pixels, if it was found. They are decoded on first use.
    pub fn image(&self) -> Option<&Image> {
        self.file.as_ref()?.pixels().ok()
    }
}
