//! A mend is one step that the user can undo: some of the library's edits, with words for them.

use std::path::{Path, PathBuf};

use crate::app::playback::{PlaybackOptions, TimeOptions, is_prop};
use crate::asset::edit::Section;
pub(super) use crate::diagnostic::last_part;
use crate::diagnostic::{counted, quoted};
use crate::edit::Edit;
use crate::scene::{Model, Texture};
use crate::view::Up;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mend {
    /// What was done.
    pub label: String,
    pub edits: Vec<Edit>,
    /// The earlier edit whose place they take, such as that of a prop that is moved.
    replaces: Option<usize>,
}

impl From<Edit> for Mend {
    fn from(edit: Edit) -> Self {
        Self::new(words_for(&edit), vec![edit])
    }
}

impl Mend {
    pub fn new(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { label: label.into(), edits, replaces: None }
    }

    /// Puts `edit` in the place of the loader's edit at `place`, or without one takes that away.
    pub fn replacing(label: impl Into<String>, place: usize, edit: Option<Edit>) -> Self {
        Self { label: label.into(), edits: edit.into_iter().collect(), replaces: Some(place) }
    }

    /// Images, each for the texture of that name.
    pub fn relink(links: Vec<(String, PathBuf)>) -> Self {
        Edit::Relink(links).into()
    }

    pub fn texture(image: PathBuf) -> Self {
        Edit::Texture(image).into()
    }

    pub fn texture_folder(folder: PathBuf) -> Self {
        Edit::TextureFolder(folder).into()
    }

    /// Clips that turn out to be for another skeleton are retargeted.
    pub fn add_clips(paths: Vec<PathBuf>) -> Self {
        let edits = paths.into_iter().map(|path| Edit::AddClips(path.into())).collect();
        Self::of_several(edits, |count| format!("Added the clips of {count} files"))
    }

    pub fn wear(garment: PathBuf) -> Self {
        Edit::Wear(garment.into()).into()
    }

    /// Copies parts of a clip into new clips.
    pub fn cut(clip: &str, parts: Vec<Section>) -> Self {
        let edits = parts.into_iter().map(|part| Edit::AddClip { clip: Some(clip.into()), part }).collect();
        Self::of_several(edits, |count| format!("Made {count} clips of {}", quoted(clip)))
    }

    fn of_several(edits: Vec<Edit>, label: impl FnOnce(usize) -> String) -> Self {
        match &edits[..] {
            [only] => only.clone().into(),
            _ => Self::new(label(edits.len()), edits),
        }
    }

    /// Props stay at the end of the list, so that no edit of the model changes them.
    pub(super) fn apply(&self, options: &mut PlaybackOptions) {
        // These could name a clip or a bone that is about to go. The viewer keeps its own place.
        options.time = TimeOptions { clip: None, range: None, moment: None, ..options.time };
        options.bone = None;
        let edits = &mut options.loader.edits;
        if let Some(place) = self.replaces.filter(|&place| place < edits.len()) {
            edits.splice(place..=place, self.edits.iter().cloned());
            return;
        }
        for edit in &self.edits {
            let place = match edit {
                Edit::Salvage => 0,
                Edit::Attach { .. } => edits.len(),
                _ => edits.iter().position(is_prop).unwrap_or(edits.len()),
            };
            edits.insert(place, edit.clone());
            if matches!(edit, Edit::Up(_)) {
                options.aim.up = Up::Y;
            }
        }
    }

    /// Whether it goes on with `earlier`, as each step of a drag does, so that the two are undone together.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        self.replaces.is_some()
            && !self.edits.is_empty()
            && self.replaces == earlier.replaces
            && self.label == earlier.label
    }

    /// Whether it can make sense for other models too.
    pub(super) fn is_general(&self) -> bool {
        use Edit::*;
        let is_own = |edit: &Edit| {
            matches!(edit, DropMesh(_) | DropFaces { .. } | Like { .. } | RenameClip { .. } | RemoveClip(_))
        };
        self.replaces.is_none() && !self.edits.iter().any(is_own)
    }

    pub(super) fn cuts_clips(&self) -> bool {
        self.edits.iter().any(|edit| matches!(edit, Edit::AddClip { .. }))
    }
}

fn words_for(edit: &Edit) -> String {
    match edit {
        Edit::Salvage => "Kept what is whole".into(),
        Edit::Relink(links) => match &links[..] {
            [(name, image)] => format!("Used {} for {}", file_name(image), quoted(last_part(name))),
            _ => format!("Relinked {}", counted(links.len(), "texture", "textures")),
        },
        Edit::Texture(image) => format!("Used {} as the texture", file_name(image)),
        Edit::TextureFolder(folder) => format!("Added the texture folder {}", file_name(folder)),
        Edit::GuessTextures => "Took the image with the model's name".into(),
        Edit::Skin(name) => format!("Put on the skin {name}"),
        Edit::NoTint => "Took the tint off the textures".into(),
        Edit::FlipFaces => "Flipped the faces".into(),
        Edit::Up(_) => "Stood the model up".into(),
        Edit::AddClips(source) => format!("Added the clips of {}", file_name(&source.path)),
        Edit::Retarget { source, .. } => format!("Fitted the clips of {} to this skeleton", file_name(&source.path)),
        Edit::TicksPerSecond(rate) => format!("Set the rate to {rate} ticks a second"),
        Edit::AddClip { part, .. } => {
            format!("Made {} of ticks {} to {}", quoted(&part.name), part.ticks.start(), part.ticks.end())
        }
        Edit::RenameClip { new, .. } => format!("Renamed a clip to {}", quoted(new)),
        Edit::RemoveClip(clip) => format!("Deleted {}", quoted(&clip.to_string())),
        Edit::Attach { prop, bone, .. } => format!("Attached {} to {}", file_name(&prop.path), quoted(bone)),
        Edit::Wear(garment) => format!("Put on {}", file_name(&garment.path)),
        Edit::Drop(_) | Edit::DropMesh(_) | Edit::DropFaces { .. } => "Left out a part".into(),
        Edit::Like { original, .. } => format!("Put the changes into {}", file_name(&original.path)),
        _ => "Edited the model".into(),
    }
}

/// The textures that were not found, or cannot be read.
pub(crate) fn missing_textures(model: &Model) -> impl Iterator<Item = &Texture> {
    let is_readable = |texture: &Texture| texture.file.as_ref().is_some_and(|file| file.facts().is_ok());
    model.textures().iter().filter(move |texture| !texture.optional && !is_readable(texture))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
