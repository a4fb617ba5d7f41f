//! Frame-by-frame animation: from a time to a cell.

use crate::anim::Repeat;
use crate::diagnostic::{Error, Result};

/// One picture of a [`Flipbook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Which image it is, or which cell of the sheet, counted from 0, left to right and then top to bottom.
    pub index: usize,
    /// Its pixels in that image or sheet: left, top, width and height.
    pub rectangle: [u32; 4],
}

/// Shows cells one after another. The cell comes from absolute time, so it never drifts.
///
/// ```
/// // A sheet of 64x32 pixels in 4 columns and 2 rows, of which 7 cells are used, each for 0.15 s.
/// let book = xplay::Flipbook::sheet([64, 32], [4, 2], Some(7), 0.15)?;
/// assert_eq!(book.cell_at(0.61).rectangle, [0, 16, 16, 16]);
/// assert_eq!(book.cell_at(1.06).index, 0);
/// # Ok::<(), xplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Flipbook {
    /// In playing order, each with its length in ticks. Never empty.
    steps: Vec<(Cell, u32)>,
    /// The tick at which each step starts, and then the total.
    pub(crate) starts: Vec<u32>,
    pub(crate) ticks_per_second: f64,
    pub(crate) repeat: Repeat,
}

impl Flipbook {
    pub(crate) const MOST_CELLS: usize = 65_536;

    /// Separate images of the given widths and heights, each shown for `interval` seconds.
    pub fn images(sizes: &[[u32; 2]], interval: f64) -> Result<Self> {
        Self::evenly(sizes.iter().map(|&[width, height]| [0, 0, width, height]), interval)
    }

    /// One image of `size` pixels cut into `[columns, rows]`. Only the first `frames` cells are used, if that is given.
    pub fn sheet(size: [u32; 2], grid: [u32; 2], frames: Option<usize>, interval: f64) -> Result<Self> {
        for (pixels, parts, side, noun) in
            [(size[0], grid[0], "width", "columns"), (size[1], grid[1], "height", "rows")]
        {
            if pixels == 0 || !pixels.is_multiple_of(parts) {
                let fitting = (1..=pixels.min(64)).filter(|&parts| pixels.is_multiple_of(parts));
                let fitting = fitting.map(|parts| parts.to_string()).collect::<Vec<_>>().join(", ");
                return Err(Error::argument(format!(
                    "{parts} {noun} do not divide the sheet's {side} of {pixels} pixels; crop the sheet, or change \
                     the grid to a number of {noun} that does: {fitting}"
                )));
            }
        }
        let ([columns, rows], [width, height]) = (grid, [size[0] / grid[0], size[1] / grid[1]]);
        let cells = (columns as usize).saturating_mul(rows as usize);
        let frames = frames.unwrap_or(cells);
        if frames > cells {
            return Err(Error::argument(format!(
                "{frames} frames are more than the {cells} cells of a {columns}x{rows} grid; use fewer frames or a larger grid"
            )));
        }
        let rectangle = |index| [index as u32 % columns * width, index as u32 / columns * height, width, height];
        Self::evenly((0..frames).map(rectangle), interval)
    }

    fn evenly(rectangles: impl Iterator<Item = [u32; 4]>, interval: f64) -> Result<Self> {
        if !(interval.is_normal() && interval > 0.0) {
            return Err(Error::argument(format!(
                "an interval of {interval} s cannot be played; use one above 0, such as 0.1"
            )));
        }
        let cells =
            rectangles.take(Self::MOST_CELLS + 1).enumerate().map(|(index, rectangle)| (Cell { index, rectangle }, 1));
        Self::timed(cells.collect(), 1.0 / interval)
    }

    /// Cells with their own lengths in ticks, which must be above 0.
    pub(crate) fn timed(steps: Vec<(Cell, u32)>, ticks_per_second: f64) -> Result<Self> {
        if steps.is_empty() {
            return Err(Error::argument("there are no frames; use at least one"));
        }
        if steps.len() > Self::MOST_CELLS {
            return Err(Error::limit(Self::MOST_CELLS, "frames in a flip-book"));
        }
        let mut book = Self { steps, starts: Vec::new(), ticks_per_second, repeat: Repeat::Loop };
        book.sum_lengths();
        Ok(book)
    }

    fn sum_lengths(&mut self) {
        let ends = self.steps.iter().scan(0_u32, |total, &(_, ticks)| {
            *total = total.saturating_add(ticks);
            Some(*total)
        });
        self.starts = std::iter::once(0).chain(ends).collect();
    }

    /// Starts at the last cell and steps back.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.steps.reverse();
        self.sum_lengths();
        self
    }

    /// Holds the final cell instead of wrapping.
    #[must_use]
    pub fn once(self) -> Self {
        Self { repeat: Repeat::Once, ..self }
    }

    /// The cells in playing order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.steps.iter().map(|step| step.0)
    }

    /// The time that one pass takes.
    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks()) / self.ticks_per_second
    }

    /// The cell that shows after `seconds`, which may be negative.
    pub fn cell_at(&self, seconds: f64) -> Cell {
        self.cell_at_tick(self.repeat.confine(seconds * self.ticks_per_second, self.ticks().into()))
    }

    /// The same cells at another number of ticks a second, if one is given.
    pub(crate) fn at_rate(self, ticks_per_second: Option<f64>) -> Self {
        Self { ticks_per_second: ticks_per_second.unwrap_or(self.ticks_per_second), ..self }
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.starts[self.steps.len()]
    }

    pub(crate) fn cell_at_tick(&self, tick: f64) -> Cell {
        self.steps[self.starts[1..self.steps.len()].partition_point(|&start| f64::from(start) <= tick)].0
    }
}
