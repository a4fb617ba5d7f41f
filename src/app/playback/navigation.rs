//! What the pointer does to the camera. Places and drags are in pixels of a picture of `size`. Sprites have no camera,
//! and stay as they are.

use glam::{DVec2, Vec2, Vec3};

use super::{Playback, View};
use crate::anim::Hit;
use crate::view::Camera;

impl Playback {
    fn move_camera(&mut self, size: [u32; 2], change: impl FnOnce(&mut Camera, &mut Self)) {
        if let Some(camera) = self.camera(size) {
            let mut camera = camera.holding(&self.extent);
            change(&mut camera, self);
            self.set_view(View::Placed(camera));
        }
    }

    pub fn orbit(&mut self, drag: [f32; 2], size: [u32; 2]) {
        self.move_camera(size, |camera, _| camera.orbit(share_of_height(drag, size)));
    }

    pub fn pan(&mut self, drag: [f32; 2], size: [u32; 2]) {
        self.move_camera(size, |camera, _| camera.pan(share_of_height(drag, size)));
    }

    /// Above 1 moves closer. The point of the model that is nearest to `at` stays in its place, so it is never lost.
    pub fn zoom(&mut self, factor: f32, at: [f32; 2], size: [u32; 2]) {
        self.move_camera(size, |camera, this| {
            let anchor = this.style.point_near(this.player.pose(), camera, at, size).unwrap_or(camera.target);
            camera.zoom_about(anchor, factor.into(), &this.extent);
        });
    }

    /// From now on the camera turns about the surface at `at`, if there is one.
    pub fn set_pivot(&mut self, at: [f32; 2], size: [u32; 2]) {
        if let Some(hit) = self.pick(at, size) {
            self.move_camera(size, |camera, _| camera.pivot_on(Vec3::from(hit.point).as_dvec3()));
        }
    }

    /// Fills the picture with the selection, or with the whole model if there is none, from the present side.
    pub fn frame_selection(&mut self, size: [u32; 2]) {
        self.move_camera(size, |camera, this| {
            let selection = this.extent.part(this.style.selected_points(this.player.pose()));
            let framed = selection.as_ref().or(this.framed.as_ref()).unwrap_or(&this.extent);
            *camera = Camera::compose(framed, camera.aim(), size).holding(&this.extent);
        });
    }

    pub fn pick(&mut self, at: [f32; 2], size: [u32; 2]) -> Option<Hit> {
        let camera = self.camera(size)?;
        self.style.pick(self.player.pose(), &camera, at, size)
    }
}

fn share_of_height(pixels: [f32; 2], size: [u32; 2]) -> DVec2 {
    Vec2::from(pixels).as_dvec2() / f64::from(size[1].max(1))
}
