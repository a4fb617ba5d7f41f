//! Takes, with their layers, pivots and Euler angles worked into plain channels.

use glam::{DQuat, Quat};
use ufbx::{AnimStack, BakedAnim, BakedKeyFlags, Scene, Transform};

use super::{allocator, failure, vector};
use crate::asset::FrameId;
use crate::diagnostic::Result;
use crate::formats::import::{Budget, ImportedClip, ImportedCurve, ImportedTrack, malformed, space};

/// Keys at least this frequent are samples that an exporter took, and what lies between them means nothing.
const SAMPLED_RATE: f64 = 19.5;

pub(super) fn read<'a>(
    scene: &'a Scene,
    frames: &[Option<FrameId>],
    memory_limit: usize,
    budget: &Budget,
) -> Result<Vec<ImportedClip<'a>>> {
    let mut takes = Vec::new();
    for stack in &scene.anim_stacks {
        budget.spend(scene.nodes.len(), 1)?;
        let options = ufbx::BakeOpts {
            temp_allocator: allocator(memory_limit),
            result_allocator: allocator(memory_limit),
            resample_rate: scene.settings.frames_per_second.clamp(1.0, 240.0),
            minimum_sample_rate: SAMPLED_RATE,
            max_keyframe_segments: 256,
            step_handling: ufbx::BakeStepHandling::IdenticalTime,
            ..ufbx::BakeOpts::default()
        };
        let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(|cause| failure(&cause, "FBX"))?;
        if baked.nodes.iter().any(is_keyed) {
            takes.push(take(scene, stack, &baked, frames, budget)?);
        }
    }
    Ok(takes)
}

/// A node is also baked for the keys of its other properties.
fn is_keyed(node: &ufbx::BakedNode) -> bool {
    let vectors = node.translation_keys.iter().chain(&node.scale_keys).map(|key| key.flags);
    let mut flags = vectors.chain(node.rotation_keys.iter().map(|key| key.flags));
    !(node.constant_translation && node.constant_rotation) || flags.any(|flags| flags.has_any(BakedKeyFlags::KEYFRAME))
}

fn take<'a>(
    scene: &'a Scene,
    stack: &'a AnimStack,
    baked: &BakedAnim,
    frames: &[Option<FrameId>],
    budget: &Budget,
) -> Result<ImportedClip<'a>> {
    let (begin, end) = match stack.time_begin < stack.time_end {
        true => (stack.time_begin, stack.time_end),
        false => (baked.key_time_min, baked.key_time_max.max(baked.key_time_min)),
    };
    if !(end - begin).is_finite() {
        return Err(malformed("a take has a time that is no number"));
    }
    let mut motions = Vec::with_capacity(baked.nodes.len());
    for keyed in &baked.nodes {
        let Some(frame) = frames[keyed.typed_id as usize] else { continue };
        budget.spend(keyed.rotation_keys.len() + keyed.scale_keys.len() + keyed.translation_keys.len() + 8, 6)?;
        let track = Track { anim: &stack.anim, node: &scene.nodes[keyed.typed_id as usize], begin, end };
        let rotations = keyed.rotation_keys.iter().map(|key| (key.time, key.flags, rotation(key.value)));
        let scales = keyed.scale_keys.iter().map(|key| (key.time, key.flags, vector(key.value)));
        let positions =
            keyed.translation_keys.iter().map(|key| (key.time, key.flags, space::vector(vector(key.value))));
        let motion = ImportedTrack {
            rotation: track.curve(rotations, |transform| rotation(transform.rotation)),
            scale: track.curve(scales, |transform| vector(transform.scale)),
            position: track.curve(positions, |transform| space::vector(vector(transform.translation))),
        };
        motions.push((frame, motion));
    }
    Ok(ImportedClip { name: &stack.element.name, seconds: end - begin, motions })
}

fn rotation(rotation: ufbx::Quat) -> Quat {
    space::rotation(DQuat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w).as_quat())
}

/// One node over the time of one take.
#[derive(Clone, Copy)]
struct Track<'a> {
    anim: &'a ufbx::Anim,
    node: &'a ufbx::Node,
    begin: f64,
    end: f64,
}

impl<'a> Track<'a> {
    fn curve<T: 'a>(
        self,
        baked: impl Iterator<Item = (f64, BakedKeyFlags, T)>,
        part: fn(Transform) -> T,
    ) -> ImportedCurve<'a, T> {
        let at = move |seconds: f64| part(ufbx::evaluate_transform(self.anim, self.node, self.begin + seconds));
        let mut keys = Vec::with_capacity(baked.size_hint().0 + 2);
        // For each key, whether the file itself has both it and the one before, as samples.
        let mut follows_sample = Vec::with_capacity(keys.capacity());
        let mut written_before = None;
        for (time, flags, value) in baked.filter(|key| (self.begin..=self.end).contains(&key.0)) {
            let written = flags.has_any(BakedKeyFlags::KEYFRAME).then_some(time);
            keys.push((time - self.begin, value));
            follows_sample.push(written.zip(written_before).is_some_and(|(to, from)| to - from <= 1.0 / SAMPLED_RATE));
            written_before = written;
        }
        if keys.first().is_none_or(|first| first.0 > 0.0) {
            keys.insert(0, (0.0, at(0.0)));
            follows_sample.insert(0, false);
        }
        let length = self.end - self.begin;
        if keys.last().is_some_and(|last| last.0 < length) {
            keys.push((length, at(length)));
            follows_sample.push(false);
        }
        if follows_sample[1..].iter().all(|&follows| follows) {
            return ImportedCurve { keys, between: None };
        }
        let between = move |key: usize, seconds: f64| (follows_sample.get(key + 1) != Some(&true)).then(|| at(seconds));
        ImportedCurve { keys, between: Some(Box::new(between)) }
    }
}
