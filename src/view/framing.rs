//! Places a camera so that a model fills the picture.

use glam::DVec3;

use super::camera::{HALF_FIELD, aspect};
use super::{Aim, Camera, Extent, Up};
use crate::anim::Player;

/// The share of the picture that a framed model fills.
const FILL: f64 = 0.88;

impl Camera {
    /// Holds the whole of the player's current motion in a picture of `size` pixels, from a side that shows it well.
    pub fn framing(player: &Player, size: [u32; 2]) -> Self {
        Self::fit(&Extent::of(player), Aim::default(), size)
    }

    /// As [`framing`](Self::framing), from the given angles in degrees. Both 0 looks along +z, and a positive pitch
    /// looks down.
    pub fn framing_from(player: &Player, size: [u32; 2], yaw: f32, pitch: f32) -> Self {
        Self::fit(&Extent::of(player), Aim { yaw: Some(yaw.into()), pitch: Some(pitch.into()), ..Aim::default() }, size)
    }

    pub(crate) fn fit(extent: &Extent, aim: Aim, size: [u32; 2]) -> Self {
        Self::fit_through(HALF_FIELD, extent, aim, size)
    }

    pub(super) fn fit_through(half_field: f64, extent: &Extent, aim: Aim, size: [u32; 2]) -> Self {
        let (yaw, pitch) = match aim {
            Aim { yaw: None, pitch: None, .. } => best_angles(extent, aim.up),
            _ => (ANGLES[0].0, ANGLES[0].1),
        };
        let mut camera = Self::turned(yaw, pitch, aim.up).holding(extent).aimed(Aim { zoom: None, ..aim });
        camera.target = extent.centre;
        camera.half_field = half_field;
        let slopes = [half_field * aspect(size) * FILL, half_field * FILL];
        if !aim.turning {
            camera.target += camera.rotation() * centring(extent, &camera, slopes);
        }
        let yaws = (0..if aim.turning { 36 } else { 1 }).map(|step| camera.yaw + 10.0 * f64::from(step));
        let needed = |yaw| {
            let distance_for = |point: DVec3| match (point.x.abs() / slopes[0]).max(point.y.abs() / slopes[1]) {
                across if camera.orthographic => across,
                across => across.max(0.2 * extent.radius) - point.z,
            };
            let mut turned = camera;
            turned.yaw = yaw;
            turned.in_view(extent).map(distance_for).fold(0.0, f64::max)
        };
        camera.distance = yaws.map(needed).fold(0.01 * extent.radius, f64::max) / aim.zoom.unwrap_or(1.0);
        camera
    }

    fn turned(yaw: f64, pitch: f64, up: Up) -> Self {
        let aim = Aim { yaw: Some(yaw), pitch: Some(pitch), up, ..Aim::default() };
        Self::look_at([0.0; 3], [0.0, 0.0, 1.0], 1.0, 2.0).aimed(aim)
    }

    /// How much of `extent` lies in a picture of `size`, from 0 to 1.
    pub(crate) fn share_in_view(self, extent: &Extent, size: [u32; 2]) -> f64 {
        let is_seen = |point: &DVec3| {
            let top = self.half_field * if self.orthographic { self.distance } else { self.distance + point.z };
            point.y.abs() <= top && point.x.abs() <= top * aspect(size)
        };
        self.in_view(extent).filter(is_seen).count() as f64 / extent.points.len() as f64
    }

    /// The extent's points relative to the target, along the camera's right, up and forward.
    pub(super) fn in_view(self, extent: &Extent) -> impl Iterator<Item = DVec3> {
        let to_view = glam::DMat3::from_quat(self.rotation().inverse());
        extent.points.iter().map(move |point| to_view * (point.as_dvec3() - self.target))
    }
}

/// The move of the target, across the view, that leaves equal room on opposite sides of the extent.
fn centring(extent: &Extent, camera: &Camera, slopes: [f64; 2]) -> DVec3 {
    let slopes = if camera.orthographic { DVec3::ZERO } else { DVec3::new(slopes[0], slopes[1], 0.0) };
    let reach = |(low, high): (DVec3, DVec3), point: DVec3| {
        (low.min(point + slopes * point.z), high.max(point - slopes * point.z))
    };
    let (low, high) = camera.in_view(extent).fold((DVec3::INFINITY, DVec3::NEG_INFINITY), reach);
    ((low + high) / 2.0).with_z(0.0)
}

/// Yaw and pitch, in order of preference.
const ANGLES: [(f64, f64); 6] =
    [(-30.0, 20.0), (150.0, 20.0), (60.0, 20.0), (-120.0, 20.0), (-30.0, 50.0), (-30.0, -50.0)];

/// The first angles from which a fair part of the model faces the camera. A sign seen from behind would be blank.
pub(super) fn best_angles(extent: &Extent, up: Up) -> (f64, f64) {
    let seen = |(yaw, pitch)| {
        let towards = -Camera::turned(yaw, pitch, up).forward();
        extent.areas.iter().map(|area| area.dot(towards).max(0.0)).sum::<f64>()
    };
    let areas = ANGLES.map(seen);
    let best = areas.into_iter().fold(0.0, f64::max);
    ANGLES[areas.iter().position(|&area| area >= 0.35 * best).unwrap_or(0)]
}
