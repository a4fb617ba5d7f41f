//! Reads long runs of plainly spelled numbers quickly.
//!
//! Reading one number after another is slow because each must end before the next can be found. Here the edges of
//! all words in 64 bytes are found at once, so the processor works on several numbers together, and a long array is
//! shared out among threads. Whatever is not plain ends the run and is left to the caller.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::simd_digits::Ends;

/// The bytes that a number may be read from, starting at its first.
pub(super) type Head = [u8; 24];
/// A type of number that has a usual spelling.
pub(super) trait Plain: Send + Sized {
    /// The value and the length of the word that starts `head`, if it is spelled that way.
    fn read(head: &Head) -> Option<(Self, usize)>;
    /// The values of eight words, if all have the commonest such spelling.
    fn read_eight<S: Simd>(simd: S, bytes: &[u8], ends: &Ends) -> Option<[Self; 8]>;
}

const BLOCK: usize = 64;
/// The bytes that one thread takes at a time.
const SHARE: usize = 256 * BLOCK;
/// Counting the words of fewer shares than this is quicker than handing them to another thread.
const COUNTED_TOGETHER: usize = 16;
/// The bytes below which a file is read on one thread.
pub(crate) const FILE_WORTH_THREADS: usize = 4 << 20;
/// Shorter arrays are read on one thread.
const WORTH_THREADS: usize = 8192;

/// Blanks, separators and control characters, among them Ctrl-Z and zero padding.
#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    (byte <= b' ') | (byte == b',') | (byte == b';')
}

/// [`is_blank`] for 64 bytes.
#[inline(always)]
pub(super) fn blanks<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.simd_le(b' ') | bytes.simd_eq(b',') | bytes.simd_eq(b';')
}

/// A bit for each byte that starts a word, and one for each that follows a word. `in_word` says whether the byte
/// before the block is part of one.
#[inline(always)]
fn word_edges<S: Simd>(simd: S, block: &[u8], in_word: &mut bool) -> (u64, u64) {
    let words = !blanks(u8x64::from_slice(simd, &block[..BLOCK])).to_bitmask();
    let after_word = words << 1 | u64::from(std::mem::replace(in_word, words >> 63 == 1));
    (words & !after_word, !words & after_word)
}

fn continues_word(bytes: &[u8], at: usize) -> bool {
    at.checked_sub(1).is_some_and(|before| !is_blank(bytes[before]))
}

/// Given the offset after a word, the offset after the word before it.
pub(super) fn end_of_word_before(bytes: &[u8], end: usize) -> usize {
    let blank = bytes[..end].iter().rposition(|&byte| is_blank(byte)).unwrap_or(0);
    bytes[..blank].iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)
}

/// Reads the numbers that start at `from` or later, until `out` is full or a word is not plain. Returns how many it
/// read, and the offset after the last.
fn read_run<T: Plain>(bytes: &[u8], from: usize, out: &mut [T]) -> (usize, usize) {
    dispatch!(Level::new(), simd => {
        let (first, middle) = read_by_eights(simd, bytes, from, out);
        let (more, end) = read_singly(simd, bytes, middle, &mut out[first..]);
        (first + more, end)
    })
}

#[inline(always)]
fn read_by_eights<S: Simd, T: Plain>(simd: S, bytes: &[u8], from: usize, out: &mut [T]) -> (usize, usize) {
    let (mut done, mut end, mut in_word) = (0, from, false);
    // A word that has begun before `from` is not ours.
    let skipped = bytes[from..].iter().take_while(|&&byte| continues_word(bytes, from) && !is_blank(byte)).count();
    let mut blocks = (from + skipped..).step_by(BLOCK).zip(bytes[from + skipped..].chunks_exact(BLOCK));
    // A block ends at most one word in two bytes.
    let (mut ends, mut found) = ([0; 64 + BLOCK / 2], 0);
    for group in out.chunks_mut(64) {
        while found < group.len() {
            let Some((at, block)) = blocks.next() else { return (done, end) };
            let (_, mut bits) = word_edges(simd, block, &mut in_word);
            while bits != 0 {
                (ends[found], found, bits) = (at + bits.trailing_zeros() as usize, found + 1, bits & (bits - 1));
            }
        }
        for (slots, ends) in group.as_chunks_mut().0.iter_mut().zip(ends.as_chunks().0) {
            let Some(values) = T::read_eight(simd, bytes, ends) else { return (done, end) };
            (*slots, done, end) = (values, done + 8, ends[7]);
        }
        ends.copy_within(64.., 0);
        found -= group.len();
    }
    (done, end)
}

