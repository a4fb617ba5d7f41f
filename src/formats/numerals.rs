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

/// No float without a sign has these bits.
const NOTHING: Spelled = Spelled { bits: u32::MAX, length: 0, digits: [0; LONGEST_KEPT] };

thread_local! {
    /// Real models repeat themselves: seven floats in ten are found here, by a hash of their bits.
    static RECENT: RefCell<[Spelled; 256]> = const { RefCell::new([NOTHING; 256]) };
}

#[inline(always)]
fn place_of(bits: u32) -> usize {
    (bits.wrapping_mul(0x9e37_79b9) >> 24) as usize
}

#[inline(always)]
fn remember(value: f32, digits: &[u8]) {
    RECENT.with_borrow_mut(|all| {
        let recent = &mut all[place_of(value.to_bits())];
        if let Some(room) = recent.digits.get_mut(..digits.len()) {
            room.copy_from_slice(digits);
            recent.bits = value.to_bits();
            recent.length = digits.len() as u32;
        }
    });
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
    text.push(b'-');
    text.truncate(text.len() - usize::from(value.is_sign_positive()));
    let bits = value.abs().to_bits();
    let recent = RECENT.with_borrow(|all| all[place_of(bits)]);
    if recent.bits != bits {
        return push_new_float(text, value.abs());
    }
    // A copy of a fixed size is quicker than one of just the right size.
    let end = text.len() + recent.length as usize;
    text.extend_from_slice(&recent.digits);
    text.truncate(end);
}

/// For a value without a sign.
#[inline(never)]
fn push_new_float(text: &mut Vec<u8>, value: f32) {
    let mut buffer = zmij::Buffer::new();
    let digits = buffer.format(value);
    if !((1e-5..1e6).contains(&value) || value == 0.0) || may_be_tied(value, digits) {
        return push_unusual_float(text, value, digits);
    }
    text.extend_from_slice(digits.as_bytes());
    remember(value, digits.as_bytes());
}

#[cold]
fn push_unusual_float(text: &mut Vec<u8>, value: f32, digits: &str) {
    let start = text.len();
    match digits.split_once("e-").and_then(|(digits, exponent)| Some((digits, exponent.parse::<usize>().ok()?))) {
        Some((digits, exponent)) => {
            text.extend_from_slice(b"0.");
            text.resize(text.len() + exponent - 1, b'0');
            text.extend(digits.bytes().filter(u8::is_ascii_digit));
        }
        None if value.fract() == 0.0 => text.extend(format!("{value}.0").bytes()),
        None => text.extend(value.to_string().bytes()),
    }
    remember(value, &text[start..]);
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
