//! FBX's unit of time.

pub(super) const UNITS_IN_A_SECOND: i64 = 46_186_158_000;

pub(super) fn time(seconds: f64) -> i64 {
    (seconds * UNITS_IN_A_SECOND as f64).round() as i64
}

#[cfg(feature = "fbx")]
pub(super) fn seconds(time: i64) -> f64 {
    time as f64 / UNITS_IN_A_SECOND as f64
}
