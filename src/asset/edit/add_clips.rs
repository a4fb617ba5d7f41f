//! Adds the clips of another model that has the same skeleton.

use std::path::{Path, PathBuf};

use crate::asset::Asset;
use crate::asset::repair::{Binding, LooseClip, bind_clips};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings, listed};

/// Binds the clips of `source`, which was read from `path`, by frame name.
pub(crate) fn add_clips(asset: &mut Asset, source: &Asset, path: &Path) -> Result<()> {
    let clips = LooseClip::of_asset(source);
    let targets = || clips.iter().flat_map(|clip| &clip.animations).filter_map(|(target, _)| target.as_ref());
    let mut added = AddedClips { path: path.to_owned(), clips: clips.len(), tracks: targets().count(), bound: 0 };
    let wanted = listed(targets().map(|target| &*target.name), 3);
    asset.x_mut().animations.extend(source.x.animations.clone());
    let mut warnings = Warnings::default();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    added.bound = bind_clips(asset, clips, Binding::Added(&stem), &mut warnings)?;
    if added.bound == 0 {
        let names = asset.frames.iter().map(|frame| &*frame.label.name);
        let cause = match listed(names.filter(|name| !name.is_empty()), 40) {
            _ if added.tracks == 0 => "the file holds no animation tracks".into(),
            names if names.is_empty() => "no track can be bound: the model has no named frames".into(),
            names => format!("no track can be bound: they are for {wanted}, but the model's frames are {names}"),
        };
        return Err(Error::new(ErrorKind::NotFound, cause));
    }
    asset.origin.added_clips.push(added);
    asset.origin.warnings.extend_from_slice(source.warnings());
    asset.origin.warnings.extend(warnings.finish(Some(path)));
    Ok(())
}

/// The outcome of adding another file's clips to a model.
#[derive(Clone, Debug)]
pub struct AddedClips {
    pub(crate) path: PathBuf,
    pub(crate) clips: usize,
    pub(crate) tracks: usize,
    pub(crate) bound: usize,
}

impl AddedClips {
    /// The file that held them.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many clips it added.
    pub fn clips(&self) -> usize {
        self.clips
    }

    /// How many tracks those clips have in the file.
    pub fn tracks(&self) -> usize {
        self.tracks
    }

    /// How many of the tracks found their frame in the model. At least 1.
    pub fn bound_tracks(&self) -> usize {
        self.bound
    }

    /// For a message.
    pub(crate) fn summary(&self) -> String {
        use crate::diagnostic::{Printable, counted};

        let (clips, tracks) = (counted(self.clips, "clip", "clips"), counted(self.tracks, "track", "tracks"));
        format!("{}: {clips} added; {} of {tracks} bound", Printable(&self.path.to_string_lossy()), self.bound)
    }
}
