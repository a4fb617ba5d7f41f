//! Text that is mostly long lists. Their parts are written on all cores, and reach the file in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::{Scope, Yield};

use crate::files::Spool;

/// A shorter list is written at once.
const LEAST_PART: usize = 32;
/// The items that one thread takes at a time.
const PART: usize = 1024;
/// The bytes that most parts fit into. Buffers of one size are used again, and so touch little fresh memory.
const PART_BYTES: usize = 64 << 10;
const PARTS_FOR_EACH_THREAD: usize = 16;

pub(crate) struct TextQueue<'q, 'a> {
    /// What follows the parts. A writer adds to it, and calls [`Self::drain`] now and then.
    pub tail: Vec<u8>,
    /// The parts that the file does not have yet.
    parts: VecDeque<Receiver<Vec<u8>>>,
    scope: &'q Scope<'a>,
    file: &'q mut Spool,
}

impl<'a> TextQueue<'_, 'a> {
    /// Adds to `file` all that `write` gives the queue.
    pub fn fill<T>(file: &mut Spool, write: impl FnOnce(&mut TextQueue<'_, 'a>) -> T) -> T {
        rayon::in_place_scope(|scope| {
            let mut queue = TextQueue { tail: Vec::new(), parts: VecDeque::new(), scope, file };
            let outcome = write(&mut queue);
            queue.pass_on_all_but(0);
            queue.file.append(&queue.tail);
            outcome
        })
    }

    /// Adds `items`, whose size hint must be exact, with `between` after each but the last.
    pub fn list<I>(
        &mut self,
        mut items: I,
        between: impl Fn(&mut Vec<u8>) + Copy + Send + 'a,
        write: impl Fn(&mut Vec<u8>, I::Item) + Copy + Send + 'a,
    ) where
        I: Iterator + Clone + Send + 'a,
    {
        let mut left = items.size_hint().0;
        if left < LEAST_PART {
            return write_part(&mut self.tail, items, between, write);
        }
        while left > PART {
            let part = items.clone().take(PART);
            self.begin(move |text| write_part(text, part, between, write));
            between(&mut self.tail);
            items.nth(PART - 1);
            left -= PART;
        }
        self.begin(move |text| write_part(text, items.take(left), between, write));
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
        if self.tail.len() >= PART_BYTES / 2 {
            self.begin(|_| {});
        }
    }

    /// Begins a part: `tail`, and what `write` adds to it.
    fn begin(&mut self, write: impl FnOnce(&mut Vec<u8>) + Send + 'a) {
        let mut text = Vec::with_capacity(PART_BYTES);
        text.append(&mut self.tail);
        let (sender, part) = sync_channel(1);
        self.parts.push_back(part);
        self.scope.spawn(move |_| {
            write(&mut text);
            let _ = sender.send(text);
        });
        self.pass_on_all_but(PARTS_FOR_EACH_THREAD * rayon::current_num_threads());
    }

    /// While the oldest part is not done, this thread writes others. A part that panics is told of by the scope.
    fn pass_on_all_but(&mut self, most: usize) {
        while let Some(oldest) = self.parts.front() {
            let text = match oldest.try_recv() {
                Ok(text) => text,
                Err(_) if self.parts.len() <= most => return,
                Err(_) if rayon::yield_local() == Some(Yield::Executed) => continue,
                Err(_) => oldest.recv().unwrap_or_default(),
            };
            self.file.append(&text);
            self.parts.pop_front();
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

    fn check_lists() {
        let mut file = Spool::in_memory(0);
        let mut wanted = String::new();
        TextQueue::fill(&mut file, |queue| {
            for count in [0, 1, 31, 32, 1023, 1024, 1025, 2048, 200_001, 3] {
                queue.list(0..count, |text| text.push(b','), push_integer);
                wanted += &(0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
                let plain = ";".repeat(count as usize % 100_000 * 20);
                queue.tail.extend(plain.bytes());
                queue.drain();
                wanted += &plain;
            }
        });
        assert!(file.tail == wanted.as_bytes());
    }

    #[test]
    fn lists_come_whole_and_in_order_from_any_thread() {
        check_lists();
        for threads in [1, 2, 9] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| rayon::join(check_lists, || rayon::join(check_lists, check_lists)));
        }
    }
}
