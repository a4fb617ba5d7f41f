//! Draws without a window, and reads the picture back.

use std::future::poll_fn;
use std::sync::{Arc, OnceLock};
use std::task::Poll;

use glam::{DMat4, DVec3};

use super::device::{Gpu, failed};
use super::painter::{Painter, Target};
use crate::diagnostic::{Error, Result};
use crate::images::limits;
use crate::scene::Image;
use crate::view::DrawList;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Larger pictures are drawn in tiles, so that their size does not depend on the device.
const TILE: u32 = 2048;

pub(crate) struct Capture {
    gpu: Gpu,
    painter: Painter,
    tile: Option<(wgpu::Texture, wgpu::Buffer)>,
}

impl Capture {
    pub fn new(gpu: Gpu) -> Result<Self> {
        Ok(Self { painter: Painter::new(&gpu, FORMAT)?, gpu, tile: None })
    }

    /// Takes a model that was uploaded on another thread.
    pub fn adopt(&mut self, model: super::GpuModel) {
        self.painter.adopt(model);
    }

    pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
        let fits = |side| (1..=limits::IMAGE_SIDE).contains(&side);
        if fits(width) && fits(height) && u64::from(width) * u64::from(height) <= limits::IMAGE_PIXELS {
            return Ok(());
        }
        Err(Error::argument(format!(
            "a picture cannot be {width}x{height}: use 1 to {} pixels a side, and at most {} in all",
            limits::IMAGE_SIDE,
            limits::IMAGE_PIXELS
        )))
    }

    /// Blocks, which a browser does not allow.
    pub fn draw(&mut self, list: DrawList<'_>, size: [u32; 2], samples: u32) -> Result<Image> {
        pollster::block_on(self.draw_async(list, size, samples))
    }

    pub async fn draw_async(&mut self, mut list: DrawList<'_>, size: [u32; 2], samples: u32) -> Result<Image> {
        Self::check_size(size)?;
        let [width, height] = size.map(|side| side as usize);
        let tile = size.map(|side| side.div_ceil(side.div_ceil(TILE)));
        let (whole, mut pixels) = (list.to_clip, vec![[0; 4]; width * height]);
        for top in (0..height).step_by(tile[1] as usize) {
            for left in (0..width).step_by(tile[0] as usize) {
                list.to_clip = zoom_to_tile(size, tile, [left, top]) * whole;
                let rows = pixels[top * width..].chunks_mut(width);
                self.draw_tile(&list, tile, samples, rows.map(|row| &mut row[left..])).await?;
            }
        }
        if list.background[3] < 255 {
            pixels.iter_mut().for_each(unpremultiply);
        }
        Ok(Image::new(size[0], size[1], pixels))
    }

    /// Copies as much of the tile as fits into `rows`.
    async fn draw_tile<'a>(
        &mut self,
        list: &DrawList<'_>,
        size: [u32; 2],
        samples: u32,
        rows: impl Iterator<Item = &'a mut [[u8; 4]]>,
    ) -> Result<()> {
        let gpu = &self.gpu;
        let stride = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (texture, buffer) = match &mut self.tile {
            Some((texture, buffer)) if [texture.width(), texture.height()] == size => (texture, buffer),
            tile => {
                let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
                let buffer = gpu.buffer((stride * size[1]) as usize, wgpu::BufferUsages::MAP_READ)?;
                let (texture, buffer) = tile.insert((gpu.texture(size, FORMAT, usage, 1, 1), buffer));
                (texture, buffer)
            }
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = &texture.create_view(&Default::default());
        self.painter.paint(list, &Target { view, size, viewport: [0, 0, size[0], size[1]], samples }, &mut encoder)?;
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        map(gpu, buffer).await?;
        let mapped = buffer.get_mapped_range(..).map_err(failed)?;
        for (row, drawn) in rows.zip(mapped.chunks(stride as usize)) {
            let count = row.len().min(size[0] as usize);
            row[..count].as_flattened_mut().copy_from_slice(&drawn[..4 * count]);
        }
        drop(mapped);
        buffer.unmap();
        gpu.check()
    }
}

/// Polling waits for the buffer everywhere but in WebGPU, which calls back later.
async fn map(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<()> {
    let outcome = Arc::new(OnceLock::new());
    let waker = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
    let reported = outcome.clone();
    buffer.map_async(wgpu::MapMode::Read, .., move |mapped| {
        reported.get_or_init(|| mapped);
        waker.wake();
    });
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    poll_fn(|_| outcome.get().cloned().map_or(Poll::Pending, Poll::Ready)).await.map_err(failed)
}

/// From the clip space of the whole picture to that of one tile.
fn zoom_to_tile(size: [u32; 2], tile: [u32; 2], corner: [usize; 2]) -> DMat4 {
    let [x, y] = [0, 1].map(|axis| {
        let (size, tile) = (f64::from(size[axis]), f64::from(tile[axis]));
        (size / tile, (size - tile - 2.0 * corner[axis] as f64) / tile)
    });
    DMat4::from_translation(DVec3::new(x.1, -y.1, 0.0)) * DMat4::from_scale(DVec3::new(x.0, y.0, 1.0))
}

fn unpremultiply([color @ .., alpha]: &mut [u8; 4]) {
    if (1..255).contains(alpha) {
        let alpha = u16::from(*alpha);
        *color = color.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
