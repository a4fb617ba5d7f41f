//! Mends, which are changes to the options that a model is loaded with, and their history.

use std::path::{Path, PathBuf};

use crate::app::playback::{PlaybackOptions, TimeOptions};
use crate::asset::edit::Section;
use crate::diagnostic::quoted;
use crate::edit::Edit;
use crate::scene::{Model, Texture};
use crate::view::Up;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mend {
    /// Images, each for the texture of that name.
    Relink(Vec<(String, PathBuf)>),
    /// For a model that names no texture.
    Texture(PathBuf),
    TextureFolder(PathBuf),
    GuessTextures,
    FlipFaces,
    /// Turns this axis to +y.
    Stand(Up),
    Salvage,
    AddClips(Vec<PathBuf>),
    Cut {
        clip: String,
        name: String,
        first: u32,
        last: u32,
    },
    Rename {
        clip: String,
        name: String,
    },
    Delete {
        name: String,
        others: Vec<String>,
    },
    Attach {
        path: PathBuf,
        bone: String,
    },
    /// By its place among the props.
    Detach(usize),
}

impl Mend {
    pub(super) fn apply(&self, options: &mut PlaybackOptions) {
        // These could name a clip that is about to go. The viewer keeps its own place.
        options.time = TimeOptions { clip: None, range: None, moment: None, ..options.time };
        let loader = &mut options.loader;
        match self.clone() {
            Self::Relink(links) => loader.edits.push(Edit::Relink(links)),
            Self::Texture(path) => loader.edits.push(Edit::Texture(path)),
            Self::TextureFolder(folder) => loader.edits.push(Edit::TextureFolder(folder)),
            Self::GuessTextures => loader.edits.push(Edit::GuessTextures),
            Self::FlipFaces => loader.edits.push(Edit::FlipFaces),
            Self::Stand(up) => {
                loader.edits.push(Edit::Up(up));
                options.aim.up = Up::Y;
            }
            Self::Salvage => loader.edits.push(Edit::Salvage),
            Self::AddClips(paths) => {
                let edits: Vec<Edit> = paths.into_iter().map(|path| Edit::AddClips(path.into())).collect();
                loader.edits.retain(|edit| !edits.contains(edit));
                loader.edits.extend(edits);
            }
            Self::Cut { clip, name, first, last } => {
                loader.edits.push(Edit::AddClip { clip: Some(clip.into()), part: Section::new(name, first..=last) });
            }
            Self::Rename { clip, name } => loader.edits.push(Edit::RenameClip { old: clip.into(), new: name }),
            Self::Delete { others, .. } => {
                loader.edits.push(Edit::KeepClips(others.into_iter().map(Into::into).collect()))
            }
            Self::Attach { path, bone } => options.attachments.push((path, bone)),
            Self::Detach(index) if index < options.attachments.len() => _ = options.attachments.remove(index),
            Self::Detach(_) => {}
        }
    }

    /// Whether it makes sense for other models too.
    pub(super) fn is_general(&self) -> bool {
        matches!(self, Self::TextureFolder(_) | Self::GuessTextures | Self::FlipFaces | Self::Stand(_) | Self::Salvage)
    }

    /// What was done, in words.
    pub fn label(&self) -> String {
        match self {
            Self::Relink(links) => match &links[..] {
                [(name, path)] => format!("Used {} for {}", file_name(path), quoted(name)),
                _ => format!("Relinked {} textures", links.len()),
            },
            Self::Texture(path) => format!("Used {} as the texture", file_name(path)),
            Self::TextureFolder(folder) => format!("Added the texture folder {}", file_name(folder)),
            Self::GuessTextures => "Took the image with the model's name".into(),
            Self::FlipFaces => "Flipped the faces".into(),
            Self::Stand(_) => "Stood the model up".into(),
            Self::Salvage => "Kept what is whole".into(),
            Self::AddClips(paths) => match &paths[..] {
                [path] => format!("Added the clips of {}", file_name(path)),
                _ => format!("Added the clips of {} files", paths.len()),
            },
            Self::Cut { name, first, last, .. } => format!("Made {} of ticks {first} to {last}", quoted(name)),
            Self::Rename { name, .. } => format!("Renamed a clip to {}", quoted(name)),
            Self::Delete { name, .. } => format!("Deleted {}", quoted(name)),
            Self::Attach { path, bone } => format!("Attached {} to {}", file_name(path), quoted(bone)),
            Self::Detach(_) => "Detached a prop".into(),
        }
    }
}

/// The file in a texture's name, which may be a path of any system.
pub(crate) fn last_part(name: &str) -> &str {
    name.rsplit(['\\', '/']).next().unwrap_or(name)
}

/// The textures that were not found, or cannot be read.
pub(crate) fn missing_textures(model: &Model) -> impl Iterator<Item = &Texture> {
    let is_readable = |texture: &Texture| texture.file.as_ref().is_some_and(|file| file.facts().is_ok());
    model.textures().iter().filter(move |texture| !texture.optional && !is_readable(texture))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// One model's mends.
#[derive(Clone)]
pub(crate) struct History {
    /// What the model was opened with.
    base: PlaybackOptions,
    pub done: Vec<Mend>,
    /// The latest is last.
    pub undone: Vec<Mend>,
    /// What `done` was at the latest export.
    pub(super) saved: Vec<Mend>,
}

impl History {
    pub(super) fn new(base: PlaybackOptions) -> Self {
        Self { base, done: Vec::new(), undone: Vec::new(), saved: Vec::new() }
    }

    pub(super) fn options(&self) -> PlaybackOptions {
        let mut options = self.base.clone();
        for mend in &self.done {
            mend.apply(&mut options);
        }
        options
    }

    pub fn is_unsaved(&self) -> bool {
        !self.done.is_empty() && self.done != self.saved
    }
}
