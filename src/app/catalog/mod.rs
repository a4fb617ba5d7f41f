//! A folder that shows many models in a browser: a page, its pictures, and the same list as JSON.

mod duplicates;
mod own_files;
mod page;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

pub(crate) use duplicates::{Content, contents};

use super::thumbnail::{Shots, Thumbnailer, is_empty};
use crate::diagnostic::{Error, Result};
use crate::files;
use crate::render::Gpu;
use crate::scene::{Image, Model};

const PAGE: &str = "index.html";
const LIST: &str = "catalog.json";
const PICTURES: &str = "catalog-pictures";
const STILL_SIZE: [u32; 2] = [256, 256];
const PREVIEW_SIZE: [u32; 2] = [176, 176];
/// A software device moves vertices on one thread, so several of them draw sooner than one.
const MOST_SOFTWARE_DEVICES: usize = 4;

/// The pictures of one model, before they are saved.
#[derive(Default)]
pub(crate) struct Drawn {
    still: Option<Image>,
    /// The frames, and the seconds that they last.
    preview: Option<(Image, f64)>,
}

/// Paths are relative to the catalog's folder.
#[derive(Default, Serialize)]
pub(crate) struct Pictures {
    picture: Option<String>,
    preview: Option<Preview>,
}

#[derive(Serialize)]
struct Preview {
    picture: String,
    frames: u32,
    seconds: f64,
}

/// A device, and its turn to draw.
struct Easel {
    gpu: Gpu,
    thumbnailer: Mutex<Thumbnailer>,
}

impl Easel {
    fn new() -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self { thumbnailer: Mutex::new(Thumbnailer::new(gpu.clone())?), gpu })
    }
}

pub(crate) struct Catalog {
    folder: PathBuf,
    easels: Vec<Easel>,
    saved: Mutex<HashSet<PathBuf>>,
}

impl Catalog {
    /// It replaces an earlier catalog in `folder`, and nothing else.
    pub fn create(folder: &Path) -> Result<Self> {
        own_files::claim(folder)?;
        let mut easels = vec![Easel::new()?];
        if easels[0].gpu.is_software_vulkan() {
            for _ in 1..rayon::current_num_threads().min(MOST_SOFTWARE_DEVICES) {
                easels.push(Easel::new()?);
            }
        }
        files::create_folder(&folder.join(PICTURES))?;
        Ok(Self { folder: folder.to_owned(), easels, saved: Mutex::default() })
    }

    /// Several threads may call this at once. They take turns only for the drawing itself.
    pub fn draw(&self, model: &Model) -> Result<Drawn> {
        if is_empty(model) {
            return Ok(Drawn::default());
        }
        let easel = &self.easels[rayon::current_thread_index().unwrap_or(0) % self.easels.len()];
        let uploaded = Thumbnailer::upload(&easel.gpu, model)?;
        let still = Shots::still(model, STILL_SIZE);
        let preview = Shots::preview(&still, PREVIEW_SIZE);
        let mut thumbnailer = easel.thumbnailer.lock().unwrap_or_else(PoisonError::into_inner);
        thumbnailer.adopt(uploaded);
        let mut drawn = Drawn { still: Some(pollster::block_on(thumbnailer.draw(&still))?), preview: None };
        if let Some((shots, seconds)) = preview {
            drawn.preview = Some((pollster::block_on(thumbnailer.draw(&shots))?, seconds));
        }
        Ok(drawn)
    }

    /// The names depend only on `model`, the path of its file, so a page that is open stays right during a new run.
    pub fn save(&self, model: &Path, drawn: Drawn) -> Result<Pictures> {
        let mut hasher = DefaultHasher::new();
        model.hash(&mut hasher);
        let save = |image: &Image, kind: &str| {
            let name = format!("{PICTURES}/{:016x}-{kind}.png", hasher.finish());
            let path = self.folder.join(&name);
            own_files::claim_picture(&path)?;
            files::write_unnamed([(path.as_path(), image.to_quick_png_of(Some(model))?.as_slice())])?;
            self.saved.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
            Ok::<_, Error>(name)
        };
        let mut pictures = Pictures::default();
        if let Some(still) = &drawn.still {
            pictures.picture = Some(save(still, "still")?);
        }
        if let Some((strip, seconds)) = drawn.preview {
            let frames = strip.height / PREVIEW_SIZE[1];
            pictures.preview = Some(Preview { picture: save(&strip, "moving")?, frames, seconds });
        }
        Ok(pictures)
    }

    /// Writes the page and the list from a line of JSON for each file, and returns the page's path.
    pub fn finish(self, rows: &[String]) -> Result<PathBuf> {
        // A device that has failed spoils every later picture, which is no fault of the models.
        self.easels.iter().try_for_each(|easel| easel.gpu.check())?;
        let list = format!("[\n{}\n]\n", rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join(",\n"));
        let [page_path, list_path] = [PAGE, LIST].map(|name| self.folder.join(name));
        files::write_unnamed([(&*page_path, page::with_models(&list).as_bytes()), (&*list_path, list.as_bytes())])?;
        self.remove_earlier_pictures()?;
        // Unloading a driver takes as long as several pictures, and the process is about to end.
        std::mem::forget(self);
        Ok(page_path)
    }

    fn remove_earlier_pictures(&self) -> Result<()> {
        let folder = self.folder.join(PICTURES);
        let saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in files::disk().list(&folder)? {
            let path = folder.join(&entry.name);
            if !saved.contains(&path) && own_files::is_picture(&path) {
                files::remove_file(&path)?;
            }
        }
        Ok(())
    }
}
