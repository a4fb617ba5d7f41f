//! MSZIP: deflate in blocks, each of which may refer back into those before it.

use std::io::{self, Read, Seek, SeekFrom};

use flate2::{Decompress, FlushDecompress};

use super::buffer::{ReadBuffer, Reader, read_error};
use super::header::Header;
use crate::diagnostic::{Error, ErrorKind, Location, Result, limits};

/// The most plain bytes in a block, and the reach of a back reference.
const BLOCK: usize = 32_768;
/// Deflate cannot shrink data further than this.
const BEST_RATIO: usize = 1032;
/// Two sizes and the mark `CK`.
const BLOCK_HEADER: usize = 6;

struct Block {
    offset: usize,
    plain_size: usize,
    deflated_size: usize,
}

/// Reads a file as it was before compression, but with blanks for its header.
struct Inflater<'a> {
    file: Reader<'a>,
    body_start: usize,
    blocks: Vec<Block>,
    next_block: usize,
    state: Decompress,
    deflated: Vec<u8>,
    /// What the next block may refer to. The bytes from `read` on have not been handed out.
    plain: Vec<u8>,
    read: usize,
}

/// Makes `buffer` give the inflated file, whose body begins at `body_start`. After an error it gives the blocks that
/// come before the fault.
pub(super) fn inflate(buffer: &mut ReadBuffer<'_>, body_start: usize) -> Result<()> {
    let (mut file, size) = buffer.take_reader();
    let mut blocks = Vec::new();
    let outcome = list_blocks(&mut file, body_start, size, &mut blocks);
    let plain_size = body_start + blocks.iter().map(|block| block.plain_size).sum::<usize>();
    let plain = vec![b' '; body_start];
    let state = Decompress::new(false);
    let inflater = Inflater { file, body_start, blocks, next_block: 0, state, deflated: Vec::new(), plain, read: 0 };
    *buffer = ReadBuffer::over(Box::new(inflater), plain_size);
    outcome
}

impl Inflater<'_> {
    fn inflate_block(&mut self) -> io::Result<()> {
        let block = self.blocks.get(self.next_block).ok_or(io::ErrorKind::UnexpectedEof)?;
        self.deflated.resize(block.deflated_size, 0);
        self.file.seek(SeekFrom::Start((block.offset + BLOCK_HEADER) as u64))?;
        self.file.read_exact(&mut self.deflated)?;
        let forgotten = if self.next_block == 0 { self.plain.len() } else { self.plain.len().saturating_sub(BLOCK) };
        self.plain.drain(..forgotten);
        self.read = self.plain.len();
        self.plain.resize(self.read + block.plain_size, 0);
        let (history, fresh) = self.plain.split_at_mut(self.read);
        self.state.reset(false);
        let whole = self.state.set_dictionary(history).is_ok()
            && self.state.decompress(&self.deflated, fresh, FlushDecompress::Finish).is_ok()
            && self.state.total_out() == block.plain_size as u64;
        if !whole {
            self.plain.truncate(self.read);
            let cause = "a compressed block does not inflate to its stated size";
            return Err(io::Error::other(damaged(block.offset, cause)));
        }
        self.next_block += 1;
        Ok(())
    }
}

impl Read for Inflater<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.read == self.plain.len() {
            self.inflate_block()?;
        }
        let count = (&self.plain[self.read..]).read(out)?;
        self.read += count;
        Ok(count)
    }
}

impl Seek for Inflater<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if to != SeekFrom::Start(0) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        self.plain = vec![b' '; self.body_start];
        self.next_block = 0;
        self.read = 0;
        Ok(0)
    }
}

/// Walks the block headers, so that every size is checked before anything is allocated for it.
fn list_blocks(file: &mut Reader<'_>, start: usize, file_size: usize, blocks: &mut Vec<Block>) -> Result<()> {
    let cut_off = || {
        Error::new(ErrorKind::CutOff, "the file is cut off inside its compressed data")
            .at(Location::Offset(file_size as u64))
    };
    let mut total = [0; 4];
    if !read_at(file, start, file_size, &mut total)? {
        return Err(cut_off());
    }
    let mut offset = start + total.len();
    let total = u32::from_le_bytes(total) as usize;
    if total as u64 > limits::FILE_BYTES {
        return Err(Error::limit("1 GiB", "when inflated").at(Location::Offset(start as u64)));
    }
    let mut size = Header::SIZE;
    loop {
        let mut header = [0; BLOCK_HEADER];
        let whole = read_at(file, offset, file_size, &mut header)?;
        let [plain_low, plain_high, packed_low, packed_high, b'C', b'K'] = header else {
            return match whole {
                _ if size >= total => Ok(()),
                false => Err(cut_off()),
                true => Err(damaged(offset, "a compressed block lacks its \"CK\" mark")),
            };
        };
        let plain_size = usize::from(u16::from_le_bytes([plain_low, plain_high]));
        let deflated_size = usize::from(u16::from_le_bytes([packed_low, packed_high])).saturating_sub(2);
        let end = offset + BLOCK_HEADER + deflated_size;
        if end > file_size {
            return Err(cut_off());
        }
        if plain_size > deflated_size * BEST_RATIO {
            return Err(damaged(offset, "a compressed block is too short for its stated size"));
        }
        size += plain_size;
        // Some writers leave the header out of the total.
        if size > total + Header::SIZE {
            return Err(damaged(offset, &format!("the data inflates past its stated size of {total} bytes")));
        }
        if plain_size > 0 {
            blocks.push(Block { offset, plain_size, deflated_size });
        }
        offset = end;
    }
}

/// False if the file ends first.
fn read_at(file: &mut Reader<'_>, offset: usize, file_size: usize, out: &mut [u8]) -> Result<bool> {
    if offset + out.len() > file_size {
        return Ok(false);
    }
    file.seek(SeekFrom::Start(offset as u64)).and_then(|_| file.read_exact(out)).map_err(read_error)?;
    Ok(true)
}

fn damaged(offset: usize, cause: &str) -> Error {
    Error::new(ErrorKind::Malformed, cause).at(Location::Offset(offset as u64))
}

/// Appends the compressed form of `body` to a header.
#[cfg(feature = "export")]
pub(crate) fn deflate(body: &[u8], out: &mut Vec<u8>) -> Result<()> {
    use flate2::{Compress, Compression, FlushCompress, Status};
    use rayon::prelude::*;

    let failed = || Error::new(ErrorKind::Io, "cannot compress the data");
    out.extend(u32::try_from(body.len() + Header::SIZE).map_err(|_| failed())?.to_le_bytes());
    let pack = |(number, block): (usize, &[u8])| {
        crate::turns::offer();
        let mut packed = Vec::with_capacity(BLOCK + BLOCK / 8);
        // One that was used before would pack to other bytes, even after a reset.
        let mut deflater = Compress::new(Compression::default(), false);
        deflater.set_dictionary(&body[number.saturating_sub(1) * BLOCK..number * BLOCK]).ok()?;
        let status = deflater.compress_vec(block, &mut packed, FlushCompress::Finish).ok()?;
        packed.shrink_to_fit();
        (status == Status::StreamEnd).then_some(packed)
    };
    let blocks: Option<Vec<Vec<u8>>> = body.par_chunks(BLOCK).enumerate().map(pack).collect();
    for (block, packed) in body.chunks(BLOCK).zip(blocks.ok_or_else(failed)?) {
        out.extend((block.len() as u16).to_le_bytes());
        out.extend((packed.len() as u16 + 2).to_le_bytes());
        out.extend(b"CK");
        out.extend(&packed);
    }
    Ok(())
}
