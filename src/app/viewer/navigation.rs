//! Moves the camera, or for sprites the picture.

use glam::{DVec2, DVec3, Vec2};

use super::Viewer;
use super::action::{Movement, Side};
use crate::app::playback::{Flat, View};
use crate::view::{Aim, Camera};

/// Degrees for a drag over the viewport's height.
const TURN: f64 = 240.0;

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
        self.playback.set_view(view);
    }

    pub(super) fn navigate(&mut self, movement: Movement) {
        if movement == Movement::Reset {
            return self.reset_view();
        }
        let view = match (self.camera(), self.playback.view) {
            (Some(camera), _) => self.moved(camera, movement),
            (None, View::Flat(flat)) => View::Flat(slid(flat, movement)),
            (None, view) => view,
        };
        self.fit_sprite = false;
        self.playback.set_view(view);
    }

    fn moved(&mut self, camera: Camera, movement: Movement) -> View {
        let mut camera = camera.holding(&self.playback.extent);
        let of_height = |pixels: [f32; 2]| Vec2::from(pixels).as_dvec2() / f64::from(self.viewport[1].max(1));
        let aim = Aim { yaw: None, pitch: None, ..camera.aim() };
        match (movement, self.playback.view) {
            (Movement::Orbit(pixels), _) => {
                let turn = of_height(pixels) * TURN;
                (camera.yaw, camera.pitch) =
                    ((camera.yaw + turn.x) % 360.0, (camera.pitch + turn.y).clamp(-90.0, 90.0));
            }
            (Movement::Pan(pixels), _) => {
                let slide = of_height(pixels) * camera.span();
                camera.target += camera.rotation() * DVec3::new(-slide.x, slide.y, 0.0);
            }
            (Movement::Zoom(factor), _) => {
                let radius = self.playback.extent.radius;
                camera.distance = (camera.distance / f64::from(factor)).clamp(1e-3 * radius, 1e3 * radius);
            }
            (Movement::From(side), _) => {
                let (yaw, pitch) = match side {
                    Side::Front => (0.0, 0.0),
                    Side::Right => (-90.0, 0.0),
                    Side::Top => (0.0, 90.0),
                };
                return View::Fitted(Aim { yaw: Some(yaw), pitch: Some(pitch), ..aim });
            }
            (Movement::Orthographic, View::Fitted(aim)) => {
                return View::Fitted(Aim { orthographic: !aim.orthographic, ..aim });
            }
            (Movement::Orthographic, _) => camera.orthographic ^= true,
            (Movement::Up(up), _) => {
                if let View::Fitted(home) = &mut self.home {
                    home.up = up;
                }
                return View::Fitted(Aim { up, ..aim });
            }
            (Movement::Reset, _) => return self.home,
        }
        View::Placed(camera)
    }
}

fn slid(mut flat: Flat, movement: Movement) -> Flat {
    match movement {
        Movement::Orbit(pixels) | Movement::Pan(pixels) => flat.pan += Vec2::from(pixels).as_dvec2(),
        Movement::Zoom(factor) => {
            let zoom = (flat.zoom * f64::from(factor)).clamp(1.0 / 64.0, 256.0);
            (flat.pan, flat.zoom) = (flat.pan * zoom / flat.zoom, zoom);
        }
        _ => {}
    }
    flat
}
