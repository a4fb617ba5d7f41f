//! All clips on one timeline of frames.

use crate::asset::edit::join::join_in_frames;
use crate::asset::{Asset, Clip, KeyKind};
use crate::diagnostic::Result;

/// Above this rate, ticks are parts of frames.
const MOST_FRAMES_A_SECOND: f64 = 240.0;
/// The last serves for keys that lie on no frames.
const COMMON_FRAME_RATES: [f64; 4] = [30.0, 24.0, 25.0, 60.0];

/// A game counts frames, and an editor shows each one, so a clip of 4,800 ticks a second gets a frame rate.
pub(crate) fn make_one_timeline(asset: &mut Asset) -> Result<()> {
    if asset.timeline().is_empty() {
        for clip in asset.clips.iter_mut().filter(|clip| clip.rate > MOST_FRAMES_A_SECOND) {
            clip.frame_rate = clip.frame_rate.or_else(|| Some(frame_rate(clip)));
        }
    }
    join_in_frames(asset)
}

fn frame_rate(clip: &Clip) -> f64 {
    let animations = || clip.tracks.iter().map(|track| &track.animation);
    let ticks = || animations().flat_map(|animation| KeyKind::ALL.map(|kind| animation.ticks(kind))).flatten();
    let lies_on_frames = |rate: &f64| ticks().all(|&tick| (f64::from(tick) * rate) % clip.rate == 0.0);
    let [.., finest] = COMMON_FRAME_RATES;
    COMMON_FRAME_RATES.into_iter().find(lies_on_frames).unwrap_or(finest)
}
