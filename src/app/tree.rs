//! Where the models of a folder go when it is converted.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::export::Format;
use crate::files::has_extension;
use crate::unique::UniqueNames;

pub(crate) struct TreeOutput {
    pub path: PathBuf,
    /// Another model has its plain name.
    pub is_numbered: bool,
}

/// A different output in `folder` for each input, also where the file system ignores letter case. Each input comes
/// with the folder that was named to find it, if one was. Among `several` named inputs a folder keeps its own name.
pub(crate) fn output_paths<'a>(
    inputs: impl IntoIterator<Item = (&'a Path, Option<&'a Path>)>,
    folder: &Path,
    format: Format,
    several: bool,
) -> Vec<TreeOutput> {
    let plain = |(input, root): (&Path, Option<&Path>)| {
        let below = root.and_then(|root| input.strip_prefix(root).ok());
        let root_name = root.filter(|_| several).and_then(|root| match has_extension(root, &["zip"]) {
            true => root.file_stem(),
            false => root.file_name(),
        });
        let name = Path::new(input.file_name().unwrap_or("model".as_ref()));
        let path = folder.join(root_name.unwrap_or_default()).join(below.unwrap_or(name));
        if has_extension(&path, &[format.extension()]) { path } else { path.with_extension(format.extension()) }
    };
    let plain: Vec<PathBuf> = inputs.into_iter().map(plain).collect();
    let mut names = UniqueNames::ignoring_case();
    for path in &plain {
        names.reserve(path);
    }
    let unique = |plain: &PathBuf| {
        let path = names.claim_spelled(|number| {
            let mut name = OsString::from(plain.file_stem().unwrap_or_default());
            name.push(format!("{number}."));
            name.push(plain.extension().unwrap_or_default());
            plain.with_file_name(name)
        });
        TreeOutput { is_numbered: path != *plain, path }
    };
    plain.iter().map(unique).collect()
}
