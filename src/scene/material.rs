use super::{Blend, SphereMap, TextureId};

/// A Direct3D 9 material. Colours are in gamma space, as in the file.
#[derive(Clone, Debug)]
pub struct Material {
    pub(crate) name: String,
    pub(crate) diffuse: [f32; 4],
    pub(crate) specular: [f32; 3],
    pub(crate) power: f32,
    pub(crate) emissive: [f32; 3],
    pub(crate) texture: Option<TextureId>,
    pub(crate) normal_map: Option<TextureId>,
    pub(crate) sphere: Option<SphereMap>,
    pub(crate) two_sided: bool,
    pub(crate) blend: Blend,
}

impl Material {
    pub(crate) const WHITE: Self = Self {
        name: String::new(),
        diffuse: [1.0; 4],
        specular: [0.0; 3],
        power: 0.0,
        emissive: [0.0; 3],
        texture: None,
        normal_map: None,
        sphere: None,
        two_sided: false,
        blend: Blend::ByAlpha,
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

    /// The normal map of its effect. xplay exports it, and does not draw it.
    pub fn normal_map(&self) -> Option<TextureId> {
        self.normal_map
    }

    /// Whether the backs of its faces are drawn too.
    pub fn is_two_sided(&self) -> bool {
        self.two_sided
    }
}
