//! Two files' copies of one skeleton. They may differ in the prefix of the bones' names, in units, in the frames above
//! the bones and in the bones' axes: an editor changes all of these when it saves a model.

mod rigs;

use std::collections::HashMap;

use glam::{Affine3A, Vec3};

use self::rigs::{Pair, Ratio, Rigs};
use crate::asset::names::{BareNames, Names, is_bone};
use crate::asset::{Animation, Asset, Channels, FrameId, KeyKind, Label, Transform, affine, handedness};
use crate::diagnostic::Warnings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    Same,
    /// The names agree, but not the bones' lengths or axes.
    OtherBuild,
    /// Few bones have a namesake.
    OtherNames,
}

/// How the frames of a source relate to those of a model. Where a frame has a partner, in every pose
/// `partner's world = placing × frame's world × basis`.
pub(crate) struct SameSkeleton {
    pub fit: Fit,
    partners: Vec<Option<usize>>,
    /// The model's frames for names that it has with another prefix.
    renamed: HashMap<String, usize>,
    placing: Affine3A,
    changes: Vec<Change>,
}

/// A frame's matrix in the model is `before × its matrix in the source × basis`.
#[derive(Clone, Copy)]
struct Change {
    before: Affine3A,
    basis: Affine3A,
    rest: Affine3A,
}

impl SameSkeleton {
    pub fn new(model: &Asset, source: &Asset) -> Self {
        let (partners, renamed) = pair_by_name(model, source);
        let rests = source.frames.iter().map(|frame| affine(&frame.matrix));
        let changes =
            rests.map(|rest| Change { before: Affine3A::IDENTITY, basis: Affine3A::IDENTITY, rest }).collect();
        let mut same = Self { fit: Fit::Same, partners, renamed, placing: Affine3A::IDENTITY, changes };
        let rigs = Rigs::new(model, source, same.pairs().collect());
        if rigs.pairs.is_empty() || rigs.shares_few_names() {
            same.fit = Fit::OtherNames;
        } else {
            same.align(&rigs);
        }
        same
    }

    fn align(&mut self, rigs: &Rigs<'_>) {
        let Some(top) = rigs.top() else { return };
        let lengths =
            Ratio::of(rigs.joined.iter().map(|pair| rigs.locals(*pair).map(|local| local.translation.length())));
        let is_reoriented = rigs.is_reoriented(top);
        // Bodies of about one size share their clips as they are, as they do in a game.
        let is_rescaled = (lengths.median - 1.0).abs() > if lengths.spread < 0.02 { 1e-3 } else { 0.25 };
        let factor = if is_rescaled { lengths.median } else { 1.0 };
        let (grow, shrink) = (scaling(factor), scaling(factor.recip()));
        let [own, theirs] = rigs.worlds(top);
        self.placing = scaling(size(&own) * factor / size(&theirs));

        // The top bone is at the same place either in its parent or in the world.
        let [own_local, their_local] = rigs.locals(top);
        let reach = rigs.reach() / size(&rigs.parent_worlds(top)[0]);
        let in_parent = difference(own_local, grow * their_local * shrink, reach);
        let in_world = difference(own_local, self.between_parents(rigs, top) * their_local * shrink, reach);
        let is_unclear = in_world.min(in_parent) > 0.6 && (in_world - in_parent).abs() > 0.02;
        // A file of clips may rest in any pose. A game binds a .x file's keys as they are; other files are y-up worlds.
        let is_in_world = if is_unclear { rigs.source.x.encoding.is_none() } else { in_world < in_parent - 0.02 };
        let is_reseated = is_reoriented || is_in_world;
        let is_adrift = is_unclear && !rigs.source.placements.is_empty();
        if !is_reoriented && (is_adrift || lengths.spread > 0.12 || rigs.share_turned() > 0.4) {
            self.fit = Fit::OtherBuild;
        }
        for &pair in &rigs.pairs {
            let [own, theirs] = rigs.worlds(pair);
            let has_own_axes = is_reoriented || (is_reseated && !rigs.is_bone[pair.1]);
            let mut basis = if has_own_axes { (self.placing * theirs).inverse() * own } else { shrink };
            if rigs.is_bone[pair.1] {
                basis.translation = Vec3::ZERO.into();
            }
            let before = match rigs.source.frames[pair.0].parent {
                _ if !is_reseated => grow,
                Some(parent) if rigs.is_joined(pair) => self.changes[parent.index()].basis.inverse(),
                _ => self.between_parents(rigs, pair),
            };
            if before.is_finite() && basis.is_finite() && basis.inverse().is_finite() {
                self.changes[pair.0] = Change { before, basis, ..self.changes[pair.0] };
            }
        }
        if !is_reseated || !self.placing.is_finite() {
            self.placing = grow;
        }
    }

