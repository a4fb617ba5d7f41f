//! One list of keys.

use glam::Vec4;

use super::all_finite;
use crate::asset::{KeyKind, KeyList};
use crate::diagnostic::{WarningCode, Warnings, counted};

/// Leaves finite keys at strictly rising ticks, and no rotation of zero length.
pub(crate) fn repair(list: &mut KeyList, warnings: &mut Warnings) {
    let (at, width) = (list.label.at, list.kind.width());
    let disordered = list.ticks.array_windows().filter(|[a, b]| a >= b).count();
    warnings.add(WarningCode::KeyOrder, at, disordered, || {
        "keys are out of order or share a time; sorted, keeping the later of each time".into()
    });
    if disordered > 0 || !all_finite(&list.values) {
        let mut keys: Vec<(u32, &[f32])> = list.ticks.iter().copied().zip(list.values.chunks(width)).rev().collect();
        keys.retain(|(_, values)| all_finite(values));
        let spoiled = list.ticks.len() - keys.len();
        warnings.add(WarningCode::NotFinite, at, spoiled, || {
            format!("NaN or infinity spoils {}; dropped", counted(spoiled, "key", "keys"))
        });
        keys.sort_by_key(|key| key.0);
        keys.dedup_by_key(|key| key.0);
        let values = keys.iter().flat_map(|key| key.1).copied().collect();
        list.ticks = keys.iter().map(|key| key.0).collect();
        list.values = values;
    }
    if list.kind == KeyKind::Rotation {
        rotations(list, warnings);
    }
}

fn rotations(list: &mut KeyList, warnings: &mut Warnings) {
    let (mut zero, mut flipped) = (0, 0);
    let mut before = Vec4::ZERO;
    for key in list.values.as_chunks_mut::<4>().0 {
        if *key == [0.0; 4] {
            *key = [1.0, 0.0, 0.0, 0.0];
            zero += 1;
        }
        // q and -q are one rotation, so this changes nothing here, and sends Direct3D the short way too.
        if before.dot(Vec4::from(*key)) < 0.0 {
            *key = key.map(|value| -value);
            flipped += 1;
        }
        before = Vec4::from(*key);
    }
    warnings.add(WarningCode::ZeroQuaternion, list.label.at, zero, || {
        "a rotation key is all zeros; read as no rotation".into()
    });
    warnings.add(WarningCode::RotationSignFlip, list.label.at, flipped, || {
        "neighbouring rotation keys have opposite signs; blended the short way".into()
    });
}
