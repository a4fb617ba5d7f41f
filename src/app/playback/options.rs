//! Everything needed to make a playback, so that it can be made again when its files change.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Playback, Sprites, demo};
use crate::anim::{Motion, Player, Repeat};
use crate::asset::edit::ClipRef;
use crate::diagnostic::{Error, Result};
use crate::load::Loader;
use crate::scene::{Clip, ClipId, Model};
use crate::view::{Aim, Look, Overlays};

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// A file by the demo's rules, or else the built-in one.
    Demo(Option<PathBuf>),
    Model(PathBuf),
    Sprites(Sprites),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Moment {
    Seconds(f64),
    Tick(f64),
}

#[derive(Clone, Debug)]
pub(crate) struct TimeOptions {
    /// A number from 0, or a name. The first clip if there is none.
    pub clip: Option<String>,
    pub range: Option<Range<f64>>,
    pub speed: f64,
    pub repeat: Repeat,
    pub moment: Option<Moment>,
}

impl Default for TimeOptions {
    fn default() -> Self {
        Self { clip: None, range: None, speed: 1.0, repeat: Repeat::Loop, moment: None }
    }
}

impl TimeOptions {
    fn clip(&self, model: &Model) -> Result<Option<ClipId>> {
        let Some(wanted) = &self.clip else { return Ok(model.clip_at(0).ok()) };
        let found = ClipRef::typed(wanted).position_among(model.clips().iter().map(Clip::name));
        Ok(Some(ClipId::new(found.map_err(|error| model.blame(error))?)))
    }

    pub fn motion(&self, clip: ClipId) -> Motion {
        let motion = Motion::new(clip).repeat(self.repeat);
        self.range.clone().map_or(motion, |range| motion.ticks(range))
    }

    /// A player that stands at the chosen moment.
    pub fn player(&self, model: &Model) -> Result<Player> {
        let mut player = Player::new(model);
        player.set_speed(self.speed);
        if let Some(clip) = self.clip(model)? {
            let ticks = model.clips()[clip.index()].ticks();
            if self.range.as_ref().is_some_and(|range| range.start > ticks) {
                return Err(model
                    .blame(Error::argument(format!("the range starts after the clip's end, which is tick {ticks}"))));
            }
            player.play(self.motion(clip));
        }
        self.rewind(&mut player);
        Ok(player)
    }

    pub fn rewind(&self, player: &mut Player) {
        match self.moment.unwrap_or(Moment::Seconds(0.0)) {
            Moment::Seconds(seconds) => player.seek(seconds),
            Moment::Tick(tick) => player.seek_tick(tick),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlaybackOptions {
    pub subject: Subject,
    pub loader: Loader,
    /// Props, each with the name of its bone.
    pub attachments: Vec<(PathBuf, String)>,
    pub time: TimeOptions,
    pub aim: Aim,
    pub look: Look,
    pub overlays: Overlays,
    /// The frame whose weights are shown.
    pub bone: Option<String>,
}

impl PlaybackOptions {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            loader: Loader::default(),
            attachments: Vec::new(),
            time: TimeOptions::default(),
            aim: Aim::default(),
            look: Look::default(),
            overlays: Overlays::default(),
            bone: None,
        }
    }

    /// The file that the playback is named after.
    pub fn path(&self) -> Option<&Path> {
        match &self.subject {
            Subject::Demo(path) => path.as_deref(),
            Subject::Model(path) => Some(path),
            Subject::Sprites(sprites) => sprites.paths.first().map(PathBuf::as_path),
        }
    }

    pub fn open(&self) -> Result<Playback> {
        let mut playback = match &self.subject {
            Subject::Demo(path) => demo::show(self, path.as_deref())?,
            Subject::Model(path) => Playback::of_model(self.player(&self.loader.load(path)?)?, self.aim),
            Subject::Sprites(sprites) => return sprites.show(&*self.loader.files, &self.time),
        };
        playback.style.look = self.look;
        playback.style.overlays = self.overlays;
        playback.style.bone = self.bone.as_ref().map(|name| playback.model().frame(name)).transpose()?;
        Ok(playback)
    }

    /// A player at the chosen moment, with its props.
    pub fn player(&self, model: &Model) -> Result<Player> {
        let mut player = self.time.player(model)?;
        let prop_loader = self.loader.for_props();
        for (path, bone) in &self.attachments {
            let bone = model.frame(bone)?;
            player.attach(&prop_loader.load(path)?, bone);
        }
        Ok(player)
    }
}
