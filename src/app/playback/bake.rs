//! Renders a clip from several directions into a sprite sheet.

use std::path::Path;

use glam::{DMat3, DVec2, DVec3, Vec3};
use serde_json::json;

use super::aseprite::{Frame, Rectangle, Size, Tag};
use super::{Playback, TimeOptions, View};
use crate::anim::Repeat;
use crate::diagnostic::{Error, Result};
use crate::images::Image;
use crate::render::{Capture, Picture};
use crate::view::{Aim, Camera};

/// Clear pixels between the model and the edge of its cell. Half of one goes to Direct3D's pixel centres.
const MARGIN: f64 = 2.0;

/// What a baked sheet's JSON calls the program that wrote it.
const APP: &str = "xplay";

pub(crate) struct Bake {
    pub frames: u32,
    pub directions: u32,
    /// Of one cell.
    pub picture: Picture,
    /// The yaw is that of the first row.
    pub aim: Aim,
    /// Frames are called `0`, `1` and so on, by which Phaser finds those of a tag.
    pub phaser: bool,
}

impl Bake {
    /// Whether this JSON was written by an earlier bake, and so may be replaced.
    pub fn wrote(json: &[u8]) -> bool {
        serde_json::from_slice::<serde_json::Value>(json).is_ok_and(|json| json["meta"]["app"] == APP)
    }

    /// The sheet, and the JSON that describes it as the file `image`.
    pub async fn run(
        &self,
        playback: &mut Playback,
        time: &TimeOptions,
        mut draw: impl AsyncFnMut(&mut Playback, Picture) -> Result<Image>,
        image: &Path,
    ) -> Result<(Image, String)> {
        let [width, height] = self.picture.size;
        let size = [width.saturating_mul(self.frames), height.saturating_mul(self.directions)];
        Capture::check_size(size)
            .map_err(|error| Error::argument(format!("{}; use fewer frames or smaller cells", error.message())))?;
        if f64::from(width.min(height)) <= 2.0 * MARGIN {
            return Err(Error::argument("a cell must be at least 5x5 pixels"));
        }
        let (camera, pivot) = self.camera(playback, time);
        let mut pixels = vec![[0; 4]; size[0] as usize * size[1] as usize];
        for frame in 0..self.frames {
            self.go_to(frame, playback, time);
            for direction in 0..self.directions {
                playback.set_view(View::Placed(self.turned(camera, direction)));
                let cell = draw(playback, self.picture).await?;
                let rows = pixels.chunks_mut(size[0] as usize).skip((direction * height) as usize);
                for (row, drawn) in rows.zip(cell.pixels.chunks(width as usize)) {
                    row[(frame * width) as usize..][..drawn.len()].copy_from_slice(drawn);
                }
            }
        }
        let mut sheet = Image::new(size[0], size[1], pixels);
        spread_colors(&mut sheet);
        Ok((sheet, self.describe(playback, time, image, size, pivot)))
    }

    /// The seconds between frames. A clip that plays once ends on its last pose; a loop stops a step short of it.
    fn step(&self, playback: &Playback, time: &TimeOptions) -> f64 {
        let steps = if time.repeat == Repeat::Once { (self.frames - 1).max(1) } else { self.frames };
        let seconds = playback.player.seconds() / time.speed.abs() / f64::from(steps);
        if seconds.is_normal() { seconds } else { 0.1 }
    }

    fn go_to(&self, frame: u32, playback: &mut Playback, time: &TimeOptions) {
        time.rewind(&mut playback.player);
        playback.player.advance(f64::from(frame) * self.step(playback, time));
    }

    fn degrees(&self, direction: u32) -> f64 {
        360.0 * f64::from(direction) / f64::from(self.directions)
    }

    fn turned(&self, mut camera: Camera, direction: u32) -> Camera {
        camera.yaw += self.degrees(direction);
        camera
    }

