//! Loads a model with the mends that were saved for it.

use std::path::Path;
use std::sync::Arc;

use super::{Loader, Stage};
use crate::asset::Asset;
use crate::diagnostic::{Result, WarningCode, Warnings, quoted};
use crate::mends::{Fit, Mends};

impl Loader {
    /// Makes each model's own mends, after the choices of textures and added clips and before other edits.
    pub fn mends(mut self, mends: Mends) -> Self {
        self.mends = Some(Arc::new(mends));
        self
    }

    pub(super) fn load_mended(&self, mends: &Mends, path: &Path) -> Result<Asset> {
        let mut loader = Self { mends: None, ..self.clone() };
        let cause = match mends.fit(&*self.files, path) {
            Fit::None => return loader.load_asset(path),
            Fit::Edits(edits) => {
                let place = self.edits.iter().take_while(|edit| Stage::of(edit) < Stage::Later).count();
                loader.edits.splice(place..place, edits.iter().cloned());
                return loader.load_asset(path).map_err(|error| error.advised("this model has saved mends"));
            }
            Fit::Changed => {
                "the file has changed since its mends were saved, so they are left out; mend it again".into()
            }
            Fit::MovedFrom(place) => format!(
                "its mends were saved for {}, so they are left out; move the file of mends with the models",
                quoted(&place.to_string_lossy())
            ),
        };
        let mut asset = loader.load_asset(path)?;
        let mut warnings = Warnings::default();
        warnings.add_apart(WarningCode::UnusedMend, None, 1, cause);
        asset.add_warnings(warnings);
        Ok(asset)
    }
}
