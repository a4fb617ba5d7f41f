//! The part of a file that is in memory. A large file passes through a small buffer, because memory that is touched
//! for the first time costs more than reading into it does.

use std::borrow::Cow;
use std::io::{Cursor, Read, Seek};

use super::text::FILE_WORTH_THREADS;
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::{Input, ReadSeek};

pub(super) type Reader<'a> = Box<dyn ReadSeek + Send + 'a>;

/// The size of the buffer, unless one token needs more. Fuzzing makes it small, to reach its edges.
const USUAL_SIZE: usize = if cfg!(fuzzing) { 64 } else { 64 << 10 };
/// The same for a file whose arrays are shared out among threads.
const SHARED_SIZE: usize = 1000 << 10;
/// The bytes before `position` that a slide keeps, for readers that look back.
const BEHIND: usize = 16;

pub(crate) struct ReadBuffer<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    /// The first unread byte of `bytes`.
    pub(super) position: usize,
    /// The offset in the file of the first of `bytes`.
    start: usize,
    file_size: usize,
    usual_size: usize,
    file: Option<Reader<'a>>,
    failure: Option<Error>,
}

impl<'a> ReadBuffer<'a> {
    /// A file that is in memory as a whole.
    pub fn of(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        let bytes = bytes.into();
        Self { file_size: bytes.len(), bytes, position: 0, start: 0, usual_size: USUAL_SIZE, file: None, failure: None }
    }

    pub fn streaming(input: Input) -> Self {
        Self::over(input.reader, input.size)
    }

    pub(super) fn over(reader: Reader<'a>, file_size: usize) -> Self {
        let usual_size = if file_size < FILE_WORTH_THREADS { USUAL_SIZE } else { SHARED_SIZE };
        Self { file: Some(reader), file_size, usual_size, ..Self::of(Vec::new()) }
    }

    /// The whole file, at no particular place in it, and its size. This buffer is left empty.
    pub(super) fn take_reader(&mut self) -> (Reader<'a>, usize) {
        let Self { bytes, file, file_size, .. } = std::mem::replace(self, Self::of(Vec::new()));
        (file.unwrap_or_else(|| Box::new(Cursor::new(bytes))), file_size)
    }

    /// The first bytes of a file that has not been read yet: at least `count`, unless it is shorter.
    pub fn start(&mut self, count: usize) -> &[u8] {
        self.need(count)
    }

    #[cfg(test)]
    pub fn with_size(self, usual_size: usize) -> Self {
        Self { usual_size, ..self }
    }

    #[inline(always)]
    pub(super) fn unread(&self) -> &[u8] {
        &self.bytes[self.position..]
    }

    /// The offset in the file of the first unread byte.
    pub(super) fn offset(&self) -> usize {
        self.start + self.position
    }

    /// The unread bytes of the whole file.
    pub(super) fn left(&self) -> usize {
        self.file_size - self.offset()
    }

    /// Whether `bytes` reach the end of the file.
    pub(super) fn is_last(&self) -> bool {
        self.start + self.bytes.len() == self.file_size
    }

    /// The unread bytes: at least `count`, unless the file ends first.
    #[inline]
    pub(super) fn need(&mut self, count: usize) -> &[u8] {
        if self.unread().len() < count {
            self.slide(count);
        }
        self.unread()
    }

    /// Passes over `count` bytes, or as many as there are.
    pub(super) fn skip(&mut self, mut count: usize) {
        while count > 0 && self.left() > 0 {
            let step = self.need(1).len().min(count);
            self.position += step;
            count -= step;
        }
    }

    /// Drops what has been read, and reads on. If that fails, the file seems to end, and [`Self::check`] says why.
    #[cold]
    fn slide(&mut self, count: usize) {
        let (false, Some(file)) = (self.is_last(), &mut self.file) else { return };
        crate::turns::offer_within_file(self.start, self.file_size);
        let (bytes, dropped) = (self.bytes.to_mut(), self.position.saturating_sub(BEHIND));
        let kept = bytes.len() - dropped;
        bytes.copy_within(dropped.., 0);
        self.start += dropped;
        self.position -= dropped;
        bytes.truncate(kept);
        let wanted = count.saturating_add(BEHIND).max(self.usual_size).min(self.file_size - self.start);
        let missing = wanted.saturating_sub(kept);
        bytes.reserve_exact(missing);
        let read = file.take(missing as u64).read_to_end(bytes);
        if bytes.len() < wanted {
            self.file_size = self.start + bytes.len();
            self.failure = Some(read_error(read.err().unwrap_or(std::io::ErrorKind::UnexpectedEof.into())));
        }
    }

    /// Goes back to the start of the file.
    pub(super) fn rewind(&mut self) {
        if let (Some(file), 1..) = (&mut self.file, self.start) {
            self.failure = self.failure.take().or(file.rewind().err().map(read_error));
            self.bytes = Cow::default();
            self.start = 0;
        }
        self.position = 0;
    }

    /// Fails if some of the file could not be read.
    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

/// A reader may pass on an error of ours.
pub(super) fn read_error(cause: std::io::Error) -> Error {
    match cause.downcast::<Error>() {
        Ok(error) => error,
        Err(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::new(ErrorKind::Io, "cannot read the file: it shrank meanwhile")
        }
        Err(cause) => Error::new(ErrorKind::Io, format!("cannot read the file: {cause}")).caused_by(&cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::Loader;

    fn outcome(buffer: ReadBuffer<'_>) -> String {
        format!("{:?}", Loader::new().read(buffer, None).map(crate::Asset::into_model))
    }

    fn open(path: &std::path::Path) -> ReadBuffer<'static> {
        ReadBuffer::streaming(crate::files::disk().open(path).unwrap())
    }

    /// Whole files, files that are cut off, and files with a comment, a string and a word longer than the buffer.
    #[test]
    fn a_buffer_of_any_size_reads_what_memory_does() {
        let entries =
            ["data", "tests/data/format", "tests/data/cases"].map(|folder| std::fs::read_dir(folder).unwrap());
        let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "x"));
        let mut files: Vec<Vec<u8>> = paths.map(|path| std::fs::read(path).unwrap()).collect();
        assert!(files.len() > 80);
        files.extend(files.clone().into_iter().map(|file| file[..file.len() * 2 / 3].to_vec()));
        let long = "x".repeat(3000);
        files.push(format!("{:3000}xof 0303txt 0032 #{long}\nFrame {long} {{ Note {{ \"{long}\" }} }}\n}}", "").into());
        let scratch = tempfile::NamedTempFile::new().unwrap();
        for (index, file) in files.iter().enumerate() {
            std::fs::write(&scratch, file).unwrap();
            let want = outcome(ReadBuffer::of(file));
            for size in [1, 777, 5000] {
                assert!(outcome(open(scratch.path()).with_size(size)) == want, "file {index}, {size}");
            }
        }
    }

    #[test]
    fn a_file_that_shrinks_is_an_error() {
        let scratch = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&scratch, format!("xof 0303txt 0032 {}", "Frame { }".repeat(999))).unwrap();
        let buffer = open(scratch.path()).with_size(900);
        scratch.as_file().set_len(4000).unwrap();
        assert!(outcome(buffer).contains("it shrank"));
    }
}
