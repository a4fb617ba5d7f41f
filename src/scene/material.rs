use super::{Blend, SphereMap, TextureId};
use crate::asset::LightMap;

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
    pub(crate) light_map: Option<LightMap>,
    pub(crate) unlit: bool,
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
        light_map: None,
        unlit: false,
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

    /// An image of the light that falls on it. It lies on the second UV set, or on the only one.
    pub fn light_map(&self) -> Option<TextureId> {
        self.light_map.map(|map| map.texture)
    }

    /// How its pixels go together with what lies behind them.
    pub fn blend(&self) -> Blend {
        self.blend
    }

    /// Whether its diffuse colour shows as it is, whatever the light.
    pub fn is_unlit(&self) -> bool {
        self.unlit
    }

    /// Whether the backs of its faces are drawn too.
    pub fn is_two_sided(&self) -> bool {
        self.two_sided
    }
}
