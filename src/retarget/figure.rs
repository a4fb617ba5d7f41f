//! A skeleton in the space that all humanoids share: x is the body's left, y is up from the floor, z is behind it, and
//! a leg is 1 long.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::body::{Body, Limb, Part, SIDES, Side};
use super::skeleton::{Skeleton, origin};
use super::words::Word;

pub(super) const FORWARD: Vec3 = Vec3::NEG_Z;

pub(super) struct Figure<'a> {
    pub skeleton: &'a Skeleton,
    /// From the model's space.
    pub space: Affine3A,
    /// Every bone while the figure stands upright as its skin was bound.
    pub stance: Vec<Affine3A>,
    /// Only a figure with legs has them.
    pub landmarks: Option<Landmarks>,
}

impl<'a> Figure<'a> {
    /// Any skeleton, at rest and in its own axes, where `size` becomes 1.
    pub fn plain(skeleton: &'a Skeleton, size: f32) -> Self {
        let space = Affine3A::from_scale(Vec3::splat(size.recip()));
        Self { skeleton, space, stance: moved(space, &skeleton.rest), landmarks: None }
    }

    /// Bones for which `is_bound` is false stay as they are at rest. There is no figure without two legs.
    pub fn humanoid(skeleton: &'a Skeleton, body: &Body, is_bound: impl Fn(usize) -> bool) -> Option<Self> {
        let bound = skeleton.bind_pose(is_bound);
        let limbs = limbs(skeleton, body, &bound)?;
        let (at_rest, as_bound) = (Axes::of(&limbs, &skeleton.rest)?, Axes::of(&limbs, &bound)?);

        let up = nearest(Mat3::IDENTITY, at_rest.up);
        let left = nearest(Mat3::IDENTITY, at_rest.left.reject_from_normalized(up));
        let mut space = Axes { up, left, ..at_rest }.to_figure()?;
        // A mesh is modelled upright, even where its bones lean.
        let upright = [skeleton.mesh_axes, Mat3::IDENTITY].map(|axes| nearest(axes, as_bound.up));
        let up = upright.into_iter().find(|up| up.dot(as_bound.up) > 0.95).unwrap_or(as_bound.up);
        let mut stance = moved(Axes { up, leg: at_rest.leg, ..as_bound }.to_figure()?, &bound);

        let landmarks = Landmarks::new(skeleton, body, limbs, &stance);
        space.translation.y -= landmarks.measure(&moved(space, &skeleton.rest)).lowest_sole();
        let floor = landmarks.measure(&stance).lowest_sole();
        for world in &mut stance {
            world.translation.y -= floor;
        }
        space.is_finite().then_some(Self { skeleton, space, stance, landmarks: Some(landmarks) })
    }

    pub fn place(&self, bone: usize) -> Vec3 {
        origin(&self.stance[bone])
    }
}

fn moved(by: Affine3A, worlds: &[Affine3A]) -> Vec<Affine3A> {
    worlds.iter().map(|world| by * *world).collect()
}

/// The axis of `axes`, either way, that is nearest to `direction`.
fn nearest(axes: Mat3, direction: Vec3) -> Vec3 {
    let along = axes.transpose() * direction;
    let axis = along.abs().max_position();
    axes.col(axis) * along[axis].signum()
}

#[derive(Clone, Copy)]
struct Axes {
    hips: Vec3,
    up: Vec3,
    left: Vec3,
    leg: f32,
}

impl Axes {
    fn of(limbs: &Limbs, worlds: &[Affine3A]) -> Option<Self> {
        let [arms, legs] = joints(limbs, worlds);
        let up = (arms[0][0] + arms[1][0] - legs[0][2] - legs[1][2]).try_normalize()?;
        let leg = legs.iter().map(|[hip, knee, ankle]| hip.distance(*knee) + knee.distance(*ankle)).sum::<f32>() / 2.0;
        Some(Self { hips: legs[0][0].midpoint(legs[1][0]), up, left: legs[0][0] - legs[1][0], leg })
    }

