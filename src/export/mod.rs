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

mod faults;
mod job;
mod parts;
mod places;
mod ranges;
mod rest;
mod save;
mod texture_folder;
mod tree;
mod waves;

use std::path::{Path, PathBuf};

pub use job::{Exported, Job, Outcome, Progress, Source};
pub use ranges::{Ranges, RangesStyle};
pub use save::{Saved, Written};

use crate::asset::edit::ClipRef;
use crate::asset::edit::flatten::flatten_pose;
use crate::asset::{Asset, Encoding, SourceFormat};
use crate::diagnostic::{Error, Result, Warning};
use crate::engines::Draft;
pub use crate::engines::Engine;
use crate::files::CodePage;
use crate::formats::package::{ClipTime, Package};
pub use crate::formats::table::Format;
use crate::formats::texture_copies::{FileNames, ImageOptions};
use crate::formats::x::write::{Alphabet, MaterialPlaces, Names};
use crate::formats::{WriteOptions, b3d, table, x};
use crate::load::Loader;
use crate::scene::ClipId;

/// A format in which the copies of textures are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextureFormat {
    /// PNG.
    Png,
    /// DXT1, or DXT5 where there is alpha, with mipmaps.
    Dds,
    /// BMP.
    Bmp,
    /// TGA.
    Tga,
}

impl TextureFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Png, Self::Dds, Self::Bmp, Self::Tga];

    /// Its extension, which is the word after `--texture-format`.
    pub fn as_str(self) -> &'static str {
        self.alone()[0]
    }

    fn alone(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png"],
            Self::Dds => &["dds"],
            Self::Bmp => &["bmp"],
            Self::Tga => &["tga"],
        }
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
    pub(crate) pose: Option<(ClipRef, f64)>,
    pub(crate) texture_format: Option<TextureFormat>,
    pub(crate) ranges_file: Option<PathBuf>,
    pub(crate) has_ranges_beside: bool,
}

