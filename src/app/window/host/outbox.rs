//! Where one export goes: a folder on the disk.

use std::path::{Path, PathBuf};

use super::Save;
use crate::diagnostic::Result;
use crate::files::{self, Inputs, folder_of, unused};

pub(crate) struct Outbox {
    folder: PathBuf,
    /// Of the main file. It is empty when the whole folder is the export.
    name: PathBuf,
}

impl Outbox {
    /// `chosen` is the file itself, which the user has agreed to replace, or the folder for a new folder or a
    /// screenshot.
    pub(in crate::app::window) fn at(save: Save, chosen: PathBuf) -> Self {
        match save {
            Save::File { name } => Self::file(chosen, &name),
            Save::Folder { name } => Self::new_folder(&chosen, &name),
            Save::Screenshot { name } => Self::new_file(&chosen.join(name)),
        }
    }

    /// A path that was typed without the extension of `suggested` gets it. The dialog has not asked about replacing
    /// that file, so none is replaced.
    fn file(path: PathBuf, suggested: &Path) -> Self {
        let extension = suggested.extension().unwrap_or_default();
        if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
            return Self::new_file(&path.with_added_extension(extension));
        }
        Self { folder: folder_of(&path).to_owned(), name: path.file_name().unwrap_or_default().into() }
    }

    fn new_file(path: &Path) -> Self {
        let stem = path.with_extension("");
        let unused = unused(&stem, |name| name.with_added_extension(path.extension().unwrap_or_default()));
        Self { folder: folder_of(path).to_owned(), name: unused.file_name().unwrap_or_default().into() }
    }

    fn new_folder(parent: &Path, name: &Path) -> Self {
        Self { folder: unused(&parent.join(name), |folder| folder), name: PathBuf::new() }
    }

    /// What the main file is to be called.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Writes all of `files` or none, and never over one of `inputs`.
    pub fn put(&mut self, files: &[(PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> Result<()> {
        let inputs = Inputs::new(inputs.iter().map(PathBuf::as_path));
        let paths = files.iter().map(|(name, _)| self.place(name)).collect::<Result<Vec<_>>>()?;
        for path in &paths {
            inputs.protect(path)?;
        }
        files::write_all(paths.iter().zip(files).map(|(path, (_, bytes))| (path.as_path(), bytes.as_slice())))
    }

    /// Where on the disk the files go. It may not exist yet.
    pub fn folder(&self) -> Option<&Path> {
        Some(&self.folder)
    }

    /// Says where the export is.
    pub fn finish(self) -> Result<String> {
        let path = self.folder.join(&self.name);
        Ok(std::path::absolute(&path).unwrap_or(path).display().to_string())
    }

    fn place(&self, name: &Path) -> Result<PathBuf> {
        let path = self.folder.join(name);
        files::create_folder(folder_of(&path))?;
        Ok(path)
    }
}
