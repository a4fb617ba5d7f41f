//! Turns time played into a position in something of finite length, for clips and flip-books alike.

/// What happens at the end of a clip or flip-book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// It wraps to the other end.
    #[default]
    Loop,
    /// It stops and holds.
    Once,
}

impl Repeat {
    /// Brings `position` into `0..length` when looping, or `0..=length` when not.
    pub(crate) fn confine(self, position: f64, length: f64) -> f64 {
        let position = snap(position);
        let confined = match self {
            Self::Loop => position.rem_euclid(length),
            Self::Once => position.clamp(0.0, length),
        };
        if confined.is_nan() { 0.0 } else { confined }
    }

    /// The position after travelling `distance` at a speed of the given sign. Backwards, travel starts at the end.
    pub(crate) fn after(self, distance: f64, backwards: bool, length: f64) -> f64 {
        self.confine(if backwards { length + distance } else { distance }, length)
    }
}

/// 0.3 / 0.1 is a hair under 3, which would show the wrong side of a wrap or of a change of cell.
fn snap(position: f64) -> f64 {
    let whole = position.round();
    if (position - whole).abs() <= 1e-9 + 4.0 * f64::EPSILON * whole.abs() { whole } else { position }
}