    fn between_parents(&self, rigs: &Rigs<'_>, pair: Pair) -> Affine3A {
        let [own, theirs] = rigs.parent_worlds(pair);
        own.inverse() * self.placing * theirs
    }

    /// Each frame of the source that has a partner, with it.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.partners.iter().enumerate().filter_map(|(frame, partner)| Some((frame, (*partner)?)))
    }

    pub fn partner(&self, frame: FrameId) -> Option<FrameId> {
        self.partners[frame.index()].map(FrameId::new)
    }

    pub fn renamed(&self, name: &str) -> Option<usize> {
        self.renamed.get(name).copied()
    }

    pub fn placing(&self) -> Affine3A {
        self.placing
    }

    pub fn basis(&self, frame: FrameId) -> Affine3A {
        self.changes[frame.index()].basis
    }

    /// The keys of one of the source's frames as its partner needs them. `None` if it needs them as they are.
    pub fn carried_over(&self, frame: FrameId, animation: &Animation) -> Option<Animation> {
        let Change { before, basis, rest } = self.changes[frame.index()];
        if [before, basis].iter().all(|change| change.abs_diff_eq(Affine3A::IDENTITY, 1e-5)) {
            return None;
        }
        let mut ticks = KeyKind::ALL.map(|kind| animation.ticks(kind)).concat();
        ticks.sort_unstable();
        ticks.dedup();
        let (old, rest, mut new) = (animation.channels(), Transform::decompose(&rest), Channels::default());
        for tick in ticks {
            let parts = Transform::decompose(&(before * old.at(tick.into(), rest).compose() * basis));
            new.rotation.push(tick, parts.rotation);
            new.scale.push(tick, parts.scale);
            new.position.push(tick, parts.position);
        }
        Some(new.into())
    }
}

/// The partner of each of the source's frames, and the model's frames for the names that only match without a prefix.
fn pair_by_name(model: &Asset, source: &Asset) -> (Vec<Option<usize>>, HashMap<String, usize>) {
    let names = Names::of_frames(model);
    let find = |label: &Label| Some(names.find(label, &mut Warnings::default())?[0]);
    let (own, theirs) = (
        BareNames::new(bone_labels(model).map(|label| &*label.name)),
        BareNames::new(bone_labels(source).map(|label| &*label.name)),
    );
    let mut renamed = HashMap::new();
    for label in bone_labels(source).filter(|label| find(label).is_none()) {
        let frame = theirs.name_in(&own, &label.name).and_then(|name| find(&Label::named(name)));
        renamed.extend(frame.map(|frame| (label.name.to_string(), frame)));
    }
    let partner = |label: &Label| find(label).or_else(|| renamed.get(&*label.name).copied());
    (source.frames.iter().map(|frame| partner(&frame.label)).collect(), renamed)
}

/// The frames that do more than hold a mesh, and those that tracks wait for.
fn bone_labels(asset: &Asset) -> impl Iterator<Item = &Label> {
    let mut holds_mesh = vec![false; asset.frames.len()];
    for placement in asset.placements.iter().filter(|placement| !placement.bones.is_empty()) {
        if let Some(frame) = placement.frame {
            holds_mesh[frame.index()] = true;
        }
    }
    let frames = asset.frames.iter().zip(holds_mesh).zip(is_bone(asset));
    let bones = frames.filter(|((_, holds_mesh), is_bone)| *is_bone || !holds_mesh).map(|((frame, _), _)| &frame.label);
    bones.chain(asset.clips.iter().flat_map(|clip| &clip.free_tracks).map(|(label, _)| label))
}

fn scaling(factor: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(factor))
}

fn size(matrix: &Affine3A) -> f32 {
    matrix.matrix3.determinant().abs().cbrt()
}

/// The angle between two matrices, and their distance as a share of `reach`.
fn difference(one: Affine3A, other: Affine3A, reach: f32) -> f32 {
    if handedness(&one) != handedness(&other) {
        return f32::MAX;
    }
    let [one, other] = [one, other].map(|matrix| Transform::decompose(&matrix));
    let reach = reach.max(one.position.length()).max(other.position.length()).max(f32::MIN_POSITIVE);
    one.rotation.angle_between(other.rotation) + one.position.distance(other.position) / reach
}
