//! Lights as Direct3D 9's fixed pipeline has them.

use glam::{DVec3, Vec3};

use super::Camera;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Directional {
    /// A unit vector towards the light.
    pub towards: Vec3,
    pub color: Vec3,
}

impl Directional {
    /// White light from `towards`, which is along the camera's right, up and forward.
    fn beside(camera: &Camera, towards: DVec3, brightness: f32) -> Self {
        Self { towards: (camera.rotation() * towards.normalize()).as_vec3(), color: Vec3::splat(brightness) }
    }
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
        let key = Directional::beside(camera, DVec3::new(-0.45, 0.6, -0.7), 0.66);
        let fill = Directional::beside(camera, DVec3::new(0.8, -0.15, -0.5), 0.2);
        Self { ambient: Vec3::splat(0.4), key, fill, specular: 0.3, normalize_normals: true }
    }

    /// As [`Self::neutral`], for the shader's studio light, which adds light from above. White stays just short of
    /// burning out.
    pub fn studio(camera: &Camera) -> Self {
        let key = Directional::beside(camera, DVec3::new(-0.45, 0.55, -0.7), 0.56);
        let fill = Directional::beside(camera, DVec3::new(0.75, -0.1, -0.6), 0.2);
        Self { ambient: Vec3::splat(0.36), key, fill, specular: 0.3, normalize_normals: true }
    }

    /// Shows each colour as it is stored.
    pub fn even() -> Self {
        Self { ambient: Vec3::ONE, normalize_normals: true, ..Self::default() }
    }

    /// One directional light without highlights, with Direct3D's default states. Colours are `0xRRGGBB`.
    pub fn single(color: u32, travelling: Vec3, ambient: u32) -> Self {
        let rgb = |color: u32| Vec3::from([16, 8, 0].map(|shift| (color >> shift & 0xff) as f32 / 255.0));
        let key = Directional { towards: -travelling.normalize(), color: rgb(color) };
        Self { ambient: rgb(ambient), key, ..Self::default() }
    }
}
