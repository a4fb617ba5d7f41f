//! Moves the camera, or for sprites the picture.

use glam::{DVec2, Vec2};

use super::Viewer;
use super::action::{Movement, Side};
use crate::app::playback::{Flat, View};
use crate::view::{Aim, Camera, Up};

impl Viewer {
    pub fn set_viewport(&mut self, size: [u32; 2]) {
        if std::mem::replace(&mut self.viewport, size) != size && self.fit_sprite {
            self.reset_view();
        }
    }

    pub fn viewport(&self) -> [u32; 2] {
        self.viewport
    }

    pub fn camera(&mut self) -> Option<Camera> {
        self.playback.camera(self.viewport)
    }

    pub(super) fn reset_view(&mut self) {
        let mut view = self.home;
        self.fit_sprite = matches!(view, View::Flat(Flat { scale: DVec2::ONE, position: None, .. }));
        if let (View::Flat(flat), true) = (&mut view, self.fit_sprite) {
            let [room, cell] = [self.viewport, self.playback.picture.size].map(|size| DVec2::from(size.map(f64::from)));
            let most = (room / cell).min_element();
            // A whole number keeps the pixels square.
            flat.zoom = if most < 1.0 { most } else { most.floor() };
        }
        self.framing.is_steered = matches!(view, View::Fitted(Aim { zoom: Some(_), .. }));
        self.frame_what_is_watched();
        self.playback.set_view(view);
    }

    pub(super) fn navigate(&mut self, movement: Movement) {
        let size = self.viewport;
        if matches!(movement, Movement::Pan(_) | Movement::Zoom(..) | Movement::Pivot(_) | Movement::FrameSelection) {
            self.framing.is_steered = true;
        }
        match (movement, self.playback.view) {
            (Movement::Reset, _) | (Movement::FrameSelection, View::Flat(_)) => self.reset_view(),
            (_, View::Flat(flat)) => {
                self.fit_sprite = false;
                self.playback.set_view(View::Flat(slid(flat, movement, size)));
            }
            (Movement::Orbit(pixels), _) => self.playback.orbit(pixels, size),
            (Movement::Pan(pixels), _) => self.playback.pan(pixels, size),
            (Movement::Zoom(factor, at), _) => self.playback.zoom(factor, at, size),
            (Movement::Pivot(at), _) => self.playback.set_pivot(at, size),
            (Movement::FrameSelection, _) => {
                self.frame_what_is_watched();
                self.playback.frame_selection(size);
            }
            (Movement::From(side), _) => {
                let (yaw, pitch) = angles(side);
                self.refit(|aim| Aim { yaw: Some(yaw), pitch: Some(pitch), ..aim });
            }
            (Movement::Orthographic, View::Fitted(aim)) => {
                self.playback.set_view(View::Fitted(Aim { orthographic: !aim.orthographic, ..aim }));
            }
            (Movement::Orthographic, View::Placed(mut camera)) => {
                camera.orthographic ^= true;
                self.playback.set_view(View::Placed(camera));
            }
            (Movement::Up(up), _) => self.set_up(up),
        }
    }

    pub(super) fn refit(&mut self, change: impl FnOnce(Aim) -> Aim) {
        if let Some(camera) = self.camera() {
            self.framing.is_steered = false;
            self.frame_what_is_watched();
            self.playback.set_view(View::Fitted(change(camera.aim())));
        }
    }

    fn set_up(&mut self, up: Up) {
        if let View::Fitted(home) = &mut self.home {
            home.up = up;
        }
        self.refit(|aim| Aim { up, yaw: None, pitch: None, ..aim });
    }
}

/// Yaw and pitch.
fn angles(side: Side) -> (f64, f64) {
    match side {
        Side::Front => (0.0, 0.0),
        Side::Back => (180.0, 0.0),
        Side::Right => (-90.0, 0.0),
        Side::Left => (90.0, 0.0),
        Side::Top => (0.0, 90.0),
        Side::Bottom => (0.0, -90.0),
    }
}

fn slid(mut flat: Flat, movement: Movement, size: [u32; 2]) -> Flat {
    match movement {
        Movement::Orbit(pixels) | Movement::Pan(pixels) => flat.pan += Vec2::from(pixels).as_dvec2(),
        Movement::Zoom(factor, at) => {
            let zoom = (flat.zoom * f64::from(factor)).clamp(1.0 / 64.0, 256.0);
            let from_centre = Vec2::from(at).as_dvec2() - DVec2::from(size.map(f64::from)) / 2.0;
            flat.pan = from_centre + (flat.pan - from_centre) * zoom / flat.zoom;
            flat.zoom = zoom;
        }
        _ => {}
    }
    flat
}
