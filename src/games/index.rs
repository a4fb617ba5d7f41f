//! All the definition files of one tree, by the models that they name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Game, GamePath, Source, Statement};
use crate::diagnostic::{Error, Result};
use crate::files::{CodePage, Files, folder_of, list_folder, list_tree};
use crate::images::Search;

const MOST_BYTES: usize = 8 << 20;

#[derive(Debug, Default)]
pub(super) struct Index {
    /// Each statement with its file, in the order of the files' names.
    by_model: HashMap<String, Vec<(PathBuf, Statement)>>,
    faulty: Vec<Faulty>,
}

#[derive(Debug)]
struct Faulty {
    /// The file's name and text in lower case, to guess which models it is about.
    words: String,
    error: Error,
}

impl Index {
    pub fn read(search: &Search, root: &Path, game: &Game) -> Self {
        let mut index = Self::default();
        for source in game.sources {
            for file in files_of(search, root, source) {
                let folder =
                    GamePath::of(&folder_of(&file).strip_prefix(root).unwrap_or(folder_of(&file)).to_string_lossy());
                index.add(search.files, file, &folder, source);
            }
        }
        index
    }

    fn add(&mut self, files: &dyn Files, file: PathBuf, folder: &GamePath, source: &Source) {
        let text = read_text(files, &file);
        match text.as_ref().map_err(Error::clone).and_then(|text| (source.parse)(text, folder)) {
            Ok(statements) => {
                for statement in statements {
                    self.by_model.entry(statement.model.key()).or_default().push((file.clone(), statement));
                }
            }
            Err(error) => {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let words = format!("{name} {}", text.unwrap_or_default()).to_lowercase();
                self.faulty.push(Faulty { words, error: error.in_file(&file) });
            }
        }
    }

    pub fn statements(&self, model: &GamePath) -> impl Iterator<Item = (&Path, &Statement)> {
        let format = model.format();
        let named = self.by_model.get(&model.key()).into_iter().flatten();
        let fitting = named.filter(move |(_, own)| own.fits_any_format || own.model.format() == format);
        fitting.map(|(file, statement)| (file.as_path(), statement))
    }

    /// Of the files that mention the model's name.
    pub fn faults(&self, model: &GamePath) -> Vec<Error> {
        let stem = GamePath::of(model.file_name()).key();
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let mentions = |words: &str| {
            let stands_alone =
                |at: usize| !words[..at].ends_with(is_in_word) && !words[at + stem.len()..].starts_with(is_in_word);
            words.match_indices(&stem).any(|(at, _)| stands_alone(at))
        };
        self.faulty.iter().filter(|file| mentions(&file.words)).map(|file| file.error.clone()).collect()
    }
}

/// Those in the model's reach.
fn files_of(search: &Search, root: &Path, source: &Source) -> Vec<PathBuf> {
    let Some(folder) = search.descend(root, source.folder) else { return Vec::new() };
    let mut paths = if source.is_deep {
        list_tree(search.files, &folder, &[source.extension]).0
    } else {
        list_folder(search.files, &folder, &[source.extension]).unwrap_or_default()
    };
    paths.retain(|path| search.may_read(path));
    paths
}

pub(super) fn read_text(files: &dyn Files, path: &Path) -> Result<String> {
    let input = files.open(path)?;
    if input.size > MOST_BYTES {
        return Err(Error::limit("8 MiB", "in a definition file").in_file(path));
    }
    Ok(CodePage::text(&input.into_bytes(path)?))
}
