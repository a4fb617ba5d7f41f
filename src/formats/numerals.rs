//! Long lists of numbers as text, quickly.

use rayon::prelude::*;

/// Fewer items are not worth another thread.
const LEAST_PART: usize = 256;
/// The text of so many still fits in the processor's cache.
const LARGEST_PART: usize = 8192;

/// Gives `put` the fewest digits that read back exactly, with a point and without an exponent.
#[inline]
pub(crate) fn float(value: f32, mut put: impl FnMut(&str)) {
    if (1e-5..1e6).contains(&value.abs()) || value == 0.0 {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format_finite(value);
        if !may_be_tied(value, digits) {
            return put(digits);
        }
    }
    put(&value.to_string());
    if value.fract() == 0.0 {
        put(".0");
    }
}

/// Whether the value may lie halfway between these digits and the next. Every release has then rounded up, as `Display`
/// does and zmij does not.
#[inline]
fn may_be_tied(value: f32, digits: &str) -> bool {
    const LONGEST_TIE: i32 = 15;
    let bits = value.to_bits();
    let lowest_bit = (bits | 1 << 23).trailing_zeros() as i32;
    let exact_decimals = 150 - (bits >> 23 & 0xff) as i32 - lowest_bit;
    (2..=LONGEST_TIE).contains(&exact_decimals)
        && digits.as_bytes().iter().rev().position(|&byte| byte == b'.') == Some(exact_decimals as usize - 1)
}

/// Has `write` turn runs of `items` into text on all cores, and gives that to `put` in order.
pub(crate) fn in_parts<I, Text: Send>(
    mut items: I,
    write: impl Fn(std::iter::Take<I>) -> Text + Sync,
    mut put: impl FnMut(Text),
) where
    I: Iterator + Clone + Send,
{
    let count = items.size_hint().0;
    if !is_long(count) {
        return put(write(items.take(usize::MAX)));
    }
    let parts_at_once = 4 * rayon::current_num_threads();
    let size = count.div_ceil(parts_at_once).clamp(LEAST_PART, LARGEST_PART);
    while items.clone().next().is_some() {
        let mut parts = Vec::with_capacity(parts_at_once);
        for _ in 0..parts_at_once {
            parts.push(items.clone().take(size));
            items.nth(size - 1);
        }
        parts.into_par_iter().map(&write).collect::<Vec<_>>().into_iter().for_each(&mut put);
    }
}

pub(crate) fn is_long(items: usize) -> bool {
    items >= 2 * LEAST_PART
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_have_the_digits_of_display() {
        let mut random = fastrand::Rng::with_seed(1);
        for turn in 0..200_000 {
            let value = match turn % 3 {
                0 => f32::from_bits(random.u32(..)),
                1 => random.i32(-9_000_000..9_000_000) as f32 / (1 << random.u32(0..28)) as f32,
                _ => random.i32(-999..999) as f32 / (1 << random.u32(0..28)) as f32,
            };
            let mut text = String::new();
            float(value, |digits| text += digits);
            assert_eq!(text, if value.fract() == 0.0 { format!("{value}.0") } else { value.to_string() });
        }
    }

    #[test]
    fn parts_come_whole_and_in_order() {
        for count in [0, 1, 511, 512, 513, 100_001] {
            let mut all: Vec<usize> = Vec::new();
            in_parts(0..count, Vec::from_iter, |part| all.extend(part));
            assert!(all.into_iter().eq(0..count));
        }
    }
}
