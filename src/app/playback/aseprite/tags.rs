//! The order in which a tag plays its frames.

use super::json::{Direction, Frame, Rectangle, Tag};
use super::malformed;
use crate::anim::{Cell, Flipbook};
use crate::diagnostic::{Error, Result, quoted};

/// Frames that all tags of a sheet play, with their repeats.
const MOST_STEPS: u64 = 1_000_000;

/// `interval` takes the place of the frames' own durations.
pub(super) fn books(tags: Vec<Tag>, frames: &[Frame], interval: Option<f64>) -> Result<Vec<(String, Flipbook)>> {
    let tags = exported(tags, frames)?;
    let steps = tags.iter().map(|tag| (u64::from(tag.to - tag.from) + 1) * u64::from(tag.repeat.max(1)));
    if steps.fold(0, u64::saturating_add) > MOST_STEPS {
        return Err(Error::limit(MOST_STEPS, "frames in all of a sheet's tags together"));
    }
    tags.into_iter().map(|tag| book(&tag, frames, interval).map(|book| (tag.name, book))).collect()
}

/// The tags that the sheet has frames for. When Aseprite exports one tag it still lists them all, by the numbers
/// that their frames have in the whole sprite.
fn exported(mut tags: Vec<Tag>, frames: &[Frame]) -> Result<Vec<Tag>> {
    let last = frames.len() as u32 - 1;
    if tags.is_empty() {
        return Ok(vec![Tag::new("Frames".into(), 0, last)]);
    }
    let Some(stray) = tags.iter().find(|tag| tag.from > tag.to || tag.to > last) else { return Ok(tags) };
    let name = quoted(&stray.name);
    let fault = format!("tag {name} runs from frame {} to {}, but the frames are 0 to {last}", stray.from, stray.to);

    tags.retain(|tag| tag.to.checked_sub(tag.from) == Some(last));
    let first = &frames[0].filename;
    let is_named = |tag: &Tag| !tag.name.is_empty() && first.contains(&tag.name);
    let first_number = number_in(first).filter(|&number| number > 0);
    let is_numbered = |tag: &Tag| first_number == Some(tag.from);
    for clue in [&is_numbered as &dyn Fn(&Tag) -> bool, &is_named] {
        if tags.iter().any(clue) {
            tags.retain(clue);
        }
    }
    if tags.is_empty() {
        return Err(malformed(fault));
    }
    Ok(tags.into_iter().map(|tag| Tag { from: 0, to: last, ..tag }).collect())
}

/// Aseprite calls a frame `hero 12.aseprite`.
fn number_in(filename: &str) -> Option<u32> {
    filename.rsplit(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

fn order(tag: &Tag) -> Vec<u32> {
    let mut pass: Vec<u32> = (tag.from..=tag.to).collect();
    if matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse) {
        pass.reverse();
    }
    if matches!(tag.direction, Direction::Forward | Direction::Reverse) || pass.len() == 1 {
        return pass.repeat(tag.repeat.max(1) as usize);
    }
    // The frame at which it turns is shown once.
    let mut order = pass.clone();
    for _ in 1..if tag.repeat == 0 { 2 } else { tag.repeat } {
        pass.reverse();
        order.extend(&pass[1..]);
    }
    if tag.repeat == 0 {
        order.pop();
    }
    order
}

fn book(tag: &Tag, frames: &[Frame], interval: Option<f64>) -> Result<Flipbook> {
    let step = |index: u32| {
        let index = index as usize;
        let Frame { frame: Rectangle { x, y, w, h }, duration, .. } = frames[index];
        let ticks = if interval.is_some() { 1 } else { duration.unwrap_or(100.0).round() as u32 };
        if ticks == 0 {
            return Err(malformed(format!(
                "frame {index} lasts no time; give it a duration of 1 ms or more, or use --interval"
            )));
        }
        Ok((Cell { index, rectangle: [x, y, w, h] }, ticks))
    };
    let steps = order(tag).into_iter().map(step).collect::<Result<_>>()?;
    let book = Flipbook::timed(steps, interval.map_or(1000.0, f64::recip))?;
    Ok(if tag.repeat == 0 { book } else { book.once() })
}
