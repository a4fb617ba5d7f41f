//! Pixels whose channels are picked out by bit masks.

/// Red, green, blue and alpha.
pub(super) struct Masks([Channel; 4]);

struct Channel {
    shift: u32,
    mask: u32,
    /// The level for each value of the channel's highest 8 bits.
    levels: [u8; 256],
}

impl Channel {
    fn new(mask: u32, if_absent: u8) -> Self {
        if mask == 0 {
            return Self { shift: 0, mask: 0, levels: [if_absent; 256] };
        }
        let shift = mask.trailing_zeros().max(24_u32.saturating_sub(mask.leading_zeros()));
        let most = mask >> shift;
        let levels = std::array::from_fn(|value| ((value as u32 * 255 + most / 2) / most) as u8);
        Self { shift, mask: most, levels }
    }
}

impl Masks {
    pub fn new([red, green, blue, alpha]: [u32; 4]) -> Self {
        Self([Channel::new(red, 0), Channel::new(green, 0), Channel::new(blue, 0), Channel::new(alpha, 255)])
    }

    #[inline]
    pub fn pixel(&self, bits: u32) -> [u8; 4] {
        let level = |channel: &Channel| channel.levels[usize::from((bits >> channel.shift & channel.mask) as u8)];
        let [red, green, blue, alpha] = &self.0;
        [level(red), level(green), level(blue), level(alpha)]
    }

    /// Appends the pixels of `stored`, each of which is a little-endian number of `pixel_bytes`, from 1 to 4.
    pub fn unpack(&self, stored: &[u8], pixel_bytes: usize, pixels: &mut Vec<[u8; 4]>) {
        match pixel_bytes {
            1 => self.unpack_as::<1>(stored, pixels),
            2 => self.unpack_as::<2>(stored, pixels),
            3 => self.unpack_as::<3>(stored, pixels),
            _ => self.unpack_as::<4>(stored, pixels),
        }
    }

    fn unpack_as<const BYTES: usize>(&self, stored: &[u8], pixels: &mut Vec<[u8; 4]>) {
        pixels.extend(stored.as_chunks::<BYTES>().0.iter().map(|stored| {
            let mut bits = [0; 4];
            bits[..BYTES].copy_from_slice(stored);
            self.pixel(u32::from_le_bytes(bits))
        }));
    }
}
