//! The value of a channel between its keys.

use glam::{Quat, Vec3, Vec4};

use super::Keys;

pub(crate) trait Interpolate: Copy {
    fn interpolate(self, to: Self, share: f32) -> Self;
}

impl Interpolate for Vec3 {
    #[inline]
    fn interpolate(self, to: Self, share: f32) -> Self {
        self * (1.0 - share) + to * share
    }
}

impl Interpolate for Quat {
    /// Slerp on the shorter arc. Like D3DX's, it leaves the length alone, so keys of unit length give a unit result.
    #[inline]
    fn interpolate(self, to: Self, share: f32) -> Self {
        let (from, to) = (Vec4::from(self), Vec4::from(to));
        let dot = from.dot(to);
        let [near, far, ..] = arc_weights(dot.abs(), Vec4::new(1.0 - share, share, 0.0, 0.0)).to_array();
        Self::from_vec4(from * near + to * far.copysign(dot))
    }
}

/// sin(share × angle) / sin(angle) for each share, given the angle's cosine.
#[inline]
fn arc_weights(cosine: f32, shares: Vec4) -> Vec4 {
    if cosine < 0.9 {
        let angle = cosine.acos();
        return Vec4::new((shares.x * angle).sin(), (shares.y * angle).sin(), 0.0, 0.0) / angle.sin();
    }
    // Neighbouring keys are mostly this close. In the power series about a cosine of 1, each term is then under a
    // twentieth of the one before, so five of them reach the precision of a float.
    let (gap, squares) = ((cosine - 1.0).min(0.0), shares * shares);
    let term = |inner: Vec4, n: f32| inner * ((squares - n * n) * (gap * (1.0 / (n * (2.0 * n + 1.0))))) + 1.0;
    shares * [5.0, 4.0, 3.0, 2.0, 1.0].into_iter().fold(Vec4::ONE, term)
}

/// The place of the first of `ticks` that is later than `tick`. Keys are mostly evenly spaced, which gives a guess.
#[inline]
fn first_after(ticks: &[u32], tick: u32) -> usize {
    let &[first, .., last] = ticks else { return ticks.partition_point(|&key| key <= tick) };
    let guess = (u64::from(tick.saturating_sub(first)) * (ticks.len() as u64 - 1) / u64::from(last - first)) as usize;
    match ticks.get(guess..) {
        Some(&[before, after, ..]) if before <= tick && tick < after => guess + 1,
        _ => ticks.partition_point(|&key| key <= tick),
    }
}

/// Holds before the first key and after the last. `None` if there are no keys.
#[inline]
pub(crate) fn sample<T: Interpolate>(keys: &Keys<T>, tick: f64) -> Option<T> {
    Sampler::at(tick).sample(keys)
}

/// Samples many channels at one tick. Most have their keys at the same ticks as the one before.
pub(crate) struct Sampler {
    tick: f64,
    /// Where the latest channel had the key before `tick`, the ticks of that and the next, and how far `tick` is along.
    place: usize,
    around: [u32; 2],
    share: f32,
}

impl Sampler {
    #[inline]
    pub fn at(tick: f64) -> Self {
        Self { tick, place: usize::MAX, around: [0; 2], share: 0.0 }
    }

    /// As [`sample`].
    #[inline(always)]
    pub fn sample<T: Interpolate>(&mut self, keys: &Keys<T>) -> Option<T> {
        if keys.ticks.get(self.place..).and_then(<[u32]>::first_chunk) != Some(&self.around) {
            let next = first_after(&keys.ticks, self.tick as u32);
            if next == 0 || next == keys.ticks.len() {
                return keys.values.get(next.saturating_sub(1)).copied();
            }
            self.place = next - 1;
            self.around = [keys.ticks[next - 1], keys.ticks[next]];
            let [before, after] = self.around.map(f64::from);
            self.share = ((self.tick - before) / (after - before)) as f32;
        }
        Some(keys.values[self.place].interpolate(keys.values[self.place + 1], self.share))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positions() -> Keys<Vec3> {
        Keys { ticks: vec![10, 20, 60], values: vec![Vec3::X, Vec3::Y * 2.0, Vec3::Z * 4.0] }
    }

    #[test]
    fn positions_are_exact_on_keys_and_linear_between() {
        assert_eq!(sample(&positions(), 20.0), Some(Vec3::Y * 2.0));
        assert_eq!(sample(&positions(), 12.5), Some(Vec3::new(0.75, 0.5, 0.0)));
        assert_eq!(sample(&positions(), 50.0), Some(Vec3::new(0.0, 0.5, 3.0)));
    }

    #[test]
    fn a_sampler_follows_each_channel_s_own_ticks() {
        let lists = [vec![10, 20, 60], vec![10, 20, 60], vec![10, 20, 40], vec![0, 10, 20], vec![70], vec![10, 20, 40]];
        for tick in [0.0, 10.0, 15.5, 30.0, 50.0, 99.0] {
            let mut sampler = Sampler::at(tick);
            for ticks in &lists {
                let keys =
                    Keys { ticks: ticks.clone(), values: ticks.iter().map(|&own| Vec3::X * own as f32).collect() };
                let held = tick.clamp(ticks[0].into(), ticks[ticks.len() - 1].into());
                assert!((f64::from(sampler.sample(&keys).unwrap().x) - held).abs() < 1e-4, "{tick} in {ticks:?}");
            }
        }
    }

    #[test]
    fn a_track_holds_outside_its_keys() {
        assert_eq!(sample(&positions(), 0.0), Some(Vec3::X));
        assert_eq!(sample(&positions(), 1e12), Some(Vec3::Z * 4.0));
        let single = Keys { ticks: vec![5], values: vec![Vec3::ONE] };
        assert_eq!([0.0, 5.0, 9.0].map(|tick| sample(&single, tick)), [Some(Vec3::ONE); 3]);
        assert_eq!(sample(&Keys::<Vec3>::default(), 0.0), None);
    }

    #[test]
    fn rotations_turn_evenly_on_the_shorter_arc() {
        for sign in [1.0, -1.0] {
            let keys = Keys { ticks: vec![0, 100], values: vec![Quat::IDENTITY, Quat::from_rotation_y(2.8) * sign] };
            assert!(sample(&keys, 25.0).unwrap().abs_diff_eq(Quat::from_rotation_y(0.7), 1e-6));
        }
    }

    #[test]
    fn slerp_is_exact_at_every_angle() {
        for (angle, share) in (0..310).map(|step| (0.01 * step as f32, (step % 7 + 1) as f32 / 8.0)) {
            let between = Quat::IDENTITY.interpolate(Quat::from_rotation_z(angle), share);
            assert!(between.abs_diff_eq(Quat::from_rotation_z(angle * share), 3e-7), "{angle} {share}");
        }
    }
}
