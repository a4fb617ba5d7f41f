use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Location, Place, Printable};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The data is in no format that this build reads.
    UnknownFormat,
    /// The file ends inside its data.
    CutOff,
    /// The data is damaged beyond repair.
    Malformed,
    /// The input is past one of the documented limits.
    Limit,
    /// No clip, frame or code page has the name that was asked for.
    NotFound,
    /// An argument cannot be used.
    InvalidArgument,
    /// There is no graphics driver or display, or it failed.
    Graphics,
}

/// A failure. Its `Display` names the file, the place and the cause, and is safe to print on a terminal.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    location: Option<Location>,
    source: Option<Arc<std::io::Error>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), path: None, location: None, source: None }
    }

    /// `action` completes "cannot …".
    pub(crate) fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}")).in_file(path).caused_by(cause)
    }

    /// Keeps the failure of the system for [`std::error::Error::source`].
    pub(crate) fn caused_by(mut self, cause: &std::io::Error) -> Self {
        let copy = match cause.raw_os_error() {
            Some(code) => std::io::Error::from_raw_os_error(code),
            None => std::io::Error::new(cause.kind(), cause.to_string()),
        };
        self.source = Some(Arc::new(copy));
        self
    }

    /// Adds what the user can do.
    pub(crate) fn advised(mut self, advice: &str) -> Self {
        self.message = format!("{}; {advice}", self.message);
        self
    }

    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    pub(crate) fn limit(limit: impl fmt::Display, what: &str) -> Self {
        Self::new(ErrorKind::Limit, format!("past the limit of {limit} {what}"))
    }

    pub(crate) fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.location = location.into();
        self
    }

    /// Names the file, unless the error names one already.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// The class of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, without the file and the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file at fault.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The place in that file.
    pub fn location(&self) -> Option<Location> {
        self.location
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_some() || self.location.is_some() {
            write!(out, "{}: ", Place(self.path(), self.location))?;
        }
        Printable(&self.message).fmt(out)
    }
}

impl std::error::Error for Error {
    /// The [`std::io::Error`] behind a failure to read or write.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}
