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

mod job;
mod parts;
mod places;
mod rest;
mod save;
mod texture_folder;
mod tree;
mod waves;

use std::path::Path;

pub use job::{Exported, Job, Outcome, Progress, Source};
pub use save::Written;

use crate::asset::edit::ClipRef;
use crate::asset::{Asset, Encoding};
use crate::diagnostic::{Error, Result, Warning};
use crate::files::CodePage;
use crate::formats::package::{Moment, Package};
pub use crate::formats::table::Format;
pub use crate::formats::x::engine::Engine;
use crate::formats::x::write::Alphabet;
use crate::formats::{WriteOptions, table, x};
use crate::load::Loader;
use crate::scene::ClipId;

/// Options for writing.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    pub(crate) format: Format,
    pub(crate) engine: Option<Engine>,
    pub(crate) copy_textures: bool,
    pub(crate) code_page: Option<String>,
    /// A clip, and seconds into it.
    pub(crate) pose: Option<(ClipRef, f64)>,
}

impl Exporter {
    /// The default options for a format.
    pub fn new(format: Format) -> Self {
        Self { format, engine: None, copy_textures: false, code_page: None, pose: None }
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

    /// Poses an OBJ file so many seconds into a clip, instead of at rest.
    pub fn pose(mut self, clip: impl Into<ClipRef>, seconds: f64) -> Self {
        self.pose = Some((clip.into(), seconds));
        self
    }

    fn fill(&self, asset: &mut Asset, package: &mut Package<'_>) -> Result<()> {
        if matches!(self.format, Format::X(_)) {
            asset.forget_game_looks();
        }
        asset.give_frames_to_free_tracks();
        if let Some(engine) = self.engine {
            if !matches!(self.format, Format::X(encoding) if engine.reads(encoding)) {
                let (engine, format) = (engine.name(), self.format.as_str());
                return Err(Error::argument(format!("{engine} does not read the format {format}; write txt")));
            }
            engine.prepare(asset, &mut package.losses)?;
        }
        table::write(asset, &self.write_options(asset)?, package)
    }

    /// The one place where defaults are chosen. A model that has a .x file's details keeps its names and values, since
    /// a game knows those. Any other gets what the most engines take.
    fn write_options(&self, asset: &Asset) -> Result<WriteOptions> {
        let Self { format, engine, .. } = *self;
        let encoding = if let Format::X(encoding) = format { encoding } else { Encoding::Text };
        let chosen = self.code_page.as_deref().map(CodePage::named).transpose()?;
        let code_page = chosen.or(engine.and_then(Engine::code_page)).unwrap_or(asset.x.code_page);
        let is_known = asset.x.encoding.is_some();
        let alphabet = match is_known {
            true if encoding.is_binary() && engine.is_none() => Alphabet::Any,
            true => Alphabet::Text,
            false => Alphabet::Plain,
        };
        let spell_out = !is_known || engine.is_some();
        let copy_textures = self.copy_textures || spell_out || asset.is_assembled;
        let x = x::write::WriteOptions { encoding, code_page, engine, copy_textures, alphabet, spell_out };
        Ok(WriteOptions { format, x, moment: self.moment(asset)? })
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
