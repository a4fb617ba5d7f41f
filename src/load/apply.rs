//! Makes an edit: reads the files that it names, and calls its function.

use std::path::{Path, PathBuf};

use super::{Loader, Stage};
use crate::asset::edit::{attach, clips, drop, flatten, flip_faces, join, keep_strongest, space, wear};
use crate::asset::{Asset, SourceFormat, guess};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::edit::{Edit, OtherModel};
use crate::files::{self, MemoryFiles};
use crate::retarget;

impl Asset {
    /// Makes an edit. A path in it is read from the files that this asset came from; [`Loader::apply`] takes others.
    /// After an error the asset is as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        let files = self.origin.files.clone().unwrap_or_else(|| files::with_archives(MemoryFiles::new()));
        Loader::reading(files).apply(self, edit)
    }
}

impl Loader {
    /// Makes an edit to an asset that is loaded already. Other models are loaded with these options. After an error
    /// the asset is as it was.
    pub fn apply(&self, asset: &mut Asset, edit: &Edit) -> Result<()> {
        let mut edited = asset.clone();
        self.apply_in_place(&mut edited, edit)?;
        *asset = edited;
        Ok(())
    }

    pub(super) fn apply_in_place(&self, asset: &mut Asset, edit: &Edit) -> Result<()> {
        self.change(asset, edit).map_err(|error| asset.origin.blame(error))
    }

    fn change(&self, asset: &mut Asset, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Salvage => {}
            Edit::TextureFolder(_)
            | Edit::Relink(_)
            | Edit::Texture(_)
            | Edit::GuessTextures
            | Edit::Skin(_)
            | Edit::ColorKey(_)
            | Edit::Nearest => cfg_select! {
                feature = "images" => super::textures::find_again(self, edit, asset)?,
                _ => return Err(Error::argument("textures are edited only with the `images` feature")),
            },
            Edit::NoTint => guess::remove_tint(asset),
            Edit::FlipFaces => flip_faces(asset),
            Edit::Up(up) => space::stand_up(asset, *up),
            Edit::Scale(factor) => space::scale(asset, *factor)?,
            Edit::Height(height) => space::set_height(asset, *height)?,
            Edit::AddClips(source) => self.take_clips(asset, source, retarget::add_clips_by_name)?,
            Edit::Retarget { source, bone_map, in_place } => {
                self.take_clips(asset, source, |asset, source, path| {
                    retarget::add_clips(asset, source, path, bone_map, *in_place)
                })?
            }
            Edit::TicksPerSecond(rate) => clips::set_rate(asset, *rate)?,
            Edit::Split { clip, parts } => clips::split(asset, clip.as_ref(), parts)?,
            #[cfg(feature = "images")]
            Edit::SplitFrom { clip, file } => crate::games::split_from(asset, clip.as_ref(), &*self.files, file)?,
            #[cfg(not(feature = "images"))]
            Edit::SplitFrom { .. } => return Err(Error::argument("ranges are read only with the `images` feature")),
            Edit::AddClip { clip, part } => clips::add(asset, clip.as_ref(), part)?,
            Edit::JoinClips => join(asset)?,
            Edit::KeepClips(clips) => clips::keep(asset, clips)?,
            Edit::RemoveClip(clip) => clips::remove(asset, clip)?,
            Edit::RenameClip { old, new } => clips::rename(asset, old, new)?,
            Edit::Attach { prop, bone, offset } => attach::attach(asset, self.load_other(prop)?, bone, *offset)?,
            Edit::Wear(garment) => wear::wear(asset, self.load_other(garment)?)?,
            Edit::Drop(pattern) => drop::drop_named(asset, pattern)?,
            Edit::DropMesh(mesh) => drop::drop_mesh(asset, *mesh)?,
            Edit::DropFaces { mesh, frame, slots } => drop::drop_faces(asset, *mesh, *frame, slots)?,
            Edit::Flatten => flatten(asset)?,
            Edit::MaxWeights(most) => keep_strongest(asset, *most)?,
            #[cfg(feature = "export")]
            Edit::Like { original, take } => crate::like::make_like(asset, self.load_original(original)?, *take)?,
            #[cfg(not(feature = "export"))]
            Edit::Like { .. } => return Err(Error::argument("a model comes back only with the `export` feature")),
        }
        Ok(())
    }

    pub(crate) fn load_other(&self, other: &OtherModel) -> Result<Asset> {
        let loader = self.for_props();
        loader.with_own_edits(other, || loader.load_asset(&other.path))
    }

    /// Its textures keep the names and its clips the rate that the game knows.
    fn load_original(&self, original: &OtherModel) -> Result<Asset> {
        let mut loader = self.for_props();
        loader.edits.retain(|edit| matches!(edit, Edit::TextureFolder(_)) || Stage::of(edit) == Stage::Reading);
        loader.with_own_edits(original, || loader.load_asset(&original.path))
    }

    /// `load` is for one that is given by its path.
    fn with_own_edits(&self, other: &OtherModel, load: impl FnOnce() -> Result<Asset>) -> Result<Asset> {
        let mut asset = other.asset.as_deref().cloned().map_or_else(load, Ok)?;
        for edit in &other.edits {
            self.apply_in_place(&mut asset, edit)?;
        }
        Ok(asset)
    }

    /// In a folder, the files that have no clips or none that fit are passed over, and so is the model itself.
    fn take_clips(
        &self,
        asset: &mut Asset,
        source: &OtherModel,
        take: impl Fn(&mut Asset, &Asset, &Path) -> Result<()>,
    ) -> Result<()> {
        let take_from = |asset: &mut Asset, path: &Path| {
            let source = self.with_own_edits(source, || self.load_clips(path))?;
            take(asset, &source, path).map_err(|error| error.in_file(path))
        };
        let folder = &source.path;
        if source.asset.is_some() || !self.files.is_folder(folder) {
            return take_from(asset, folder);
        }
        let mut paths: Vec<PathBuf> = self.files.list(folder)?.iter().map(|entry| folder.join(&entry.name)).collect();
        paths.retain(|path| SourceFormat::of(path).is_some() && self.files.is_file(path));
        paths.retain(|path| !asset.origin.path.as_deref().is_some_and(|own| files::is_same(own, path)));
        files::sort_naturally(&mut paths);
        let clips_before = asset.clips.len();
        for path in &paths {
            let clips = asset.clips.len();
            match take_from(asset, path) {
                Err(error) if error.kind() == ErrorKind::NotFound => asset.clips.truncate(clips),
                outcome => outcome?,
            }
        }
        if asset.clips.len() == clips_before {
            let cause = "no file in this folder has clips for the model's frames";
            return Err(Error::new(ErrorKind::NotFound, cause).in_file(folder));
        }
        Ok(())
    }
}
