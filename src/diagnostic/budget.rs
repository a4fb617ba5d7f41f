//! Bounds what a small file can expand to.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::diagnostic::{Error, Result, quoted};

const NUMBERS_FOR_ANY_FILE: usize = if cfg!(fuzzing) { 100_000 } else { 20_000_000 };
const NUMBERS_FOR_EACH_BYTE: usize = 16;
const NUMBERS_AT_MOST: usize = 1_000_000_000;
const OBJECT_BYTES_FOR_ANY_FILE: usize = 256 << 20;
const OBJECT_BYTES_FOR_EACH_BYTE: usize = 8;
/// Each large expense begins a step of long work.
const ITEMS_WORTH_A_TURN: usize = 256;
const USUAL_NAME_BYTES: usize = 64;
const PIXELS_IN_A_MADE_IMAGE: usize = 1 << 26;
const PIXELS_IN_ALL_MADE_IMAGES: usize = 1 << 29;

/// What may still be made. A file can use its data any number of times, state a count with no data, or spell in three
/// bytes an object that takes a thousand. Each expense comes before its memory is asked for.
pub(crate) struct Budget {
    numbers: AtomicUsize,
    object_bytes: AtomicUsize,
    pixels: AtomicUsize,
}

impl Budget {
    pub fn for_input(bytes: usize) -> Self {
        let budget = Self {
            numbers: NUMBERS_FOR_ANY_FILE.into(),
            object_bytes: OBJECT_BYTES_FOR_ANY_FILE.into(),
            pixels: PIXELS_IN_ALL_MADE_IMAGES.into(),
        };
        budget.add_input(bytes);
        budget
    }

    /// Allows for a further file that belongs to the model.
    pub fn add_input(&self, bytes: usize) {
        let raised = |left: usize, for_each_byte: usize| left.saturating_add(bytes.saturating_mul(for_each_byte));
        self.numbers.update(Relaxed, Relaxed, |left| raised(left, NUMBERS_FOR_EACH_BYTE).min(NUMBERS_AT_MOST));
        self.object_bytes.update(Relaxed, Relaxed, |left| raised(left, OBJECT_BYTES_FOR_EACH_BYTE));
    }

    pub fn spend(&self, items: usize, numbers_each: usize) -> Result<()> {
        if items >= ITEMS_WORTH_A_TURN {
            crate::turns::offer();
        }
        let what = "numbers, and more in proportion to its size, that a file may expand to";
        take(&self.numbers, items, numbers_each).ok_or_else(|| Error::limit(NUMBERS_FOR_ANY_FILE, what))
    }

    /// For the nodes, meshes, materials and the like that a parser is about to make.
    pub fn spend_on_objects(&self, objects: usize, bytes_each: usize) -> Result<()> {
        take(&self.object_bytes, objects, bytes_each).ok_or_else(|| {
            let more = format!("and {OBJECT_BYTES_FOR_EACH_BYTE} bytes more for each byte of input");
            Error::limit("256 MiB", &format!("of memory, {more}, for the objects of a file"))
        })
    }

    /// For a changed copy of an image.
    pub fn spend_on_image(&self, [width, height]: [u32; 2]) -> Result<()> {
        let pixels = (width as usize).saturating_mul(height as usize);
        if pixels > PIXELS_IN_A_MADE_IMAGE {
            let what = format!("pixels for a changed copy of an image of {width}x{height}");
            return Err(Error::limit(PIXELS_IN_A_MADE_IMAGE, &what));
        }
        take(&self.pixels, pixels, 1)
            .ok_or_else(|| Error::limit(PIXELS_IN_ALL_MADE_IMAGES, "pixels in the changed copies of a model's images"))
    }

    /// For one use of a name. Writers spell it out each time, and the limits on counts allow only for a usual one.
    pub fn spend_on_name(&self, name: &str) -> Result<()> {
        self.spend(name.len().saturating_sub(USUAL_NAME_BYTES) / 4, 1).map_err(|_| {
            Error::limit("80 MB", &format!("in long names, such as {}, with every use counted", quoted(name)))
        })
    }
}

fn take(left: &AtomicUsize, count: usize, cost_each: usize) -> Option<()> {
    left.try_update(Relaxed, Relaxed, |left| left.checked_sub(count.saturating_mul(cost_each))).ok().map(drop)
}
