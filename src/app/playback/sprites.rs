//! Flip-books and sprite sheets as a scene: a square for each cell, and a clip that keeps their time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DMat4, DVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{Playback, TimeOptions, View, aseprite};
use crate::anim::Flipbook;
use crate::diagnostic::{Error, Result};
use crate::files::{has_extension, list_folder, sort_naturally};
use crate::images::{self, ImageFile, limits};
use crate::render::Picture;
use crate::scene::{Clip, Image, Material, MaterialId, Mesh, MeshId, Model, Scene, Subset, Texture, TextureId};

const DEFAULT_INTERVAL: f64 = 0.1;

/// Where a sprite lies in the picture. Lengths are in pixels, and y runs down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flat {
    pub scale: DVec2,
    /// Degrees, clockwise.
    pub angle: f64,
    /// In the cell; by default its centre.
    pub pivot: Option<DVec2>,
    /// Where the pivot lies in the picture; by default its centre.
    pub position: Option<DVec2>,
    /// What the window adds: a scale about the picture's centre, and a move after it.
    pub zoom: f64,
    pub pan: DVec2,
}

impl Default for Flat {
    fn default() -> Self {
        Self { scale: DVec2::ONE, angle: 0.0, pivot: None, position: None, zoom: 1.0, pan: DVec2::ZERO }
    }
}

impl Flat {
    pub(super) fn to_clip(self, [width, height]: [u32; 2]) -> DMat4 {
        // Keeps pixel centres off the borders between texels, where rounding would choose.
        const NUDGE: f64 = -1.0 / 64.0;
        let half = DVec2::new(width.into(), height.into()) / 2.0;
        let from_centre = self.position.map_or(DVec2::ZERO, |position| position - half) * self.zoom + self.pan + NUDGE;
        DMat4::from_scale(DVec2::new(1.0 / half.x, -1.0 / half.y).extend(1.0))
            * DMat4::from_translation(from_centre.extend(0.5))
            * DMat4::from_rotation_z(self.angle.to_radians())
            * DMat4::from_scale((self.scale * self.zoom).extend(1.0))
            * DMat4::from_translation(-self.pivot.unwrap_or_default().extend(0.0))
    }
}

