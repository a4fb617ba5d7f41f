//! The flags of `convert` that change a model.

use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::{Failure, values};
use crate::asset::edit::{ClipRef, Offset, Section, Up};
use crate::edit::Edit;
use crate::like::Take;
use crate::load::Loader;

#[derive(clap::Args)]
#[command(next_help_heading = "Edits")]
pub(super) struct EditArgs {
    /// The input is an edited copy of this model; write the original with the changes in it
    #[arg(long, value_name = "ORIGINAL")]
    like: Option<PathBuf>,
    /// With --like: what to take from the input [default: all]
    #[arg(long, value_name = "WHAT", requires = "like", ignore_case = true)]
    take: Option<Take>,
    /// Leave out the meshes or frames of this name or pattern; may be repeated
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
    /// Build a prop in, on a bone; may be repeated
    #[arg(long, value_name = "FILE@BONE", value_parser = values::attachment())]
    attach: Vec<(PathBuf, String)>,
    /// Copy ticks of a clip [default: the first] into a new clip; may be repeated
    #[arg(long, value_name = "NAME=FIRST..LAST[@CLIP]", value_parser = part_of_clip)]
    add_clip: Vec<(Section, Option<ClipRef>)>,
    /// Cut a clip into named clips, which replace it; ticks, both ends included; may be repeated
    #[arg(long, value_name = "NAME=FIRST..LAST", value_parser = section)]
    split: Vec<Section>,
    /// As --split, with the moves of an .fpe file, or the lines that --join-clips prints
    #[arg(long, value_name = "FILE", conflicts_with_all = ["split", "no_clips", "flatten"])]
    split_from: Option<PathBuf>,
    /// Keep only these clips, in this order; with --split, the one to cut; for a single pose, the one to pose
    #[arg(long, value_name = "INDEX|NAME", value_parser = values::clip)]
    clip: Vec<ClipRef>,
    /// Keep no clips
    #[arg(long, conflicts_with_all = ["clip", "split", "join_clips"])]
    no_clips: bool,
    /// Rename a clip; may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = old_and_new)]
    rename: Vec<(String, String)>,
    /// Put all clips on one timeline, and print where each lies
    #[arg(long)]
    join_clips: bool,
    /// Turn the model so that this axis becomes +y
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Up>,
    /// Multiply every length, to change units
    #[arg(long, value_name = "N", value_parser = values::positive)]
    scale: Option<f64>,
    /// Scale each model so that it is this tall at rest
    #[arg(long, value_name = "N", value_parser = values::positive, conflicts_with = "scale")]
    height: Option<f64>,
    /// Keep each vertex's N strongest weights
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..).map(usize::from))]
    max_weights: Option<usize>,
    /// Write one pose as plain meshes: at rest, or that of --clip and --time
    #[arg(long, conflicts_with_all = ["add_clip", "split", "rename", "join_clips"])]
    pub flatten: bool,
}

impl EditArgs {
    /// The original comes back first, so that every other edit is made to it.
    pub fn add_to(&self, mut loader: Loader) -> Result<Loader, Failure> {
        if let Some(original) = self.like.clone() {
            loader = loader
                .edit_after_textures(Edit::Like { original: original.into(), take: self.take.unwrap_or_default() });
        }
        Ok(self.edits()?.into_iter().fold(loader, Loader::edit))
    }

    /// In the order of the flags in the help.
    fn edits(&self) -> Result<Vec<Edit>, Failure> {
        let mut edits: Vec<Edit> = self.drop.iter().cloned().map(Edit::Drop).collect();
        for (path, bone) in self.attach.iter().cloned() {
            edits.push(Edit::Attach { prop: path.into(), bone, offset: Offset::default() });
        }
        edits.extend(self.add_clip.iter().cloned().map(|(part, clip)| Edit::AddClip { clip, part }));
        let clip = self.clip.first().cloned();
        match (self.split_from.clone(), &self.split[..], &self.clip[..]) {
            (None, [], []) if !self.no_clips => {}
            (None, [], clips) => edits.push(Edit::KeepClips(clips.to_vec())),
            (None, parts, [] | [_]) => edits.push(Edit::Split { clip, parts: parts.to_vec() }),
            (Some(file), _, [] | [_]) => edits.push(Edit::SplitFrom { clip, file }),
            _ => return Err(Failure::Usage("--split cuts one clip; give --clip once".into())),
        }
        edits.extend(self.rename.iter().cloned().map(|(old, new)| Edit::RenameClip { old: ClipRef::typed(&old), new }));
        edits.extend(self.join_clips.then_some(Edit::JoinClips));
        edits.extend(self.up.map(Edit::Up));
        edits.extend(self.scale.map(|factor| Edit::Scale(factor as f32)));
        edits.extend(self.height.map(|height| Edit::Height(height as f32)));
        edits.extend(self.max_weights.map(Edit::MaxWeights));
        // The exporter flattens a pose.
        edits.extend((self.flatten && self.clip.is_empty()).then_some(Edit::Flatten));
        Ok(edits)
    }

    /// The clip that the flags single out, by what it is called after the edits.
    pub fn chosen_clip(&self) -> Option<ClipRef> {
        match self.split.first() {
            Some(part) => Some(part.name.clone().into()),
            None => self.clip.first().map(|_| ClipRef::Number(0)),
        }
    }
}

pub(super) fn section(text: &str) -> Result<Section, String> {
    let advice = "use a name and two whole ticks, the first not after the last, such as Walk=168..187";
    Section::typed(text).ok_or_else(|| advice.into())
}

/// Both the name and the clip may hold an `@`.
fn part_of_clip(text: &str) -> Result<(Section, Option<ClipRef>), String> {
    for (at, _) in text.match_indices('@') {
        if let Ok(part) = section(&text[..at]) {
            return Ok((part, Some(ClipRef::typed(&text[at + 1..]))));
        }
    }
    Ok((section(text)?, None))
}

pub(super) fn old_and_new(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').map(|(old, new)| (old.trim().to_owned(), new.trim().to_owned()));
    pair.filter(|(old, new)| !old.is_empty() && !new.is_empty()).ok_or_else(|| "use OLD=NEW".into())
}
