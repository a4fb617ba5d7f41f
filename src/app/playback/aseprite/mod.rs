//! Aseprite's JSON description of a sprite sheet, in its array and hash layouts.

mod json;
mod tags;

use std::path::{Path, PathBuf};

pub(super) use json::{Frame, Rectangle, Size, Tag};
use serde_json::Value;

use super::sprites::{Cells, crop, read_image};
use crate::anim::Flipbook;
use crate::diagnostic::{Error, ErrorKind, Location, Result, quoted};
use crate::files::Files;
use crate::images::{Cache, Image, Place, Search, limits};

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}

/// `interval` takes the place of the frames' own durations.
pub(super) fn read(files: &dyn Files, path: &Path, interval: Option<f64>) -> Result<Cells> {
    let bytes = files.read(path)?;
    let json::Sheet { frames, meta } = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| {
        malformed(format!("not a sprite sheet's JSON as Aseprite writes it: {cause}"))
            .at(Location::Line(cause.line() as u32))
    })?;
    let frames = parse_frames(frames)?;
    let areas = frames.iter().map(|frame| limits::area([frame.frame.w, frame.frame.h]));
    limits::check_total(areas.fold(0, u64::saturating_add), "cells")?;
    let sizes = frames.iter().map(|frame| frame.source_size.unwrap_or(Size { w: frame.frame.w, h: frame.frame.h }));
    let canvas = sizes.fold([1, 1], |[width, height], size| [size.w.max(width), size.h.max(height)]);
    if canvas.iter().any(|&side| side > limits::IMAGE_SIDE) {
        return Err(Error::limit(limits::IMAGE_SIDE, "pixels along a side of a frame"));
    }
    let books = tags::books(meta.frame_tags, &frames, interval)?;

    let image_path = find_image(files, path, meta.image.as_deref())?;
    let sheet = read_image(files, &image_path)?;
    let pictures =
        frames.iter().enumerate().map(|(index, frame)| picture(&sheet, frame, index)).collect::<Result<_>>()?;
    Ok(Cells { pictures, canvas, books, inputs: vec![image_path] })
}

/// At least one, without their padding.
fn parse_frames(frames: Value) -> Result<Vec<Frame>> {
    let entries: Vec<(Option<String>, Value)> = match frames {
        Value::Array(entries) => entries.into_iter().map(|entry| (None, entry)).collect(),
        Value::Object(entries) => entries.into_iter().map(|(name, entry)| (Some(name), entry)).collect(),
        _ => Vec::new(),
    };
    if entries.is_empty() {
        return Err(malformed("\"frames\" lists no frame"));
    }
    if entries.len() > Flipbook::MOST_CELLS {
        return Err(Error::limit(Flipbook::MOST_CELLS, "frames in a sheet"));
    }
    let parse = |(index, (name, entry)): (usize, (Option<String>, Value))| {
        let frame: Frame =
            serde_json::from_value(entry).map_err(|cause| malformed(format!("frame {index}: {cause}")))?;
        Ok(Frame { frame: without_padding(&frame), filename: name.unwrap_or(frame.filename), ..frame })
    };
    entries.into_iter().enumerate().map(parse).collect()
}

/// Aseprite's inner padding shows only in a rectangle that is larger than its picture by the same on every side.
fn without_padding(frame: &Frame) -> Rectangle {
    let Rectangle { x, y, w, h } = frame.frame;
    let Some(inner) = frame.sprite_source_size else { return frame.frame };
    let extra = w.saturating_sub(inner.w);
    if extra != h.saturating_sub(inner.h) || extra % 2 == 1 {
        return frame.frame;
    }
    Rectangle { x: x.saturating_add(extra / 2), y: y.saturating_add(extra / 2), w: w - extra, h: h - extra }
}

/// A sheet is often renamed together with its JSON.
fn find_image(files: &dyn Files, json: &Path, name: Option<&str>) -> Result<PathBuf> {
    let cache = Cache::default();
    let search = Search::new(files, Some(json), &[], &cache);
    let named = |place: Place| search.each_candidate(name?, |found| (found.place == place).then_some(found.path));
    let found = named(Place::Expected)
        .or_else(|| search.namesakes_of_model().into_iter().next())
        .or_else(|| named(Place::Elsewhere));
    found.ok_or_else(|| {
        let own_name = json.with_extension("png").file_name().unwrap_or_default().display().to_string();
        let name = quoted(name.unwrap_or(&own_name));
        Error::new(ErrorKind::NotFound, format!("the sheet's image {name} is missing; put it beside the JSON"))
    })
}

fn picture(sheet: &Image, frame: &Frame, index: usize) -> Result<(Image, [u32; 2])> {
    let Rectangle { x, y, w, h } = frame.frame;
    let (across, down) = if frame.rotated { (h, w) } else { (w, h) };
    if w == 0 || h == 0 || x.saturating_add(across) > sheet.width || y.saturating_add(down) > sheet.height {
        let Image { width, height, .. } = sheet;
        return Err(malformed(format!(
            "frame {index} is empty or lies outside the image of {width}x{height}; export the sheet again"
        )));
    }
    let mut image = crop(sheet, [x, y, across, down]);
    if frame.rotated {
        let stored = |at: u32| image.pixels[(at % w * across + (across - 1 - at / w)) as usize];
        image = Image::new(w, h, (0..w * h).map(stored).collect());
    }
    Ok((image, frame.sprite_source_size.map_or([0, 0], |place| [place.x, place.y])))
}
