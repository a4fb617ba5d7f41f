//! A playback is what the program puts on a screen or in a file: a player with its view. Models, the demo and sprites
//! are three ways to make one, and nothing downstream tells them apart.

mod aseprite;
mod bake;
mod demo;
mod options;
mod sprites;

use std::path::PathBuf;

use glam::DVec3;

pub(crate) use bake::Bake;
pub(crate) use options::{Moment, PlaybackOptions, Subject, TimeOptions};
pub(crate) use sprites::{Flat, Sprites};

use crate::anim::Flipbook;
use crate::anim::Player;
use crate::diagnostic::{Result, Warning};
use crate::render::{Capture, Picture};
use crate::scene::{ClipId, Image, InstanceId, Model};
use crate::view::{Aim, Camera, DrawList, Extent, Light, Lines, Style, Visible};

#[derive(Clone, Copy)]
pub(crate) enum View {
    /// Frames the model, in a picture of any shape.
    Fitted(Aim),
    Placed(Camera),
    Flat(Flat),
}

pub(crate) struct Playback {
    pub player: Player,
    pub view: View,
    pub extent: Extent,
    pub style: Style,
    /// The clips between which a user may choose.
    pub clips: Vec<ClipId>,
    /// The size and samples of a picture when none are asked for.
    pub picture: Picture,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    /// The model's and its props'.
    pub warnings: Vec<Warning>,
    /// Neutral if there is none.
    light: Option<Light>,
    /// For sprites, the cells of each clip. Cell `n` is instance `n` of the model.
    books: Vec<Flipbook>,
    lines: Lines,
    /// The latest fitted camera, with the size that it is for.
    fitted: Option<([u32; 2], Camera)>,
}

impl Playback {
    fn new(mut player: Player, view: View, picture: Picture) -> Self {
        let models: Vec<Model> = player.pose().with_props().map(|pose| pose.model().clone()).collect();
        Self {
            extent: Extent::of(&player),
            clips: (0..player.model().clips().len()).map(ClipId::new).collect(),
            inputs: models.iter().flat_map(Model::inputs).map(PathBuf::from).collect(),
            warnings: models.iter().flat_map(Model::warnings).cloned().collect(),
            player,
            view,
            style: Style::default(),
            picture,
            light: None,
            books: Vec::new(),
            lines: Lines::default(),
            fitted: None,
        }
    }

    /// Nothing but the background.
    pub fn empty() -> Self {
        Self::of_model(Player::new(&Model::new(Default::default())), Aim::default())
    }

    fn of_model(player: Player, aim: Aim) -> Self {
        Self::new(player, View::Fitted(aim), Picture::new([640, 640]))
    }

    pub fn set_extent(&mut self, extent: Extent) {
        if let View::Placed(camera) = &mut self.view {
            *camera = camera.holding(&extent);
        }
        (self.extent, self.fitted) = (extent, None);
    }

    pub fn model(&self) -> &Model {
        self.player.model()
    }

    pub fn set_view(&mut self, view: View) {
        (self.view, self.fitted) = (view, None);
    }

    /// `None` for sprites.
    pub fn camera(&mut self, size: [u32; 2]) -> Option<Camera> {
        match self.view {
            View::Fitted(aim) => {
                self.fitted.take_if(|fitted| fitted.0 != size);
                Some(self.fitted.get_or_insert_with(|| (size, Camera::fit(&self.extent, aim, size))).1)
            }
            View::Placed(camera) => Some(camera),
            View::Flat(_) => None,
        }
    }

    fn book(&self) -> Option<&Flipbook> {
        self.books.get(self.player.clip()?.index())
    }

    /// The ticks at which the current motion has keys, or changes its cell.
    pub fn key_ticks(&self) -> Vec<f64> {
        let mut ticks = match (self.book(), self.player.clip()) {
            (Some(book), _) => book.starts.iter().copied().map(f64::from).collect(),
            (None, Some(clip)) => self.model().clips()[clip.index()].key_ticks(),
            (None, None) => Vec::new(),
        };
        let span = self.player.span();
        ticks.retain(|tick| (span.start..=span.end).contains(tick));
        ticks
    }

    /// For sprites, the longest time that divides every cell's, in seconds at a speed of 1.
    pub fn cell_seconds(&self) -> Option<f64> {
        fn divisor(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { divisor(b, a % b) }
        }
        self.book().map(|book| f64::from(book.starts.iter().copied().fold(0, divisor)) / book.ticks_per_second)
    }

    pub fn draw_list(&mut self, size: [u32; 2], background: [u8; 4]) -> DrawList<'_> {
        if let Some(book) = self.book() {
            self.style.visible = Visible::Only(InstanceId::new(book.cell_at_tick(self.player.tick()).index));
        }
        let camera = self.camera(size);
        let Self { player, style, lines, .. } = self;
        let pose = player.pose();
        let Some(camera) = camera else {
            let to_clip = if let View::Flat(flat) = &self.view { flat.to_clip(size) } else { Default::default() };
            return DrawList {
                to_clip,
                eye: DVec3::ZERO,
                forward: DVec3::Z,
                light: Light::default(),
                background,
                pose,
                style,
                lines,
            };
        };
        lines.update(pose, style, &self.extent, camera.up);
        let list = DrawList::new(pose, &camera, size, background, style, lines);
        DrawList { light: self.light.unwrap_or(list.light), ..list }
    }

    pub fn capture(&mut self, capture: &mut Capture, picture: Picture) -> Result<Image> {
        capture.draw(self.draw_list(picture.size, picture.background), picture.size, picture.samples)
    }
}
