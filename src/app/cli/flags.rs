//! Flags that several commands share.

use std::ops::Range;
use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::wildcards::expand_wildcards;
use super::{Failure, values};
use crate::anim::Repeat;
use crate::app::movie::{Destination, Length};
use crate::app::playback::{Moment, PlaybackOptions, Subject, TimeOptions};
use crate::edit::Edit;
use crate::load::Loader;
use crate::render::Picture;
use crate::retarget::read_bone_map;
use crate::view::{Aim, Backdrop, Look, Overlays, Shading, Up};

#[derive(clap::Args)]
#[command(next_help_heading = "Loading")]
pub(super) struct SearchArgs {
    /// One more folder in and below which to look for textures; may be repeated
    #[arg(long, value_name = "DIR")]
    texture_dir: Vec<PathBuf>,
    /// The code page of the file's names, such as shift_jis or 1251 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = values::code_page)]
    code_page: Option<String>,
    /// Make the mends that the viewer saved in this file
    #[arg(long, value_name = "FILE")]
    mends: Option<PathBuf>,
    /// Leave the game's own definition files unread, such as FPS Creator's .fpe
    #[arg(long)]
    no_definitions: bool,
    /// Wear this one of the skins that the game defines; info lists them
    #[arg(long, value_name = "INDEX|NAME", conflicts_with = "no_definitions")]
    skin: Option<String>,
    /// Give a mesh that has UVs and shows no texture the image that has the model's name
    #[arg(long)]
    guess_textures: bool,
    /// Use this image for the texture that the file calls OLD; may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = values::relink())]
    relink: Vec<(String, PathBuf)>,
    /// Make this colour clear in every texture
    #[arg(long, value_name = "RRGGBB", value_parser = values::color)]
    color_key: Option<[u8; 3]>,
    /// Do not smooth textures, for pixel art
    #[arg(long)]
    nearest: bool,
    /// Take the colour of a textured material as white
    #[arg(long)]
    no_tint: bool,
    /// Turn the faces of a model that is inside-out
    #[arg(long)]
    flip_faces: bool,
    /// Keep the whole objects before the place where a file is cut off or damaged
    #[arg(long)]
    salvage: bool,
}

