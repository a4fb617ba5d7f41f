//! Reads eight numbers at once, if all are spelled as C's `%d` or `%f` spells them, which most exporters use.
//!
//! A lane holds the eight bytes before some place in a word, with the last of them highest.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, f64x8, i32x8, u8x64, u16x32, u32x16, u64x8};

use super::runs::blanks;

/// Where eight words end. Each is at least 16 bytes into the file, after the header.
pub(super) type Ends = [usize; 8];

const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// The bytes that start `back` before each end.
#[inline(always)]
fn gather<S: Simd>(simd: S, bytes: &[u8], ends: &Ends, back: usize) -> Option<u64x8<S>> {
    let mut lanes = [0; 8];
    for (lane, end) in lanes.iter_mut().zip(ends) {
        *lane = u64::from_le_bytes(*bytes.get(end.checked_sub(back)?..)?.first_chunk()?);
    }
    Some(u64x8::from_slice(simd, &lanes))
}

/// Sets the bytes of each lane from its lowest to its last blank.
#[inline(always)]
fn outside_word<S: Simd>(simd: S, text: u64x8<S>) -> u64x8<S> {
    let mut outside: u64x8<S> =
        blanks(text.bitcast()).select(u8x64::splat(simd, 0xff), u8x64::splat(simd, 0)).bitcast();
    for shift in [8, 16, 32] {
        outside |= outside >> shift;
    }
    outside
}

#[inline(always)]
fn all_digits<S: Simd>(values: u64x8<S>) -> bool {
    values.bitcast::<u8x64<S>>().simd_le(9).all_true()
}

/// The numbers whose digits are the bytes of each lane. Neighbours are joined: by 1, 2 and 4 digits.
#[inline(always)]
fn join<S: Simd>(simd: S, digits: u64x8<S>) -> i32x8<S> {
    let pairs = (digits.bitcast::<u16x32<S>>() * ((10 << 8) + 1)) >> 8;
    let (first, second) = simd.split_u32x16((pairs.bitcast::<u32x16<S>>() * ((100 << 16) + 1)) >> 16);
    (first.unzip_low(second) * 10_000 + first.unzip_high(second)).bitcast()
}

/// Up to 7 digits.
#[inline(always)]
pub(super) fn ints<S: Simd>(simd: S, bytes: &[u8], ends: &Ends) -> Option<[u32; 8]> {
    let text = gather(simd, bytes, ends, 8)?;
    let inside = !outside_word(simd, text);
    let digits = (text ^ ZEROS) & inside;
    // A word that reaches the lowest byte may be longer still.
    if !all_digits(digits | (inside & 0xff)) {
        return None;
    }
    Some(bytemuck::cast(join(simd, digits).to_array()))
}

/// Up to 8 digits, or a minus and up to 7, and then a point and six more.
#[inline(always)]
pub(super) fn floats<S: Simd>(simd: S, bytes: &[u8], ends: &Ends) -> Option<[f32; 8]> {
    let (head, tail) = (gather(simd, bytes, ends, 16)?, gather(simd, bytes, ends, 8)?);
    let outside = outside_word(simd, head);
    let dashes = head.bitcast::<u8x64<S>>().simd_eq(b'-').select(u8x64::splat(simd, 0xff), u8x64::splat(simd, 0));
    let minus = dashes.bitcast::<u64x8<S>>() & (outside << 8) & !outside;
    let (tens, rest) = ((head ^ ZEROS) & !(outside | minus), tail ^ u64::from_le_bytes(*b"0.000000"));
    let point_is_there = (rest & 0xff00).simd_eq(0).all_true();
    if !(all_digits(tens | (!outside & 0xff)) & all_digits(rest) & point_is_there) {
        return None;
    }
    let rest = (rest & !0xff) | ((rest & 0xff) << 8);
    // The millionths are exact. Their quotient is either on a midpoint between two f32 values or further from one than
    // f64 rounds, so rounding twice gives what rounding once would.
    let value = (widen(simd, join(simd, tens)) * 1e7 + widen(simd, join(simd, rest))) / 1e6;
    let sign = minus.simd_eq(0).select(u64x8::splat(simd, 0), u64x8::splat(simd, 1 << 63));
    let (first, second): (f64x4<S>, _) = simd.split_f64x8((value.bitcast::<u64x8<S>>() | sign).bitcast());
    Some(simd.narrow_f64x4(first, second).to_array())
}

/// Exact for up to 7 digits.
#[inline(always)]
fn widen<S: Simd>(simd: S, numbers: i32x8<S>) -> f64x8<S> {
    let (first, second) = simd.widen_f32x8(numbers.to_float::<f32x8<S>>());
    simd.combine_f64x4(first, second)
}
