//! The pictures of a sprite: from separate images, a grid, or an animated image.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::anim::{Cell, Flipbook};
use crate::diagnostic::{Error, Result};
use crate::files::{Files, list_folder, sort_naturally};
use crate::images::{self, Image, StoredImage, limits};

const DEFAULT_INTERVAL: f64 = 0.1;

/// Pictures on one canvas, and the orders in which they play.
pub(in crate::app::playback) struct Cells {
    /// Each with the place of its top left corner.
    pub pictures: Vec<(Image, [u32; 2])>,
    pub canvas: [u32; 2],
    pub books: Vec<(String, Flipbook)>,
    pub inputs: Vec<PathBuf>,
}

impl super::Sprites {
    pub(super) fn cells_of_images(&self, files: &dyn Files) -> Result<Cells> {
        let inputs = self.image_paths(files)?;
        let interval = self.interval.unwrap_or(DEFAULT_INTERVAL);
        let (pictures, book) = match (self.grid, &inputs[..]) {
            (Some(grid), [path]) => {
                let sheet = read_image(files, path)?;
                let book = Flipbook::sheet([sheet.width, sheet.height], grid, self.frames, interval)?;
                (book.cells().map(|cell| crop(&sheet, cell.rectangle)).collect(), book)
            }
            (Some(_), _) => return Err(Error::argument("--grid cuts one image; give one, or leave out --grid")),
            (None, [path]) if open(files, path)?.is_animated() => {
                self.animation(&open(files, path)?).map_err(|error| error.in_file(path))?
            }
            (None, _) => {
                let pictures = read_images(files, self.first_frames(&inputs)?)?;
                let sizes: Vec<_> = pictures.iter().map(|image| [image.width, image.height]).collect();
                (pictures, Flipbook::images(&sizes, interval)?)
            }
        };
        let canvas =
            pictures.iter().fold([1, 1], |[width, height], image| [image.width.max(width), image.height.max(height)]);
        let centred = |image: Image| {
            let corner = [(canvas[0] - image.width) / 2, (canvas[1] - image.height) / 2];
            (image, corner)
        };
        let pictures = pictures.into_iter().map(centred).collect();
        Ok(Cells { pictures, canvas, books: vec![("Frames".into(), book)], inputs })
    }

    fn image_paths(&self, files: &dyn Files) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for path in &self.paths {
            if !files.is_folder(path) {
                paths.push(path.clone());
                continue;
            }
            let listed = list_folder(files, path, images::EXTENSIONS)?;
            if listed.is_empty() {
                return Err(Error::argument("the folder holds no BMP, TGA, DDS, PNG, JPEG or GIF image").in_file(path));
            }
            paths.extend(listed);
        }
        sort_naturally(&mut paths);
        Ok(paths)
    }

    fn first_frames<'a, T>(&self, all: &'a [T]) -> Result<&'a [T]> {
        all.get(..self.frames.unwrap_or(all.len())).ok_or_else(|| {
            let given = all.len();
            Error::argument(format!(
                "--frames asks for more than the {given} given; use fewer, or cut a sheet with --grid"
            ))
        })
    }

    /// Its ticks are milliseconds, unless an interval is given.
    fn animation(&self, image: &StoredImage) -> Result<(Vec<Image>, Flipbook)> {
        let frames = image.frames(self.frames.unwrap_or(usize::MAX).min(Flipbook::MOST_CELLS + 1))?;
        let rectangle = [0, 0, image.size[0], image.size[1]];
        let steps = self.first_frames(&frames)?.iter().enumerate().map(|(index, &(_, milliseconds))| {
            (Cell { index, rectangle }, if self.interval.is_some() { 1 } else { milliseconds })
        });
        let book = Flipbook::timed(steps.collect(), self.interval.map_or(1000.0, f64::recip))?;
        Ok((frames.into_iter().map(|(image, _)| image).collect(), book))
    }
}

fn open(files: &dyn Files, path: &Path) -> Result<StoredImage> {
    StoredImage::new(files.read(path)?).map_err(|error| error.in_file(path))
}

pub(in crate::app::playback) fn read_image(files: &dyn Files, path: &Path) -> Result<Image> {
    open(files, path)?.first_frame().map_err(|error| error.in_file(path))
}

/// Their sizes are summed before any is decoded.
fn read_images(files: &dyn Files, paths: &[PathBuf]) -> Result<Vec<Image>> {
    let mut pixels = 0;
    for path in paths {
        let image = open(files, path)?;
        if image.is_animated() {
            return Err(Error::argument("an animated image is a flip-book by itself; give it alone").in_file(path));
        }
        pixels += limits::area(image.size);
        limits::check_total(pixels, "cells")?;
    }
    let images: Vec<Result<Image>> = paths.par_iter().map(|path| read_image(files, path)).collect();
    images.into_iter().collect()
}

/// The rectangle must lie inside the sheet.
pub(in crate::app::playback) fn crop(sheet: &Image, [left, top, width, height]: [u32; 4]) -> Image {
    let rows = sheet.pixels.chunks(sheet.width as usize).skip(top as usize).take(height as usize);
    Image::new(width, height, rows.flat_map(|row| &row[left as usize..][..width as usize]).copied().collect())
}