    fn to_figure(self) -> Option<Affine3A> {
        let left = self.left.reject_from_normalized(self.up).try_normalize()?;
        let turn = Quat::from_mat3(&Mat3::from_cols(left, self.up, left.cross(self.up))).inverse();
        let turned = Affine3A::from_scale_rotation_translation(Vec3::splat(self.leg.recip()), turn, Vec3::ZERO);
        Some(turned * Affine3A::from_translation(-self.hips))
    }
}

/// A place on a bone.
#[derive(Clone, Copy)]
struct Point {
    bone: usize,
    local: Vec3,
}

impl Point {
    fn new(bone: usize, place: Vec3, worlds: &[Affine3A]) -> Self {
        let local = worlds[bone].inverse().transform_point3(place);
        Self { bone, local: if local.is_finite() { local } else { Vec3::ZERO } }
    }

    fn at(&self, worlds: &[Affine3A]) -> Vec3 {
        worlds[self.bone].transform_point3(self.local)
    }
}

/// The three joints of each limb, by [`Limb`] and [`Side`].
type Limbs = [[[Point; 3]; 2]; 2];

fn joints(limbs: &Limbs, worlds: &[Affine3A]) -> [[[Vec3; 3]; 2]; 2] {
    limbs.map(|pair| pair.map(|limb| limb.map(|joint| joint.at(worlds))))
}

fn limbs(skeleton: &Skeleton, body: &Body, worlds: &[Affine3A]) -> Option<Limbs> {
    let limb = |limb, side| {
        let [upper, lower, end] = body.limb(limb, side);
        let start = |bone| Point { bone, local: Vec3::ZERO };
        let (upper, last) = (upper?, lower.or(upper)?);
        let tip = || {
            let child = skeleton.children(last).next().map(|child| origin(&worlds[child]));
            Some(Point::new(last, skeleton.tip(last, worlds).or(child)?, worlds))
        };
        let end = end.map(start).or_else(tip).unwrap_or(start(last));
        let halfway = || Point::new(upper, origin(&worlds[upper]).midpoint(end.at(worlds)), worlds);
        Some([start(upper), lower.map_or_else(halfway, start), end])
    };
    let legs = [limb(Limb::Leg, Side::Left)?, limb(Limb::Leg, Side::Right)?];
    // Where a bone map leaves out an arm, the hip stands in for it.
    Some([SIDES.map(|side| limb(Limb::Arm, side).unwrap_or([legs[side as usize][0]; 3])), legs])
}

/// The places by which a pose is measured.
pub(super) struct Landmarks {
    limbs: Limbs,
    soles: [Sole; 2],
    /// The outside of the hips, spine and head.
    trunk: Vec<Point>,
}

struct Sole {
    heel: Point,
    ball: Point,
    ankle_height: f32,
    outline: Vec<Point>,
}

impl Landmarks {
    fn new(skeleton: &Skeleton, body: &Body, limbs: Limbs, stance: &[Affine3A]) -> Self {
        let soles =
            SIDES.map(|side| Sole::new(skeleton, body, side, limbs[Limb::Leg as usize][side as usize][2], stance));
        let mut trunk = Vec::new();
        for (_, &bone) in body.bones.range(..=Part::Head) {
            let loose = skeleton.children(bone).filter(|child| skeleton.below(*child).next().is_none());
            let own = outline(skeleton, [bone].into_iter());
            trunk.extend(if own.is_empty() { outline(skeleton, loose) } else { own });
        }
        Self { limbs, soles, trunk }
    }

    /// The bones that [`Self::measure`] reads.
    pub fn bones(&self) -> impl Iterator<Item = usize> {
        let soles = self.soles.iter().flat_map(|sole| &sole.outline);
        self.limbs.as_flattened().as_flattened().iter().chain(soles).chain(&self.trunk).map(|point| point.bone)
    }

    pub fn sole_heights(&self, worlds: &[Affine3A]) -> [f32; 2] {
        self.soles.each_ref().map(|sole| lowest(&sole.outline, worlds).unwrap_or(0.0))
    }

