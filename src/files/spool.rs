//! A file that is being made. A large one goes to the disk meanwhile, and takes little memory.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{NamedBy, Output, write_error};
use crate::diagnostic::Result;

/// So much goes to the disk at once. Linux caches a larger piece in larger pages, which a virtual machine gets slowly.
const PIECE: usize = 32 << 10;
/// Each flush may put its bytes in another place on the disk.
const LEAST_FLUSH: usize = 768 << 10;

pub(crate) enum Spooled {
    InMemory(Vec<u8>),
    /// It is whole, and has only a temporary name.
    OnDisk(Output),
}

#[derive(Default)]
pub(crate) struct Spool {
    /// The end of the file. A writer adds to it, and calls [`Self::drain`] now and then.
    pub tail: Vec<u8>,
    /// How many bytes lie before `tail`.
    drained: usize,
    /// How much of `tail` could not be drained.
    left_over: usize,
    likely_size: usize,
    sink: Sink,
}

#[derive(Default)]
enum Sink {
    #[default]
    Memory,
    Planned(PathBuf),
    Open(Stream),
}

struct Stream {
    file: File,
    output: Output,
    path: PathBuf,
    /// Up to where a flush has begun. `None` if no file is replaced.
    flushed: Option<usize>,
    /// After a failure nothing more is written.
    outcome: io::Result<()>,
}

impl Spool {
    /// It stays in memory. Room that it leaves untouched takes none, and spares it from being copied as it grows.
    pub fn in_memory(likely_size: usize) -> Self {
        Self { tail: Vec::with_capacity(likely_size), likely_size, ..Self::default() }
    }

    /// For the file that the user named `path`. A pipe or device gets nothing until the file is whole.
    pub fn towards(path: &Path, likely_size: usize) -> Self {
        if path.metadata().is_ok_and(|there| !there.is_file()) {
            return Self::in_memory(likely_size);
        }
        Self { sink: Sink::Planned(path.to_owned()), ..Self::in_memory(likely_size.min(2 * PIECE)) }
    }

    pub fn len(&self) -> usize {
        self.drained + self.tail.len()
    }

    /// Lets go of `tail` if that is long enough.
    #[inline]
    pub fn drain(&mut self) {
        if self.tail.len() >= self.left_over + PIECE {
            self.write_tail();
        }
    }

    pub fn append(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(PIECE) {
            self.tail.extend_from_slice(piece);
            self.drain();
        }
    }

    /// Replaces bytes that were added before.
    pub fn patch(&mut self, at: usize, bytes: &[u8]) {
        let (gone, held) = bytes.split_at(self.drained.saturating_sub(at).min(bytes.len()));
        if let (Sink::Open(stream), [_, ..]) = (&mut self.sink, gone) {
            stream.patch(at, gone);
        }
        self.tail[at.saturating_sub(self.drained)..][..held.len()].copy_from_slice(held);
    }

    pub fn finish(self) -> Result<Spooled> {
        let Sink::Open(mut stream) = self.sink else { return Ok(Spooled::InMemory(self.tail)) };
        stream.append(&self.tail);
        stream.outcome.map_err(|cause| write_error(&stream.path, &cause))?;
        Ok(Spooled::OnDisk(stream.output))
    }

    #[inline(never)]
    fn write_tail(&mut self) {
        if let Sink::Planned(path) = &self.sink {
            // What keeps the file from being made is told when it is saved.
            self.sink = Stream::open(path).map_or(Sink::Memory, Sink::Open);
        }
        if let Sink::Open(stream) = &mut self.sink {
            let whole_pieces = self.tail.len() - self.tail.len() % PIECE;
            stream.append(&self.tail[..whole_pieces]);
            self.drained += whole_pieces;
            stream.begin_flush(self.drained);
            self.tail.drain(..whole_pieces);
        } else {
            self.left_over = self.tail.len();
            crate::turns::offer_within_file(self.len(), self.likely_size);
        }
    }
}

