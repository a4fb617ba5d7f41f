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

use super::document::Document;
use crate::diagnostic::{Error, ErrorKind, Location, Result, WarningCode, Warnings};
use crate::files::CodePage;
use binary::BinaryTokens;
use header::Header;
use parser::{Reading, Shared};
use text::{DecimalMark, Dialect, Letters, TextTokens, WideBlanks};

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

/// Some spellings have two readings, and only the rest of the file can tell which is meant: `1,5` is two numbers or
/// one, a brace may be the second half of a Chinese letter, and a wide blank may be a letter of a name.
fn read_text(buffer: &mut ReadBuffer<'_>, header: Header, options: ReadOptions) -> Result<Reading> {
    let mut read_as = |dialect: Dialect| {
        let mut doubts = (None, None, false);
        let mut reading = parser::following_references(|shared| {
            buffer.rewind();
            let mut tokens = TextTokens::new(buffer, header.end, dialect);
            let reading = parser::parse(&mut tokens, header.encoding, shared);
            doubts = (tokens.first_comma, tokens.certain_comma, tokens.doubtful_brace);
            reading
        });
        reading.document.has_wide_letters = dialect.letters == Letters::Wide;
        (reading, doubts)
    };
    let letters = if options.code_page.is_some_and(CodePage::is_chinese) { Letters::Wide } else { Letters::Guessed };
    let mut dialect = Dialect { mark: DecimalMark::Point, letters, blanks: WideBlanks::default() };
    let (mut plain, mut doubts) = read_as(dialect);
    let wide_blank = plain.wide_blank;
    if let Some((blanks, _)) = wide_blank {
        dialect.blanks = blanks;
        (plain, doubts) = read_as(dialect);
    }
    let (first_comma, certain_comma, doubtful_brace) = doubts;
    if doubtful_brace && options.code_page.is_none() && brace_misfit(&plain) > 0 {
        let (wide, _) = read_as(Dialect { letters: Letters::Wide, ..dialect });
        if brace_misfit(&wide) < brace_misfit(&plain) {
            plain = wide;
            dialect.letters = Letters::Wide;
        }
    }
    let mut reading = match first_comma.filter(|_| count_misfit(&plain) > 0) {
        Some(first_comma) => {
            let (with_commas, _) = read_as(Dialect { mark: DecimalMark::Comma, ..dialect });
            choose_decimal_mark(plain, with_commas, first_comma, certain_comma)?
        }
        None => plain,
    };
    if let Some((_, at)) = wide_blank {
        let message = || "no-break or full-width spaces stand for plain ones; read as blanks".into();
        reading.warnings.add(WarningCode::WideBlank, at, 1, message);
    }
    Ok(reading)
}

fn choose_decimal_mark(
    plain: Reading,
    mut with_commas: Reading,
    first_comma: Location,
    certain_comma: Option<Location>,
) -> Result<Reading> {
    if count_misfit(&with_commas) == 0 && (certain_comma.is_some() || count_misfit(&plain) > 2) {
        let message = || "numbers have a decimal comma; read as a point".into();
        with_commas.warnings.add(WarningCode::DecimalComma, certain_comma.unwrap_or(first_comma), 1, message);
        return Ok(with_commas);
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
