//! Cutting, choosing and naming clips.

use std::collections::HashSet;

use super::Section;
use crate::asset::names::position_of;
use crate::asset::{Asset, Clip, Label, repair};
use crate::diagnostic::{Error, Result, quoted};

impl Asset {
    /// A number from 0, or a name.
    pub(crate) fn clip_index(&self, wanted: &str) -> Result<usize> {
        let by_number = wanted.parse().ok().filter(|&index| index < self.clips.len());
        by_number.map_or_else(|| position_of("clip", wanted, self.clips.iter().map(|clip| &*clip.label.name)), Ok)
    }
}

pub(super) fn split(asset: &mut Asset, clip: Option<&str>, parts: &[Section]) -> Result<()> {
    let index = asset.clip_index(clip.unwrap_or("0"))?;
    let others = asset.clips.iter().enumerate().filter(|&(other, _)| other != index);
    check_names(others.map(|(_, clip)| &*clip.label.name).chain(parts.iter().map(|part| part.name.as_str())))?;
    let parts = cut(asset, index, parts)?;
    asset.clips.splice(index..=index, parts);
    Ok(())
}

pub(super) fn add(asset: &mut Asset, clip: Option<&str>, part: &Section) -> Result<()> {
    let index = asset.clip_index(clip.unwrap_or("0"))?;
    check_names(asset.clips.iter().map(|clip| &*clip.label.name).chain([part.name.as_str()]))?;
    let part = cut(asset, index, std::slice::from_ref(part))?;
    asset.clips.extend(part);
    Ok(())
}

fn cut(asset: &Asset, index: usize, parts: &[Section]) -> Result<Vec<Clip>> {
    let whole = &asset.clips[index];
    let tracks: usize = asset.clips.iter().map(|clip| clip.tracks.len()).sum();
    repair::check_track_count(tracks + parts.len() * whole.tracks.len())?;
    let cut_one = |part: &Section| {
        if part.ticks.is_empty() || *part.ticks.end() > whole.ticks {
            let (name, ticks) = (quoted(&whole.label.name), whole.ticks);
            return Err(Error::argument(format!("{part} does not fit clip {name}, whose ticks are 0..{ticks}")));
        }
        let ticks = part.ticks.end() - part.ticks.start();
        let mut clip = Clip { label: Label::named(&part.name), ticks, ..whole.clone() };
        clip.change_animations(|animation| animation.cut(&part.ticks));
        Ok(clip)
    };
    parts.iter().map(cut_one).collect()
}

pub(super) fn keep(asset: &mut Asset, wanted: &[String]) -> Result<()> {
    let indices = wanted.iter().map(|clip| asset.clip_index(clip)).collect::<Result<Vec<_>>>()?;
    check_names(indices.iter().map(|&index| &*asset.clips[index].label.name))?;
    asset.clips = indices.into_iter().map(|index| asset.clips[index].clone()).collect();
    Ok(())
}

pub(super) fn rename(asset: &mut Asset, old: &str, new: &str) -> Result<()> {
    let index = asset.clip_index(old)?;
    check_names(
        asset.clips.iter().enumerate().map(|(other, clip)| if other == index { new } else { &clip.label.name }),
    )?;
    asset.clips[index].label.name = new.into();
    Ok(())
}

fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        if name.is_empty() {
            return Err(Error::argument("a clip needs a name"));
        }
        if !seen.insert(name) {
            return Err(Error::argument(format!("two clips would be called {}", quoted(name))));
        }
    }
    Ok(())
}
