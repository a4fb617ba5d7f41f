//! A playback is what the program puts on a screen or in a file: a player with its view. Models, the demo and sprites
//! are three ways to make one, and nothing downstream tells them apart.

mod aseprite;
mod bake;
mod demo;
mod kept;
mod navigation;
mod options;
mod sprites;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use glam::{DQuat, DVec3};

pub(crate) use bake::Bake;
pub(crate) use kept::KeptAssets;
pub(crate) use options::{Moment, PlaybackOptions, Subject, TimeOptions, is_prop};
pub(crate) use sprites::{Flat, Sprites};

use crate::anim::{Flipbook, Player};
use crate::diagnostic::{Result, Warning};
use crate::render::{Capture, Picture};
use crate::scene::{ClipId, Image, InstanceId, Model};
use crate::view::{Aim, Camera, DrawList, Extent, Light, Shading, Shapes, Sight, Style, Visible};

#[derive(Clone, Copy)]
pub(crate) enum View {
    /// Frames the model, in a picture of any shape.
    Fitted(Aim),
    Placed(Camera),
    Flat(Flat),
}

#[derive(Clone)]
pub(crate) struct Playback {
    pub player: Player,
    pub view: View,
    pub extent: Extent,
    /// The part of `extent` that a fitted view shows, if not all.
    pub framed: Option<Extent>,
    pub style: Style,
    /// The clips between which a user may choose.
    pub clips: Vec<ClipId>,
    /// The size and samples of a picture when none are asked for.
    pub picture: Picture,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    /// The model's and its props'.
    pub warnings: Vec<Warning>,
    /// Empty unless it was opened to be mended.
    pub kept: KeptAssets,
    /// In place of the light that the style gives.
    light: Option<Light>,
    /// For sprites, the cells of each clip. Cell `n` is instance `n` of the model.
    books: Vec<Flipbook>,
    shapes: Shapes,
    /// The latest fitted camera, with the size that it is for.
    fitted: Option<([u32; 2], Camera)>,
}

impl Playback {
    fn new(mut player: Player, view: View, picture: Picture) -> Self {
        let models: Vec<Model> = player.pose().with_props().map(|pose| pose.model().clone()).collect();
        Self {
            extent: Extent::of(&player),
            framed: None,
            clips: (0..player.model().clips().len()).map(ClipId::new).collect(),
            inputs: models.iter().flat_map(Model::inputs).map(PathBuf::from).collect(),
            warnings: models.iter().flat_map(Model::warnings).cloned().collect(),
            player,
            view,
            style: Style::default(),
            picture,
            kept: KeptAssets::default(),
            light: None,
            books: Vec::new(),
            shapes: Shapes::default(),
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

    /// A camera that has been used stays where it is.
    pub fn set_extent(&mut self, extent: Extent) {
        if let Some((_, camera)) = self.fitted.take() {
            self.view = View::Placed(camera);
        }
        if let View::Placed(camera) = &mut self.view {
            *camera = camera.holding(&extent);
        }
        self.extent = extent;
    }

    pub fn model(&self) -> &Model {
        self.player.model()
    }

    pub fn set_view(&mut self, view: View) {
        self.view = view;
        self.fitted = None;
    }

    /// `None` for sprites.
    pub fn camera(&mut self, size: [u32; 2]) -> Option<Camera> {
        match self.view {
            View::Fitted(aim) => {
                self.fitted.take_if(|fitted| fitted.0 != size);
                let fit = if self.style.look.studio { Camera::compose } else { Camera::fit };
                let framed = self.framed.as_ref().unwrap_or(&self.extent);
                Some(self.fitted.get_or_insert_with(|| (size, fit(framed, aim, size).holding(&self.extent))).1)
            }
            View::Placed(camera) => Some(camera),
            View::Flat(_) => None,
        }
    }

    /// The length of the current clip, however little of it is played.
    pub fn clip_ticks(&self) -> f64 {
        self.player.clip().map_or(0.0, |clip| self.model().clips()[clip.index()].ticks())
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

    pub fn draw_list(&mut self, size: [u32; 2], background: [u8; 4]) -> DrawList<'_> {
        if let Some(book) = self.book() {
            self.style.visible = Visible::Only(InstanceId::new(book.cell_at_tick(self.player.tick()).index));
        }
        let camera = self.camera(size);
        let Self { player, style, shapes, .. } = self;
        let pose = player.pose();
        let Some(camera) = camera else {
            let to_clip = if let View::Flat(flat) = &self.view { flat.to_clip(size) } else { Default::default() };
            return DrawList {
                to_clip,
                eye: DVec3::ZERO,
                rotation: DQuat::IDENTITY,
                light: Light::default(),
                background,
                pose,
                style,
                shapes,
            };
        };
        let sight = Sight { camera, size, background };
        shapes.update(pose, style, &self.extent, &sight);
        let list = DrawList::new(pose, &sight, style, shapes);
        match self.light {
            Some(light) if !style.look.studio && style.look.shading != Shading::Unlit => DrawList { light, ..list },
            _ => list,
        }
    }

    /// Blocks, which a browser does not allow.
    pub fn capture(&mut self, capture: &mut Capture, picture: Picture) -> Result<Image> {
        pollster::block_on(self.capture_async(capture, picture))
    }

    /// A picture without the marks of the selection.
    pub async fn capture_async(&mut self, capture: &mut Capture, picture: Picture) -> Result<Image> {
        let subset = self.style.subset.take();
        let bone = self.style.bone;
        if !self.style.overlays.weights {
            self.style.bone = None;
        }
        let list = self.draw_list(picture.size, picture.background);
        let image = capture.draw_async(list, picture.size, picture.samples).await;
        self.style.subset = subset;
        self.style.bone = bone;
        image
    }
}