/// Pictures on one canvas, and the orders in which they play.
pub(super) struct Cells {
    /// Each with the place of its top left corner.
    pub pictures: Vec<(Image, [u32; 2])>,
    pub canvas: [u32; 2],
    pub books: Vec<(String, Flipbook)>,
    pub inputs: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sprites {
    /// Images, folders of them, or one JSON file.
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

impl Sprites {
    pub(super) fn show(&self, time: &TimeOptions) -> Result<Playback> {
        let first = self.paths.first().map_or(Path::new(""), PathBuf::as_path);
        let Cells { pictures, canvas, books, inputs } = self.cells().map_err(|error| error.in_file(first))?;
        let mut scene = Scene::default();
        scene.origin.path = Some(first.to_owned());
        pictures.into_iter().for_each(|(image, corner)| self.add_cell(&mut scene, image, corner));
        let as_asked =
            |book: Flipbook| if self.reverse { book.reversed() } else { book }.at_rate(self.ticks_per_second);
        let (names, books): (Vec<String>, Vec<Flipbook>) =
            books.into_iter().map(|(name, book)| (name, as_asked(book))).unzip();
        for (name, book) in names.into_iter().zip(&books) {
            scene.clips.push(Clip {
                name,
                ticks: book.ticks(),
                ticks_per_second: book.ticks_per_second,
                tracks: Vec::new(),
            });
        }

        let canvas = DVec2::from(canvas.map(f64::from));
        let size = (canvas * self.flat.scale).abs().round().to_array().map(|side| (side as u32).max(1));
        let view = View::Flat(Flat { pivot: self.flat.pivot.or(Some(canvas / 2.0)), ..self.flat });
        let mut playback = Playback::new(time.player(&Model::new(scene))?, view, Picture::new(size).antialias(false));
        (playback.books, playback.style.overlays.two_sided) = (books, true);
        playback.inputs.extend(inputs);
        Ok(playback)
    }

    fn cells(&self) -> Result<Cells> {
        if let [path] = &self.paths[..]
            && has_extension(path, &["json"])
        {
            if self.grid.is_some() || self.frames.is_some() {
                return Err(Error::argument("a sheet's JSON gives its own cells; leave out --grid and --frames"));
            }
            return aseprite::read(path, self.interval);
        }
        let (inputs, interval) = (self.image_paths()?, self.interval.unwrap_or(DEFAULT_INTERVAL));
        let (pictures, book): (Vec<Image>, _) = match (self.grid, &inputs[..]) {
            (Some(grid), [path]) => {
                let sheet = images::read(path)?;
                let book = Flipbook::sheet([sheet.width, sheet.height], grid, self.frames, interval)?;
                (book.cells().map(|cell| crop(&sheet, cell.rectangle)).collect(), book)
            }
            (Some(_), _) => return Err(Error::argument("--grid cuts one image; give one, or leave out --grid")),
            (None, _) => {
                let pictures = read_images(&inputs, self.frames)?;
                let book = Flipbook::images(
                    &pictures.iter().map(|image| [image.width, image.height]).collect::<Vec<_>>(),
                    interval,
                )?;
                (pictures, book)
            }
        };
        let canvas =
            pictures.iter().fold([1, 1], |[width, height], image| [image.width.max(width), image.height.max(height)]);
        let centred = |image: Image| {
            let corner = [(canvas[0] - image.width) / 2, (canvas[1] - image.height) / 2];
            (image, corner)
        };
        Ok(Cells {
            pictures: pictures.into_iter().map(centred).collect(),
            canvas,
            books: vec![("Frames".into(), book)],
            inputs,
        })
    }

    fn image_paths(&self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for path in &self.paths {
            match path.is_dir().then(|| list_folder(path, images::EXTENSIONS)).transpose()? {
                Some(listed) if listed.is_empty() => {
                    return Err(
                        Error::argument("the folder holds no BMP, TGA, DDS, PNG, JPEG or GIF image").in_file(path)
                    );
                }
                Some(listed) => paths.extend(listed),
                None => paths.push(path.clone()),
            }
        }
        sort_naturally(&mut paths);
        Ok(paths)
    }

    /// Each cell is a texture of its own, so nothing can bleed in from its neighbours.
    fn add_cell(&self, scene: &mut Scene, mut image: Image, corner: [u32; 2]) {
        if let Some(key) = self.color_key {
            image.pixels.iter_mut().filter(|pixel| pixel[..3] == key).for_each(|pixel| *pixel = [0; 4]);
            image = Image::new(image.width, image.height, image.pixels);
        }
        let index = scene.meshes.len();
        let (corner, size) =
            (Vec2::from(corner.map(|at| at as f32)), Vec2::new(image.width as f32, image.height as f32));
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

fn read_images(paths: &[PathBuf], frames: Option<usize>) -> Result<Vec<Image>> {
    let used = paths.get(..frames.unwrap_or(paths.len())).ok_or_else(|| {
        Error::argument(format!(
            "--frames asks for more than the {} given; use fewer, or cut a sheet with --grid",
            paths.len()
        ))
    })?;
    let mut images: Vec<Image> = Vec::new();
    let mut pixels = 0;
    for batch in used.chunks(16) {
        for image in batch.par_iter().map(|path| images::read(path)).collect::<Vec<_>>() {
            let image = image?;
            pixels += image.pixels.len() as u64;
            check_total(pixels)?;
            images.push(image);
        }
    }
    Ok(images)
}

pub(super) fn check_total(pixels: u64) -> Result<()> {
    let most = 4 * limits::IMAGE_PIXELS;
    if pixels > most { Err(Error::limit(most, "pixels in all cells together")) } else { Ok(()) }
}

/// The rectangle must lie inside the sheet.
pub(super) fn crop(sheet: &Image, [left, top, width, height]: [u32; 4]) -> Image {
    let rows = sheet.pixels.chunks(sheet.width as usize).skip(top as usize).take(height as usize);
    Image::new(width, height, rows.flat_map(|row| &row[left as usize..][..width as usize]).copied().collect())
}
