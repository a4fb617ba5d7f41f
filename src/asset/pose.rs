//! Where frames and vertices stand in the world.

use glam::Affine3A;

use super::sample::sample;
use super::{Asset, Channels, Clip, FrameId, Placement, SkinWeights, Transform, affine, handedness};

/// The world matrix of each frame, from its parent and its own matrix. Parents come before their children.
pub(crate) fn worlds_of(frames: impl IntoIterator<Item = (Option<FrameId>, Affine3A)>) -> Vec<Affine3A> {
    let frames = frames.into_iter();
    let mut worlds: Vec<Affine3A> = Vec::with_capacity(frames.size_hint().0);
    for (parent, local) in frames {
        worlds.push(parent.map_or(local, |parent| worlds[parent.index()] * local));
    }
    worlds
}

impl Channels {
    pub fn at(&self, tick: f64, rest: Transform) -> Transform {
        Transform {
            scale: sample(&self.scale, tick).unwrap_or(rest.scale),
            rotation: sample(&self.rotation, tick).unwrap_or(rest.rotation),
            position: sample(&self.position, tick).unwrap_or(rest.position),
        }
    }
}

/// A clip of an asset, ready to be posed at many ticks.
pub(crate) struct Poser<'a> {
    asset: &'a Asset,
    /// For each frame that the clip moves, its rest transform and its keys.
    tracks: Vec<Option<(Transform, Channels)>>,
}

impl<'a> Poser<'a> {
    pub fn new(asset: &'a Asset, clip: &Clip) -> Self {
        let mut tracks = vec![None; asset.frames.len()];
        for track in &clip.tracks {
            let rest = Transform::decompose(&affine(&asset.frames[track.frame.index()].matrix));
            tracks[track.frame.index()] = Some((rest, track.animation.channels()));
        }
        Self { asset, tracks }
    }

    /// Relative to the frame's parent.
    pub fn local(&self, frame: FrameId, tick: f64) -> Affine3A {
        match &self.tracks[frame.index()] {
            Some((rest, channels)) => channels.at(tick, *rest).compose(),
            None => affine(&self.asset.frames[frame.index()].matrix),
        }
    }

    pub fn worlds(&self, tick: f64) -> Vec<Affine3A> {
        let frames = self.asset.frames.iter().enumerate();
        worlds_of(frames.map(|(index, frame)| (frame.parent, self.local(FrameId::new(index), tick))))
    }
}

impl Asset {
    /// The world matrix of each frame at rest.
    pub(crate) fn rest_worlds(&self) -> Vec<Affine3A> {
        worlds_of(self.frames.iter().map(|frame| (frame.parent, affine(&frame.matrix))))
    }

    /// Whether a placed mesh is seen in a mirror when the frames stand at `worlds`. A skin goes by the bone that
    /// moves the most vertices.
    pub(crate) fn is_mirrored(&self, placement: &Placement, worlds: &[Affine3A]) -> bool {
        let bones = self.meshes[placement.mesh.index()].bones.iter().zip(&placement.bones);
        let moved = |bone: &SkinWeights| bone.weights.iter().filter(|weight| weight.is_normal()).count();
        match bones.map(|(bone, frame)| (moved(bone), bone, frame)).max_by_key(|bone| bone.0) {
            Some((1.., bone, frame)) => handedness(&worlds[frame.index()]) != handedness(&affine(&bone.offset)),
            _ => placement.frame.is_some_and(|frame| handedness(&worlds[frame.index()]) < 0.0),
        }
    }
}