impl SearchArgs {
    pub fn loader(&self) -> Result<Loader, Failure> {
        let mut loader = Loader::new().guess_textures(self.guess_textures).nearest(self.nearest).salvage(self.salvage);
        loader = loader.definitions(!self.no_definitions);
        loader =
            self.mends.as_ref().map(crate::mends::Mends::load).transpose()?.into_iter().fold(loader, Loader::mends);
        loader = self.skin.clone().map(Edit::Skin).into_iter().fold(loader, Loader::edit_in_its_stage);
        for (old, new) in &self.relink {
            loader = loader.relink(old, new);
        }
        loader = self.texture_dir.iter().fold(loader, Loader::texture_dir);
        loader = self.color_key.into_iter().fold(loader, Loader::color_key);
        loader.code_page = self.code_page.clone();
        loader.edits.extend(self.no_tint.then_some(Edit::NoTint));
        loader.edits.extend(self.flip_faces.then_some(Edit::FlipFaces));
        Ok(loader)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Loading")]
pub(super) struct LoadArgs {
    /// Add the clips of a file, a folder or a pattern, bound by frame name; may be repeated
    #[arg(long, value_name = "FILE")]
    anim: Vec<PathBuf>,
    /// Add the clips of another humanoid, fitted to this one; a file, a folder or a pattern; may be repeated
    #[arg(long, value_name = "FILE")]
    retarget: Vec<PathBuf>,
    /// With --retarget: lines of SOURCE=TARGET that correct the match of the bones
    #[arg(long, value_name = "FILE", requires = "retarget")]
    bone_map: Option<PathBuf>,
    /// With --retarget: a walk goes nowhere
    #[arg(long, requires = "retarget")]
    in_place: bool,
    /// Put on a skinned model, such as a garment, that has the same bones; may be repeated
    #[arg(long, value_name = "FILE")]
    wear: Vec<PathBuf>,
    /// Give every material this texture
    #[arg(long, value_name = "IMAGE")]
    texture: Option<PathBuf>,
    /// Play at this rate instead of the file's
    #[arg(long, value_name = "N", value_parser = values::positive)]
    ticks_per_second: Option<f64>,
    #[command(flatten)]
    search: SearchArgs,
}

impl LoadArgs {
    pub fn loader(&self) -> Result<Loader, Failure> {
        let mut loader = expand_wildcards(&self.anim).into_iter().fold(self.search.loader()?, Loader::animation);
        let bone_map = self.bone_map.as_deref().map(read_bone_map).transpose()?.unwrap_or_default();
        for path in expand_wildcards(&self.retarget) {
            let edit = Edit::Retarget { source: path.into(), bone_map: bone_map.clone(), in_place: self.in_place };
            loader = loader.edit_in_its_stage(edit);
        }
        loader = self.texture.iter().fold(loader, Loader::texture);
        loader = self.ticks_per_second.into_iter().fold(loader, Loader::ticks_per_second);
        loader.edits.extend(expand_wildcards(&self.wear).into_iter().map(|path| Edit::Wear(path.into())));
        Ok(loader)
    }

    fn adds_clips(&self) -> bool {
        !(self.anim.is_empty() && self.retarget.is_empty())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Time")]
pub(super) struct TimeArgs {
    /// Multiplier of time; 0 freezes, and below 0 runs backwards
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::finite)]
    speed: f64,
    /// The moment after this many seconds of playing at --speed
    #[arg(long, value_name = "S", value_parser = values::finite)]
    time: Option<f64>,
    /// The moment at this tick of the file, whatever the speed
    #[arg(long, value_name = "T", value_parser = values::finite, conflicts_with = "time")]
    tick: Option<f64>,
    /// The clip, by its number from 0 or its name [default: the first]
    #[arg(long, value_name = "INDEX|NAME")]
    clip: Option<String>,
    /// Play only these ticks of the clip, such as 168..187
    #[arg(long, value_name = "FIRST..LAST", value_parser = values::range)]
    range: Option<Range<f64>>,
    /// Hold the last pose instead of looping
    #[arg(long)]
    once: bool,
}

impl TimeArgs {
    pub fn options(&self) -> TimeOptions {
        TimeOptions {
            clip: self.clip.clone(),
            range: self.range.clone(),
            speed: self.speed,
            repeat: if self.once { Repeat::Once } else { Repeat::Loop },
            moment: self.tick.map(Moment::Tick).or(self.time.map(Moment::Seconds)),
        }
    }
}

// What to load, and the moment of it. clap would show a doc comment as the summary of the command.
#[derive(clap::Args)]
#[command(next_help_heading = "Loading")]
pub(super) struct PoseArgs {
    /// Carry another model on a bone; may be repeated
    #[arg(long, value_name = "FILE@BONE", value_parser = values::attachment())]
    attach: Vec<(PathBuf, String)>,
    #[command(flatten)]
    loading: LoadArgs,
    #[command(flatten)]
    time: TimeArgs,
}

impl PoseArgs {
    pub fn options(&self, subject: Subject) -> Result<PlaybackOptions, Failure> {
        if matches!(subject, Subject::Demo(_)) && (self.time.clip.is_some() || self.loading.adds_clips()) {
            return Err(Failure::Usage("the demo has no clips to choose or add to; name a model's file".into()));
        }
        let (loader, time) = (self.loading.loader()?, self.time.options());
        Ok(PlaybackOptions { loader, time, attachments: self.attach.clone(), ..PlaybackOptions::new(subject) })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub(super) struct PictureArgs {
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<[u32; 2]>,
    /// Samples for each pixel [default: 4; for the demo and sprites 1]
    #[arg(long, value_name = "1|4", value_parser = values::samples)]
    samples: Option<u32>,
    /// A colour, or transparent [default: 808080; for bake, transparent]
    #[arg(long, value_name = "RRGGBB", value_parser = values::background)]
    pub background: Option<[u8; 4]>,
}

impl PictureArgs {
    pub fn picture(&self, default: Picture) -> Picture {
        Picture {
            size: self.size.unwrap_or(default.size),
            samples: self.samples.unwrap_or(default.samples),
            background: self.background.unwrap_or(default.background),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Camera")]
pub(super) struct CameraArgs {
    /// Turn about the model; with a pitch of 0, 0 looks along +z
    #[arg(long, value_name = "DEGREES", value_parser = values::finite)]
    yaw: Option<f64>,
    /// Look down by this angle
    #[arg(long, value_name = "DEGREES", value_parser = values::finite)]
    pitch: Option<f64>,
    /// Above 1 moves closer
    #[arg(long, value_name = "N", value_parser = values::positive)]
    zoom: Option<f64>,
    /// The model's axis that points up
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    up: Up,
    /// No perspective
    #[arg(long)]
    orthographic: bool,
}

impl CameraArgs {
    pub fn aim(&self) -> Aim {
        Aim {
            yaw: self.yaw,
            pitch: self.pitch,
            zoom: self.zoom,
            up: self.up,
            orthographic: self.orthographic,
            turning: false,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Overlays")]
pub(super) struct OverlayArgs {
    /// Draw the frames as bones
    #[arg(long)]
    skeleton: bool,
    /// Draw the edges of triangles
    #[arg(long)]
    wireframe: bool,
    /// Draw each vertex's normal
    #[arg(long)]
    normals: bool,
    /// Colour the surface by this bone's weights, from blue for none to red for all
    #[arg(long, value_name = "BONE")]
    weights: Option<String>,
    /// Draw a grid under the model
    #[arg(long)]
    grid: bool,
    /// Draw the axes: x red, y green, z blue
    #[arg(long)]
    axes: bool,
    /// Draw back faces too
    #[arg(long)]
    two_sided: bool,
    /// Look as in the viewer: soft light, a shadow, and a gradient unless --background is given
    #[arg(long)]
    studio: bool,
    /// Leave out the light, or the textures
    #[arg(long, value_name = "MODE", default_value = "lit")]
    shading: Shading,
}

// Everything about a 3D picture.
#[derive(clap::Args)]
pub(super) struct SceneArgs {
    #[command(flatten)]
    pose: PoseArgs,
    #[command(flatten)]
    pub canvas: PictureArgs,
    #[command(flatten)]
    camera: CameraArgs,
    #[command(flatten)]
    overlays: OverlayArgs,
}

impl SceneArgs {
    pub fn options(&self, subject: Subject) -> Result<PlaybackOptions, Failure> {
        let OverlayArgs { skeleton, wireframe, normals, ref weights, grid, axes, two_sided, studio, shading } =
            self.overlays;
        let overlays = Overlays { skeleton, wireframe, normals, weights: weights.is_some(), grid, axes, two_sided };
        let mut look = Look { shading, ..if studio { Look::STUDIO } else { Look::default() } };
        if self.canvas.background.is_some() {
            look.backdrop = Backdrop::Plain;
        }
        Ok(PlaybackOptions {
            aim: self.camera.aim(),
            look,
            overlays,
            bone: weights.clone(),
            ..self.pose.options(subject)?
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Movie")]
pub(super) struct MovieArgs {
    /// Length in seconds [default: one loop]
    #[arg(long, value_name = "S", value_parser = values::positive, requires = "output")]
    duration: Option<f64>,
    /// Frames a second [default: 25; for sprites, a frame for each cell]
    #[arg(long, value_name = "N", value_parser = values::fps, requires = "output")]
    fps: Option<f64>,
}

impl MovieArgs {
    pub fn length(&self, destination: &Destination, turntable: bool) -> Result<Length, Failure> {
        if matches!(destination, Destination::Still(_)) && (turntable || self.duration.or(self.fps).is_some()) {
            let advice = "a .png is one picture; for a movie write .gif, .apng or name_{frame:03}.png";
            return Err(Failure::Usage(advice.into()));
        }
        if self.fps.is_some_and(|fps| fps > destination.most_fps()) {
            return Err(Failure::Usage(
                "viewers play a GIF at 50 frames a second at most; lower --fps, or write .apng".into(),
            ));
        }
        Ok(Length { seconds: self.duration, fps: self.fps, turntable })
    }
}

pub(super) fn destination() -> impl TypedValueParser<Value = Destination> {
    clap::builder::PathBufValueParser::new().try_map(|path| Destination::parse(&path))
}
