//! Numbers as text, quickly.

use std::cell::RefCell;

use lexical_write_integer::{FormattedSize, ToLexical};

const LONGEST_KEPT: usize = 24;

#[derive(Clone, Copy)]
struct Spelled {
    bits: u32,
    length: u32,
    digits: [u8; LONGEST_KEPT],
}

const ZERO: Spelled = Spelled { bits: 0, length: 3, digits: *b"0.0                     " };

thread_local! {
    /// Real models repeat themselves: three to seven floats in ten are found here, by a hash of their bits.
    static RECENT: RefCell<[Spelled; 256]> = const { RefCell::new([ZERO; 256]) };
}

#[inline(always)]
pub(crate) fn push_integer(text: &mut Vec<u8>, value: u32) {
    let start = text.len();
    text.extend_from_slice(&[0; u32::FORMATTED_SIZE_DECIMAL]);
    let length = value.to_lexical(&mut text[start..]).len();
    text.truncate(start + length);
}

/// Adds the fewest digits that read back exactly, with a point and without an exponent.
#[inline(always)]
pub(crate) fn push_float(text: &mut Vec<u8>, value: f32) {
    RECENT.with_borrow_mut(|all| {
        let recent = &mut all[(value.to_bits().wrapping_mul(0x9e37_79b9) >> 24) as usize];
        if recent.bits != value.to_bits()
            && let Err(long) = recent.spell(value)
        {
            return text.extend(long.bytes());
        }
        // A copy of a fixed size is quicker than one of just the right size.
        let end = text.len() + recent.length as usize;
        text.extend_from_slice(&recent.digits);
        text.truncate(end);
    });
}

impl Spelled {
    /// Fails with the digits if there is no room for them.
    #[inline(never)]
    fn spell(&mut self, value: f32) -> Result<(), String> {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(value);
        if (1e-5..1e6).contains(&value.abs()) && !may_be_tied(value, digits) {
            return self.keep(value, digits);
        }
        self.keep(value, &unusual_digits(value, digits))
    }

    #[inline(always)]
    fn keep(&mut self, value: f32, digits: &str) -> Result<(), String> {
        self.digits.get_mut(..digits.len()).ok_or(digits)?.copy_from_slice(digits.as_bytes());
        self.bits = value.to_bits();
        self.length = digits.len() as u32;
        Ok(())
    }
}

/// `shortest` is as zmij has it.
#[cold]
fn unusual_digits(value: f32, shortest: &str) -> String {
    match shortest.split_once("e-").and_then(|(digits, exponent)| Some((digits, exponent.parse::<usize>().ok()?))) {
        Some((digits, exponent)) => {
            let mut text = String::with_capacity(exponent + digits.len());
            text.push_str(if value < 0.0 { "-0." } else { "0." });
            text.extend(std::iter::repeat_n('0', exponent - 1));
            text.extend(digits.chars().filter(char::is_ascii_digit));
            text
        }
        None if value.fract() == 0.0 => format!("{value}.0"),
        None => value.to_string(),
    }
}

/// Whether the value may lie halfway between these digits and the next. Every release has then rounded up, as `Display`
/// does and zmij does not.
#[inline]
fn may_be_tied(value: f32, digits: &str) -> bool {
    let bits = value.to_bits();
    let lowest_bit = (bits | 1 << 23).trailing_zeros() as i32;
    let exact_decimals = 150 - (bits >> 23 & 0xff) as i32 - lowest_bit;
    let point = digits.len().wrapping_sub(exact_decimals as usize);
    exact_decimals >= 2 && digits.as_bytes().get(point) == Some(&b'.')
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
            for value in [value, -value, 0.0, -0.0].into_iter().filter(|value| value.is_finite()) {
                let mut text = Vec::new();
                push_float(&mut text, value);
                let wanted = if value.fract() == 0.0 { format!("{value}.0") } else { value.to_string() };
                assert_eq!(String::from_utf8(text).unwrap(), wanted);
            }
        }
    }
}
