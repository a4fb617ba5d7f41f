//! The keys of one track.

use bytemuck::Pod;
use glam::Quat;

use super::all_finite;
use crate::asset::{Animation, AnimationDetails, KeyKind, Keys};
use crate::diagnostic::{Location, WarningCode, Warnings, counted};

/// Leaves finite keys at strictly rising ticks, and no rotation of zero length.
pub(crate) fn repair(animation: &mut Animation, details: Option<&AnimationDetails>, warnings: &mut Warnings) {
    let own_place = animation.label.at;
    let at = |kind| details.and_then(|details| details.label_of(kind)).map_or(own_place, |label| label.at);
    put_in_order(&mut animation.rotation, at(KeyKind::Rotation), warnings);
    put_in_order(&mut animation.scale, at(KeyKind::Scale), warnings);
    put_in_order(&mut animation.position, at(KeyKind::Position), warnings);
    put_in_order(&mut animation.matrix, at(KeyKind::Matrix), warnings);
    rotations(&mut animation.rotation.values, at(KeyKind::Rotation), warnings);
}

fn put_in_order<T: Pod>(keys: &mut Keys<T>, at: Option<Location>, warnings: &mut Warnings) {
    let is_finite = |values: &[T]| all_finite(bytemuck::cast_slice(values));
    let disordered = keys.ticks.array_windows().filter(|[a, b]| a >= b).count();
    warnings.add(WarningCode::KeyOrder, at, disordered, || {
        "keys are out of order or share a time; sorted, keeping the later of each time".into()
    });
    if disordered == 0 && is_finite(&keys.values) {
        return;
    }
    let mut pairs: Vec<(u32, T)> = keys.ticks.iter().copied().zip(keys.values.iter().copied()).rev().collect();
    pairs.retain(|(_, value)| is_finite(&[*value]));
    let spoiled = keys.ticks.len() - pairs.len();
    warnings.add(WarningCode::NotFinite, at, spoiled, || {
        format!("NaN or infinity spoils {}; dropped", counted(spoiled, "key", "keys"))
    });
    pairs.sort_by_key(|key| key.0);
    pairs.dedup_by_key(|key| key.0);
    (keys.ticks, keys.values) = pairs.into_iter().unzip();
}

fn rotations(values: &mut [Quat], at: Option<Location>, warnings: &mut Warnings) {
    const ZERO: Quat = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
    let (mut zero, mut flipped) = (0, 0);
    let mut before = ZERO;
    for value in values {
        if *value == ZERO {
            value.w = 1.0;
            zero += 1;
        }
        // q and -q are one rotation, so this changes nothing here, and sends Direct3D the short way too.
        if before.dot(*value) < 0.0 {
            *value = -*value;
            flipped += 1;
        }
        before = *value;
    }
    warnings.add(WarningCode::ZeroQuaternion, at, zero, || "a rotation key is all zeros; read as no rotation".into());
    warnings.add(WarningCode::RotationSignFlip, at, flipped, || {
        "neighbouring rotation keys have opposite signs; blended the short way".into()
    });
}
