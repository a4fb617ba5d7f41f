//! Everything that one picture shows.

use std::collections::HashSet;

use glam::{DMat4, DVec3};

use super::{Camera, Light, Lines};
use crate::anim::Pose;
use crate::scene::{FrameId, InstanceId};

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
    pub overlays: Overlays,
    pub visible: Visible,
    /// The selected frame.
    pub bone: Option<FrameId>,
    /// The selected subset, which is tinted.
    pub subset: Option<(InstanceId, usize)>,
}

pub(crate) struct DrawList<'a> {
    pub to_clip: DMat4,
    pub eye: DVec3,
    pub forward: DVec3,
    pub light: Light,
    /// Straight alpha, in gamma space.
    pub background: [u8; 4],
    pub pose: &'a Pose,
    pub style: &'a Style,
    pub lines: &'a Lines,
}

impl<'a> DrawList<'a> {
    /// The pose through `camera`, under neutral light.
    pub fn new(
        pose: &'a Pose,
        camera: &Camera,
        size: [u32; 2],
        background: [u8; 4],
        style: &'a Style,
        lines: &'a Lines,
    ) -> Self {
        let (eye, forward) = (camera.eye(), camera.rotation() * DVec3::Z);
        Self {
            to_clip: camera.to_clip(size),
            eye,
            forward,
            light: Light::neutral(camera),
            background,
            pose,
            style,
            lines,
        }
    }
}
