//! Leaves parts of a model out.

use crate::asset::Asset;
use crate::diagnostic::{Error, Result};

pub(crate) fn drop_named(_asset: &mut Asset, _pattern: &str) -> Result<()> {
    Err(Error::argument("this is not built yet"))
}

pub(crate) fn drop_mesh(_asset: &mut Asset, _mesh: usize) -> Result<()> {
    Err(Error::argument("this is not built yet"))
}
