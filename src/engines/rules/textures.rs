//! Rules for the files of textures. The writer copies them, so these mend its options.

use crate::asset::{Asset, SourceFormat, Texture};
use crate::diagnostic::{Result, quoted};
use crate::engines::rule::{Draft, File, Rule, of_first};
use crate::formats::texture_copies::{FileNames, is_sphere_map, plain_file_name};

/// Those that an engine draws, and that there is a file for.
fn found(asset: &Asset) -> impl Iterator<Item = &Texture> {
    asset.textures.iter().filter(|texture| texture.file.is_some() && !texture.optional)
}

pub(in crate::engines) struct ImageFormats {
    /// By their usual extensions.
    pub read: &'static [&'static str],
    /// What another image becomes if it is opaque, and if it is not.
    pub for_others: [&'static str; 2],
}

impl ImageFormats {
    pub const OF_D3DX: Self = Self { read: &["png", "jpg", "bmp", "tga", "dds"], for_others: ["png", "png"] };
}

impl Rule for ImageFormats {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_unread = |texture: &&Texture| {
            texture.path.is_some() && texture.encoded().is_some_and(|(_, format)| !self.read.contains(&format))
        };
        of_first(found(asset).filter(is_unread).filter(|texture| !is_sphere_map(&texture.name)), |texture| {
            format!("does not read the format of {} in every version", quoted(&texture.name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.images.kept_formats = Some(self.read);
        options.images.new_formats = self.for_others;
        Ok(())
    }
}

/// Letters, digits and `_.-`, with the extension in lower case.
pub(in crate::engines) struct PlainFileNames;

impl Rule for PlainFileNames {
    fn faults(&self, _: &Asset, file: &File<'_>) -> Vec<String> {
        let names = file.images.iter().filter_map(|(path, _)| Some(path.file_name()?.to_string_lossy()));
        of_first(names.filter(|name| plain_file_name(name) != *name), |name| {
            format!("sends no file called {} to its players", quoted(&name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.images.names = FileNames::Plain;
        Ok(())
    }
}

/// Every engine's copies lie there.
pub(in crate::engines) struct BesideModel;

impl Rule for BesideModel {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(found(asset).filter(|texture| texture.name.contains(['\\', '/'])), |texture| {
            format!("5 looks for textures only in the model's folder, and {} names another", quoted(&texture.name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.images.are_copied = true;
        Ok(())
    }
}

/// OpenBVE reads the strings of a binary file as ASCII.
pub(in crate::engines) struct AsciiInBinary;

impl Rule for AsciiInBinary {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        if file.format != SourceFormat::X || !file.encoding.is_binary() {
            return Vec::new();
        }
        of_first(found(asset).filter(|texture| !texture.name.is_ascii()), |texture| {
            format!("may not find {} from a binary file, since the name is not ASCII", quoted(&texture.name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        if options.x.encoding.is_binary() {
            options.images.names = FileNames::Plain;
        }
        Ok(())
    }
}
