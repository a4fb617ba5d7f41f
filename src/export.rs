//! Writes models as glTF 2.0, or as clean .x files.
//!
//! ```
//! use xplay::export::{Format, convert};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let output = folder.path().join("knight.glb");
//! let warnings = convert(&xplay::Loader::new(), "data/knight.x", &output, Format::Glb)?;
//! assert!(warnings.is_empty());
//! # Ok::<(), xplay::Error>(())
//! ```

use std::path::Path;

use crate::asset::Encoding;
use crate::diagnostic::{Result, Warning, WarningCode, Warnings, listed};
use crate::files::{self, Inputs};
use crate::formats::{gltf::write as gltf, x::write as x};
use crate::load::Loader;
use crate::scene::Model;

/// What [`convert`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF in one binary file, with its textures.
    Glb,
    /// glTF as JSON. For `a.gltf`, the data goes to `a.gltf.bin` and the textures to `a.gltf.0.png` and so on.
    Gltf,
    /// The repaired .x file. It names its textures as before; they are not copied.
    X(Encoding),
}

/// Loads `input` with `loader` and writes it to `output`, whole or not at all, and never over a file that was read.
///
/// Returns the warnings of loading, followed by those about what the format cannot hold.
pub fn convert(
    loader: &Loader,
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    format: Format,
) -> Result<Vec<Warning>> {
    let (model, losses) = convert_to_model(loader, input.as_ref(), output.as_ref(), format)?;
    Ok([model.warnings(), &losses].concat())
}

/// As [`convert`], but returns the model, and only the warnings of writing.
pub(crate) fn convert_to_model(
    loader: &Loader,
    input: &Path,
    output: &Path,
    format: Format,
) -> Result<(Model, Vec<Warning>)> {
    let source = loader.open(input)?;
    let mut losses = Warnings::default();
    let (model, written) = match format {
        Format::X(encoding) => {
            let bytes = x::write(&source, loader.texture.as_deref(), encoding, &mut losses);
            (source.into_model(), bytes.map(|bytes| vec![(output.to_owned(), bytes)]))
        }
        Format::Glb | Format::Gltf => {
            let model = source.into_model();
            let written = gltf::write(&model, output, format == Format::Glb, &mut losses);
            (model, written)
        }
    };
    let written = written.map_err(|error| error.in_file(input))?;
    let inputs = Inputs::new(model.inputs());
    written.iter().try_for_each(|(path, _)| inputs.spare(path))?;
    files::write_all(written.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice())))?;
    Ok((model, losses.finish(Some(input))))
}

/// Names the object types that an output lacks.
pub(crate) fn warn_left_out(types: &[String], losses: &mut Warnings) {
    if !types.is_empty() {
        let message = format!("objects of type {} are not carried over", listed(types, 50));
        losses.add_apart(WarningCode::NotExported, None, types.len(), message);
    }
}