impl Stream {
    fn open(path: &Path) -> Option<Self> {
        let (output, file) = Output::create(path, NamedBy::User).ok()?;
        Some(Self { file, output, path: path.to_owned(), flushed: path.exists().then_some(0), outcome: Ok(()) })
    }

    fn append(&mut self, bytes: &[u8]) {
        if self.outcome.is_ok() {
            self.outcome = self.file.write_all(bytes);
        }
    }

    fn patch(&mut self, at: usize, bytes: &[u8]) {
        self.go_to(SeekFrom::Start(at as u64));
        self.append(bytes);
        self.go_to(SeekFrom::End(0));
    }

    fn go_to(&mut self, place: SeekFrom) {
        if self.outcome.is_ok() {
            self.outcome = self.file.seek(place).map(drop);
        }
    }

    /// Linux's file systems flush a file before it replaces another. They begin with that now, while the rest is made.
    fn begin_flush(&mut self, end: usize) {
        let Some(start) = self.flushed.filter(|start| end - start >= LEAST_FLUSH) else { return };
        self.flushed = Some(end);
        advise_flush(&self.file, start as u64, (end - start) as u64);
    }
}

#[cfg(target_os = "linux")]
fn advise_flush(file: &File, start: u64, length: u64) {
    let _ = rustix::fs::fadvise(file, start, std::num::NonZero::new(length), rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn advise_flush(_: &File, _start: u64, _length: u64) {}

/// A spool for a library that writes and seeks. It may go back to replace bytes, but not across the end.
pub(crate) struct SpoolCursor<'a> {
    spool: &'a mut Spool,
    /// `None` at the end.
    position: Option<usize>,
}

impl<'a> SpoolCursor<'a> {
    pub fn new(spool: &'a mut Spool) -> Self {
        Self { spool, position: None }
    }

    fn go_to(&mut self, position: usize) {
        self.position = (position < self.spool.len()).then_some(position);
    }

    #[inline(never)]
    fn replace(&mut self, at: usize, bytes: &[u8]) {
        self.spool.patch(at, bytes);
        self.go_to(at + bytes.len());
    }
}

impl Write for SpoolCursor<'_> {
    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self.position {
            Some(at) => self.replace(at, bytes),
            None => {
                self.spool.tail.extend_from_slice(bytes);
                self.spool.drain();
            }
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for SpoolCursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let end = self.spool.len() as u64;
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => end.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.map_or(end, |at| at as u64).checked_add_signed(offset),
        };
        let position = position.filter(|&position| position <= end).ok_or(io::ErrorKind::InvalidInput)?;
        self.go_to(position as usize);
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(spool: &mut Spool) {
        let mut random = fastrand::Rng::with_seed(1);
        while spool.len() < 3 * LEAST_FLUSH {
            let bytes = vec![random.u8(..); random.usize(1..2 * PIECE)];
            match random.u8(..3) {
                0 if bytes.len() < spool.len() => spool.patch(spool.len() - bytes.len() - random.usize(..2), &bytes),
                _ => spool.append(&bytes),
            }
        }
        spool.patch(5, b"start");
    }

    #[test]
    fn the_disk_gets_what_memory_does() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        std::fs::write(&path, "old").unwrap();
        let [in_memory, on_disk] = [Spool::in_memory(0), Spool::towards(&path, 0)].map(|mut spool| {
            fill(&mut spool);
            spool.finish().unwrap()
        });
        let (Spooled::InMemory(bytes), Spooled::OnDisk(output)) = (in_memory, on_disk) else { panic!("not streamed") };
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        output.finish().unwrap();
        assert!(std::fs::read(&path).unwrap() == bytes);
    }

    #[test]
    fn a_spool_that_is_dropped_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut spool = Spool::towards(&folder.path().join("a"), 0);
        fill(&mut spool);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        drop(spool);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
