//! Tells a catalog's files from the user's, which are never replaced.

use std::path::Path;

use serde_json::Value;

use super::{LIST, PAGE, PICTURES, page};
use crate::diagnostic::{Error, Result};
use crate::files;

/// A page is a catalog's if it has the mark, and a list is if it is the one in that page.
pub(super) fn claim(folder: &Path) -> Result<()> {
    let [page, list, pictures] = [PAGE, LIST, PICTURES].map(|name| folder.join(name));
    for path in [&page, &list, &pictures] {
        refuse_link(path)?;
    }
    let mut models = None;
    if let Some(text) = text_of(&page)? {
        models = Some(page::models_in(&text).ok_or_else(|| not_ours(&page))?);
    }
    if let Some(text) = text_of(&list)?
        && (models.is_none() || serde_json::from_str::<Value>(&text).ok() != models)
    {
        return Err(not_ours(&list));
    }
    Ok(())
}

/// A catalog's picture has a name that xplay gives, and the comment of what xplay draws.
pub(super) fn is_picture(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_so = name.split_at_checked(16).is_some_and(|(hash, end)| {
        hash.bytes().all(|digit| digit.is_ascii_hexdigit()) && matches!(end, "-still.png" | "-moving.png")
    });
    is_named_so
        && !path.is_symlink()
        && files::disk().read(path).is_ok_and(|bytes| crate::images::mark::is_in(&bytes, None))
}

pub(super) fn claim_picture(path: &Path) -> Result<()> {
    refuse_link(path)?;
    if path.exists() && !is_picture(path) { Err(not_ours(path)) } else { Ok(()) }
}

fn text_of(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&files::disk().read(path)?).into_owned()))
}

fn refuse_link(path: &Path) -> Result<()> {
    if path.is_symlink() {
        let cause = "this is a link, which a catalog is never written through; remove it, or choose another folder";
        return Err(Error::argument(cause).in_file(path));
    }
    Ok(())
}

fn not_ours(path: &Path) -> Error {
    let cause = "this is not part of a catalog, and is never written over; choose another output folder";
    Error::argument(cause).in_file(path)
}
