//! Writes models as .x, glTF, FBX or OBJ.
//!
//! ```
//! use xplay::export::{Exporter, Format};
//! use xplay::{Edit, Loader};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let output = folder.path().join("knight.glb");
//! let mut knight = Loader::new().load_asset("data/knight.x")?;
//! knight.apply(&Edit::Height(1.8))?;
//! let written = Exporter::new(Format::Glb).save(&knight, &output)?;
//! assert!(written.warnings.is_empty());
//! # Ok::<(), xplay::Error>(())
//! ```

mod save;

use std::path::Path;
use std::sync::Arc;

pub use save::Written;

use crate::asset::{Asset, Encoding, SourceFormat};
use crate::diagnostic::{Error, Result, Warning};
use crate::files::CodePage;
use crate::formats::package::{Moment, Package};
use crate::formats::shelf::ImageShelf;
pub use crate::formats::x::engine::Engine;
use crate::formats::x::write::WriteOptions;
use crate::formats::{fbx, gltf, obj, x};
use crate::load::Loader;
use crate::scene::ClipId;

/// What is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF in one binary file, with its textures.
    Glb,
    /// glTF as JSON. For `a.gltf`, the data goes to `a.gltf.bin` and the textures to `a.gltf.0.png` and so on.
    Gltf,
    /// A repaired .x file.
    X(Encoding),
    /// Binary FBX, with its textures.
    Fbx,
    /// One pose as OBJ, with its MTL file and textures beside it.
    Obj,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Glb,
        Self::Gltf,
        Self::Fbx,
        Self::Obj,
        Self::X(Encoding::Text),
        Self::X(Encoding::Binary),
        Self::X(Encoding::CompressedText),
        Self::X(Encoding::CompressedBinary),
    ];

    /// The word after `--to`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Gltf => "gltf",
            Self::Fbx => "fbx",
            Self::Obj => "obj",
            Self::X(encoding) => encoding.as_str(),
        }
    }

    /// The extension of the main file, without its point.
    pub fn extension(self) -> &'static str {
        if matches!(self, Self::X(_)) { "x" } else { self.as_str() }
    }
}

/// Options for writing.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    pub(crate) format: Format,
    pub(crate) engine: Option<Engine>,
    pub(crate) copy_textures: bool,
    pub(crate) code_page: Option<String>,
    /// A clip, and seconds into it.
    pub(crate) pose: Option<(String, f64)>,
    /// Set for a tree of models.
    shelf: Option<Arc<ImageShelf>>,
}

impl Exporter {
    /// The default options for a format.
    pub fn new(format: Format) -> Self {
        Self { format, engine: None, copy_textures: false, code_page: None, pose: None, shelf: None }
    }

    /// Writes a .x file as this engine needs it, with copies of its textures.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = Some(engine);
        self
    }

    /// Puts the textures beside a .x file, and corrects their names in it. That is always done for a model that was
    /// not read from a .x file.
    pub fn copy_textures(mut self, copy: bool) -> Self {
        self.copy_textures = copy;
        self
    }

    /// Writes a .x file's names in this code page, such as `shift_jis`, instead of the one that they were read in.
    pub fn code_page(mut self, name: impl Into<String>) -> Self {
        self.code_page = Some(name.into());
        self
    }

    /// Poses an OBJ file so many seconds into a clip, given by its name or its number from 0, instead of at rest.
    pub fn pose(mut self, clip: impl Into<String>, seconds: f64) -> Self {
        self.pose = Some((clip.into(), seconds));
        self
    }

    fn fill(&self, asset: &mut Asset, package: &mut Package<'_>) -> Result<()> {
        asset.give_frames_to_free_tracks();
        if let Some(engine) = self.engine {
            if !matches!(self.format, Format::X(encoding) if engine.reads(encoding)) {
                let (engine, format) = (engine.name(), self.format.as_str());
                return Err(Error::argument(format!("{engine} does not read the format {format}; write txt")));
            }
            engine.prepare(asset, &mut package.losses)?;
        }
        match self.format {
            Format::X(encoding) => x::write::write(asset, self.x_options(asset, encoding)?, package),
            Format::Glb => gltf::write::write(asset, package, true),
            Format::Gltf => gltf::write::write(asset, package, false),
            Format::Fbx => fbx::write::write(asset, package),
            Format::Obj => obj::write::write(asset, package, self.moment(asset)?.as_ref()),
        }
    }

    fn x_options(&self, asset: &Asset, encoding: Encoding) -> Result<WriteOptions> {
        let chosen = self.code_page.as_deref().map(CodePage::named).transpose()?;
        let code_page = chosen.or(self.engine.and_then(Engine::code_page)).unwrap_or(asset.origin.code_page);
        let is_new = asset.origin.format != SourceFormat::X || asset.origin.has_props || self.engine.is_some();
        Ok(WriteOptions { encoding, code_page, engine: self.engine, copy_textures: self.copy_textures || is_new })
    }

    fn moment(&self, asset: &Asset) -> Result<Option<Moment>> {
        let Some((clip, seconds)) = &self.pose else { return Ok(None) };
        Ok(Some(Moment { clip: ClipId::new(asset.clip_index(clip)?), seconds: *seconds }))
    }
}

/// Loads `input` with `loader` and saves it to `output` as [`Exporter::save`] does.
///
/// Returns the warnings of loading, followed by those about what the format cannot hold.
pub fn convert(
    loader: &Loader,
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    format: Format,
) -> Result<Vec<Warning>> {
    let asset = loader.load_asset(input)?;
    let written = Exporter::new(format).save(&asset, output)?;
    Ok([asset.warnings(), &written.warnings].concat())
}
