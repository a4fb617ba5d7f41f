//! Text that is mostly long lists. Their parts are written on all cores, and reach the file in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::{Scope, Yield};

use crate::files::Spool;

/// A shorter list is written at once.
const SHORTEST_LIST: usize = 32;
/// About so much text is one thread's part at a time.
const PART_BYTES: usize = 32 << 10;
/// A list's first item tells how long its others are, within these bounds.
const ITEM_BYTES: [usize; 2] = [8, 256];
/// More parts keep the threads busier, but take fresh memory, which only a long file makes up for.
const PARTS_FOR_EACH_THREAD: [usize; 2] = [4, 8];
const LONG_FILE: usize = 2 << 20;

/// Items that are not written yet, with their place in the text around them.
type Run<'a> = (usize, Box<dyn FnOnce(&mut Vec<u8>) + Send + 'a>);

pub(crate) struct TextQueue<'q, 'a> {
    /// What follows the parts, but for its runs. A writer adds to it, and calls [`Self::drain`] now and then.
    pub tail: Vec<u8>,
    runs: Vec<Run<'a>>,
    /// About what the runs come to.
    run_bytes: usize,
    /// The parts that the file does not have yet.
    parts: VecDeque<Receiver<Vec<u8>>>,
    scope: &'q Scope<'a>,
    file: &'q mut Spool,
}

impl<'a> TextQueue<'_, 'a> {
    /// Adds to `file` all that `write` gives the queue.
    pub fn fill<T>(file: &mut Spool, write: impl FnOnce(&mut TextQueue<'_, 'a>) -> T) -> T {
        rayon::in_place_scope(|scope| {
            let parts = VecDeque::new();
            let mut queue = TextQueue { tail: Vec::new(), runs: Vec::new(), run_bytes: 0, parts, scope, file };
            let outcome = write(&mut queue);
            let last = with_runs(&queue.tail, std::mem::take(&mut queue.runs));
            queue.pass_on_all_but(0);
            queue.file.append(&last);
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
        let Some(first) = items.next() else { return };
        let start = self.tail.len();
        write(&mut self.tail, first);
        let item_bytes = (self.tail.len() - start).clamp(ITEM_BYTES[0], ITEM_BYTES[1]);
        let mut left = items.size_hint().0;
        if left < SHORTEST_LIST {
            return write_run(&mut self.tail, items.take(left), between, write);
        }
        loop {
            self.drain();
            let count = left.min((PART_BYTES - self.tail.len() - self.run_bytes).div_ceil(item_bytes));
            let run = items.clone().take(count);
            self.runs.push((self.tail.len(), Box::new(move |text| write_run(text, run, between, write))));
            self.run_bytes += count * item_bytes;
            left -= count;
            if left == 0 {
                return;
            }
            items.nth(count - 1);
        }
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
        if self.tail.len() + self.run_bytes >= PART_BYTES {
            self.begin_part();
        }
    }

    fn begin_part(&mut self) {
        let (around, runs) = (self.tail.clone(), std::mem::take(&mut self.runs));
        self.tail.clear();
        self.run_bytes = 0;
        let (sender, part) = sync_channel(1);
        self.parts.push_back(part);
        self.scope.spawn(move |_| _ = sender.send(with_runs(&around, runs)));
        let parts = PARTS_FOR_EACH_THREAD[usize::from(self.file.len() >= LONG_FILE)];
        self.pass_on_all_but(parts * rayon::current_num_threads());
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

fn with_runs(around: &[u8], runs: Vec<Run<'_>>) -> Vec<u8> {
    // Buffers of one size are used again, and so touch little fresh memory.
    let mut text = Vec::with_capacity(2 * PART_BYTES);
    let mut start = 0;
    for (place, write) in runs {
        text.extend_from_slice(&around[start..place]);
        write(&mut text);
        start = place;
    }
    text.extend_from_slice(&around[start..]);
    text
}

fn write_run<T>(
    text: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    between: impl Fn(&mut Vec<u8>),
    write: impl Fn(&mut Vec<u8>, T),
) {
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
            for count in [0, 1, 32, 33, 34, 4096, 4097, 4098, 200_001, 3].into_iter().chain(30..300) {
                queue.list(0..count, |text| text.push(b','), push_integer);
                wanted += &(0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
                let plain = ";".repeat(count as usize % 4096 % 97 * 500);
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
