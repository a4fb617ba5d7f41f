//! DirectX .x.

pub(crate) mod document;
mod keywords;
pub(crate) mod packed;
pub(crate) mod read;
pub(crate) mod resolve;
mod surfaces;
#[cfg(feature = "export")]
pub(crate) mod write;

use document::Document;
use read::{ReadBuffer, ReadOptions};

use super::ReadRequest;
use crate::asset::Asset;
use crate::asset::repair::{Binding, turn_inward_normals};
use crate::diagnostic::{Result, WarningCode, Warnings};
use crate::files::CodePage;

pub(super) fn starts_here(start: &[u8]) -> bool {
    start.get(..4).is_some_and(|magic| magic.eq_ignore_ascii_case(b"xof "))
}

pub(super) fn read(file: ReadBuffer<'_>, request: &ReadRequest<'_>) -> Result<(Asset, Warnings)> {
    let (document, mut warnings) = parse(file, request)?;
    if !request.only_clips {
        let mut asset = resolve::resolve(document, Binding::Own, &mut warnings)?;
        turn_inward_normals(&mut asset, &mut warnings);
        return Ok((asset, warnings));
    }
    let mut later = Warnings::default();
    let asset = resolve::resolve(document, Binding::ForAnother, &mut later)?;
    later.retain(|code| {
        use WarningCode::*;
        matches!(code, KeyOrder | ZeroQuaternion | RotationSignFlip | FrameNumberKeys | RepeatedAnimation | NotFinite)
    });
    warnings.merge(later);
    Ok((asset, warnings))
}

/// Reads the objects, and chooses their code page.
pub(crate) fn parse(file: ReadBuffer<'_>, request: &ReadRequest<'_>) -> Result<(Document, Warnings)> {
    let code_page = request.code_page;
    let (document, warnings) = read::read(file, ReadOptions { code_page, salvage: request.salvage })?;
    document.code_page.get_or_init(|| code_page.unwrap_or_else(|| guess_code_page(&document, request)));
    Ok((document, warnings))
}

fn guess_code_page(document: &Document, request: &ReadRequest<'_>) -> CodePage {
    let mut pages = CodePage::candidates(&document.text_sample);
    if document.has_wide_letters {
        pages.sort_by_key(|page| !(page.is_chinese() && page.reads(&document.text_sample)));
    }
    if let [only] = pages[..] {
        return only;
    }
    let names: Vec<&[u8]> =
        document.materials.iter().filter_map(|written| surfaces::color_name(&written.details)).collect();
    (request.best_code_page)(&names, &pages)
}
