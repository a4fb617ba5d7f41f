//! Aseprite's JSON description of a sprite sheet, in its array and hash layouts.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::sprites::{Cells, check_total, crop};
use crate::anim::{Cell, Flipbook};
use crate::diagnostic::{Error, ErrorKind, Location, Result, quoted};
use crate::files::CodePage;
use crate::images::{self, Cache, Search, limits};
use crate::scene::Image;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rectangle {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Size {
    pub w: u32,
    pub h: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Rectangle,
    /// Stored turned a quarter clockwise, as sheet packers may do.
    #[serde(default)]
    pub rotated: bool,
    #[serde(default)]
    pub trimmed: bool,
    pub sprite_source_size: Option<Rectangle>,
    pub source_size: Option<Size>,
    /// Milliseconds.
    pub duration: Option<f64>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Sheet {
    frames: Value,
    #[serde(default)]
    meta: Meta,
}

fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}

/// `interval` takes the place of the frames' own durations.
pub(super) fn read(path: &Path, interval: Option<f64>) -> Result<Cells> {
    let bytes = crate::files::disk().read(path)?;
    let Sheet { frames, mut meta } = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| {
        malformed(format!("not a sprite sheet's JSON as Aseprite writes it: {cause}"))
            .at(Location::Line(cause.line() as u32))
    })?;
    let entries = match frames {
        Value::Array(entries) => entries,
        Value::Object(entries) => entries.into_values().collect(),
        _ => Vec::new(),
    };
    let parse =
        |(index, entry)| serde_json::from_value(entry).map_err(|cause| malformed(format!("frame {index}: {cause}")));
    let frames: Vec<Frame> = entries.into_iter().enumerate().map(parse).collect::<Result<_>>()?;
    let last = frames.len().checked_sub(1).ok_or_else(|| malformed("\"frames\" lists no frame"))?;

    let own_name = format!("{}.png", path.file_stem().unwrap_or_default().to_string_lossy());
    let (cache, name) = (Cache::default(), meta.image.as_deref().unwrap_or(&own_name));
    let search = Search::new(&crate::files::Disk, Some(path), &[], &cache);
    // A sheet is often renamed together with its JSON.
    let found = search.find(name, CodePage::UTF_8).or_else(|| search.find(&own_name, CodePage::UTF_8));
    let image_path = found.ok_or_else(|| {
        Error::new(
            ErrorKind::NotFound,
            format!("the sheet's image {} is missing; put it beside the JSON", quoted(name)),
        )
    })?;
    let sheet = images::read(&image_path)?;

    check_total(
        frames
            .iter()
            .fold(0, |sum: u64, Frame { frame, .. }| sum.saturating_add(u64::from(frame.w) * u64::from(frame.h))),
    )?;
    let pictures: Vec<_> =
        frames.iter().enumerate().map(|(index, frame)| picture(&sheet, frame, index)).collect::<Result<_>>()?;
    let sizes = frames.iter().map(|frame| frame.source_size.unwrap_or(Size { w: frame.frame.w, h: frame.frame.h }));
    let canvas = sizes.fold([1, 1], |[width, height], size| [size.w.max(width), size.h.max(height)]);
    if canvas.iter().any(|&side| side > limits::IMAGE_SIDE) {
        return Err(Error::limit(limits::IMAGE_SIDE, "pixels along a side of a frame"));
    }
    if meta.frame_tags.is_empty() {
        meta.frame_tags.push(Tag { name: "Frames".into(), from: 0, to: last, direction: Direction::Forward });
    }
    let books = meta
        .frame_tags
        .iter()
        .map(|tag| Ok((tag.name.clone(), book(tag, &frames, interval)?)))
        .collect::<Result<_>>()?;
    Ok(Cells { pictures, canvas, books, inputs: vec![image_path] })
}

fn picture(sheet: &Image, frame: &Frame, index: usize) -> Result<(Image, [u32; 2])> {
    let Rectangle { x, y, w, h } = frame.frame;
    let (across, down) = if frame.rotated { (h, w) } else { (w, h) };
    if w == 0 || h == 0 || x.saturating_add(across) > sheet.width || y.saturating_add(down) > sheet.height {
        let (width, height) = (sheet.width, sheet.height);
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

fn book(tag: &Tag, frames: &[Frame], interval: Option<f64>) -> Result<Flipbook> {
    if tag.from > tag.to || tag.to >= frames.len() {
        let (name, last) = (quoted(&tag.name), frames.len() - 1);
        return Err(malformed(format!(
            "tag {name} runs from frame {} to {}, but the frames are 0 to {last}",
            tag.from, tag.to
        )));
    }
    let (all, inner) = (tag.from..=tag.to, tag.from + 1..tag.to);
    let order: Vec<usize> = match tag.direction {
        Direction::Forward => all.collect(),
        Direction::Reverse => all.rev().collect(),
        Direction::Pingpong => all.chain(inner.rev()).collect(),
        Direction::PingpongReverse => all.rev().chain(inner).collect(),
    };
    let step = |index: usize| {
        let Frame { frame: Rectangle { x, y, w, h }, duration, .. } = frames[index];
        let ticks = if interval.is_some() { 1 } else { duration.unwrap_or(100.0).round() as u32 };
        if ticks == 0 {
            return Err(malformed(format!(
                "frame {index} lasts no time; give it a duration of 1 ms or more, or use --interval"
            )));
        }
        Ok((Cell { index, rectangle: [x, y, w, h] }, ticks))
    };
    Flipbook::timed(order.into_iter().map(step).collect::<Result<_>>()?, interval.map_or(1000.0, f64::recip))
}