impl Exporter {
    /// The default options for a format.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            engine: None,
            copy_textures: false,
            code_page: None,
            pose: None,
            texture_format: None,
            ranges_file: None,
            has_ranges_beside: false,
        }
    }

    /// Writes the model as this engine needs it, with copies of its textures.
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

    /// Writes only the pose that the model has so many seconds into a clip, as plain meshes.
    pub fn pose(mut self, clip: impl Into<ClipRef>, seconds: f64) -> Self {
        self.pose = Some((clip.into(), seconds));
        self
    }

    /// Copies the textures that lie beside a model in this format.
    pub fn texture_format(mut self, format: TextureFormat) -> Self {
        self.texture_format = Some(format);
        self
    }

    /// Also writes the model's [`Ranges`] to this file, in the style of its extension. In a tree each model has its
    /// own, whose name is the model's followed by this file's.
    pub fn ranges_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.ranges_file = Some(path.into());
        self
    }

    /// Also writes the model's [`Ranges`] beside it, as `a.x.ranges.lua` or the like, unless they are empty.
    pub fn ranges_beside(mut self, write: bool) -> Self {
        self.has_ranges_beside = write;
        self
    }

    fn fill(&self, asset: &mut Asset, package: &mut Package<'_>) -> Result<Ranges> {
        asset.give_frames_to_free_tracks();
        let mut options = self.write_options(asset)?;
        if let Some(engine) = self.engine {
            engine.refusal_of(self.format).map_or(Ok(()), |refusal| Err(Error::argument(refusal)))?;
            engine.warn_of_size(asset, self.format, &mut package.losses);
        }
        if let Some(ClipTime { clip, seconds }) = options.moment.take_if(|_| self.format != Format::Obj) {
            flatten_pose(asset, clip, seconds)?;
        }
        let is_x = self.format.kind() == SourceFormat::X;
        if is_x {
            asset.forget_game_looks();
        }
        if (is_x || self.format == Format::B3d) && self.engine.is_none_or(Engine::plays_animation) {
            asset.check_copied_keys()?;
        }
        if self.format == Format::B3d {
            b3d::write::make_one_timeline(asset)?;
        }
        let is_new_to_x = is_x && asset.x.encoding.is_none();
        if let Some(engine) = self.engine.or(is_new_to_x.then_some(Engine::D3dx)) {
            let (path, losses) = (package.path, &mut package.losses);
            engine.mend(&mut Draft { asset, options: &mut options, path, losses, engine_name: engine.name() })?;
        }
        self.overrule(&mut options)?;
        table::write(asset, &options, package)?;
        self.add_ranges(asset, package)
    }

    fn encoding(&self) -> Encoding {
        if let Format::X(encoding) = self.format { encoding } else { Encoding::Text }
    }

    /// The one place where defaults are chosen. A model that has a .x file's details keeps its names and values, since
    /// a game knows those. Any other gets what the most engines take.
    fn write_options(&self, asset: &Asset) -> Result<WriteOptions> {
        let encoding = self.encoding();
        let (is_known, is_for_any) = (asset.x.encoding.is_some(), self.engine.is_none());
        let is_replacement = asset.replaces_original && is_for_any;
        let alphabet = match is_known {
            true if encoding.is_binary() && is_for_any => Alphabet::Any,
            true => Alphabet::Text,
            false => Alphabet::Plain,
        };
        let stay_as_read = is_replacement && asset.x.encoding.map(Encoding::is_binary) == Some(encoding.is_binary());
        let x = x::write::WriteOptions {
            encoding,
            code_page: asset.x.code_page,
            names: Names { alphabet, are_ascii: false, keywords: &[], frames_differ: !is_known, stay_as_read },
            materials: if is_for_any { MaterialPlaces::AsRead } else { MaterialPlaces::InLists },
            spells_out_repairs: !is_replacement,
            may_refer_to_meshes: is_for_any,
            names_every_texture: !is_for_any,
            has_second_uvs_in_fvf: false,
            is_padded: false,
        };
        let has_known_names = if self.format == Format::B3d { b3d::write::is_known(asset) } else { is_known };
        let images = ImageOptions {
            are_copied: self.copy_textures || !has_known_names || !is_for_any || asset.is_assembled,
            kept_formats: None,
            new_formats: ["png"; 2],
            names: FileNames::InCodePage,
        };
        let (moment, budget) = (self.moment(asset)?, asset.budget());
        Ok(WriteOptions {
            format: self.format,
            x,
            gltf: Default::default(),
            b3d: Default::default(),
            images,
            budget,
            moment,
        })
    }

    /// What the user asks for counts for more than a default.
    fn overrule(&self, options: &mut WriteOptions) -> Result<()> {
        if let Some(name) = &self.code_page {
            options.x.code_page = CodePage::named(name)?;
        }
        // Whoever chooses a code page has a game that reads names in it.
        if self.engine.is_none() && (self.code_page.is_some() || options.x.code_page != CodePage::UTF_8) {
            options.x.names.are_ascii = false;
        }
        if let Some(format) = self.texture_format {
            let images = &mut options.images;
            if let (Some(engine), Some(read)) = (self.engine, images.kept_formats)
                && !read.contains(&format.as_str())
            {
                let (engine, format, read) = (engine.name(), format.as_str(), read.join(", "));
                return Err(Error::argument(format!("{engine} does not read {format} textures; it reads {read}")));
            }
            images.are_copied = true;
            images.kept_formats = Some(format.alone());
            images.new_formats = [format.as_str(); 2];
        }
        Ok(())
    }

    fn moment(&self, asset: &Asset) -> Result<Option<ClipTime>> {
        let Some((clip, seconds)) = &self.pose else { return Ok(None) };
        Ok(Some(ClipTime { clip: ClipId::new(asset.clip_index(clip)?), seconds: *seconds }))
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
