//! How many frames a movie has, and when each is shown.

use crate::anim::Repeat;
use crate::app::playback::{Playback, View};
use crate::diagnostic::{Error, Result};

const DEFAULT_FPS: f64 = 25.0;
/// The least seconds that a turntable takes by default.
const TURN_SECONDS: f64 = 4.0;
/// Both GIF and APNG can state a delay this long.
const LONGEST_FRAME: f64 = 60.0;
const MOST_FRAMES: u32 = 1_000_000;
/// Seconds that rounding may have lost.
const SLACK: f64 = 1e-6;

/// What the user asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Length {
    pub seconds: Option<f64>,
    pub fps: Option<f64>,
    pub turntable: bool,
}

/// There is at least one frame.
#[derive(Clone, Debug)]
pub(crate) enum Timing {
    Even {
        frames: u32,
        seconds_each: f64,
    },
    /// The second at which each cell of a sprite appears, and then the end.
    ByCell(Vec<f64>),
}

impl Timing {
    pub const STILL: Self = Self::Even { frames: 1, seconds_each: 1.0 };

    /// By default one loop from where the player stands. A model's rate is adjusted so that a whole number of frames
    /// fills it, and a sprite has a frame for each cell.
    pub fn new(playback: &Playback, repeat: Repeat, length: Length, most_fps: f64) -> Result<Self> {
        let one_loop = playback.player.seconds() / playback.player.speed().abs();
        let one_loop = Some(one_loop).filter(|seconds| seconds.is_normal());
        let is_sprite = matches!(playback.view, View::Flat(_));
        let mut default_fps = DEFAULT_FPS;
        if let (true, None, Some(one_loop)) = (is_sprite, length.fps, one_loop) {
            let seconds = length.seconds.unwrap_or(one_loop);
            let changes = cell_changes(playback, repeat, one_loop);
            let loops = if repeat == Repeat::Loop { (seconds / one_loop).ceil() } else { 1.0 };
            check_count(seconds / LONGEST_FRAME)?;
            if loops * changes.len() as f64 <= MOST_FRAMES.into() {
                let all =
                    (0..loops as u32).flat_map(|done| changes.iter().map(move |at| at + f64::from(done) * one_loop));
                return Ok(Self::by_cell(all, seconds, 1.0 / most_fps));
            }
            default_fps = most_fps;
        }
        let fps = length.fps.unwrap_or(default_fps);
        let (frames, seconds_each) = match (length.seconds, one_loop) {
            (Some(seconds), _) => ((seconds * fps).round(), 1.0 / fps),
            (None, None) => (if length.turntable { (TURN_SECONDS * fps).round() } else { 1.0 }, 1.0 / fps),
            (None, Some(one_loop)) => {
                let seconds = if length.turntable { one_loop * (TURN_SECONDS / one_loop).ceil() } else { one_loop };
                let frames = (seconds * fps).round().min((seconds * most_fps + SLACK).floor()).max(1.0);
                // A clip that plays once ends on its last pose, which a loop would skip.
                let last_pose = repeat == Repeat::Once && !is_sprite && !length.turntable;
                (frames + f64::from(u8::from(last_pose)), seconds / frames)
            }
        };
        check_count(frames)?;
        Ok(Self::Even { frames: (frames as u32).max(1), seconds_each })
    }

    /// A change that follows the last one sooner than the format can show is passed over.
    fn by_cell(changes: impl Iterator<Item = f64>, seconds: f64, shortest: f64) -> Self {
        let mut starts = vec![0.0];
        let mut last = 0.0;
        for next in changes.take_while(|at| seconds - at > shortest - SLACK).chain([seconds]) {
            if next - last > shortest - SLACK || next == seconds {
                let parts = ((next - last) / LONGEST_FRAME).ceil();
                starts.extend((1..=parts as u32).map(|part| last + (next - last) * f64::from(part) / parts));
                last = next;
            }
        }
        Self::ByCell(starts)
    }

    pub fn frames(&self) -> u32 {
        match self {
            Self::Even { frames, .. } => *frames,
            Self::ByCell(starts) => starts.len() as u32 - 1,
        }
    }

    /// The seconds of playing after which to draw a frame.
    pub fn moment(&self, frame: u32) -> f64 {
        match self {
            Self::Even { .. } => self.start(frame),
            // On the border between two cells, the direction of play and rounding would choose.
            Self::ByCell(_) => 0.999 * self.start(frame) + 0.001 * self.start(frame + 1),
        }
    }

    /// How long a frame shows, in `units` to the second. Each end is rounded, so the errors never add up.
    pub fn delay(&self, frame: u32, units: f64) -> u16 {
        let until = |frame: u32| (self.start(frame) * units).round();
        ((until(frame + 1) - until(frame)) as u16).max(1)
    }

    fn start(&self, frame: u32) -> f64 {
        match self {
            Self::Even { seconds_each, .. } => f64::from(frame) * seconds_each,
            Self::ByCell(starts) => starts[frame as usize],
        }
    }
}

/// The seconds from now at which a sprite's cell changes in one pass, in order.
fn cell_changes(playback: &Playback, repeat: Repeat, one_loop: f64) -> Vec<f64> {
    let player = &playback.player;
    let span = player.span();
    let length = span.end - span.start;
    let mut borders = playback.key_ticks();
    borders.retain(|&tick| span.start < tick && tick < span.end);
    if repeat == Repeat::Loop {
        borders.push(span.start);
    }
    let ahead = |tick: f64| (tick - player.tick()) * player.speed().signum();
    let distances = borders.into_iter().map(|tick| match repeat {
        Repeat::Loop => ahead(tick).rem_euclid(length),
        Repeat::Once => ahead(tick),
    });
    let mut changes: Vec<f64> = distances.map(|ticks| ticks / length * one_loop).collect();
    changes.sort_by(f64::total_cmp);
    changes
}

fn check_count(frames: f64) -> Result<()> {
    if frames > MOST_FRAMES.into() {
        return Err(Error::limit(MOST_FRAMES, "frames in a movie; give a shorter --duration or a lower --fps"));
    }
    Ok(())
}
