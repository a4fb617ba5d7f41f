//! Reads long runs of plainly spelled numbers quickly.
//!
//! Reading one number after another is slow because each must end before the next can be found. Here the starts of
//! all words in 64 bytes are found at once, so the processor works on several numbers together, and a long array is
//! shared out among threads. Whatever is not plain ends the run and is left to the caller.

use rayon::prelude::*;

/// The bytes that a number may be read from, starting at its first.
pub(super) type Head = [u8; 24];
const BLOCK: usize = 64;
/// The bytes that one thread takes at a time.
const SHARE: usize = 256 * BLOCK;
/// The bytes below which a file is read on one thread.
pub(super) const FILE_WORTH_THREADS: usize = 4 << 20;
/// Shorter arrays are read on one thread.
const WORTH_THREADS: usize = 8192;

/// Blanks, separators and control characters, among them Ctrl-Z and zero padding.
#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    (byte <= b' ') | (byte == b',') | (byte == b';')
}

/// A bit for each byte that starts a word. `in_word` says whether the byte before the block is part of one.
#[inline(always)]
fn word_starts(block: &[u8; BLOCK], in_word: &mut bool) -> u64 {
    let mut flags = [0; BLOCK];
    flags.iter_mut().zip(block).for_each(|(flag, &byte)| *flag = u8::from(!is_blank(byte)));
    // The product gathers the lowest bit of each of eight bytes in its highest byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let words =
        flags.as_chunks().0.iter().enumerate().fold(0, |words, (index, eight)| words | gather(eight) << (8 * index));
    let before = std::mem::replace(in_word, words >> 63 == 1);
    words & !(words << 1 | u64::from(before))
}

fn continues_word(bytes: &[u8], at: usize) -> bool {
    at.checked_sub(1).is_some_and(|before| !is_blank(bytes[before]))
}

/// Reads the numbers that start at `from` or later, until `out` is full or a word is not plain. Returns how many it
/// read, and the offset after the last.
#[inline(always)]
fn read_run<T>(bytes: &[u8], from: usize, out: &mut [T], read: impl Fn(&Head) -> Option<(T, usize)>) -> (usize, usize) {
    let (mut done, mut end, mut at, mut in_word) = (0, from, from, continues_word(bytes, from));
    while let Some(window) = bytes[at..].first_chunk::<{ BLOCK + size_of::<Head>() }>() {
        let mut starts = window.first_chunk().map_or(0, |block| word_starts(block, &mut in_word));
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            let (Some(slot), Some((value, length))) =
                (out.get_mut(done), window[start..].first_chunk().and_then(&read))
            else {
                return (done, end);
            };
            (*slot, done, end, starts) = (value, done + 1, at + start + length, starts & (starts - 1));
        }
        at += BLOCK;
    }
    (done, end)
}

fn count_words(bytes: &[u8], from: usize) -> usize {
    let mut in_word = continues_word(bytes, from);
    let blocks = bytes[from..].as_chunks().0.iter().take(SHARE / BLOCK);
    blocks.map(|block| word_starts(block, &mut in_word).count_ones() as usize).sum()
}

/// As `read_run`, on all cores. Counting the words of each share first tells where its numbers go.
fn read_shared<T: Send>(
    bytes: &[u8],
    from: usize,
    mut out: &mut [T],
    read: impl Fn(&Head) -> Option<(T, usize)> + Sync,
) -> (usize, usize) {
    let (mut shares, mut at) = (Vec::new(), from);
    while !out.is_empty() && at < bytes.len() {
        // A number takes at least two bytes, so this never counts far past the array.
        let starts: Vec<usize> = (at..bytes.len()).step_by(SHARE).take((3 * out.len()).div_ceil(SHARE) + 1).collect();
        at += starts.len() * SHARE;
        for (&start, words) in
            starts.iter().zip(starts.par_iter().map(|&start| count_words(bytes, start)).collect::<Vec<_>>())
        {
            let own;
            (own, out) = out.split_at_mut(words.min(out.len()));
            shares.push((start, own));
        }
    }
    shares.retain(|(_, own)| !own.is_empty());
    let runs: Vec<_> =
        shares.into_par_iter().map(|(start, own)| (read_run(bytes, start, own, &read), own.len())).collect();
    let (mut total, mut last_end) = (0, from);
    for ((done, end), wanted) in runs {
        (total, last_end) = (total + done, if done > 0 { end } else { last_end });
        if done < wanted {
            break;
        }
    }
    (total, last_end)
}

/// Reads plain numbers from `from` into `out`. Returns how many, and the offset after the last.
///
/// Threads are used only if `may_share`, which is then cleared if the array turned out not to be plain, so that no
/// file has its bytes counted again and again.
#[inline(always)]
pub(super) fn read_plain<T: Send>(
    bytes: &[u8],
    from: usize,
    out: &mut [T],
    may_share: &mut bool,
    read: impl Fn(&Head) -> Option<(T, usize)> + Sync,
) -> (usize, usize) {
    if bytes.get(from).is_none_or(|&byte| !is_blank(byte)) {
        return (0, from);
    }
    if !*may_share || out.len() < WORTH_THREADS {
        return read_run(bytes, from, out, read);
    }
    let (done, end) = read_shared(bytes, from, out, read);
    *may_share = done == out.len();
    (done, end)
}
