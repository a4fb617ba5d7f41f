//! Cutting, choosing and naming clips.

use std::collections::HashSet;

use super::{ClipRef, Section};
use crate::asset::{Asset, Clip, Label, repair};
use crate::diagnostic::{Error, Result, quoted};

impl Asset {
    pub(crate) fn clip_index(&self, wanted: &ClipRef) -> Result<usize> {
        wanted.position_among(self.clips.iter().map(|clip| &*clip.label.name))
    }
}

pub(crate) fn split(asset: &mut Asset, clip: Option<&ClipRef>, parts: &[Section]) -> Result<()> {
    let index = asset.clip_index(clip.unwrap_or(&ClipRef::Number(0)))?;
    let others = asset.clips.iter().enumerate().filter(|&(other, _)| other != index);
    check_names(others.map(|(_, clip)| &*clip.label.name).chain(parts.iter().map(|part| part.name.as_str())))?;
    let parts = cut(asset, index, parts)?;
    asset.clips.splice(index..=index, parts);
    Ok(())
}

pub(crate) fn add(asset: &mut Asset, clip: Option<&ClipRef>, part: &Section) -> Result<()> {
    let index = asset.clip_index(clip.unwrap_or(&ClipRef::Number(0)))?;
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

pub(crate) fn keep(asset: &mut Asset, wanted: &[ClipRef]) -> Result<()> {
    let indices = wanted.iter().map(|clip| asset.clip_index(clip)).collect::<Result<Vec<_>>>()?;
    check_names(indices.iter().map(|&index| &*asset.clips[index].label.name))?;
    asset.clips = indices.into_iter().map(|index| asset.clips[index].clone()).collect();
    Ok(())
}

pub(crate) fn remove(asset: &mut Asset, clip: &ClipRef) -> Result<()> {
    let index = asset.clip_index(clip)?;
    asset.clips.remove(index);
    Ok(())
}

pub(crate) fn set_rate(asset: &mut Asset, rate: f64) -> Result<()> {
    if !(rate.is_normal() && rate > 0.0) {
        return Err(Error::argument("the ticks per second must be a finite number above 0"));
    }
    for clip in &mut asset.clips {
        clip.rate = rate;
        clip.frame_rate = None;
    }
    Ok(())
}

pub(crate) fn rename(asset: &mut Asset, old: &ClipRef, new: &str) -> Result<()> {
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
