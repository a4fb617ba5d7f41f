//! MSZIP: deflate in blocks, each of which may refer back into those before it.

use flate2::{Decompress, FlushDecompress};

use super::header::Header;
use crate::diagnostic::{Error, ErrorKind, Location, Result, limits};

/// The most plain bytes in a block, and the reach of a back reference.
const BLOCK: usize = 32_768;
/// Deflate cannot shrink data further than this.
const BEST_RATIO: usize = 1032;

struct Block<'a> {
    offset: usize,
    plain_size: usize,
    deflated: &'a [u8],
}

/// Returns the file as it was before compression: `bytes[..start]`, then the inflated body.
pub(super) fn inflate(bytes: &[u8], start: usize) -> Result<Vec<u8>> {
    let blocks = blocks(bytes, start)?;
    let mut plain = vec![0; start + blocks.iter().map(|block| block.plain_size).sum::<usize>()];
    plain[..start].copy_from_slice(&bytes[..start]);
    let mut inflater = Decompress::new(false);
    let mut done = start;
    for block in blocks {
        let (before, after) = plain.split_at_mut(done);
        let history = &before[done.saturating_sub(BLOCK).max(start)..];
        inflater.reset(false);
        let whole = inflater.set_dictionary(history).is_ok()
            && inflater.decompress(block.deflated, &mut after[..block.plain_size], FlushDecompress::Finish).is_ok()
            && inflater.total_out() == block.plain_size as u64;
        if !whole {
            return Err(damaged(block.offset, "a compressed block does not inflate to its stated size"));
        }
        done += block.plain_size;
    }
    Ok(plain)
}

/// Walks the block headers, so that every size is checked before anything is allocated for it.
fn blocks(bytes: &[u8], start: usize) -> Result<Vec<Block<'_>>> {
    let cut_off = || {
        Error::new(ErrorKind::CutOff, "the file is cut off inside its compressed data")
            .at(Location::Offset(bytes.len() as u64))
    };
    let (total, mut rest) = bytes[start..].split_first_chunk().ok_or_else(cut_off)?;
    let total = u32::from_le_bytes(*total) as usize;
    if total as u64 > limits::FILE_BYTES {
        return Err(Error::limit("1 GiB", "when inflated").at(Location::Offset(start as u64)));
    }
    let (mut blocks, mut size) = (Vec::new(), Header::SIZE);
    loop {
        let offset = bytes.len() - rest.len();
        let block = match *rest {
            [a, b, c, d, b'C', b'K', ..] => Some((u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))),
            _ => None,
        };
        let Some((plain_size, packed_size)) = block else {
            return match rest.len() {
                _ if size >= total => Ok(blocks),
                ..6 => Err(cut_off()),
                _ => Err(damaged(offset, "a compressed block lacks its \"CK\" mark")),
            };
        };
        let (plain_size, end) = (usize::from(plain_size), 4 + usize::from(packed_size).max(2));
        let deflated = rest.get(6..end).ok_or_else(cut_off)?;
        if plain_size > deflated.len() * BEST_RATIO {
            return Err(damaged(offset, "a compressed block is too short for its stated size"));
        }
        size += plain_size;
        // Some writers leave the header out of the total.
        if size > total + Header::SIZE {
            return Err(damaged(offset, &format!("the data inflates past its stated size of {total} bytes")));
        }
        blocks.push(Block { offset, plain_size, deflated });
        rest = &rest[end..];
    }
}

fn damaged(offset: usize, cause: &str) -> Error {
    Error::new(ErrorKind::Malformed, cause).at(Location::Offset(offset as u64))
}

/// Appends the compressed form of `body` to a header.
#[cfg(feature = "export")]
pub(crate) fn deflate(body: &[u8], out: &mut Vec<u8>) -> Result<()> {
    use flate2::{Compress, Compression, FlushCompress, Status};

    let failed = || Error::new(ErrorKind::Io, "cannot compress the data");
    out.extend(u32::try_from(body.len() + Header::SIZE).map_err(|_| failed())?.to_le_bytes());
    let mut deflater = Compress::new(Compression::default(), false);
    let mut packed = Vec::with_capacity(2 * BLOCK);
    let mut history: &[u8] = &[];
    for block in body.chunks(BLOCK) {
        packed.clear();
        deflater.reset();
        deflater.set_dictionary(history).map_err(|_| failed())?;
        if !matches!(deflater.compress_vec(block, &mut packed, FlushCompress::Finish), Ok(Status::StreamEnd)) {
            return Err(failed());
        }
        out.extend((block.len() as u16).to_le_bytes());
        out.extend((packed.len() as u16 + 2).to_le_bytes());
        out.extend(b"CK");
        out.extend(&packed);
        history = block;
    }
    Ok(())
}
