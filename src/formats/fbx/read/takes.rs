//! Takes, with their layers, pivots and Euler angles worked into plain channels.

use glam::{DQuat, Quat};
use ufbx::{AnimStack, BakedAnim, BakedKeyFlags, Scene};

use super::plain_curves::{PlainCurve, SAMPLED_RATE};
use super::{allocator, failure, plain_takes, quaternion, vector};
use crate::asset::FrameId;
use crate::diagnostic::Result;
use crate::formats::import::{Budget, ImportedClip, ImportedCurve, ImportedTrack, malformed, space};

/// `curves` stand in for the scene's, unless there are none.
pub(super) fn read<'a>(
    scene: &'a Scene,
    curves: &'a [PlainCurve<'a>],
    frames: &[Option<FrameId>],
    memory_limit: usize,
    budget: &Budget,
) -> Result<Vec<ImportedClip<'a>>> {
    let mut takes = Vec::new();
    for stack in &scene.anim_stacks {
        crate::turns::offer();
        budget.spend(scene.nodes.len(), 1)?;
        if !curves.is_empty() && plain_takes::moves(stack) {
            let span = Span::new(stack.time_begin, stack.time_end)?;
            let motions = plain_takes::motions(scene, stack, span, curves, frames, budget)?;
            takes.push(ImportedClip { name: &stack.element.name, seconds: span.seconds(), motions });
            continue;
        }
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
    let span = match stack.time_begin < stack.time_end {
        true => Span::new(stack.time_begin, stack.time_end)?,
        false => Span::new(baked.key_time_min, baked.key_time_max.max(baked.key_time_min))?,
    };
    let mut motions = Vec::with_capacity(baked.nodes.len());
    for keyed in &baked.nodes {
        let Some(frame) = frames[keyed.typed_id as usize] else { continue };
        budget.spend(keyed.rotation_keys.len() + keyed.scale_keys.len() + keyed.translation_keys.len() + 8, 6)?;
        let node: &ufbx::Node = &scene.nodes[keyed.typed_id as usize];
        let at = move |seconds: f64| ufbx::evaluate_transform(&stack.anim, node, seconds);
        let is_written = |flags: BakedKeyFlags| flags.has_any(BakedKeyFlags::KEYFRAME);
        let turn = |value: ufbx::Quat| rotation(quaternion(value));
        let place = |value: ufbx::Vec3| space::vector(vector(value));
        let rotations = keyed.rotation_keys.iter().map(|key| (key.time, is_written(key.flags), turn(key.value)));
        let scales = keyed.scale_keys.iter().map(|key| (key.time, is_written(key.flags), vector(key.value)));
        let positions = keyed.translation_keys.iter().map(|key| (key.time, is_written(key.flags), place(key.value)));
        let motion = ImportedTrack {
            rotation: span.curve(rotations.len(), rotations, move |seconds| turn(at(seconds).rotation)),
            scale: span.curve(scales.len(), scales, move |seconds| vector(at(seconds).scale)),
            position: span.curve(positions.len(), positions, move |seconds| place(at(seconds).translation)),
        };
        motions.push((frame, motion));
    }
    Ok(ImportedClip { name: &stack.element.name, seconds: span.seconds(), motions })
}

pub(super) fn rotation(rotation: DQuat) -> Quat {
    space::rotation(rotation.as_quat())
}

/// The time of one take, in the file's seconds.
#[derive(Clone, Copy)]
pub(super) struct Span {
    begin: f64,
    end: f64,
}

impl Span {
    fn new(begin: f64, end: f64) -> Result<Self> {
        if !(end - begin).is_finite() {
            return Err(malformed("a take has a time that is no number"));
        }
        Ok(Self { begin, end })
    }

    fn seconds(self) -> f64 {
        self.end - self.begin
    }

    /// `stated` has about `count` keys: a time, whether the file itself has that key, and a value. `value_at` is for
    /// any other time.
    pub fn curve<'a, T>(
        self,
        count: usize,
        stated: impl Iterator<Item = (f64, bool, T)>,
        value_at: impl Fn(f64) -> T + 'a,
    ) -> ImportedCurve<'a, T> {
        let at = move |seconds: f64| value_at(self.begin + seconds);
        let mut keys = Vec::with_capacity(count + 2);
        // For each key, whether the file itself has both it and the one before, as samples.
        let mut follows_sample = Vec::with_capacity(keys.capacity());
        let mut written_before = None;
        for (time, is_written, value) in stated.filter(|key| (self.begin..=self.end).contains(&key.0)) {
            let written = is_written.then_some(time);
            keys.push((time - self.begin, value));
            follows_sample.push(written.zip(written_before).is_some_and(|(to, from)| to - from <= 1.0 / SAMPLED_RATE));
            written_before = written;
        }
        if keys.first().is_none_or(|first| first.0 > 0.0) {
            keys.insert(0, (0.0, at(0.0)));
            follows_sample.insert(0, false);
        }
        let length = self.seconds();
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
