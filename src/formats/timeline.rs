//! The ranges of a joined timeline count in ticks, and glTF and FBX keep only seconds. So xplay states the rate beside
//! its own name, which any other program replaces when it saves the file.

use crate::asset::Asset;

const BEFORE_RATE: &str = ", one timeline of ";
const AFTER_RATE: &str = " ticks a second";

/// What a file names as the program that wrote it.
pub(super) fn stating_rate(generator: &str, asset: &Asset) -> String {
    match asset.timeline() {
        [] => generator.into(),
        _ => format!("{generator}{BEFORE_RATE}{}{AFTER_RATE}", asset.clips[0].rate),
    }
}

pub(super) fn stated_rate(generator: &str) -> Option<f64> {
    let (_, rate) = generator.strip_prefix("xplay ")?.strip_suffix(AFTER_RATE)?.split_once(BEFORE_RATE)?;
    rate.parse().ok().filter(|rate: &f64| rate.is_normal() && *rate > 0.0)
}
