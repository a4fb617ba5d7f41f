//! Everything needed to make a playback, so that it can be made again when its files change.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{KeptAssets, Playback, Sprites, demo};
use crate::anim::{Motion, Player, Repeat};
use crate::asset::edit::{ClipRef, Offset};
use crate::diagnostic::{Error, Result};
use crate::edit::Edit;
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
        match &self.subject {
            Subject::Demo(path) => self.styled(demo::show(self, path.as_deref())?),
            Subject::Model(path) => {
                let model = self.loader_without_props().load(path)?;
                self.styled(Playback::of_model(self.player(&model)?, self.aim))
            }
            Subject::Sprites(sprites) => sprites.show(&*self.loader.files, &self.time),
        }
    }

    /// As [`Self::open`], from what is `kept` of the same file. The playback keeps the assets for the next time.
    pub fn open_to_mend(&self, mut kept: KeptAssets) -> Result<Playback> {
        let Subject::Model(path) = &self.subject else { return self.open() };
        let model = kept.asset(&self.loader_without_props(), path)?.to_model();
        crate::turns::offer();
        let player = self.player_keeping(&model, &mut kept)?;
        self.styled(Playback { kept, ..Playback::of_model(player, self.aim) })
    }

    /// Props are not built in, since they play their own clips.
    pub fn loader_without_props(&self) -> Loader {
        let mut loader = self.loader.clone();
        loader.edits.retain(|edit| !is_prop(edit));
        loader
    }

    /// The same, with the attachments among the loader's edits.
    pub fn with_props_as_edits(mut self) -> Self {
        for (path, bone) in std::mem::take(&mut self.attachments) {
            self.loader.edits.push(Edit::Attach { prop: path.into(), bone, offset: Offset::default() });
        }
        self
    }

    fn styled(&self, mut playback: Playback) -> Result<Playback> {
        playback.style.look = self.look;
        playback.style.overlays = self.overlays;
        playback.style.bone = self.bone.as_ref().map(|name| playback.model().frame(name)).transpose()?;
        Ok(playback)
    }

    /// A player at the chosen moment, with its props.
    pub fn player(&self, model: &Model) -> Result<Player> {
        self.player_keeping(model, &mut KeptAssets::default())
    }

    fn player_keeping(&self, model: &Model, kept: &mut KeptAssets) -> Result<Player> {
        let mut player = self.time.player(model)?;
        for edit in &self.clone().with_props_as_edits().loader.edits {
            if let Edit::Attach { prop, bone, offset } = edit {
                let bone = model.frame(bone)?;
                player.attach(&kept.prop(&self.loader, prop, *offset)?, bone);
            }
        }
        Ok(player)
    }
}

pub(crate) fn is_prop(edit: &Edit) -> bool {
    matches!(edit, Edit::Attach { .. })
}
