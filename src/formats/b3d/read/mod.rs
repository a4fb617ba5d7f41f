//! The .b3d reader.

mod brushes;
mod chunks;
mod keys;
mod mesh;
mod nodes;

use crate::asset::repair::mend_imported;
use crate::asset::{Asset, Encoding, FileCodePage, Label, Text};
use crate::diagnostic::{Budget, Error, ErrorKind, Location, Result, WarningCode, Warnings};
use crate::files::CodePage;
use crate::formats::ReadRequest;
use crate::formats::x::read::ReadBuffer;
use brushes::Brushes;
use chunks::Chunk;

/// So much of the names is enough to guess their code page.
const MOST_SAMPLED: usize = 1 << 16;

/// The names of one file, whose code page is guessed from them all.
#[derive(Default)]
struct Names {
    page: FileCodePage,
    sample: Vec<u8>,
}

impl Names {
    fn read(&mut self, chunk: &mut Chunk<'_>) -> Result<Text> {
        let bytes = chunk.text()?;
        if !bytes.is_ascii() && self.sample.len() < MOST_SAMPLED {
            self.sample.extend(bytes);
            self.sample.push(b'\n');
        }
        Ok(Text::from_file(bytes, &self.page))
    }

    fn label(&mut self, chunk: &mut Chunk<'_>) -> Result<Label> {
        Ok(Label { name: self.read(chunk)?, at: Some(chunk.at()), ..Label::default() })
    }
}

pub(in crate::formats) fn read(mut file: ReadBuffer<'_>, request: &ReadRequest<'_>) -> Result<(Asset, Warnings)> {
    file.start(usize::MAX);
    file.check()?;
    let bytes = file.start(usize::MAX);
    let mut whole = open(bytes)?;
    let budget = Budget::for_input(bytes.len());
    let mut names = Names::default();
    let mut brushes = Brushes::default();
    let mut nodes = nodes::Nodes::default();
    while let Some(chunk) = whole.child()? {
        match &chunk.tag {
            b"TEXS" => brushes.read_layers(chunk, &mut names, &budget)?,
            b"BRUS" => brushes.read_brushes(chunk, &mut names, &budget)?,
            b"NODE" => nodes.read(chunk, &mut names, &budget)?,
            _ => {}
        }
    }
    let guess = || match CodePage::candidates(&names.sample)[..] {
        [only] => only,
        ref pages => (request.best_code_page)(&brushes.texture_names(), pages),
    };
    let page = *names.page.get_or_init(|| request.code_page.unwrap_or_else(guess));

    let mut warnings = Warnings::default();
    let mut asset = nodes.into_asset(brushes.len(), &mut warnings);
    brushes.add_materials(&mut asset, &mut warnings);
    mend_imported(&mut asset, &mut warnings)?;
    mesh::apply_brushes(&mut asset, &budget)?;
    asset.origin.encoding = Encoding::Binary;
    asset.origin.code_page = page;
    asset.x_mut().code_page = page;
    // Blitz3D itself scales the weights, and leaves a vertex without any to its mesh.
    warnings
        .retain(|code| !request.only_clips && !matches!(code, WarningCode::WeightSum | WarningCode::UnweightedVertex));
    Ok((asset, warnings))
}

/// The file's one chunk, after its version.
fn open(bytes: &[u8]) -> Result<Chunk<'_>> {
    if !bytes.starts_with(b"BB3D") {
        return Err(Error::new(ErrorKind::UnknownFormat, what_else(bytes)));
    }
    let mut whole = Chunk::of_file(bytes)?;
    match whole.int()? {
        0..100 => Ok(whole),
        version => {
            let message = format!("this .b3d file is of version {version}, and only those below 100 are known");
            Err(Error::new(ErrorKind::UnknownFormat, message).at(Location::Offset(8)))
        }
    }
}

fn what_else(bytes: &[u8]) -> &'static str {
    let text = CodePage::text(&bytes[..bytes.len().min(MOST_SAMPLED)]).to_ascii_lowercase();
    if text.contains("meshbuilder") {
        "this is a BVE object in that game's text format, which only shares its extension with Blitz3D's .b3d, \
         and is not read"
    } else if text.starts_with("version https://git-lfs") {
        "this is a Git LFS pointer, not the model; run git lfs pull"
    } else if bytes.is_empty() {
        "the file is empty"
    } else {
        "this is no Blitz3D .b3d file: it does not start with BB3D"
    }
}
