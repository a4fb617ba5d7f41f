//! Saved edits, each list for the one file that has a certain place and content.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Error, ErrorKind, Result};
use crate::edit::Edit;
use crate::files::{self, CodePage, Files, folder_of, way_to};

const VERSION: u32 = 1;

/// The edits that belong to each of some models. [`Loader::mends`](crate::Loader::mends) makes them.
///
/// A list belongs to a file's place and content. A namesake in another folder does not get it, nor does the file once
/// it has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mends {
    /// By the file's name, and then its place.
    models: BTreeMap<String, BTreeMap<PathBuf, Mended>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Mended {
    content: Content,
    edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq)]
struct Content {
    bytes: usize,
    crc32: String,
}

/// How the saved mends bear on one file.
pub(crate) enum Fit<'a> {
    None,
    Edits(&'a [Edit]),
    /// There are some for its place, but for other content.
    Changed,
    /// There are some for its name and content, at this place where no file is now.
    MovedFrom(&'a Path),
}

#[derive(Deserialize)]
struct Heading {
    xplay_mends: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    xplay_mends: u32,
    models: Vec<StoredModel>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredModel {
    path: PathBuf,
    bytes: usize,
    crc32: String,
    edits: Vec<Edit>,
}

impl StoredModel {
    fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.edits.iter_mut().flat_map(Edit::paths_mut).chain([&mut self.path])
    }
}

impl Mends {
    /// Reads a file that the viewer or [`Mends::save`] wrote. Its paths start from its own folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (files, path) = (files::disk(), path.as_ref());
        Self::from_bytes(&files.read(path)?, Some(&place(&*files, folder_of(path))))
            .map_err(|error| error.in_file(path))
    }

    /// Writes JSON whose paths start from its own folder, so that it can move together with the models.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let bytes =
            self.to_bytes(Some(&place(&*files::disk(), folder_of(path)))).map_err(|error| error.in_file(path))?;
        files::write(path, &bytes)
    }

    /// Gives the model on the disk these edits, in place of any that it had.
    pub fn insert(&mut self, model: impl AsRef<Path>, edits: Vec<Edit>) -> Result<()> {
        self.set(&*files::disk(), model.as_ref(), edits)
    }

    /// No edits remove the model.
    pub(crate) fn set(&mut self, files: &dyn Files, model: &Path, mut edits: Vec<Edit>) -> Result<()> {
        let own_place = place(files, model);
        if edits.is_empty() {
            self.models.entry(name_of(&own_place)).or_default().remove(&own_place);
            self.models.retain(|_, namesakes| !namesakes.is_empty());
            return Ok(());
        }
        for path in edits.iter_mut().flat_map(Edit::paths_mut) {
            *path = place(files, path);
        }
        self.put(own_place, Mended { content: Content::of(files, model)?, edits });
        Ok(())
    }

    fn put(&mut self, place: PathBuf, mended: Mended) {
        self.models.entry(name_of(&place)).or_default().insert(place, mended);
    }

    /// It reads the model only if there are mends for its name.
    pub(crate) fn fit(&self, files: &dyn Files, model: &Path) -> Fit<'_> {
        let own_place = place(files, model);
        let Some(namesakes) = self.models.get(&name_of(&own_place)) else { return Fit::None };
        let Ok(content) = Content::of(files, model) else { return Fit::None };
        match namesakes.get(&own_place) {
            Some(mended) if mended.content == content => Fit::Edits(&mended.edits),
            Some(_) => Fit::Changed,
            None => {
                let gone = namesakes.iter().find(|(place, mended)| mended.content == content && !files.is_file(place));
                gone.map_or(Fit::None, |(place, _)| Fit::MovedFrom(place))
            }
        }
    }

    /// Paths start from `folder`, if there is one.
    pub(crate) fn from_bytes(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let text = CodePage::text(bytes);
        let faulty =
            |what: &str, cause: serde_json::Error| Error::new(ErrorKind::Malformed, format!("{what}: {cause}"));
        let heading: Heading =
            serde_json::from_str(&text).map_err(|cause| faulty("this is no file of mends", cause))?;
        if heading.xplay_mends != VERSION {
            let found = heading.xplay_mends;
            let cause = format!("these mends have version {found}, and this xplay reads {VERSION}; get a newer one");
            return Err(Error::new(ErrorKind::UnknownFormat, cause));
        }
        let stored: Stored = serde_json::from_str(&text).map_err(|cause| faulty("a mend cannot be read", cause))?;
        let mut mends = Self::default();
        for mut model in stored.models {
            if let Some(folder) = folder {
                for path in model.paths_mut() {
                    *path = followed(folder, path);
                }
            }
            let content = Content { bytes: model.bytes, crc32: model.crc32.to_lowercase() };
            mends.put(model.path, Mended { content, edits: model.edits });
        }
        Ok(mends)
    }

    /// Paths start from `folder`, if there is one.
    pub(crate) fn to_bytes(&self, folder: Option<&Path>) -> Result<Vec<u8>> {
        let stored = |(path, Mended { content, edits }): (&PathBuf, &Mended)| {
            let Content { bytes, crc32 } = content.clone();
            let mut model = StoredModel { path: path.clone(), bytes, crc32, edits: edits.clone() };
            if let Some(folder) = folder {
                for path in model.paths_mut() {
                    *path = way_to(path, folder).into();
                }
            }
            model
        };
        let mut models: Vec<StoredModel> = self.models.values().flatten().map(stored).collect();
        models.sort_by(|a, b| a.path.cmp(&b.path));
        let text = serde_json::to_string_pretty(&Stored { xplay_mends: VERSION, models })
            .map_err(|cause| Error::argument(format!("the mends cannot be saved: {cause}")))?;
        Ok((text + "\n").into_bytes())
    }
}

impl Content {
    fn of(files: &dyn Files, model: &Path) -> Result<Self> {
        let bytes = files.read(model)?;
        let mut sum = flate2::Crc::new();
        sum.update(&bytes);
        Ok(Self { bytes: bytes.len(), crc32: format!("{:08x}", sum.sum()) })
    }
}

/// The same for every path to one file. JSON holds only Unicode, so other bytes in a name are all alike.
fn place(files: &dyn Files, path: &Path) -> PathBuf {
    files.real_path(path).unwrap_or_else(|| path.into()).to_string_lossy().into_owned().into()
}

fn name_of(place: &Path) -> String {
    place.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Where `way` leads from `folder`, which has no link in it.
fn followed(folder: &Path, way: &Path) -> PathBuf {
    let mut path = folder.to_owned();
    for part in way.components() {
        match part {
            std::path::Component::ParentDir => _ = path.pop(),
            std::path::Component::CurDir => {}
            part => path.push(part),
        }
    }
    path
}
