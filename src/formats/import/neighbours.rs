//! The files that belong to a model, other than its images: buffers and material libraries.

#[cfg(feature = "fbx")]
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::diagnostic::{Error, Result, limits};
use crate::files::{CodePage, Files};
use crate::images::{Cache, Candidate, Place, Search};

/// Finds them as textures are found, so that no name is opened as it is written.
pub(crate) struct Neighbours<'a> {
    files: &'a dyn Files,
    model: Option<&'a Path>,
    /// Of text that does not say. `None` is a guess for each text.
    code_page: Option<CodePage>,
    cache: Cache,
    read: BTreeMap<PathBuf, Rc<Vec<u8>>>,
    bytes_read: usize,
}

impl<'a> Neighbours<'a> {
    pub fn new(files: &'a dyn Files, model: Option<&'a Path>, code_page: Option<CodePage>) -> Self {
        Self { files, model, code_page, cache: Cache::default(), read: BTreeMap::new(), bytes_read: 0 }
    }

    /// Unlike for a texture, a likely match further away is not taken: another model's data would pass for this one's.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let mut search = Search::new(self.files, self.model, &[], &self.cache);
        search.page = self.code_page.unwrap_or(search.page);
        let is_sure = |found: &Candidate| found.place == Place::Expected && !found.has_other_extension;
        search.each_candidate(name, |found| is_sure(&found).then_some(found.path))
    }

    /// The file where its name says, or else beside the model. `None` if there is none.
    pub fn read(&mut self, name: &str) -> Result<Option<Rc<Vec<u8>>>> {
        let Some(path) = self.find(name) else { return Ok(None) };
        if let Some(bytes) = self.read.get(&path) {
            return Ok(Some(bytes.clone()));
        }
        let bytes = Rc::new(self.files.read(&path)?);
        self.bytes_read += bytes.len();
        if self.bytes_read as u64 > limits::FILE_BYTES {
            return Err(Error::limit("1 GiB", "in the files that belong to a model"));
        }
        self.read.insert(path, bytes.clone());
        Ok(Some(bytes))
    }

    /// The file that has the model's name and another extension.
    #[cfg(feature = "fbx")]
    pub fn read_namesake(&mut self, extension: &str) -> Result<Option<Rc<Vec<u8>>>> {
        match self.model.and_then(Path::file_stem) {
            Some(stem) => self.read(&format!("{}.{extension}", stem.to_string_lossy())),
            None => Ok(None),
        }
    }

    #[cfg(feature = "gltf")]
    pub fn bytes_read(&self) -> usize {
        self.bytes_read
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.read.into_keys().collect()
    }

    #[cfg(feature = "fbx")]
    pub fn decode<'t>(&self, bytes: &'t [u8]) -> Cow<'t, str> {
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return encoding.decode_with_bom_removal(bytes).0;
        }
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let page = self.code_page.unwrap_or_else(|| {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
            CodePage::candidates(&lines.take(1000).collect::<Vec<_>>().concat())[0]
        });
        page.decode(bytes).into()
    }
}
