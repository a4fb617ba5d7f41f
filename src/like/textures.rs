//! Which texture an image of the copy is, and whether it has been repainted.

use std::path::Path;
use std::sync::Arc;

use super::copy::Comparison;
use super::links::{plain, unnumbered};
use super::materials::Restorer;
use super::repaint::in_format_of;
use crate::asset::{Texture, TextureId};
use crate::diagnostic::Result;
use crate::images::{Alpha, EXTENSIONS, ImageFile};

impl Restorer<'_> {
    /// The texture for a material that showed `before`, and in the copy has `copy`.
    pub fn texture(
        &mut self,
        copy: Option<TextureId>,
        before: Option<TextureId>,
        pictures: &[Arc<ImageFile>],
    ) -> Result<Option<TextureId>> {
        let Comparison { original, edited, known, .. } = *self.comparison;
        let Some(copy) = copy else {
            let was_exported = before.is_some_and(|id| original.textures[id.index()].file.is_some());
            return Ok(before.filter(|_| !was_exported || (known.is_none() && edited.textures.is_empty())));
        };
        if let Some(&found) = self.textures.get(&(copy, before)) {
            return Ok(found);
        }
        let texture = &edited.textures[copy.index()];
        let ids = || before.into_iter().chain((0..original.textures.len()).map(TextureId::new));
        let by_name = ids().find(|id| original.textures[id.index()].name == texture.name);
        let namesake = by_name.or_else(|| ids().find(|id| is_named_after(texture, &original.textures[id.index()])));
        let is_as_exported = |file: &ImageFile| pictures.iter().any(|picture| looks_the_same(file, picture));
        let found = match (&texture.file, namesake) {
            (Some(file), _)
                if before.is_some() && (namesake == before || by_name.is_none()) && is_as_exported(file) =>
            {
                before
            }
            (Some(file), Some(namesake))
                if file.size() != [1, 1] || original.textures[namesake.index()].file.is_some() =>
            {
                self.repaint(namesake, file)?;
                Some(namesake)
            }
            (_, Some(namesake)) => Some(namesake),
            _ => Some(self.new_texture(copy)),
        };
        self.textures.insert((copy, before), found);
        Ok(found)
    }

    pub fn new_texture(&mut self, copy: TextureId) -> TextureId {
        *self.added.entry(copy).or_insert_with(|| {
            let own = &self.comparison.edited.textures[copy.index()];
            let name = own.file_name();
            self.account.note("new textures", name);
            let mut texture = Texture { file: own.file.clone(), nearest: own.nearest, ..Texture::named(name) };
            // So it is written beside the model, and the next export brings it up to date.
            if let Some(image) = own.file.as_ref().and_then(|file| file.for_copy().ok()) {
                texture.name = Path::new(name).with_extension(image.extension).to_string_lossy().into_owned();
                texture.is_repainted = true;
            }
            self.result.textures.push(texture);
            TextureId::new(self.result.textures.len() - 1)
        })
    }

    fn repaint(&mut self, id: TextureId, painted: &ImageFile) -> Result<()> {
        let texture = &mut self.result.textures[id.index()];
        if texture.is_repainted || texture.file.as_ref().is_some_and(|own| looks_the_same(painted, own)) {
            return Ok(());
        }
        let extension = texture.name.rsplit_once('.').map_or("", |(_, extension)| extension);
        texture.file = Some(Arc::new(in_format_of(painted, texture.file.as_deref(), extension)?));
        texture.is_repainted = true;
        self.result.origin.other_inputs.extend(texture.path.take());
        self.account.note("repainted textures", &texture.name);
        Ok(())
    }
}

/// Exporters name an image after its file, and change the extension. The stand-in for a missing texture may have lost
/// all but its own name.
fn is_named_after(copy: &Texture, own: &Texture) -> bool {
    let name = copy.file_name();
    let name = if own.file.is_none() { name.strip_prefix("missing_").unwrap_or(name) } else { name };
    let found = own.path.as_ref().and_then(|path| path.file_name()?.to_str());
    let mut own_stems = found.into_iter().chain([own.file_name()]).filter_map(stem);
    stem(name).is_some_and(|wanted| own_stems.any(|own| own == wanted))
}

/// Also of `skin.dds.001.png`.
fn stem(mut name: &str) -> Option<String> {
    while let Some((stem, end)) = unnumbered(name).rsplit_once('.')
        && EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known))
    {
        name = stem;
    }
    plain(name)
}

/// Exporters drop an alpha that their material does not use, and the colours of clear pixels.
fn looks_the_same(copy: &ImageFile, own: &ImageFile) -> bool {
    if copy.for_copy().is_ok_and(|copy| own.for_copy().is_ok_and(|own| own.bytes == copy.bytes)) {
        return true;
    }
    let (Ok(copy), Ok(own)) = (copy.pixels(), own.pixels()) else { return false };
    let channels = if copy.alpha == Alpha::Opaque { 3 } else { 4 };
    let is_same =
        |(a, b): (&[u8; 4], &[u8; 4])| a[3].max(b[3]) == 0 || (0..channels).all(|at| a[at].abs_diff(b[at]) <= 1);
    (copy.width, copy.height) == (own.width, own.height) && copy.pixels.iter().zip(&own.pixels).all(is_same)
}