    /// One orthographic camera that holds every cell, and the pixel of a cell at which the model stands.
    fn camera(&self, playback: &mut Playback, time: &TimeOptions) -> (Camera, DVec2) {
        let aim = Aim {
            yaw: self.aim.yaw.or(Some(0.0)),
            pitch: self.aim.pitch.or(Some(30.0)),
            orthographic: true,
            zoom: None,
            ..self.aim
        };
        let mut camera = Camera::fit(&playback.extent, aim, self.picture.size);
        // The model turns about its origin if it stands over that, and else about its middle.
        let upright = aim.up.rotation();
        let [a, b] = [playback.extent.bounds.min, playback.extent.bounds.max]
            .map(|corner| upright.inverse() * Vec3::from(corner).as_dvec3());
        let (min, max) = (a.min(b), a.max(b));
        let over_origin = (min.x..=max.x).contains(&0.0) && (min.z..=max.z).contains(&0.0);
        let foot = upright * if over_origin { DVec3::ZERO } else { min.midpoint(max) }.with_y(min.y);

        let views: Vec<DMat3> = (0..self.directions)
            .map(|direction| DMat3::from_quat(self.turned(camera, direction).rotation().inverse()))
            .collect();
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let mut include = |point: DVec3| {
            for seen in views.iter().map(|view| (*view * (point - foot)).truncate()).filter(|seen| seen.is_finite()) {
                low = low.min(seen);
                high = high.max(seen);
            }
        };
        for frame in 0..self.frames {
            self.go_to(frame, playback, time);
            playback.player.pose().each_point(|point| include(point.as_dvec3()));
        }
        if playback.model().instances().is_empty() {
            for point in &playback.extent.points {
                include(point.as_dvec3());
            }
        }

        let size = DVec2::from(self.picture.size.map(f64::from));
        let rise = camera.pitch.to_radians().cos();
        let middle = low.y.midpoint(high.y);
        // Sliding the target along the axis moves all directions alike. From straight above it moves nothing.
        let shift = if rise.abs() > 0.05 && middle.is_finite() { middle } else { 0.0 };
        let half = (high - DVec2::Y * shift).abs().max((low - DVec2::Y * shift).abs());
        let pixel = (half / (size / 2.0 - MARGIN)).max_element() / self.aim.zoom.unwrap_or(1.0);
        let pixel = if pixel.is_normal() { pixel } else { 1.0 };
        camera.target = foot + upright * DVec3::Y * if shift == 0.0 { 0.0 } else { shift / rise };
        camera.set_span(pixel * size.y);
        (camera, size / 2.0 + DVec2::Y * shift / pixel)
    }

    fn describe(&self, playback: &Playback, time: &TimeOptions, image: &Path, size: [u32; 2], pivot: DVec2) -> String {
        let [w, h] = self.picture.size;
        let clip = playback.player.clip().map_or("Rest", |clip| playback.model().clips()[clip.index()].name());
        let name = |direction| format!("{clip}_{:03.0}", self.degrees(direction));
        // Rounding the running total keeps the loop's length.
        let until = |frame: u32| (1000.0 * self.step(playback, time) * f64::from(frame)).round();
        let whole = Rectangle { x: 0, y: 0, w, h };
        let cells = (0..self.directions).flat_map(|direction| (0..self.frames).map(move |frame| (direction, frame)));
        let frames = cells.map(|(direction, frame)| {
            let number = direction * self.frames + frame;
            let mut entry = json!(Frame {
                filename: if self.phaser { number.to_string() } else { format!("{}_{frame}", name(direction)) },
                frame: Rectangle { x: frame * w, y: direction * h, w, h },
                rotated: false,
                trimmed: false,
                sprite_source_size: Some(whole),
                source_size: Some(Size { w, h }),
                duration: None,
            });
            entry["duration"] = ((until(frame + 1) - until(frame)) as u32).max(1).into();
            entry
        });
        let tags = (0..self.directions).map(|direction| {
            let from = direction * self.frames;
            Tag::new(name(direction), from, from + self.frames - 1)
        });
        let pivot = json!({ "x": pivot.x.round() as i32, "y": pivot.y.round() as i32 });
        let meta = json!({
            "app": APP,
            "version": env!("CARGO_PKG_VERSION"),
            "image": image.file_name().unwrap_or_default().to_string_lossy(),
            "format": "RGBA8888",
            "size": Size { w: size[0], h: size[1] },
            "scale": "1",
            "frameTags": tags.collect::<Vec<_>>(),
            "slices": [{ "name": "pivot", "color": "#0000ffff", "keys": [{ "frame": 0, "bounds": whole, "pivot": pivot }] }],
        });
        format!("{:#}\n", json!({ "frames": frames.collect::<Vec<_>>(), "meta": meta }))
    }
}

/// Gives each clear pixel beside the model its neighbour's colour, so that an engine that filters the sheet without
/// premultiplying draws no dark rim.
fn spread_colors(sheet: &mut Image) {
    let width = sheet.width as isize;
    for at in 0..sheet.pixels.len() {
        if sheet.pixels[at][3] == 0 {
            let steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
            let mut neighbours = steps.into_iter().filter_map(|step| sheet.pixels.get(at.checked_add_signed(step)?));
            if let Some(&[red, green, blue, _]) = neighbours.find(|pixel| pixel[3] > 0) {
                sheet.pixels[at] = [red, green, blue, 0];
            }
        }
    }
}
