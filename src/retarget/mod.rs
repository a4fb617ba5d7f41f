//! Fits one humanoid's clips to another.

use std::path::Path;

use crate::asset::Asset;
use crate::diagnostic::{Error, Result};

/// `source` was read from `path`, and `bone_map` has pairs of its bones and the asset's. An error of the kind `NotFound`
/// means that the file has nothing to give, so that it is passed over in a folder.
pub(crate) fn add_clips(
    _asset: &mut Asset,
    _source: &Asset,
    _path: &Path,
    _bone_map: &[(String, String)],
    _in_place: bool,
) -> Result<()> {
    Err(Error::argument("this is not built yet"))
}

/// The pairs of a file with lines of `SOURCE=TARGET`.
pub(crate) fn read_bone_map(_path: &Path) -> Result<Vec<(String, String)>> {
    Err(Error::argument("this is not built yet"))
}
