//! The file of `--split-from`: an `.fpe`, or lines of `NAME=FIRST..LAST`.

use std::path::Path;

use super::index::read_text;
use super::{fps_creator, numbered_lines};
use crate::asset::Asset;
use crate::asset::edit::{ClipRef, Section, clips};
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings, listed, quoted};
use crate::files::{Files, has_extension};

/// Cuts `clip`, or else the first, into the ranges that `file` lists.
pub(crate) fn split_from(asset: &mut Asset, clip: Option<&ClipRef>, files: &dyn Files, file: &Path) -> Result<()> {
    let parts = ranges_for(asset, clip, files, file)?;
    clips::split(asset, clip, &parts)
}

/// The ranges that `file` lists for `clip`, or else for the first.
pub(crate) fn ranges_for(
    asset: &mut Asset,
    clip: Option<&ClipRef>,
    files: &dyn Files,
    file: &Path,
) -> Result<Vec<Section>> {
    let mut parts = read_ranges(files, file)?;
    if is_entity(file) {
        let ticks = asset.clips[asset.clip_index(clip.unwrap_or(&ClipRef::Number(0)))?].ticks;
        let fitting = moves_within(&parts, ticks);
        // With none, the cut says that they do not fit.
        if !fitting.is_empty() {
            warn_of_late_moves(asset, &parts, ticks);
            parts = fitting;
        }
    }
    asset.origin.other_inputs.push(file.into());
    Ok(parts)
}

/// Entities share their lists of moves, so a list may go on past the end of a model's clip.
pub(crate) fn moves_within(moves: &[Section], ticks: u32) -> Vec<Section> {
    let started = moves.iter().filter(|part| *part.ticks.start() <= ticks);
    started.map(|part| Section::new(&part.name, *part.ticks.start()..=ticks.min(*part.ticks.end()))).collect()
}

fn warn_of_late_moves(asset: &mut Asset, moves: &[Section], ticks: u32) {
    let late: Vec<String> = moves.iter().filter(|part| *part.ticks.end() > ticks).map(Section::to_string).collect();
    let mut warnings = Warnings::default();
    warnings.add(WarningCode::BadDefinition, None, late.len(), || {
        format!("the clip ends at {ticks}, so --split-from shortens or leaves out {}", listed(&late, 4))
    });
    asset.add_warnings(warnings);
}

fn is_entity(file: &Path) -> bool {
    has_extension(file, &["fpe"])
}

/// Never empty.
fn read_ranges(files: &dyn Files, file: &Path) -> Result<Vec<Section>> {
    let text = read_text(files, file)?;
    let sections = if is_entity(file) {
        fps_creator::moves(&text).collect::<Result<_>>().map(fps_creator::last_of_each)
    } else {
        printed_sections(&text).collect()
    };
    let sections = sections.map_err(|error| error.in_file(file))?;
    if sections.is_empty() {
        let example = if is_entity(file) { "anim0 = 0,19" } else { "Walk=0..19" };
        let cause = format!("there is no range in this file; one looks like {example}");
        return Err(Error::new(ErrorKind::Malformed, cause).in_file(file));
    }
    Ok(sections)
}

fn printed_sections(text: &str) -> impl Iterator<Item = Result<Section>> {
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(|(number, line)| {
        Section::typed(line).ok_or_else(|| {
            let cause = format!("{} is no range; write NAME=FIRST..LAST, such as Walk=0..19", quoted(line));
            Error::new(ErrorKind::Malformed, cause).at(Location::Line(number))
        })
    })
}
