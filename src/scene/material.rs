use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::TextureId;

/// A Direct3D 9 material. Colours are in gamma space, as in the file.
#[derive(Clone, Debug)]
pub struct Material {
    pub(crate) name: String,
    pub(crate) diffuse: [f32; 4],
    pub(crate) specular: [f32; 3],
    pub(crate) power: f32,
    pub(crate) emissive: [f32; 3],
    pub(crate) texture: Option<TextureId>,
}

impl Material {
    pub(crate) const WHITE: Self = Self {
        name: String::new(),
        diffuse: [1.0; 4],
        specular: [0.0; 3],
        power: 0.0,
        emissive: [0.0; 3],
        texture: None,
    };

    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Red, green, blue and alpha. Vertex colours take its place where a mesh has them.
    pub fn diffuse(&self) -> [f32; 4] {
        self.diffuse
    }

    /// The colour of highlights.
    pub fn specular(&self) -> [f32; 3] {
        self.specular
    }

    /// The sharpness of highlights; 0 means none.
    pub fn power(&self) -> f32 {
        self.power
    }

    /// The colour that shows without light.
    pub fn emissive(&self) -> [f32; 3] {
        self.emissive
    }

    /// The diffuse texture.
    pub fn texture(&self) -> Option<TextureId> {
        self.texture
    }
}

/// A texture that materials name.
#[derive(Clone, Debug)]
pub struct Texture {
    pub(crate) name: String,
    pub(crate) path: Option<PathBuf>,
    pub(crate) image: Option<Arc<Image>>,
    /// Drawn as square pixels, without filtering or repeating.
    pub(crate) crisp: bool,
}

impl Texture {
    /// The name as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was found. Always `None` without the `images` feature.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its pixels, if it was found.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_deref()
    }
}

/// How much of an image's alpha matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alpha {
    Opaque,
    /// Every pixel is either clear or solid.
    Cutout,
    Translucent,
}

/// A picture in memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: Vec<[u8; 4]>,
    pub(crate) alpha: Alpha,
}

impl Image {
    /// Neither side may be 0.
    #[cfg(feature = "images")]
    pub(crate) fn new(width: u32, height: u32, pixels: Vec<[u8; 4]>) -> Self {
        let (clear, partial) = pixels.iter().fold((false, false), |(clear, partial), &[.., alpha]| {
            (clear | (alpha == 0), partial | (alpha != 0 && alpha != 255))
        });
        let alpha = match (clear, partial) {
            (_, true) => Alpha::Translucent,
            (true, false) => Alpha::Cutout,
            (false, false) => Alpha::Opaque,
        };
        Self { width, height, pixels, alpha }
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and straight alpha, in rows from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({}x{})", self.width, self.height)
    }
}
