//! Flip-books and sprite sheets as a scene: a square for each cell, and a clip that keeps their time.

mod cells;
mod flat;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use cells::{Cells, crop, read_image};
pub(crate) use flat::Flat;
use glam::{DVec2, Vec2, Vec3};

use super::{Playback, TimeOptions, View, aseprite};
use crate::anim::Repeat;
use crate::diagnostic::{Error, Result};
use crate::files::{Files, has_extension};
use crate::images::{Image, ImageFile};
use crate::render::Picture;
use crate::scene::{Clip, Material, MaterialId, Mesh, MeshId, Model, Scene, Subset, Texture, TextureId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sprites {
    /// Images, folders of them, one animated image, or one JSON file.
    pub paths: Vec<PathBuf>,
    pub grid: Option<[u32; 2]>,
    pub frames: Option<usize>,
    pub interval: Option<f64>,
    pub ticks_per_second: Option<f64>,
    pub reverse: bool,
    pub color_key: Option<[u8; 3]>,
    pub tint: Option<[u8; 3]>,
    pub flat: Flat,
}

impl Playback {
    /// Whether it is a sprite whose tag plays so many times and then stops.
    pub fn ends_by_itself(&self) -> bool {
        self.book().is_some_and(|book| book.repeat == Repeat::Once)
    }
}

impl Sprites {
    pub(super) fn show(&self, files: &dyn Files, time: &TimeOptions) -> Result<Playback> {
        let first = self.paths.first().map_or(Path::new(""), PathBuf::as_path);
        let Cells { pictures, canvas, books, inputs } = self.cells(files).map_err(|error| error.in_file(first))?;
        let mut scene = Scene::default();
        scene.origin.path = Some(first.to_owned());
        for (image, corner) in pictures {
            self.add_cell(&mut scene, image, corner);
        }
        let mut played = Vec::new();
        for (name, book) in books {
            let book = if self.reverse { book.reversed() } else { book }.at_rate(self.ticks_per_second);
            scene.clips.push(Clip {
                name,
                ticks: book.ticks(),
                ticks_per_second: book.ticks_per_second,
                tracks: Vec::new(),
            });
            played.push(book);
        }

        let canvas = DVec2::from(canvas.map(f64::from));
        let size = (canvas * self.flat.scale).abs().round().to_array().map(|side| (side as u32).max(1));
        let view = View::Flat(Flat { pivot: self.flat.pivot.or(Some(canvas / 2.0)), ..self.flat });
        let mut playback = Playback::new(time.player(&Model::new(scene))?, view, Picture::new(size).antialias(false));
        playback.books = played;
        playback.style.overlays.two_sided = true;
        playback.inputs.extend(inputs);
        if playback.ends_by_itself() {
            playback.player.set_repeat(Repeat::Once);
            time.rewind(&mut playback.player);
        }
        Ok(playback)
    }

    fn cells(&self, files: &dyn Files) -> Result<Cells> {
        match &self.paths[..] {
            [path] if has_extension(path, &["json"]) => {
                if self.grid.is_some() || self.frames.is_some() {
                    return Err(Error::argument("a sheet's JSON gives its own cells; leave out --grid and --frames"));
                }
                aseprite::read(files, path, self.interval)
            }
            _ => self.cells_of_images(files),
        }
    }

    /// Each cell is a texture of its own, so nothing can bleed in from its neighbours.
    fn add_cell(&self, scene: &mut Scene, mut image: Image, corner: [u32; 2]) {
        if let Some(key) = self.color_key {
            image = image.with_color_key(key);
        }
        let index = scene.meshes.len();
        let corner = Vec2::from(corner.map(|at| at as f32));
        let size = Vec2::new(image.width as f32, image.height as f32);
        let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        scene.textures.push(Texture {
            file: Some(Arc::new(ImageFile::from_image(image))),
            crisp: true,
            ..Texture::named(format!("cell {index}"))
        });
        let emissive = self.tint.map_or([1.0; 3], |tint| tint.map(|channel| f32::from(channel) / 255.0));
        scene.materials.push(Material { emissive, texture: Some(TextureId::new(index)), ..Material::WHITE });
        scene.meshes.push(Mesh {
            positions: uvs.iter().map(|&uv| (corner + uv * size).extend(0.0)).collect(),
            normals: vec![Vec3::Z; 4],
            uv_sets: vec![uvs],
            triangles: vec![[0, 1, 2], [0, 2, 3]],
            subsets: vec![Subset { material: MaterialId::new(index), slot: 0, triangles: 0..2 }],
            ..Mesh::default()
        });
        scene.place(MeshId::new(index), None, vec![None]);
    }
}
