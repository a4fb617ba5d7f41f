//! Measures two copies of a skeleton against each other.

use glam::Affine3A;

use crate::asset::names::is_bone;
use crate::asset::{Asset, Transform, affine};

/// A frame of the source, and its partner in the model.
pub(super) type Pair = (usize, usize);

/// Both skeletons at rest. Where a method gives two of something, the model's is the first.
pub(super) struct Rigs<'a> {
    model: &'a Asset,
    pub source: &'a Asset,
    rest: [Vec<Affine3A>; 2],
    pub pairs: Vec<Pair>,
    /// For each of the model's frames: a skin names it or one above it, or there is no skin.
    pub is_bone: Vec<bool>,
    /// The pairs of bones whose parents are a pair of bones too.
    pub joined: Vec<Pair>,
}

impl<'a> Rigs<'a> {
    pub fn new(model: &'a Asset, source: &'a Asset, pairs: Vec<Pair>) -> Self {
        let mut is_bone = is_bone(model);
        let has_skin = is_bone.contains(&true);
        for (index, frame) in model.frames.iter().enumerate() {
            is_bone[index] |= !has_skin || frame.parent.is_some_and(|parent| is_bone[parent.index()]);
        }
        let is_joined = |&(theirs, own): &Pair| match (source.frames[theirs].parent, model.frames[own].parent) {
            (Some(theirs), Some(own)) => {
                is_bone[own.index()] && pairs.binary_search(&(theirs.index(), own.index())).is_ok()
            }
            _ => false,
        };
        let joined = pairs.iter().copied().filter(is_joined).collect();
        Self { model, source, rest: [model.rest_worlds(), source.rest_worlds()], pairs, is_bone, joined }
    }

    pub fn is_joined(&self, pair: Pair) -> bool {
        self.joined.binary_search(&pair).is_ok()
    }

    pub fn bones(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().copied().filter(|pair| self.is_bone[pair.1])
    }

    pub fn shares_few_names(&self) -> bool {
        let own = is_bone(self.model);
        let skinned = self.pairs.iter().filter(|pair| own[pair.1]).count();
        let is_few_of_own = match own.iter().filter(|is_bone| **is_bone).count() {
            0 => self.pairs.len() * 2 < own.len(),
            bones => skinned * 2 < bones,
        };
        is_few_of_own && self.pairs.len() * 2 < self.source.frames.len()
    }

    /// The first bone that others are joined to, or else the first.
    pub fn top(&self) -> Option<Pair> {
        let parent = self.joined.first().and_then(|pair| self.source.frames[pair.0].parent);
        self.bones().find(|pair| parent.is_none_or(|parent| parent.index() == pair.0))
    }

    pub fn worlds(&self, (theirs, own): Pair) -> [Affine3A; 2] {
        [self.rest[0][own], self.rest[1][theirs]]
    }

    pub fn locals(&self, (theirs, own): Pair) -> [Affine3A; 2] {
        [&self.model.frames[own], &self.source.frames[theirs]].map(|frame| affine(&frame.matrix))
    }

    pub fn parent_worlds(&self, (theirs, own): Pair) -> [Affine3A; 2] {
        let parents = [self.model.frames[own].parent, self.source.frames[theirs].parent];
        [0, 1].map(|rig| parents[rig].map_or(Affine3A::IDENTITY, |parent| self.rest[rig][parent.index()]))
    }

    /// How far the model's bones lie from the first.
    pub fn reach(&self) -> f32 {
        let mut places = self.bones().map(|pair| self.worlds(pair)[0].translation);
        let first = places.next().unwrap_or_default();
        places.fold(0.0, |reach, place| place.distance(first).max(reach))
    }

    /// The share of the bones that lie in another direction from their parent, in its axes.
    pub fn share_turned(&self) -> f32 {
        let cosines = self.joined.iter().filter_map(|pair| {
            let [own, theirs] = self.locals(*pair).map(|local| local.translation.try_normalize());
            Some(own?.dot(theirs?))
        });
        let (turned, all) = cosines.fold((0, 0), |(turned, all), cosine| (turned + usize::from(cosine < 0.9), all + 1));
        turned as f32 / all.max(1) as f32
    }

    /// Whether the joints are at the same places, in any unit, while the bones have other axes. In a small skeleton,
    /// bones that are only rolled may as well be in another pose.
    pub fn is_reoriented(&self, top: Pair) -> bool {
        let from_top = |pair| [0, 1].map(|rig| self.worlds(pair)[rig].translation - self.worlds(top)[rig].translation);
        let scale = Ratio::of(self.bones().map(|pair| from_top(pair).map(|place| place.length()))).median;
        let tolerance = 0.01 * self.reach();
        let is_in_place = self.bones().map(from_top).all(|[own, theirs]| own.distance(theirs * scale) < tolerance);
        let is_rolled = |pair: &Pair| {
            let [own, theirs] = self.worlds(*pair).map(|world| Transform::decompose(&world).rotation);
            own.angle_between(theirs) > 0.05
        };
        let rolled = self.bones().filter(is_rolled).count();
        is_in_place && (self.share_turned() > 0.0 || (self.joined.len() >= 8 && rolled * 4 > self.joined.len()))
    }
}

/// How the first of each two lengths relates to the second.
pub(super) struct Ratio {
    pub median: f32,
    /// The share of all length that the median does not explain.
    pub spread: f32,
}

impl Ratio {
    pub fn of(lengths: impl Iterator<Item = [f32; 2]>) -> Self {
        let mut lengths: Vec<[f32; 2]> = lengths.filter(|[own, theirs]| (own / theirs).is_normal()).collect();
        lengths.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        let Some([own, theirs]) = lengths.get(lengths.len() / 2) else { return Self { median: 1.0, spread: 0.0 } };
        let median = own / theirs;
        let off: f32 = lengths.iter().map(|[own, theirs]| (own - theirs * median).abs()).sum();
        Self { median, spread: off / lengths.iter().map(|[own, _]| own).sum::<f32>() }
    }
}
