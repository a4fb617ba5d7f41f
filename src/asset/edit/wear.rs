//! Puts a skinned model on a body that has the same bones.

use crate::asset::Asset;
use crate::diagnostic::{Error, Result};

pub(crate) fn wear(_asset: &mut Asset, _garment: Asset) -> Result<()> {
    Err(Error::argument("this is not built yet"))
}
