//! Keeps the camera on the part of the clip that is being watched.

use std::ops::Range;

use super::Viewer;
use crate::anim::Motion;
use crate::scene::ClipId;
use crate::view::{Camera, Extent};

/// A motion of more seconds holds many moves, and is framed a piece at a time.
const LONG: f64 = 15.0;
const PIECE: f64 = 4.0;
/// Within a clip, the camera moves in if that makes the model this many times as large.
const WORTH_A_CUT: f64 = 1.35;

#[derive(Default)]
pub(super) struct Framing {
    /// The user has panned or zoomed, so the camera stays while anything is in view.
    pub is_steered: bool,
    /// What the camera was last checked against.
    watched: Option<(Option<ClipId>, Range<f64>)>,
    /// Its extent, until the camera is next fitted.
    part: Option<Extent>,
}

impl Viewer {
    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.timeline.advance(&mut self.playback, seconds);
        self.keep_in_view();
    }

    /// Frames a playback that is new. Its extent is that of its whole motion.
    pub(super) fn start_framing(&mut self) {
        let ticks = self.watched_ticks();
        if self.session.is_model() && ticks != self.playback.player.span() {
            self.playback.framed = Some(self.extent_of(ticks.clone()));
        }
        self.framing.watched = Some((self.playback.player.clip(), ticks));
        self.framing.part = None;
    }

    pub(super) fn keep_in_view(&mut self) {
        let watched = Some((self.playback.player.clip(), self.watched_ticks()));
        if !self.session.is_model() || self.framing.watched == watched {
            return;
        }
        let before = std::mem::replace(&mut self.framing.watched, watched);
        let is_same_clip = before.is_some_and(|(clip, _)| clip == self.playback.player.clip());
        let part = self.extent_of(self.watched_ticks());
        let Some(camera) = self.camera() else { return };
        let size = self.viewport;
        let seen = camera.share_in_view(&part, size);
        let moves = if self.framing.is_steered {
            is_lost(seen, true) && !is_same_clip
        } else {
            let closest = Camera::compose(&part, camera.aim(), size);
            is_lost(seen, false) || (is_same_clip && camera.distance > WORTH_A_CUT * closest.distance)
        };
        if let Some(extent) = self.playback.extent.joined(&part) {
            self.playback.set_extent(extent);
        }
        self.framing.part = Some(part);
        if moves {
            self.refit(|aim| aim);
        }
    }

    /// Makes the next fitted camera show what is being watched now.
    pub(super) fn frame_what_is_watched(&mut self) {
        if let Some(part) = self.framing.part.take() {
            self.playback.framed = Some(part);
        }
    }

    /// The ticks on the ruler, or of a long motion the piece in which the player stands.
    fn watched_ticks(&self) -> Range<f64> {
        let player = &self.playback.player;
        let span = player.span();
        if player.seconds() <= LONG {
            return span;
        }
        let pieces = (player.seconds() / PIECE).ceil();
        let length = (span.end - span.start) / pieces;
        let piece = ((player.tick() - span.start) / length).floor().min(pieces - 1.0);
        span.start + piece * length..span.start + (piece + 1.0) * length
    }

    fn extent_of(&self, ticks: Range<f64>) -> Extent {
        let mut alone = self.playback.player.clone();
        match alone.clip() {
            Some(clip) => alone.play(Motion::new(clip).ticks(ticks)),
            None => alone.stop(),
        }
        Extent::of(&alone)
    }
}

/// Whether a camera that sees this share of the model should be fitted anew.
pub(super) fn is_lost(seen: f64, is_steered: bool) -> bool {
    if is_steered { seen == 0.0 } else { seen < 1.0 }
}
