//! Lights as Direct3D 9's fixed pipeline has them.

use glam::{DVec3, Vec3};

use super::Camera;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Directional {
    /// A unit vector towards the light.
    pub towards: Vec3,
    pub color: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Light {
    /// A material's ambient colour is its diffuse.
    pub ambient: Vec3,
    pub key: Directional,
    pub fill: Directional,
    /// The brightness of the key light's highlights.
    pub specular: f32,
    /// `D3DRS_NORMALIZENORMALS`. Without it, a normal's length scales its light.
    pub normalize_normals: bool,
}

impl Light {
    /// White light that moves with the camera, so that whatever side is seen is easy to read.
    pub fn neutral(camera: &Camera) -> Self {
        let from = |x, y, z, brightness| Directional {
            towards: (camera.rotation() * DVec3::new(x, y, z).normalize()).as_vec3(),
            color: Vec3::splat(brightness),
        };
        let (key, fill) = (from(-0.45, 0.6, -0.7, 0.66), from(0.8, -0.15, -0.5, 0.2));
        Self { ambient: Vec3::splat(0.4), key, fill, specular: 0.3, normalize_normals: true }
    }

    /// One directional light without highlights, with Direct3D's default states. Colours are `0xRRGGBB`.
    pub fn single(color: u32, travelling: Vec3, ambient: u32) -> Self {
        let rgb = |color: u32| Vec3::from([16, 8, 0].map(|shift| (color >> shift & 0xff) as f32 / 255.0));
        let key = Directional { towards: -travelling.normalize(), color: rgb(color) };
        Self { ambient: rgb(ambient), key, ..Self::default() }
    }
}
