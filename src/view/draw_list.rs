//! Everything that one picture shows.

use std::collections::HashSet;

use glam::{DMat4, DQuat, DVec3};

use super::{Camera, Light, Look, Shading, Shapes};
use crate::anim::Pose;
use crate::scene::{FrameId, InstanceId, Model};

/// Aids that can be drawn with a model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Overlays {
    pub skeleton: bool,
    pub wireframe: bool,
    pub normals: bool,
    /// Colours the surface by the weights of [`Style::bone`].
    pub weights: bool,
    pub grid: bool,
    pub axes: bool,
    pub two_sided: bool,
}

/// Which subsets of the model are drawn. Props always are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Visible {
    AllBut(HashSet<(InstanceId, usize)>),
    Only(InstanceId),
}

impl Default for Visible {
    fn default() -> Self {
        Self::AllBut(HashSet::new())
    }
}

impl Visible {
    pub fn shows(&self, instance: InstanceId, subset: usize) -> bool {
        match self {
            Self::AllBut(hidden) => hidden.is_empty() || !hidden.contains(&(instance, subset)),
            Self::Only(only) => instance == *only,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub look: Look,
    pub overlays: Overlays,
    pub visible: Visible,
    /// The selected frame.
    pub bone: Option<FrameId>,
    /// The selected subset.
    pub subset: Option<(InstanceId, usize)>,
}

impl Style {
    /// The selected subset has an outline, or if there is none, the meshes in the selected frame.
    pub fn outlines(&self, model: &Model, instance: InstanceId, subset: usize) -> bool {
        match self.subset {
            _ if self.overlays.weights => false,
            Some(selected) => selected == (instance, subset),
            None => self.bone.is_some() && model.instances()[instance.index()].frame == self.bone,
        }
    }
}

/// From where a picture is seen, and on what.
pub(crate) struct Sight {
    pub camera: Camera,
    pub size: [u32; 2],
    /// Straight alpha, in gamma space.
    pub background: [u8; 4],
}

pub(crate) struct DrawList<'a> {
    pub to_clip: DMat4,
    pub eye: DVec3,
    /// From the camera's right, up and forward to the world.
    pub rotation: DQuat,
    pub light: Light,
    /// Straight alpha, in gamma space.
    pub background: [u8; 4],
    pub pose: &'a Pose,
    pub style: &'a Style,
    pub shapes: &'a Shapes,
}

impl<'a> DrawList<'a> {
    /// The pose under the light that its style asks for.
    pub fn new(pose: &'a Pose, sight: &Sight, style: &'a Style, shapes: &'a Shapes) -> Self {
        let camera = &sight.camera;
        let light = match style.look {
            Look { shading: Shading::Unlit, .. } => Light::even(),
            Look { studio: true, .. } => Light::studio(camera),
            _ => Light::neutral(camera),
        };
        Self {
            to_clip: camera.to_clip(sight.size),
            eye: camera.eye(),
            rotation: camera.rotation(),
            light,
            background: style.look.backdrop.gradient().map_or(sight.background, |[top, _]| top),
            pose,
            style,
            shapes,
        }
    }
}
