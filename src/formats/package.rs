//! The files that one model is written as. A writer says what it would call each, and is told the name that it got.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::asset::{Clip, Mesh};
use crate::diagnostic::{Error, Result, WarningCode, Warnings, limits, quoted};
use crate::files::{Output, Spool, Spooled, safe_name};

/// Of the images that are written with one model.
const MOST_IMAGE_BYTES: usize = 512 << 20;

/// What a file is to the model, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Main,
    /// The user named it.
    Named,
    /// The main file does not name it, so it is found only by its own name.
    Companion,
    /// A buffer or a material library.
    Sidecar,
    Image,
    /// An image that the artist changed.
    Repaint,
}

pub(crate) struct Part {
    pub role: Role,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A file that a writer wants to add.
pub(crate) struct Request<'a> {
    pub role: Role,
    pub stem: &'a str,
    pub extension: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub path: PathBuf,
    /// A file of the user's that has the name which was asked for.
    pub kept: Option<PathBuf>,
}

/// Chooses the names of the files that go with one model.
pub(crate) trait Places: Sync {
    /// Whether other models are written with this one, and share its images.
    fn is_one_of_many(&self) -> bool;

    /// Whether the main file may go to the disk while it is made.
    fn streams(&self) -> bool;

    fn place(&mut self, request: &Request<'_>) -> Place;
}

/// The files of one model, which are not saved yet.
#[derive(Default)]
pub(crate) struct Parts {
    /// The main file is the last, so that it is never on the disk without the files that it names.
    pub in_memory: Vec<Part>,
    /// The main file, if it is not among those.
    pub streamed: Option<Output>,
}

pub(crate) struct Package<'a> {
    /// The main file.
    pub path: &'a Path,
    /// What the format cannot hold.
    pub losses: Warnings,
    /// The image of each part, in the order in which an engine numbers them.
    pub texture_slots: Vec<Option<String>>,
    places: &'a mut dyn Places,
    parts: Parts,
    paths: std::collections::HashSet<PathBuf>,
    image_bytes: usize,
}

/// About the size of a file that holds these.
pub(crate) fn likely_size(meshes: &[Arc<Mesh>], clips: &[Clip], bytes_for_a_number: usize) -> usize {
    const MOST: usize = 128 << 20;
    let vertices = meshes.iter().map(|mesh| 8 * mesh.positions.len() + 2 * mesh.value_count());
    let keys = clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.animation.value_count() * 3 / 2);
    vertices.chain(keys).fold(0, usize::saturating_add).saturating_mul(bytes_for_a_number).min(MOST)
}

/// Refuses a file that could not be read again.
pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 > limits::FILE_BYTES { Err(Error::limit("1 GiB", "in a written file")) } else { Ok(()) }
}

impl<'a> Package<'a> {
    pub fn new(path: &'a Path, places: &'a mut dyn Places) -> Self {
        let losses = Warnings::default();
        Self {
            path,
            losses,
            texture_slots: Vec::new(),
            places,
            parts: Parts::default(),
            paths: Default::default(),
            image_bytes: 0,
        }
    }

    pub fn finish(mut self) -> (Parts, Warnings) {
        self.parts.in_memory.sort_by_key(|part| part.role == Role::Main);
        (self.parts, self.losses)
    }

    /// Begins the main file, which will have about `size` bytes.
    pub fn begin_main(&self, size: usize) -> Spool {
        if self.places.streams() { Spool::towards(self.path, size) } else { Spool::in_memory(size) }
    }

    pub fn add_main(&mut self, file: Spool) -> Result<()> {
        check_size(file.len())?;
        match file.finish()? {
            Spooled::InMemory(bytes) => {
                self.parts.in_memory.push(Part { role: Role::Main, path: self.path.to_owned(), bytes });
            }
            Spooled::OnDisk(output) => self.parts.streamed = Some(output),
        }
        Ok(())
    }

    /// Adds a file that the user named.
    pub fn add_named(&mut self, path: &Path, bytes: Vec<u8>) {
        self.parts.in_memory.push(Part { role: Role::Named, path: path.to_owned(), bytes });
    }

    /// Adds `a.x.SUFFIX` to `a.x`.
    pub fn add_companion(&mut self, suffix: &str, bytes: Vec<u8>) {
        self.parts.in_memory.push(Part { role: Role::Companion, path: self.path.with_added_extension(suffix), bytes });
    }

    /// Adds a file in the main file's folder, whose name is made from the main file's. Returns the name that it got.
    pub fn add_beside(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let place = self.places.place(&Request { role: Role::Sidecar, stem, extension, bytes: &bytes });
        self.add(Role::Sidecar, place, || bytes)
    }

    /// Whether other models are written with this one, and share its images.
    pub fn is_one_of_many(&self) -> bool {
        self.places.is_one_of_many()
    }

    /// Gives an image a file, unless one with these bytes has it already. `stem` may be any text. Returns the path
    /// from the main file's folder, with `/` between its parts.
    pub fn add_image(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        self.add_image_as(Role::Image, stem, extension, bytes)
    }

    /// As [`Self::add_image`], for one that takes the place of the image that an earlier export wrote.
    pub fn add_repaint(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        self.add_image_as(Role::Repaint, stem, extension, bytes)
    }

    fn add_image_as(&mut self, role: Role, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let place = self.places.place(&Request { role, stem: &safe_name(stem), extension, bytes });
        if !self.paths.contains(&place.path) {
            self.image_bytes += bytes.len();
        }
        if self.image_bytes > MOST_IMAGE_BYTES {
            return Err(Error::limit("512 MiB", "of images that are written beside a model"));
        }
        Ok(self.add(role, place, || bytes.to_vec()))
    }

    fn add(&mut self, role: Role, place: Place, bytes: impl FnOnce() -> Vec<u8>) -> String {
        let way = way_between(self.path, &place.path);
        if self.paths.insert(place.path.clone()) {
            if let Some(kept) = place.kept.as_deref().and_then(Path::file_name) {
                let (kept, way) = (quoted(&kept.to_string_lossy()), quoted(&way));
                let message = format!("the file {kept} is there already, and is kept; the new one is {way}");
                self.losses.add_apart(WarningCode::NameTaken, None, 1, message);
            }
            self.parts.in_memory.push(Part { role, path: place.path, bytes: bytes() });
        }
        way
    }
}

/// What the file `from` calls the file `to`. Both paths start alike.
fn way_between(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(Path::new(""));
    let shared = folder.iter().zip(to).take_while(|(a, b)| a == b).count();
    let ups = folder.iter().skip(shared).map(|_| "..".into());
    ups.chain(to.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}

/// A time in a clip, for a format that holds one pose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ClipTime {
    pub clip: crate::scene::ClipId,
    pub seconds: f64,
}
