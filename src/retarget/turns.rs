//! Small sums about directions.

use glam::{Quat, Vec3};

/// The least turn from one direction to another. Nothing, if either has no length.
pub(super) fn swing(from: Vec3, to: Vec3) -> Quat {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else { return Quat::IDENTITY };
    let cosine = from.dot(to);
    if cosine < -0.999 {
        return Quat::from_rotation_arc(from, to);
    }
    // Unlike `from_rotation_arc`, this does not round the smallest turns to none.
    Quat::from_vec4(from.cross(to).extend(1.0 + cosine)).normalize()
}

/// `turn`, swung so that it takes `from` to the direction of `to`.
pub(super) fn aimed(turn: Quat, from: Vec3, to: Vec3) -> Quat {
    swing(turn * from, to) * turn
}

/// The angle about the unit vector `axis` that brings `from` nearest to `to`.
pub(super) fn twist_between(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let (from, to) = (from.reject_from_normalized(axis), to.reject_from_normalized(axis));
    from.cross(to).dot(axis).atan2(from.dot(to))
}

/// The part of `turn` that is about the unit vector `axis`, from -π to π.
pub(super) fn twist_of(turn: Quat, axis: Vec3) -> f32 {
    2.0 * (turn.xyz().dot(axis) * turn.w.signum()).atan2(turn.w.abs())
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
pub(super) fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
