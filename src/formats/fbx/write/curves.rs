//! FBX's frame rates, and rotations as its Euler angles: about x, then y, then z.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3, EulerRot, Quat, Vec3};

use crate::formats::export::NodeCurve;
use crate::scene::Clip;

/// How far in radians a turn between two keys may stray when its angles are blended.
const STRAY: f64 = 1e-3;
/// How often a turn is halved at most.
const HALVINGS: u8 = 10;
/// The share of a frame that a jump of Blender's angles may take.
const LONGEST_JUMP: f64 = 0.02;
/// A turn that lasts longer than so many frames does not get a key on each.
const LONGEST_TURN: f64 = 4096.0;

#[derive(Clone, Copy)]
pub(super) struct FrameRate {
    pub per_second: f64,
    /// FBX's number for it.
    pub mode: i32,
}

impl FrameRate {
    /// The clip's own if it counts in frames, and else 30.
    pub fn of(clip: Option<&Clip>) -> Self {
        let known = [(24.0, 11), (25.0, 10), (48.0, 5), (50.0, 4), (60.0, 3)];
        let own = known.into_iter().find(|&(rate, _)| Some(rate) == clip.map(Clip::ticks_per_second));
        let (per_second, mode) = own.unwrap_or((30.0, 6));
        Self { per_second, mode }
    }

    /// The times of the frames between two keys.
    fn between(self, start: f64, end: f64) -> impl Iterator<Item = f64> {
        let first = (start * self.per_second + 0.01).ceil();
        let count = (end * self.per_second - 0.01).ceil() - first;
        let count = if count > LONGEST_TURN { 0 } else { count as u32 };
        (0..count).map(move |frame| (first + f64::from(frame)) / self.per_second)
    }
}

pub(super) fn degrees(rotation: Quat) -> DVec3 {
    Key::new(0.0, rotation.as_dquat().normalize(), DVec3::ZERO).angles.map(f64::to_degrees)
}

#[derive(Clone, Copy)]
struct Key {
    seconds: f64,
    rotation: DQuat,
    angles: DVec3,
}

impl Key {
    /// Of all the angles that make `rotation`, it has those closest to `near`.
    fn new(seconds: f64, rotation: DQuat, near: DVec3) -> Self {
        let matrix = DMat3::from_quat(rotation);
        let level = matrix.x_axis.x.hypot(matrix.x_axis.y);
        // Where x points along z, the first and last angles turn about one axis, and the last may stay as it was.
        let z = if level < 1e-5 { near.z } else { matrix.x_axis.y.atan2(matrix.x_axis.x) };
        let before_z = DMat3::from_rotation_z(-z) * matrix;
        let y = (-before_z.x_axis.z).atan2(before_z.x_axis.x);
        let x = (-before_z.z_axis.y).atan2(before_z.y_axis.y);
        let [first, second] = [DVec3::new(x, y, z), DVec3::new(x + PI, PI - y, z + PI)]
            .map(|angles| angles + ((near - angles) / TAU).round() * TAU);
        let angles = if first.distance(near) <= second.distance(near) { first } else { second };
        Self { seconds, rotation, angles }
    }

    /// The angles that Blender gives an object in place of this key's: those with the least sum.
    fn remade(self) -> DVec3 {
        let DVec3 { x, y, z } = self.angles;
        let [first, second] =
            [self.angles, DVec3::new(x + PI, PI - y, z + PI)].map(|angles| angles - (angles / TAU).round() * TAU);
        if first.abs().element_sum() <= second.abs().element_sum() { first } else { second }
    }
}

/// The curve in degrees, with keys added until it follows `curve`; or `None` if that takes more than `most_keys`.
/// Blender makes an object's angles anew at each key, so that they may jump. Keys `on_frames`, and close to either side
/// of each jump, hide that.
pub(super) fn euler(
    curve: &NodeCurve<Quat>,
    on_frames: Option<FrameRate>,
    most_keys: usize,
) -> Option<NodeCurve<Vec3>> {
    let mut rotations = curve.values.iter().map(|rotation| rotation.as_dquat().normalize());
    let longest_jump = on_frames.map_or(f64::INFINITY, |rate| LONGEST_JUMP / rate.per_second);
    let mut from = rotations.next()?;
    let mut keys = vec![Key::new(curve.seconds[0], from, DVec3::ZERO)];
    for (&[start, end], to) in curve.seconds.array_windows().zip(rotations) {
        let frames = on_frames.filter(|_| from != to).into_iter().flat_map(|rate| rate.between(start, end));
        for seconds in frames {
            let rotation = from.slerp(to, (seconds - start) / (end - start)).normalize();
            turn_to(&mut keys, seconds, rotation, longest_jump, HALVINGS);
        }
        turn_to(&mut keys, end, to, longest_jump, HALVINGS);
        from = to;
        if keys.len() > most_keys {
            return None;
        }
    }
    Some(NodeCurve {
        seconds: keys.iter().map(|key| key.seconds).collect(),
        values: keys.iter().map(|key| key.angles.map(f64::to_degrees).as_vec3()).collect(),
    })
}

fn turn_to(keys: &mut Vec<Key>, seconds: f64, rotation: DQuat, longest_jump: f64, halvings: u8) {
    let from = keys[keys.len() - 1];
    let to = Key::new(seconds, rotation, from.angles);
    let halfway = from.rotation.lerp(rotation, 0.5);
    let angles = from.angles.midpoint(to.angles);
    let blended = DQuat::from_euler(EulerRot::ZYX, angles.z, angles.y, angles.x);
    let strays = blended.dot(halfway).abs() < (STRAY / 2.0).cos();
    let jumps = seconds - from.seconds > longest_jump && from.remade().distance(to.remade()) > PI;
    if halvings > 0 && (strays || jumps) {
        turn_to(keys, from.seconds.midpoint(seconds), halfway, longest_jump, halvings - 1);
        turn_to(keys, seconds, rotation, longest_jump, halvings - 1);
    } else {
        keys.push(to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_s_angles_pass_half_a_turn_in_an_instant() {
        let curve = NodeCurve { seconds: vec![0.0, 1.0], values: [3.0, 3.3].map(Quat::from_rotation_z).to_vec() };
        let angles = euler(&curve, Some(FrameRate::of(None)), 1000).unwrap();
        let past = angles.values.iter().position(|angles| angles.z > 180.0).unwrap();
        assert!(angles.seconds[past] - angles.seconds[past - 1] < 0.02 / 30.0);
        assert!(angles.seconds.len() < 40);
    }

    #[test]
    fn blended_angles_follow_a_turn_through_the_pole() {
        for tilt in [0.0, 1e-6, 1e-4, 1e-2, 0.3] {
            let turn = |seconds: f64| Quat::from_rotation_x(tilt) * Quat::from_rotation_y(seconds as f32 * 0.5);
            let seconds: Vec<f64> = (0..26).map(f64::from).collect();
            let curve = NodeCurve { values: seconds.iter().copied().map(turn).collect(), seconds };
            let angles = euler(&curve, None, 1000).unwrap();
            for (&[start, end], &[from, to]) in angles.seconds.array_windows().zip(angles.values.array_windows()) {
                let between = from.lerp(to, 0.3).as_dvec3().map(f64::to_radians);
                let blended = DQuat::from_euler(EulerRot::ZYX, between.z, between.y, between.x);
                let stray = blended.angle_between(turn(start + 0.3 * (end - start)).as_dquat().normalize());
                assert!(stray < 2.0 * STRAY, "{stray} at {start} with a tilt of {tilt}");
            }
        }
    }
}
