//! A camera that orbits a point.

use glam::{DMat4, DQuat, DVec3, Vec3};

use super::extent::Extent;
use crate::anim::Ray;
pub(crate) use crate::asset::edit::Up;

/// The tangent of half of 45°.
pub(super) const HALF_FIELD: f64 = std::f64::consts::SQRT_2 - 1.0;

/// How the user asks to see a model. What is left open is chosen to suit it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    pub yaw: Option<f64>,
    pub pitch: Option<f64>,
    pub zoom: Option<f64>,
    pub up: Up,
    pub orthographic: bool,
    /// The model must fit at every yaw.
    pub turning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Depth {
    Between(f64, f64),
    /// Whatever holds this sphere.
    Around(DVec3, f64),
}

impl Depth {
    /// With room for a grid, and for poses that the extent missed.
    fn around(extent: &Extent) -> Self {
        Self::Around(extent.centre, 3.0 * extent.radius)
    }
}

/// A left-handed camera with a vertical field of view of 45°.
///
/// ```
/// # let model = xplay::Model::load("data/knight.x")?;
/// let mut player = xplay::Player::new(&model);
/// let camera = xplay::Camera::framing(&player, [400, 400]);
/// let under_pointer = player.pose().pick(camera.ray([200.0, 200.0], [400, 400]));
/// assert!(under_pointer.is_some());
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) target: DVec3,
    pub(crate) distance: f64,
    /// Degrees. Both 0 looks along +z; a positive pitch looks down.
    pub(crate) yaw: f64,
    pub(crate) pitch: f64,
    pub(crate) up: Up,
    pub(crate) orthographic: bool,
    /// The tangent of half the vertical field of view.
    pub(super) half_field: f64,
    depth: Depth,
}

impl Camera {
    /// Looks from `eye` at `target` with y up, and sees what lies between the distances `near` and `far`.
    pub fn look_at(eye: [f32; 3], target: [f32; 3], near: f32, far: f32) -> Self {
        let target = Vec3::from(target).as_dvec3();
        let (forward, distance) = (target - Vec3::from(eye).as_dvec3()).normalize_and_length();
        let (yaw, pitch) = (forward.x.atan2(forward.z).to_degrees(), (-forward.y).asin().to_degrees());
        Self {
            target,
            distance,
            yaw,
            pitch,
            up: Up::Y,
            orthographic: false,
            half_field: HALF_FIELD,
            depth: Depth::Between(near.into(), far.into()),
        }
    }

    /// This camera with the parts that `aim` sets.
    pub(crate) fn aimed(self, aim: Aim) -> Self {
        Self {
            yaw: aim.yaw.map_or(self.yaw, |yaw| yaw % 360.0),
            pitch: aim.pitch.map_or(self.pitch, |pitch| pitch % 360.0),
            distance: self.distance / aim.zoom.unwrap_or(1.0),
            up: aim.up,
            orthographic: aim.orthographic,
            ..self
        }
    }

    /// The side from which this camera looks.
    pub(crate) fn aim(&self) -> Aim {
        let &Self { yaw, pitch, up, orthographic, .. } = self;
        Aim { yaw: Some(yaw), pitch: Some(pitch), up, orthographic, ..Aim::default() }
    }

    /// The same view, of a model that may reach further than before.
    pub(crate) fn holding(self, extent: &Extent) -> Self {
        Self { depth: Depth::around(extent), ..self }
    }

    /// From the camera's right, up and forward to the world.
    pub(crate) fn rotation(&self) -> DQuat {
        self.up.rotation()
            * DQuat::from_rotation_y(self.yaw.to_radians())
            * DQuat::from_rotation_x(self.pitch.to_radians())
    }

    pub(crate) fn forward(&self) -> DVec3 {
        self.rotation() * DVec3::Z
    }

    pub(crate) fn eye(&self) -> DVec3 {
        self.target - self.forward() * self.distance
    }

    /// A point well within the depth that is seen, at this place in the picture, whose edges are at -1 and 1.
    pub(super) fn far_point(&self, place: glam::DVec2, size: [u32; 2]) -> DVec3 {
        let (near, far) = self.near_and_far();
        let depth = near.midpoint(far);
        let top = self.half_field * if self.orthographic { self.distance } else { depth };
        self.eye() + self.rotation() * DVec3::new(place.x * top * aspect(size), place.y * top, depth)
    }

    /// The world units that the picture spans from top to bottom, at the target.
    pub(crate) fn span(&self) -> f64 {
        2.0 * self.half_field * self.distance
    }

    pub(crate) fn set_span(&mut self, span: f64) {
        self.distance = span / (2.0 * self.half_field);
    }

    fn view(&self) -> DMat4 {
        DMat4::from_rotation_translation(self.rotation(), self.eye()).inverse()
    }

    fn near_and_far(&self) -> (f64, f64) {
        match self.depth {
            Depth::Between(near, far) => (near, far),
            Depth::Around(centre, radius) => {
                let ahead = (centre - self.eye()).dot(self.forward());
                let least = if self.orthographic { f64::MIN } else { 0.02 * self.distance.min(radius) };
                let near = (ahead - radius).max(least);
                (near, (ahead + radius).max(near + radius))
            }
        }
    }

    /// Depth runs from 0 to 1, as in Direct3D.
    fn projection(&self, size: [u32; 2]) -> DMat4 {
        use glam::dcamera::lh::proj::directx;
        let ((near, far), top) = (self.near_and_far(), self.span() / 2.0);
        if self.orthographic {
            directx::orthographic(-top * aspect(size), top * aspect(size), -top, top, near, far)
        } else {
            directx::perspective(2.0 * self.half_field.atan(), aspect(size), near, far)
        }
    }

    /// From the world to clip space. Direct3D 9 samples a pixel at its corner and wgpu at its centre, so the
    /// picture is moved by half a pixel.
    #[cfg(feature = "render")]
    pub(crate) fn to_clip(self, size: [u32; 2]) -> DMat4 {
        let [width, height] = size.map(|side| f64::from(side.max(1)));
        DMat4::from_translation(DVec3::new(1.0 / width, -1.0 / height, 0.0)) * self.projection(size) * self.view()
    }

    /// The view matrix, as `D3DXMatrixLookAtLH` gives it.
    pub fn view_matrix(&self) -> [f32; 16] {
        self.view().as_mat4().to_cols_array()
    }

    /// The projection matrix for a picture of `size` pixels, as `D3DXMatrixPerspectiveFovLH` gives it.
    pub fn projection_matrix(&self, size: [u32; 2]) -> [f32; 16] {
        self.projection(size).as_mat4().to_cols_array()
    }

    /// The ray through a point of a picture of `size` pixels. The centre of the top left pixel is `[0.5, 0.5]`.
    pub fn ray(&self, point: [f32; 2], size: [u32; 2]) -> Ray {
        let [x, y] = [0, 1].map(|axis| (f64::from(point[axis]) - 0.5) / f64::from(size[axis].max(1)) - 0.5);
        let across = self.rotation() * DVec3::new(x * aspect(size), -y, 0.0) * self.span();
        let forward = self.forward();
        let (origin, direction) = if self.orthographic {
            (self.eye() + across + forward * self.near_and_far().0, forward)
        } else {
            (self.eye(), (forward * self.distance + across).normalize_or(forward))
        };
        Ray { origin: origin.as_vec3().into(), direction: direction.as_vec3().into() }
    }
}

pub(super) fn aspect([width, height]: [u32; 2]) -> f64 {
    f64::from(width.max(1)) / f64::from(height.max(1))
}