    pub fn measure(&self, worlds: &[Affine3A]) -> Measure {
        let heights = self.sole_heights(worlds);
        let limbs = joints(&self.limbs, worlds);
        let feet = [0, 1].map(|side| {
            let (sole, ankle) = (&self.soles[side], limbs[Limb::Leg as usize][side][2]);
            let height = heights[side];
            Foot { heel: sole.heel.at(worlds), ball: sole.ball.at(worlds), height, lift: ankle.y - sole.ankle_height }
        });
        // A skeleton without a mesh is taken to be as thick as a person.
        let joints = limbs.as_flattened().iter().map(|limb| limb[0].y - 0.12);
        Measure {
            limbs,
            feet,
            trunk_height: lowest(&self.trunk, worlds).unwrap_or_else(|| joints.fold(f32::MAX, f32::min)),
        }
    }
}

fn lowest(points: &[Point], worlds: &[Affine3A]) -> Option<f32> {
    points.iter().map(|point| point.at(worlds).y).reduce(f32::min)
}

fn outline(skeleton: &Skeleton, bones: impl Iterator<Item = usize>) -> Vec<Point> {
    bones.flat_map(|bone| skeleton.bones[bone].flesh.outline.iter().map(move |&local| Point { bone, local })).collect()
}

impl Sole {
    fn new(skeleton: &Skeleton, body: &Body, side: Side, ankle: Point, stance: &[Affine3A]) -> Self {
        let bones = || {
            let below = skeleton.below(ankle.bone).filter(|bone| skeleton.word(*bone) != Some(Word::Helper));
            std::iter::once(ankle.bone).chain(below)
        };
        let mut outline = outline(skeleton, bones());
        let at_ankle = ankle.at(stance);
        let mut places: Vec<Vec3> = outline.iter().map(|point| point.at(stance)).collect();
        let has_mesh = !places.is_empty();
        if !has_mesh {
            places.extend(bones().map(|bone| origin(&stance[bone])));
            places.push(at_ankle + Vec3::new(0.0, -0.05, -0.12));
        }
        let floor = places.iter().fold(at_ankle.y, |floor, place| floor.min(place.y));
        let front = places.iter().fold(at_ankle.z, |front, place| front.min(place.z));
        let toe = body.bone(Part::Toe(side)).map(|toe| origin(&stance[toe]));
        let ball = toe.unwrap_or(at_ankle.with_z(0.25 * at_ankle.z + 0.75 * front));
        let [heel, ball] = [at_ankle, ball].map(|place| Point::new(ankle.bone, place.with_y(floor), stance));
        if !has_mesh {
            outline = vec![heel, ball];
        }
        Self { heel, ball, ankle_height: at_ankle.y - floor, outline }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub heel: Vec3,
    pub ball: Vec3,
    /// Of its lowest point.
    pub height: f32,
    /// How much higher the ankle is than when the foot stands flat on the floor.
    pub lift: f32,
}

/// Where the landmarks are in one pose.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    limbs: [[[Vec3; 3]; 2]; 2],
    pub feet: [Foot; 2],
    /// Of the lowest point of the hips, spine and head.
    pub trunk_height: f32,
}

impl Measure {
    pub fn limb(&self, limb: Limb, side: Side) -> [Vec3; 3] {
        self.limbs[limb as usize][side as usize]
    }

    /// The place between the thighs.
    pub fn hips(&self) -> Vec3 {
        self.limb(Limb::Leg, Side::Left)[0].midpoint(self.limb(Limb::Leg, Side::Right)[0])
    }

    /// From the right thigh to the left.
    pub fn across(&self) -> Vec3 {
        self.limb(Limb::Leg, Side::Left)[0] - self.limb(Limb::Leg, Side::Right)[0]
    }

    pub fn least_lift(&self) -> f32 {
        self.feet[0].lift.min(self.feet[1].lift)
    }

    pub fn lowest_sole(&self) -> f32 {
        self.feet[0].height.min(self.feet[1].height)
    }
}
