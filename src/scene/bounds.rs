use glam::Vec3A;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest x, y and z.
    pub min: [f32; 3],
    /// The highest x, y and z.
    pub max: [f32; 3],
}

impl Bounds {
    /// The box around the finite points that `walk` passes to its argument; `None` if there are none.
    #[inline]
    pub(crate) fn around(walk: impl FnOnce(&mut Growing)) -> Option<Self> {
        let mut growing = Growing { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };
        walk(&mut growing);
        growing.min.is_finite().then(|| Self { min: growing.min.into(), max: growing.max.into() })
    }
}

pub(crate) struct Growing {
    min: Vec3A,
    max: Vec3A,
}

impl Growing {
    #[inline]
    pub fn add(&mut self, point: Vec3A) {
        if point.is_finite() {
            self.min = self.min.min(point);
            self.max = self.max.max(point);
        }
    }
}
