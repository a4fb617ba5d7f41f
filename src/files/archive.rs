//! The members of one zip archive, under names that stay inside it.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::read::{ZipArchiveMetadata, ZipFileEntry};
use zip::result::ZipError;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive, ZipReadOptions};

use super::archive_names::NamePage;
use super::{Input, harmless_name, has_extension, within_limit};
use crate::diagnostic::{Error, ErrorKind, Result};

/// Bytes that all members together inflate to.
const MOST_INFLATED: u64 = 8 << 30;
const MOST_NAME_BYTES: usize = 1024;

#[derive(Debug)]
pub(super) struct Archive {
    directory: Arc<ZipArchiveMetadata>,
    pub members: BTreeMap<PathBuf, Member>,
    /// Of the names that are not UTF-8, if there are any.
    pub name_page: Option<NamePage>,
}

#[derive(Debug)]
pub(super) struct Member {
    index: usize,
    /// Its name in the archive, if it had to be given another.
    pub unsafe_name: Option<String>,
}

impl Archive {
    pub fn open(file: Input) -> Result<Self> {
        let directory = ZipArchive::new(BufReader::new(file.reader)).map_err(unreadable)?.metadata();
        let entries: Vec<ZipFileEntry<'_>> =
            (0..directory.len()).map(|index| directory.entry(index)).collect::<Result<_, _>>().map_err(unreadable)?;
        if entries.iter().map(ZipFileEntry::size).fold(0, u64::saturating_add) > MOST_INFLATED {
            return Err(Error::limit("8 GiB", "that an archive may inflate to"));
        }
        if entries.iter().any(|entry| entry.name_raw().len() > MOST_NAME_BYTES) {
            return Err(Error::limit(MOST_NAME_BYTES, "bytes in the name of an archive's member"));
        }
        let old_names: Vec<&[u8]> =
            entries.iter().map(ZipFileEntry::name_raw).filter(|name| str::from_utf8(name).is_err()).collect();
        let name_page = (!old_names.is_empty()).then(|| NamePage::of(&old_names.join(&b'\n')));

        let mut named = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let name = decode_name(entry.name_raw(), name_page);
            // The Finder stores each file's attributes there, under the file's own extension.
            if !(name.ends_with('/') || entry.is_symlink() || name.starts_with("__MACOSX/")) {
                let (path, changed) = contained(&name);
                named.push((changed, index, path, name));
            }
        }
        // A member with a sound name keeps it.
        named.sort_by_key(|&(changed, index, ..)| (changed, index));
        let mut members = BTreeMap::new();
        let mut numbers = HashMap::new();
        for (changed, index, wanted, name) in named {
            let mut path = wanted.clone();
            while members.contains_key(&path) {
                let number = numbers.entry(wanted.clone()).or_insert(1);
                *number += 1;
                path = numbered(&wanted, *number);
            }
            let unsafe_name = (changed || path != wanted).then_some(name);
            members.insert(path, Member { index, unsafe_name });
        }
        drop(entries);
        Ok(Self { directory, members, name_page })
    }

    /// `file` is the archive, and `path` what to call the member in an error.
    pub fn read(&self, file: Input, member: &Member, path: &Path) -> Result<Vec<u8>> {
        let entry = self.directory.entry(member.index).map_err(unreadable)?;
        if entry.encrypted() {
            return Err(Error::new(ErrorKind::Io, "the archive is encrypted; unpack it with its password first"));
        }
        if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
            return Err(unsupported("it is packed by another method than Deflate"));
        }
        let size = within_limit(path, entry.size())?;
        check_growth(path, entry.compressed_size(), entry.size())?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).map_err(|cause| Error::io("read the file", path, &cause.into()))?;
        let mut reader = BufReader::new(file.reader);
        let inflating = entry.with_reader(&mut reader, ZipReadOptions::new()).map_err(unreadable)?;
        // The checksum is tested on reading past the end.
        inflating.take(size as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() != size {
            return Err(damaged());
        }
        Ok(bytes)
    }
}

/// A small archive must not stand for a huge model. Plain pixels of one colour do pack that well.
fn check_growth(path: &Path, packed: u64, inflated: u64) -> Result<()> {
    const MOST_TIMES: u64 = 100;
    let mebibytes: u64 = if has_extension(path, &["bmp", "dds", "tga"]) { 128 } else { 8 };
    if inflated > packed.saturating_mul(MOST_TIMES).saturating_add(mebibytes << 20) {
        let limit = format!("{mebibytes} MiB and {MOST_TIMES} times its packed size");
        return Err(Error::limit(limit, "that a member may inflate to").advised("if you trust it, unpack it first"));
    }
    Ok(())
}

/// With `/` between its parts.
fn decode_name(bytes: &[u8], page: Option<NamePage>) -> String {
    let name = match page {
        Some(page) if str::from_utf8(bytes).is_err() => page.decode(bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    name.replace('\\', "/")
}

/// The path below the archive, and whether that took a change to the name.
fn contained(name: &str) -> (PathBuf, bool) {
    let mut path = PathBuf::new();
    let mut changed = name.starts_with('/');
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        let harmless = harmless_name(part);
        changed |= harmless != part;
        if part != ".." {
            path.push(harmless);
        }
    }
    if path.as_os_str().is_empty() { ("_".into(), true) } else { (path, changed) }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    path.with_file_name(format!("{stem}_{number}{extension}"))
}

fn damaged() -> Error {
    Error::new(ErrorKind::Malformed, "the zip archive is damaged or cut off; get it again")
}

fn unsupported(cause: &str) -> Error {
    let advice = "unpack it with another program first";
    Error::new(ErrorKind::Io, format!("this kind of zip archive cannot be read ({cause}); {advice}"))
}

fn unreadable(cause: ZipError) -> Error {
    if let ZipError::UnsupportedArchive(cause) = cause { unsupported(cause) } else { damaged() }
}
