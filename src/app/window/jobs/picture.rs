//! Saves a still, a GIF or a sprite sheet of what the viewer shows.

use std::path::{Path, PathBuf};

use crate::anim::Repeat;
use crate::app::movie::{Destination, Length, Movie, Timing};
use crate::app::playback::{Bake, Playback, TimeOptions, View};
use crate::app::viewer::{PictureKind, PictureSettings, Progress, Report, Viewer};
use crate::app::window::host::{Outbox, yield_to_page};
use crate::diagnostic::{Error, Result};
use crate::render::{Capture, Gpu, Picture};
use crate::view::{Aim, Backdrop, Extent};

/// A GIF's frames are all drawn before it is written, so that no step has to wait for the device.
const MOST_MOVIE_PIXELS: u64 = 1 << 28;

type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) struct Shoot {
    playback: Playback,
    time: TimeOptions,
    settings: PictureSettings,
    picture: Picture,
    /// The model's file, for which the picture is never taken as a texture.
    subject: Option<PathBuf>,
}

impl Shoot {
    pub fn new(viewer: &Viewer, settings: PictureSettings, window: Picture) -> Self {
        let mut playback = viewer.playback.clone();
        let mut picture = Picture { size: settings.size, ..window };
        if settings.kind != PictureKind::Still {
            playback.player.finish_fade();
            playback.framed = Some(Extent::of(&playback.player));
            playback.set_view(playback.view);
        }
        if settings.transparent {
            picture.background = [0; 4];
            playback.style.look.backdrop = Backdrop::Plain;
        }
        if settings.transparent || settings.kind == PictureKind::Sheet {
            playback.style.look.shadow = false;
            playback.style.overlays.grid = false;
        }
        if let View::Flat(flat) = &mut playback.view {
            let scale = f64::from(settings.size[1]) / f64::from(viewer.viewport()[1]);
            flat.zoom *= scale;
            flat.pan *= scale;
        }
        Self {
            time: viewer.timeline.options(&playback),
            playback,
            settings,
            picture,
            subject: viewer.session.path().map(Path::to_owned),
        }
    }

    /// What follows the model's name in the name that is suggested. A plain `.png` is often the model's texture.
    pub fn ending(&self) -> &'static str {
        match self.settings.kind {
            PictureKind::Still => "-picture.png",
            PictureKind::Gif => "-movie.gif",
            PictureKind::Sheet => "-sheet.png",
        }
    }

    pub async fn save(mut self, gpu: Gpu, mut outbox: Outbox, progress: &Progress) -> Result<Report> {
        Capture::check_size(self.picture.size)?;
        let capture = &mut Capture::new(gpu)?;
        let name = outbox.name().to_owned();
        let files = match self.settings.kind {
            PictureKind::Still => vec![(
                name,
                self.playback.capture_async(capture, self.picture).await?.to_png_of(self.subject.as_deref())?,
            )],
            PictureKind::Gif => vec![(name, self.gif(capture, progress).await?)],
            PictureKind::Sheet => self.sheet(&name, capture, progress).await?,
        };
        progress.step()?;
        outbox.put(&files, &self.playback.inputs)?;
        Ok(Report::new(format!("Saved {}", outbox.finish()?)))
    }

    async fn gif(&mut self, capture: &mut Capture, progress: &Progress) -> Result<Vec<u8>> {
        let Self { playback, time, settings, picture, subject } = self;
        let Picture { size, background, .. } = *picture;
        let length = Length { seconds: None, fps: Some(settings.fps), turntable: settings.turntable };
        let timing = Timing::new(playback, time.repeat, length, Destination::Gif(PathBuf::new()).most_fps())?;
        if u64::from(timing.frames()) * u64::from(size[0]) * u64::from(size[1]) > MOST_MOVIE_PIXELS {
            let advice = "pixels in a GIF's frames; choose a smaller size or rate, or use xplay render";
            return Err(Error::limit(MOST_MOVIE_PIXELS, advice));
        }
        if let View::Fitted(aim) = playback.view {
            playback.set_view(View::Fitted(Aim { turning: settings.turntable, ..aim }));
        }
        let turning = if settings.turntable { playback.camera(size) } else { None };
        progress.expect(2 * timing.frames() as usize);
        let mut frames = Vec::new();
        for frame in 0..timing.frames() {
            time.rewind(&mut playback.player);
            playback.player.advance(timing.moment(frame));
            if let Some(mut camera) = turning {
                camera.yaw += 360.0 * f64::from(frame) / f64::from(timing.frames());
                playback.set_view(View::Placed(camera));
            }
            frames.push(playback.capture_async(capture, *picture).await?);
            progress.step()?;
            yield_to_page().await;
        }
        let draw = &mut |frame: u32| progress.check().map(|()| frames[frame as usize].clone());
        let loops = time.repeat == Repeat::Loop;
        Movie { size, background, timing, loops, subject: subject.as_deref(), draw, progress: &|| _ = progress.step() }
            .encode_gif()
    }

    async fn sheet(&mut self, name: &Path, capture: &mut Capture, progress: &Progress) -> Result<Files> {
        let PictureSettings { frames, directions, .. } = self.settings;
        let aim = self.playback.camera(self.picture.size).map(|camera| camera.aim()).unwrap_or_default();
        let bake = Bake { phaser: false, frames, directions, picture: self.picture, aim };
        progress.expect(frames as usize * directions as usize);
        let draw = async |playback: &mut Playback, picture| {
            progress.step()?;
            yield_to_page().await;
            playback.capture_async(capture, picture).await
        };
        let (sheet, json) = bake.run(&mut self.playback, &self.time, draw, name).await?;
        Ok(vec![
            (name.to_owned(), sheet.to_png_of(self.subject.as_deref())?),
            (name.with_extension("json"), json.into_bytes()),
        ])
    }
}
