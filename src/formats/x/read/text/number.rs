//! Numbers as text files spell them.

use fearless_simd::Simd;

use super::runs::{Head, Plain, is_blank};
use super::simd_digits::{self, Ends};

const EACH: u64 = 0x0101_0101_0101_0101;

/// Sets the high bit of each byte that is above 9.
#[inline(always)]
fn above_nine(values: u64) -> u64 {
    (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80)
}

/// The number whose eight digits are the bytes of `digits`. Neighbours are joined: by 1, 2 and 4 digits.
#[inline(always)]
fn join(digits: u64) -> u32 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as u32
}

/// The value and length of the run of up to 7 digits that starts `bytes`, read all at once. A longer run gives
/// length 8.
#[inline(always)]
fn digits(bytes: [u8; 8]) -> (u32, usize) {
    let values = u64::from_le_bytes(bytes) ^ (EACH * b'0' as u64);
    let length = above_nine(values).trailing_zeros() / 8;
    // Shifting the run to the top pads it with leading zeros.
    (join(values.wrapping_shl(64 - 8 * length)), length as usize)
}

impl Plain for u32 {
    #[inline(always)]
    fn read_eight<S: Simd>(simd: S, bytes: &[u8], ends: &Ends) -> Option<[u32; 8]> {
        simd_digits::ints(simd, bytes, ends)
    }

    /// The usual integer: up to 7 digits and then a separator.
    #[inline(always)]
    fn read(head: &Head) -> Option<(u32, usize)> {
        let (value, length) = digits(*head.first_chunk()?);
        ((1..8).contains(&length) && is_blank(head[length])).then_some((value, length))
    }
}

impl Plain for f32 {
    #[inline(always)]
    fn read_eight<S: Simd>(simd: S, bytes: &[u8], ends: &Ends) -> Option<[f32; 8]> {
        simd_digits::floats(simd, bytes, ends)
    }

    /// The usual float: an optional minus, up to 7 digits on each side of a point, and then a separator.
    #[inline(always)]
    fn read(head: &Head) -> Option<(f32, usize)> {
        const POWERS: [f64; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
        let negative = usize::from(head[0] == b'-');
        let signed = |value: f32| f32::from_bits(value.to_bits() | (negative as u32) << 31);
        let first = *head[negative..].first_chunk()?;
        // Most numbers are C's %f below 10. Their seven digits and the divisor are exact in f32, which rounds once.
        let values = u64::from_le_bytes(first) ^ u64::from_le_bytes(*b"0.000000");
        if above_nine(values) | values & 0xff00 == 0 && is_blank(head[negative + 8]) {
            return Some((signed(join(values & !0xff | (values & 0xff) << 8) as i32 as f32 / 1e6), negative + 8));
        }
        let (whole, before) = digits(first);
        let point = negative + before;
        if !(1..8).contains(&before) || head[point] != b'.' {
            return None;
        }
        let (fraction, after) = digits(*head[point + 1..].first_chunk()?);
        let end = point + 1 + after;
        if !(1..8).contains(&after) || !is_blank(head[end]) {
            return None;
        }
        // Both operands are exact, so the quotient is rounded once. Rounding it again to f32 can go wrong only if it
        // lands on a midpoint between two f32 values.
        let value = (f64::from(whole) * POWERS[after] + f64::from(fraction)) / POWERS[after];
        let on_midpoint = value.to_bits() & 0x1fff_ffff == 0x1000_0000;
        (!on_midpoint).then_some((signed(value as f32), end))
    }
}

/// Any spelling of a number, as a whole word: with C's suffix `f`, and NaN and infinity as C libraries print them.
pub(super) fn spelled<F: fast_float2::FastFloat + From<f32>>(word: &[u8]) -> Option<F> {
    let (value, length) = fast_float2::parse_partial::<F, _>(word).ok()?;
    match &word[length..] {
        [] | [b'f' | b'F'] => Some(value),
        [b'#', b'I' | b'Q' | b'S' | b'J' | b'R' | b'N', ..] | [b'(', .., b')'] => Some(F::from(f32::NAN)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_paths_agree_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut quick = 0;
        for _ in 0..200_000 {
            let mut run = |most| (0..random.usize(1..=most)).map(|_| random.digit(10)).collect::<String>();
            let (whole, fraction) = (run(9), run(9));
            let text = format!("{}{whole}.{fraction}", if random.bool() { "-" } else { "" });
            if let Some((value, length)) = f32::read(format!("{text};{:24}", "").as_bytes().first_chunk().unwrap()) {
                assert_eq!((value.to_bits(), length), (text.parse::<f32>().unwrap().to_bits(), text.len()), "{text}");
                quick += 1;
            }
            let int = u32::read(format!("{whole},{:24}", "").as_bytes().first_chunk().unwrap());
            assert_eq!(int, (whole.len() < 8).then(|| (whole.parse().unwrap(), whole.len())));
        }
        assert!(quick > 100_000);
    }
}
