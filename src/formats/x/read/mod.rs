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
use crate::files::CodePage;
use binary::BinaryTokens;
use header::Header;
use parser::{Reading, Shared};
use text::{DecimalMark, Letters, TextTokens};

#[derive(Clone, Copy, Default)]
pub(crate) struct ReadOptions {
    /// The one that the user gave.
    pub code_page: Option<CodePage>,
    /// Keep what comes before the place where the file is cut off or damaged.
    pub salvage: bool,
}

/// Parses a whole file.
pub(crate) fn read(mut buffer: ReadBuffer<'_>, options: ReadOptions) -> Result<(Document, Warnings)> {
    if let Some(bytes) = header::from_utf16(&mut buffer) {
        buffer.check()?;
        buffer = ReadBuffer::of(bytes);
    }
    let header = Header::read(&mut buffer);
    let header = buffer.check().and(header)?;
    let mut damage = None;
    if header.encoding.is_compressed() {
        damage = mszip::inflate(&mut buffer, header.end).err();
    }
    if let Some(error) = damage.take_if(|error| !(options.salvage && is_damage(error))) {
        return Err(with_advice(error));
    }
    let Reading { document, mut warnings, fault, .. } = read_body(&mut buffer, header, options)?;
    match buffer.check().err().or(damage).or(fault) {
        None => Ok((document, warnings)),
        Some(error) if !(options.salvage && is_damage(&error)) => Err(with_advice(error)),
        Some(error) if document.frames.is_empty() && document.meshes.is_empty() && document.sets.is_empty() => {
            Err(error.advised("nothing whole comes before that"))
        }
        Some(error) => {
            let message = || format!("{}; the whole objects before that are kept", error.message());
            warnings.add(WarningCode::Salvaged, error.location(), 1, message);
            Ok((document, warnings))
        }
    }
}

fn is_damage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::CutOff | ErrorKind::Malformed)
}

fn with_advice(error: Error) -> Error {
    if is_damage(&error) { error.advised("--salvage keeps the whole objects before that") } else { error }
}

fn read_body(buffer: &mut ReadBuffer<'_>, header: Header, options: ReadOptions) -> Result<Reading> {
    if header.encoding.is_binary() {
        let parse = |shared: &mut Shared| {
            buffer.rewind();
            buffer.skip(header.end);
            parser::parse(&mut BinaryTokens::new(buffer, header), header.encoding, shared)
        };
        Ok(parser::following_references(parse))
    } else if buffer.left() >= text::FILE_WORTH_THREADS {
        // From inside the pool, handing out an array needs no thread to sleep and wake.
        rayon::scope(|_| read_text(buffer, header, options))
    } else {
        read_text(buffer, header, options)
    }
}

/// Some spellings have two readings, and only the file's counts and braces can tell which is meant: `1,5` is two
/// numbers or one, and a brace may be the second half of a Chinese letter.
fn read_text(buffer: &mut ReadBuffer<'_>, header: Header, options: ReadOptions) -> Result<Reading> {
    let mut read_as = |mark, letters| {
        let mut doubts = (None, None, false);
        let mut reading = parser::following_references(|shared| {
            buffer.rewind();
            let mut tokens = TextTokens::new(buffer, header.end, mark, letters);
            let reading = parser::parse(&mut tokens, header.encoding, shared);
            doubts = (tokens.first_comma, tokens.certain_comma, tokens.doubtful_brace);
            reading
        });
        reading.document.has_wide_letters = letters == Letters::Wide;
        (reading, doubts)
    };
    let mut letters =
        if options.code_page.is_some_and(CodePage::is_chinese) { Letters::Wide } else { Letters::Guessed };
    let (mut plain, (first_comma, certain_comma, doubtful_brace)) = read_as(DecimalMark::Point, letters);
    if doubtful_brace && options.code_page.is_none() && brace_misfit(&plain) > 0 {
        let (wide, _) = read_as(DecimalMark::Point, Letters::Wide);
        if brace_misfit(&wide) < brace_misfit(&plain) {
            plain = wide;
            letters = Letters::Wide;
        }
    }
    let Some(first_comma) = first_comma.filter(|_| count_misfit(&plain) > 0) else { return Ok(plain) };
    let (mut second, _) = read_as(DecimalMark::Comma, letters);
    if count_misfit(&second) == 0 && (certain_comma.is_some() || count_misfit(&plain) > 2) {
        let at = certain_comma.unwrap_or(first_comma);
        second
            .warnings
            .add(WarningCode::DecimalComma, at, 1, || "numbers have a decimal comma; read as a point".into());
        return Ok(second);
    }
    match certain_comma {
        Some(at) => Err(Error::new(
            ErrorKind::Malformed,
            "numbers have a decimal comma that cannot be told from the commas between them; \
             export the file again with a decimal point",
        )
        .at(at)),
        None => Ok(plain),
    }
}

fn count_misfit(reading: &Reading) -> usize {
    misfit(reading, &[WarningCode::SurplusValues, WarningCode::MissingValues])
}

fn brace_misfit(reading: &Reading) -> usize {
    misfit(reading, &[WarningCode::ExtraBrace, WarningCode::MissingBrace, WarningCode::StrayText])
}

/// How badly a reading contradicts its file.
fn misfit(reading: &Reading, signs: &[WarningCode]) -> usize {
    if reading.fault.is_some() { usize::MAX } else { signs.iter().map(|&code| reading.warnings.count(code)).sum() }
}
