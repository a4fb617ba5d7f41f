//! Adds the clips of another model that has the same skeleton.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::same_skeleton::SameSkeleton;
use crate::asset::Asset;
use crate::asset::repair::{Binding, LooseClip, bind_clips};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings, listed};

/// Binds the clips of `source`, which was read from `path`, by frame name.
pub(crate) fn add_clips(asset: &mut Asset, source: &Asset, path: &Path, same: &SameSkeleton) -> Result<()> {
    let mut moved = source.clone();
    for clip in &mut moved.clips {
        for track in &mut clip.tracks {
            if let Some(animation) = same.carried_over(track.frame, &track.animation) {
                track.animation = Arc::new(animation);
            }
        }
    }
    let mut clips = LooseClip::of_asset(&moved);
    for (target, _) in clips.iter_mut().flat_map(|clip| &mut clip.animations) {
        if let Some(frame) = target.as_ref().and_then(|target| same.renamed(&target.name)) {
            *target = Some(asset.frames[frame].label.clone());
        }
    }
    let targets = || clips.iter().flat_map(|clip| &clip.animations).filter_map(|(target, _)| target.as_ref());
    let tracks = targets().count();
    let mut added = AddedClips { path: path.to_owned(), clips: clips.len(), tracks, bound: 0, bone_map: Vec::new() };
    let wanted = listed(targets().map(|target| &*target.name), 3);
    asset.x_mut().animations.extend(source.x.animations.clone());
    let mut warnings = Warnings::default();
    added.bound = bind_clips(asset, clips, Binding::Added(path), &mut warnings)?;
    if added.bound == 0 {
        let names = asset.frames.iter().map(|frame| &*frame.label.name);
        let cause = match listed(names.filter(|name| !name.is_empty()), 40) {
            _ if added.tracks == 0 => "the file holds no animation tracks".into(),
            names if names.is_empty() => "no track can be bound: the model has no named frames".into(),
            names => format!(
                "no track can be bound: they are for {wanted}, but the model's frames are {names}; --retarget fits \
                 clips to another skeleton"
            ),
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
    pub(crate) bone_map: Vec<(String, String)>,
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

    /// For clips that were retargeted, each bone of their file with the model's bone that it moves, in the form that
    /// [`Edit::Retarget`](crate::Edit::Retarget) takes. It is empty for clips that were bound by name.
    pub fn bone_map(&self) -> &[(String, String)] {
        &self.bone_map
    }

    /// For a message.
    pub(crate) fn summary(&self) -> String {
        use crate::diagnostic::{Printable, counted};

        let (clips, tracks) = (counted(self.clips, "clip", "clips"), counted(self.tracks, "track", "tracks"));
        let how = match self.bone_map.len() {
            0 => format!("{} of {tracks} bound", self.bound),
            bones => format!("retargeted to {}", counted(bones, "bone", "bones")),
        };
        format!("{}: {clips} added; {how}", Printable(&self.path.to_string_lossy()))
    }
}
