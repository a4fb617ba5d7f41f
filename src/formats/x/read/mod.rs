//! Reads the bytes of a .x file into a [`Document`]: values as written, with spelling forgiven.

mod binary;
mod buffer;
mod header;
pub(crate) mod mszip;
mod parser;
mod text;
mod tokens;

#[cfg(feature = "export")]
pub(crate) use binary::token;
pub(crate) use buffer::ReadBuffer;

use crate::asset::Document;
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings};
use binary::BinaryTokens;
use header::Header;
use text::{DecimalMark, TextTokens};

/// Parses a whole file.
pub(crate) fn read(mut buffer: ReadBuffer<'_>) -> Result<(Document, Warnings)> {
    let outcome = read_any(&mut buffer);
    buffer.check().and(outcome)
}

fn read_any(buffer: &mut ReadBuffer<'_>) -> Result<(Document, Warnings)> {
    if let Some(bytes) = header::from_utf16(buffer) {
        buffer.check()?;
        *buffer = ReadBuffer::of(bytes);
    }
    let header = Header::read(buffer)?;
    if header.encoding.is_compressed() {
        *buffer = ReadBuffer::of(mszip::inflate(buffer.need(usize::MAX), header.end)?);
    }
    if header.encoding.is_binary() {
        buffer.skip(header.end);
        parser::parse(&mut BinaryTokens::new(buffer, header), header.encoding)
    } else if buffer.left() >= text::FILE_WORTH_THREADS {
        // From inside the pool, handing out an array needs no thread to sleep and wake.
        rayon::scope(|_| read_text(buffer, header))
    } else {
        read_text(buffer, header)
    }
}

/// `1,5` is two numbers or one, and only the counts can tell which. So commas are taken as decimal marks when the
/// plain reading contradicts the counts and that reading fits them.
fn read_text(buffer: &mut ReadBuffer<'_>, header: Header) -> Result<(Document, Warnings)> {
    let mut tokens = TextTokens::new(buffer, header.end, DecimalMark::Point);
    let plain = parser::parse(&mut tokens, header.encoding);
    let (Some(comma), certain) = (tokens.first_comma, tokens.certain_comma) else { return plain };
    if misfit(&plain) == 0 {
        return plain;
    }
    buffer.rewind();
    let mut second = parser::parse(&mut TextTokens::new(buffer, header.end, DecimalMark::Comma), header.encoding);
    let fits = misfit(&second) == 0;
    if let (true, Ok((_, warnings))) = (fits && (certain.is_some() || misfit(&plain) > 2), &mut second) {
        let at = certain.unwrap_or(comma);
        warnings.add(WarningCode::DecimalComma, at, 1, || "numbers have a decimal comma; read as a point".into());
        return second;
    }
    match certain {
        Some(at) => Err(Error::new(
            ErrorKind::Malformed,
            "numbers have a decimal comma that cannot be told from the commas between them; \
             export the file again with a decimal point",
        )
        .at(at)),
        None => plain,
    }
}

/// How badly a reading contradicts the file's own counts.
fn misfit(reading: &Result<(Document, Warnings)>) -> usize {
    use WarningCode::{MissingValues, SurplusValues};
    reading.as_ref().map_or(usize::MAX, |(_, warnings)| warnings.count(SurplusValues) + warnings.count(MissingValues))
}