#[inline(always)]
fn read_singly<S: Simd, T: Plain>(simd: S, bytes: &[u8], from: usize, out: &mut [T]) -> (usize, usize) {
    let (mut done, mut end, mut at, mut in_word) = (0, from, from, continues_word(bytes, from));
    while let Some(buffer) = bytes[at..].first_chunk::<{ BLOCK + size_of::<Head>() }>() {
        let (mut starts, _) = word_edges(simd, buffer, &mut in_word);
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            let (Some(slot), Some(head)) = (out.get_mut(done), buffer[start..].first_chunk()) else {
                return (done, end);
            };
            let Some((value, length)) = T::read(head) else { return (done, end) };
            (*slot, done, end, starts) = (value, done + 1, at + start + length, starts & (starts - 1));
        }
        at += BLOCK;
    }
    (done, end)
}

fn count_words(bytes: &[u8], from: usize) -> usize {
    let (mut count, mut in_word) = (0, continues_word(bytes, from));
    dispatch!(Level::new(), simd => for block in bytes[from..].chunks_exact(BLOCK).take(SHARE / BLOCK) {
        count += word_edges(simd, block, &mut in_word).0.count_ones() as usize;
    });
    count
}

/// As `read_run`, on all cores. Counting the words of each share first tells where its numbers go.
fn read_shared<T: Plain>(bytes: &[u8], from: usize, mut out: &mut [T]) -> (usize, usize) {
    let (mut shares, mut at) = (Vec::new(), from);
    while !out.is_empty() && at < bytes.len() {
        // A number takes at least two bytes, so this never counts far past the array.
        let starts: Vec<usize> = (at..bytes.len()).step_by(SHARE).take((3 * out.len()).div_ceil(SHARE) + 1).collect();
        at += starts.len() * SHARE;
        let counts: Vec<usize> =
            starts.par_iter().with_min_len(COUNTED_TOGETHER).map(|&start| count_words(bytes, start)).collect();
        for (start, words) in starts.into_iter().zip(counts) {
            let own;
            (own, out) = out.split_at_mut(words.min(out.len()));
            shares.push((start, own));
        }
    }
    shares.retain(|(_, own)| !own.is_empty());
    let runs: Vec<_> = shares.into_par_iter().map(|(start, own)| (read_run(bytes, start, own), own.len())).collect();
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
pub(super) fn read_plain<T: Plain>(bytes: &[u8], from: usize, out: &mut [T], may_share: &mut bool) -> (usize, usize) {
    if bytes.get(from).is_none_or(|&byte| !is_blank(byte)) {
        return (0, from);
    }
    if !*may_share || out.len() < WORTH_THREADS || bytes.len() - from < SHARE {
        return read_run(bytes, from, out);
    }
    let (done, end) = read_shared(bytes, from, out);
    *may_share = done == out.len() || bytes.len() - end < SHARE;
    (done, end)
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;
    use std::str::FromStr;

    use super::*;

    /// Reads 200 words, of which one may have a stray byte. What is read must be what the standard library reads.
    fn compare<T: Plain + FromStr + Default + Clone + Debug>(seed: u64, word: impl Fn(&mut fastrand::Rng) -> String) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut words: Vec<String> = (0..200).map(|_| word(&mut random)).collect();
        let odd = random.usize(..400);
        if let Some(word) = words.get_mut(odd) {
            let at = random.usize(..word.len());
            word.replace_range(
                at..at + random.usize(..2),
                ["-", ".", "e", "#", "/", ":", "12345678"][random.usize(..7)],
            );
        }
        let spaced: String = words.iter().map(|word| [",", ";;\r\n  "][random.usize(..2)].to_owned() + word).collect();
        let (text, mut out) = (format!("xof 0303txt 0032{spaced}{:200}", ""), vec![T::default(); 200]);
        let (done, end) = read_run(text.as_bytes(), 16, &mut out);
        assert!(done >= odd.min(200), "seed {seed}");
        for (word, value) in words.iter().zip(&out[..done]) {
            assert_eq!(format!("{:?}", Some(value)), format!("{:?}", word.parse::<T>().ok()), "{word}");
        }
        assert!(words[..done].last().is_none_or(|last| text[..end].ends_with(last)), "seed {seed}");
    }

    #[test]
    fn runs_agree_with_the_standard_library() {
        let number = |random: &mut fastrand::Rng| random.u32(..10_000_000) / 10_u32.pow(random.u32(..8));
        for seed in 0..600 {
            compare::<u32>(seed, |random| number(random).to_string());
            compare::<f32>(seed, |random| {
                format!("{}{}.{:06}", ["", "-"][random.usize(..2)], number(random), random.u32(..1_000_000))
            });
        }
    }
}
