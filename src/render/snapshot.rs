//! The library's way to a picture.

use super::{Capture, Gpu};
use crate::anim::Pose;
use crate::diagnostic::Result;
use crate::scene::Image;
use crate::view::{Camera, DrawList, Shapes, Sight, Style};

/// The size, background and antialiasing of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Picture {
    pub(crate) size: [u32; 2],
    pub(crate) background: [u8; 4],
    pub(crate) samples: u32,
}

impl Picture {
    /// A picture of `[width, height]` pixels, antialiased, on grey.
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, background: [0x80, 0x80, 0x80, 0xff], samples: 4 }
    }

    /// Red, green, blue and alpha; an alpha of 0 is transparent.
    pub fn background(self, background: [u8; 4]) -> Self {
        Self { background, ..self }
    }

    /// Four samples for each pixel, or one.
    pub fn antialias(self, on: bool) -> Self {
        Self { samples: if on { 4 } else { 1 }, ..self }
    }
}

/// Draws poses without a window, on a GPU or a software driver. A model stays on the device until it is dropped.
///
/// ```
/// use xplay::{Camera, Model, Picture, Player, Renderer};
///
/// let mut player = Player::new(&Model::load("data/knight.x")?);
/// let camera = Camera::framing(&player, [128, 128]);
/// let image = Renderer::new()?.snapshot(player.pose(), &camera, Picture::new([128, 128]))?;
/// assert_eq!(image.pixels()[0], [128, 128, 128, 255]);
/// # Ok::<(), xplay::Error>(())
/// ```
pub struct Renderer(Capture);

impl Renderer {
    /// Starts a graphics device. The error says what to install if there is none.
    pub fn new() -> Result<Self> {
        Capture::new(Gpu::headless()?).map(Self)
    }

    /// Draws `pose` and its props under neutral light.
    pub fn snapshot(&mut self, pose: &Pose, camera: &Camera, picture: Picture) -> Result<Image> {
        let (style, shapes) = (Style::default(), Shapes::default());
        let sight = Sight { camera: *camera, size: picture.size, background: picture.background };
        self.0.draw(DrawList::new(pose, &sight, &style, &shapes), picture.size, picture.samples)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Renderer").finish_non_exhaustive()
    }
}
