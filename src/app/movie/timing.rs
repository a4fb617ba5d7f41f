//! How many frames a movie has, and when each is shown.

use crate::anim::Repeat;
use crate::app::playback::Playback;
use crate::diagnostic::{Error, Result};

const DEFAULT_FPS: f64 = 25.0;
/// The least seconds that a turntable takes by default.
const TURN_SECONDS: f64 = 4.0;
/// Both GIF and APNG can state a delay this long.
const LONGEST_FRAME: f64 = 60.0;
const MOST_FRAMES: u32 = 1_000_000;

/// What the user asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Length {
    pub seconds: Option<f64>,
    pub fps: Option<f64>,
    pub turntable: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// At least 1.
    pub frames: u32,
    /// Seconds from one frame to the next.
    pub step: f64,
}

impl Timing {
    pub const STILL: Self = Self { frames: 1, step: 1.0 };

    /// By default one loop, with the rate adjusted so that a whole number of frames fills it.
    pub fn new(playback: &Playback, repeat: Repeat, length: Length, most_fps: f64) -> Result<Self> {
        let speed = playback.player.speed().abs();
        let one_loop = Some(playback.player.seconds() / speed).filter(|seconds| seconds.is_normal());
        let cell = playback.cell_seconds().map(|seconds| seconds / speed).filter(|seconds| seconds.is_normal());
        let cell_fps = cell.map(|seconds| ((seconds / LONGEST_FRAME).ceil() / seconds).min(most_fps));
        let fps = length.fps.or(cell_fps).unwrap_or(DEFAULT_FPS);
        let (frames, step) = match (length.seconds, one_loop) {
            (Some(seconds), _) => ((seconds * fps).round(), 1.0 / fps),
            (None, None) => (if length.turntable { (TURN_SECONDS * fps).round() } else { 1.0 }, 1.0 / fps),
            (None, Some(one_loop)) => {
                let seconds = if length.turntable { one_loop * (TURN_SECONDS / one_loop).ceil() } else { one_loop };
                let frames = (seconds * fps).round().min((seconds * most_fps + 1e-6).floor()).max(1.0);
                // A clip that plays once ends on its last pose, which a loop would skip.
                let last_pose = repeat == Repeat::Once && cell.is_none() && !length.turntable;
                (frames + f64::from(u8::from(last_pose)), seconds / frames)
            }
        };
        if frames > MOST_FRAMES.into() {
            return Err(Error::limit(MOST_FRAMES, "frames in a movie; give a shorter --duration or a lower --fps"));
        }
        Ok(Self { frames: (frames as u32).max(1), step })
    }

    /// How long a frame shows, in `units` to the second. Each end is rounded, so the errors never add up.
    pub fn delay(self, frame: u32, units: f64) -> u16 {
        let until = |frame: u32| (f64::from(frame) * self.step * units).round();
        ((until(frame + 1) - until(frame)) as u16).max(1)
    }
}
