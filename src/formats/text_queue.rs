//! Text that is mostly long lists. The lists wait, and are then written on all cores, in order.

use std::ops::Range;

use rayon::prelude::*;

use crate::files::Spool;

/// A shorter list is written at once.
const LEAST_WAITING: usize = 16;
/// The items that one thread takes at a time.
const PART: usize = 1024;
/// The items that may wait for each thread. Their text still fits in the processor's cache.
const WAITING_EACH: usize = 8 * PART;
/// Plain text counts as one item for so many bytes.
const USUAL_ITEM_BYTES: usize = 32;

/// Plain text, and what adds the part of a list that follows it.
type Part<'a> = (Vec<u8>, Box<dyn FnOnce(&mut Vec<u8>) + Send + 'a>);

pub(crate) struct TextQueue<'a> {
    /// What follows all that waits. A writer adds to it, and calls [`Self::drain`] now and then.
    pub tail: Vec<u8>,
    waiting: Vec<Part<'a>>,
    waiting_items: usize,
    /// It comes before what waits.
    written: Written,
    file: &'a mut Spool,
}

impl<'a> TextQueue<'a> {
    pub fn new(file: &'a mut Spool) -> Self {
        Self { tail: Vec::new(), waiting: Vec::new(), waiting_items: 0, written: Written::default(), file }
    }

    /// Adds `items`, whose size hint must be exact, with `between` after each but the last.
    pub fn list<I, Between>(
        &mut self,
        mut items: I,
        between: Between,
        write: impl Fn(&mut Vec<u8>, I::Item) + Copy + Send + 'a,
    ) where
        I: Iterator + Clone + Send + 'a,
        Between: Fn(&mut Vec<u8>) + Copy + Send + 'a,
    {
        let mut left = items.size_hint().0;
        if left < LEAST_WAITING {
            return write_part(&mut self.tail, items, between, write);
        }
        while left > PART {
            let part = items.clone().take(PART);
            self.wait(PART, move |text| write_part(text, part, between, write));
            between(&mut self.tail);
            items.nth(PART - 1);
            left -= PART;
        }
        self.wait(left, move |text| write_part(text, items.take(left), between, write));
    }

    /// As [`Self::list`], for items that end their own lines.
    pub fn lines<I>(&mut self, items: I, write: impl Fn(&mut Vec<u8>, I::Item) + Copy + Send + 'a)
    where
        I: Iterator + Clone + Send + 'a,
    {
        self.list(items, |_| {}, write);
    }

    /// Lets go of `tail` if that is long enough.
    #[inline]
    pub fn drain(&mut self) {
        if self.tail.len() >= PART * USUAL_ITEM_BYTES {
            self.wait(0, |_| {});
        }
    }

    pub fn finish(mut self) {
        self.write_waiting();
        self.written.append_to(self.file);
        self.file.append(&self.tail);
    }

    fn wait(&mut self, items: usize, write: impl FnOnce(&mut Vec<u8>) + Send + 'a) {
        self.waiting_items += items + self.tail.len() / USUAL_ITEM_BYTES;
        self.waiting.push((std::mem::take(&mut self.tail), Box::new(write)));
        if self.waiting_items >= WAITING_EACH && self.waiting_items >= WAITING_EACH * rayon::current_num_threads() {
            self.write_waiting();
        }
    }

    /// Meanwhile the file gets what was written last time.
    fn write_waiting(&mut self) {
        let (waiting, earlier) = (std::mem::take(&mut self.waiting), std::mem::take(&mut self.written));
        if std::mem::take(&mut self.waiting_items) > PART {
            ((), self.written) = rayon::join(|| earlier.append_to(self.file), || Written::of(waiting));
            return;
        }
        earlier.append_to(self.file);
        for (plain, write) in waiting {
            self.file.append(&plain);
            write(&mut self.file.tail);
        }
    }
}

/// The text of some parts. One for each thread touches less fresh memory than one for each part.
#[derive(Default)]
struct Written(Vec<Share>);

struct Share {
    text: Vec<u8>,
    /// The number of each part, and where it lies in `text`.
    places: Vec<(usize, Range<usize>)>,
}

impl Written {
    fn of(parts: Vec<Part<'_>>) -> Self {
        let begin = || Share { text: Vec::with_capacity(WAITING_EACH * USUAL_ITEM_BYTES), places: Vec::new() };
        let write = |mut share: Share, (number, (plain, write)): (usize, Part<'_>)| {
            let start = share.text.len();
            share.text.extend_from_slice(&plain);
            write(&mut share.text);
            share.places.push((number, start..share.text.len()));
            share
        };
        Self(parts.into_iter().enumerate().par_bridge().fold(begin, write).collect())
    }

    fn append_to(self, file: &mut Spool) {
        let places = self.0.iter().flat_map(|share| share.places.iter().map(move |place| (share, place)));
        let mut texts: Vec<_> = places.map(|(share, (number, place))| (number, &share.text[place.clone()])).collect();
        texts.sort_by_key(|text| text.0);
        for (_, text) in texts {
            file.append(text);
        }
    }
}

#[inline(always)]
fn write_part<T>(
    text: &mut Vec<u8>,
    mut items: impl Iterator<Item = T>,
    between: impl Fn(&mut Vec<u8>),
    write: impl Fn(&mut Vec<u8>, T),
) {
    let Some(first) = items.next() else { return };
    write(text, first);
    for item in items {
        between(text);
        write(text, item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::numerals::push_integer;

    #[test]
    fn lists_come_whole_and_in_order() {
        let mut file = Spool::in_memory(0);
        let mut queue = TextQueue::new(&mut file);
        let mut wanted = String::new();
        for count in [0, 1, 15, 16, 1023, 1024, 1025, 2048, 1_000_001, 3] {
            queue.list(0..count, |text| text.push(b','), push_integer);
            wanted += &(0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
            let plain = ";".repeat(count as usize % 100_000 * 20);
            queue.tail.extend(plain.bytes());
            queue.drain();
            wanted += &plain;
        }
        queue.finish();
        assert!(file.tail == wanted.as_bytes());
    }
}
