//! Reads the bytes of a .x file into a [`Document`]: values as written, with spelling forgiven.

mod binary;
mod code_page;
mod document;
mod eights;
mod header;
pub(crate) mod mszip;
mod number;
mod parser;
mod scan;
mod text;
mod tokens;

use std::borrow::Cow;

#[cfg(feature = "export")]
pub(crate) use binary::token;
pub(crate) use code_page::CodePage;
pub(crate) use document::*;
pub use document::{MaterialId, MeshId};
pub use header::Encoding;

use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings};
use binary::BinaryTokens;
use header::Header;
use text::{DecimalMark, TextTokens};

/// Parses a whole file. Owned bytes are freed as early as they can be.
pub(crate) fn read(bytes: Cow<'_, [u8]>) -> Result<(Document, Warnings)> {
    let mut bytes = header::from_utf16(bytes);
    let header = Header::read(&bytes)?;
    if header.encoding.is_compressed() {
        bytes = Cow::Owned(mszip::inflate(&bytes, header.end)?);
    }
    if header.encoding.is_binary() {
        parser::parse(&mut BinaryTokens::new(&bytes, header), header.encoding)
    } else if bytes.len() >= scan::FILE_WORTH_THREADS {
        // From inside the pool, handing out an array needs no thread to sleep and wake.
        rayon::scope(|_| read_text(&bytes, header))
    } else {
        read_text(&bytes, header)
    }
}

/// `1,5` is two numbers or one, and only the counts can tell which. So commas are taken as decimal marks when the
/// plain reading contradicts the counts and that reading fits them.
fn read_text(bytes: &[u8], header: Header) -> Result<(Document, Warnings)> {
    let mut tokens = TextTokens::new(bytes, header.end, DecimalMark::Point);
    let plain = parser::parse(&mut tokens, header.encoding);
    let Some(comma) = tokens.first_comma() else { return plain };
    if misfit(&plain) == 0 {
        return plain;
    }
    let mut comma_tokens = TextTokens::new(bytes, header.end, DecimalMark::Comma);
    let mut second = parser::parse(&mut comma_tokens, header.encoding);
    let certain = tokens.certain_comma();
    let fits = misfit(&second) == 0;
    if let (true, Ok((_, warnings))) = (fits && (certain.is_some() || misfit(&plain) > 2), &mut second) {
        let at = comma_tokens.location_of(certain.unwrap_or(comma));
        warnings.add(WarningCode::DecimalComma, at, 1, || "numbers have a decimal comma; read as a point".into());
        return second;
    }
    match certain {
        Some(offset) => Err(Error::new(
            ErrorKind::Malformed,
            "numbers have a decimal comma that cannot be told from the commas between them; \
             export the file again with a decimal point",
        )
        .at(comma_tokens.location_of(offset))),
        None => plain,
    }
}

/// How badly a reading contradicts the file's own counts.
fn misfit(reading: &Result<(Document, Warnings)>) -> usize {
    use WarningCode::{MissingValues, SurplusValues};
    reading.as_ref().map_or(usize::MAX, |(_, warnings)| warnings.count(SurplusValues) + warnings.count(MissingValues))
}
