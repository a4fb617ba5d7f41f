//! Small pictures of models on a clear background, for the viewer's browser and the catalog.

use crate::anim::{Player, Pose};
use crate::diagnostic::Result;
use crate::render::{Capture, Gpu, GpuModel};
use crate::scene::{ClipId, Image, Model};
use crate::view::{Aim, Backdrop, Camera, DrawList, Extent, Look, Shapes, Sight, Style};

/// A thumbnail never shows more of a texture than this many pixels a side.
const TEXTURE_SIDE: u32 = 512;
/// A preview shows the start of a longer clip.
const PREVIEW_SECONDS: f64 = 2.0;
const PREVIEW_FRAMES: std::ops::RangeInclusive<usize> = 6..=16;
const PREVIEW_FPS: f64 = 12.0;

/// A file of clips alone has neither a mesh nor bones to draw.
pub(crate) fn is_empty(model: &Model) -> bool {
    model.instances().is_empty() && model.frames().is_empty()
}

/// Poses of one model, all framed alike and ready to be drawn. Making them needs no turn at the thumbnailer.
pub(crate) struct Shots {
    poses: Vec<(Pose, Shapes)>,
    style: Style,
    sight: Sight,
}

impl Shots {
    /// The model as its first clip starts.
    pub fn still(model: &Model, size: [u32; 2]) -> Self {
        Self::new(vec![Player::new(model).pose().clone()], size, Aim::default())
    }

    /// The first clip that moves the model, from the side of `still`, and how many seconds the frames cover.
    pub fn preview(still: &Self, size: [u32; 2]) -> Option<(Self, f64)> {
        let model = still.poses[0].0.model();
        let mut player = Player::new(model);
        model.clips().iter().enumerate().find_map(|(id, clip)| {
            let seconds = clip.seconds().min(PREVIEW_SECONDS);
            let frames = ((seconds * PREVIEW_FPS) as usize).clamp(*PREVIEW_FRAMES.start(), *PREVIEW_FRAMES.end());
            player.play(ClipId::new(id));
            let mut poses = Vec::new();
            for frame in 0..frames {
                player.seek(seconds * frame as f64 / frames as f64);
                poses.push(player.pose().clone());
            }
            let shown =
                |pose: &Pose| if model.instances().is_empty() { pose.worlds.clone() } else { pose.palette.clone() };
            let moves = poses.iter().any(|pose| shown(pose) != shown(&poses[0]));
            moves.then(|| (Self::new(poses, size, still.sight.camera.aim()), seconds))
        })
    }

    fn new(poses: Vec<Pose>, size: [u32; 2], aim: Aim) -> Self {
        let extent = Extent::of_poses(&poses);
        let sight = Sight { camera: Camera::compose(&extent, aim, size), size, background: [0; 4] };
        let style = Style { look: Look { backdrop: Backdrop::Plain, ..Look::STUDIO }, ..Style::default() };
        let with_shapes = |pose| {
            let mut shapes = Shapes::default();
            shapes.update(&pose, &style, &extent, &sight);
            (pose, shapes)
        };
        Self { poses: poses.into_iter().map(with_shapes).collect(), style, sight }
    }
}

pub(crate) struct Thumbnailer {
    gpu: Gpu,
    capture: Capture,
}

impl Thumbnailer {
    pub fn new(gpu: Gpu) -> Result<Self> {
        Ok(Self { capture: Capture::new(gpu.clone())?, gpu })
    }

    pub async fn still(&mut self, model: &Model, size: [u32; 2]) -> Result<Image> {
        self.adopt(Self::upload(&self.gpu, model)?);
        self.draw(&Shots::still(model, size)).await
    }

    /// The slow part of a first picture, which other threads can do meanwhile.
    pub fn upload(gpu: &Gpu, model: &Model) -> Result<GpuModel> {
        GpuModel::with_textures_within(gpu, model, TEXTURE_SIDE)
    }

    pub fn adopt(&mut self, model: GpuModel) {
        self.capture.adopt(model);
    }

    /// One below another.
    pub async fn draw(&mut self, shots: &Shots) -> Result<Image> {
        let [width, height] = shots.sight.size;
        let mut pixels = Vec::new();
        for (pose, shapes) in &shots.poses {
            let list = DrawList::new(pose, &shots.sight, &shots.style, shapes);
            pixels.extend(self.capture.draw_async(list, [width, height], 4).await?.pixels);
        }
        Ok(Image::new(width, height * shots.poses.len() as u32, pixels))
    }
}
