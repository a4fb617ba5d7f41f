//! Where one export goes in a browser: a download, which is a zip if there are several files.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::page;
use crate::app::window::host::Save;
use crate::diagnostic::{Error, Result};

pub(crate) struct Outbox {
    /// Of the main file. It is empty when a whole folder is the export.
    name: PathBuf,
    zip_name: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Outbox {
    pub(super) fn new(save: Save) -> Self {
        match save {
            Save::File { name } | Save::Screenshot { name } => {
                Self { zip_name: name.with_extension("zip"), name, files: BTreeMap::new() }
            }
            Save::Folder { name } => {
                Self { zip_name: name.with_added_extension("zip"), name: PathBuf::new(), files: BTreeMap::new() }
            }
        }
    }

    /// What the main file is to be called.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// As on a disk, a later file takes the place of an earlier one. No input can be lost here.
    pub fn put(&mut self, files: &[(PathBuf, Vec<u8>)], _inputs: &[PathBuf]) -> Result<()> {
        self.files.extend(files.iter().cloned());
        Ok(())
    }

    /// A download has no place on the disk.
    pub fn folder(&self) -> Option<&Path> {
        None
    }

    /// Says where the export is.
    pub fn finish(self) -> Result<String> {
        if let Some((name, bytes)) = self.files.first_key_value().filter(|_| self.files.len() == 1) {
            return Ok(download(name, bytes));
        }
        let bytes = self.zip().map_err(|cause| Error::io("write the file", &self.zip_name, &cause.into()))?;
        Ok(download(&self.zip_name, &bytes))
    }

    fn zip(&self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.files {
            zip.start_file(name.to_string_lossy(), SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn download(path: &Path, bytes: &[u8]) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    page::download(&name, bytes);
    format!("{name} in your downloads")
}
