//! An asset's frames, with what retargeting needs to know of each: its name's meaning, its skin and its bind pose.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::flesh::{self, Flesh};
use super::words::{Meaning, Word};
use crate::asset::{Asset, FrameId, Placement, Transform, affine, handedness, worlds_of};

/// A twist bone is compared with so many of the bones beside it.
const MOST_SIBLINGS: usize = 64;

pub(super) struct Skeleton {
    /// Depth first, as the asset's frames.
    pub bones: Vec<Bone>,
    /// The world matrices at rest.
    pub rest: Vec<Affine3A>,
    /// The axes in which the main skin was modelled, as they lie in [`Self::bind_pose`].
    pub mesh_axes: Mat3,
    pub has_flesh: bool,
    /// The world matrix of each bone when its skin was bound.
    bound: Vec<Option<Affine3A>>,
}

pub(super) struct Bone {
    pub parent: Option<usize>,
    /// At rest.
    pub local: Affine3A,
    pub meaning: Meaning,
    pub flesh: Flesh,
    /// Some vertex has a weight for it.
    pub is_skinned: bool,
    /// It moves vertices, or a bone below it does.
    pub carries_flesh: bool,
    /// The first bone after it that is not below it.
    end: usize,
}

pub(super) fn origin(world: &Affine3A) -> Vec3 {
    world.translation.into()
}

pub(super) fn turn(world: &Affine3A) -> Quat {
    Transform::decompose(world).rotation
}

impl Skeleton {
    /// `local` gives each frame's matrix at rest.
    pub fn new(asset: &Asset, local: impl Fn(FrameId) -> Affine3A) -> Self {
        let frames = asset.frames.iter().zip(flesh::of_each_frame(asset)).enumerate();
        let bone = frames.map(|(index, (frame, (flesh, is_skinned)))| Bone {
            parent: frame.parent.map(FrameId::index),
            local: local(FrameId::new(index)),
            meaning: Meaning::of(&frame.label.name),
            carries_flesh: is_skinned || flesh.count > 0,
            flesh,
            is_skinned,
            end: index + 1,
        });
        let mut bones: Vec<Bone> = bone.collect();
        for index in (0..bones.len()).rev() {
            if let Bone { parent: Some(parent), end, carries_flesh, .. } = bones[index] {
                bones[parent].end = bones[parent].end.max(end);
                bones[parent].carries_flesh |= carries_flesh;
            }
        }
        let mut skeleton = Self {
            rest: worlds_of(asset.frames.iter().zip(&bones).map(|(frame, bone)| (frame.parent, bone.local))),
            mesh_axes: Mat3::IDENTITY,
            has_flesh: bones.iter().any(|bone| bone.carries_flesh),
            bound: vec![None; bones.len()],
            bones,
        };
        skeleton.find_bind_pose(asset);
        skeleton
    }

    /// Offsets place the bones in their mesh's space. One bone, which stays as it is at rest, brings that into the world.
    fn find_bind_pose(&mut self, asset: &Asset) {
        let mut skins: Vec<&Placement> = asset.placements.iter().filter(|placed| !placed.bones.is_empty()).collect();
        skins.sort_by_key(|placed| std::cmp::Reverse(placed.bones.len()));
        for (number, placed) in skins.into_iter().enumerate() {
            let all = placed.bones.iter().zip(&asset.meshes[placed.mesh.index()].bones);
            let used = all.filter(|(_, skin)| !skin.vertices.is_empty());
            let offsets: Vec<(usize, Affine3A)> =
                used.map(|(bone, skin)| (bone.index(), affine(&skin.offset))).collect();
            let anchor =
                offsets.iter().max_by_key(|(bone, _)| (self.bound[*bone].is_some(), self.bones[*bone].end - bone));
            let Some(&(anchor, offset)) = anchor else { continue };
            let mesh = self.bound[anchor].unwrap_or(self.rest[anchor]) * offset;
            if number == 0 {
                self.mesh_axes = Mat3::from_quat(turn(&mesh));
            }
            for (bone, offset) in offsets {
                let world = mesh * offset.inverse();
                if world.is_finite() && handedness(&world) == handedness(&self.rest[bone]) {
                    self.bound[bone].get_or_insert(world);
                }
            }
        }
        self.bind_like_twist_bones();
        // Some exporters leave each bone's vertices in a space of their own, and their offsets say nothing of a pose.
        let lengths = (0..self.bones.len()).filter_map(|bone| {
            let parent = self.bones[bone].parent?;
            let bound = origin(&self.bound[bone]?).distance(origin(&self.bound[parent]?));
            Some((bound, origin(&self.rest[bone]).distance(origin(&self.rest[parent]))))
        });
        let (off, whole) =
            lengths.fold((0.0, 0.0), |(off, whole), (bound, rest)| (off + (bound - rest).abs(), whole + rest));
        if off > 0.4 * whole {
            self.forget_bind_pose();
        }
    }

    /// A limb's bone has no offset if a twist bone that starts at its joint has all of its skin.
    fn bind_like_twist_bones(&mut self) {
        for twist in 0..self.bones.len() {
            let Bone { parent: Some(parent), local, meaning, .. } = self.bones[twist] else { continue };
            let (Some(Word::Twist), Some(bound)) = (meaning.word, self.bound[twist]) else { continue };
            let is_beside = |bone: &usize| {
                self.bones[*bone].local.translation.distance(local.translation) < 0.02 * local.translation.length()
            };
            let twin =
                self.children(parent).take(MOST_SIBLINGS).filter(is_beside).find(|bone| self.bound[*bone].is_none());
            if let Some(twin) = twin {
                self.bound[twin] = Some(bound * self.rest[twist].inverse() * self.rest[twin]);
            }
        }
    }

    /// Makes the rest pose stand for it.
    pub fn forget_bind_pose(&mut self) {
        self.bound.fill(None);
        self.mesh_axes = Mat3::IDENTITY;
    }

    /// The world matrices with the chosen bones turned as their skin was bound. Every bone keeps its length at rest,
    /// which may be the middle of a step, while a skin is bound in a plain stance.
    pub fn bind_pose(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<Affine3A> {
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(self.bones.len());
        for (index, bone) in self.bones.iter().enumerate() {
            let parent = bone.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent]);
            let mut world = parent * bone.local;
            if let Some(bound) = self.bound[index]
                && is_chosen(index)
            {
                let turned = Affine3A::from_quat(turn(&bound) * turn(&self.rest[index]).inverse());
                world.matrix3 = turned.matrix3 * self.rest[index].matrix3;
                if let Some(bound_parent) = bone.parent.and_then(|parent| self.bound[parent])
                    && let Some(direction) = (parent * bound_parent.inverse())
                        .transform_vector3a(bound.translation - bound_parent.translation)
                        .try_normalize()
                {
                    world.translation = parent.translation + direction * world.translation.distance(parent.translation);
                }
            }
            worlds.push(world);
        }
        worlds
    }

    pub fn word(&self, bone: usize) -> Option<Word> {
        self.bones[bone].meaning.word
    }

    /// The bone, its parent, and so on.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |bone| self.bones[*bone].parent)
    }

    pub fn ancestors(&self, bone: usize) -> impl Iterator<Item = usize> {
        self.lineage(bone).skip(1)
    }

    pub fn below(&self, bone: usize) -> std::ops::Range<usize> {
        bone + 1..self.bones[bone].end
    }

    pub fn children(&self, bone: usize) -> impl Iterator<Item = usize> {
        let next = std::iter::successors(Some(bone + 1), |child| self.bones.get(*child).map(|child| child.end));
        next.take_while(move |child| *child < self.bones[bone].end)
    }

    /// Whether `other` is `bone` or below it.
    pub fn holds(&self, bone: usize, other: usize) -> bool {
        (bone..self.bones[bone].end).contains(&other)
    }

    /// The lowest bone that holds both.
    pub fn fork(&self, [one, other]: [usize; 2]) -> Option<usize> {
        self.lineage(one).find(|bone| self.holds(*bone, other))
    }

    /// For each bone, whether it is one of `bones` or above one.
    pub fn leading_to(&self, bones: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut leads = vec![false; self.bones.len()];
        for bone in bones {
            for bone in self.lineage(bone) {
                if std::mem::replace(&mut leads[bone], true) {
                    break;
                }
            }
        }
        leads
    }

    /// Where a bone ends, going by its vertices.
    pub fn tip(&self, bone: usize, worlds: &[Affine3A]) -> Option<Vec3> {
        let flesh = &self.bones[bone].flesh;
        let along = flesh.centre.try_normalize()?;
        let reach = flesh.outline.iter().fold(0.0, |reach, point| point.dot(along).max(reach));
        Some(worlds[bone].transform_point3(along * reach))
    }

    /// The middle of the vertices of a bone and those below it, or else of those bones.
    pub fn centre(&self, bone: usize, worlds: &[Affine3A]) -> Vec3 {
        let bones = bone..self.bones[bone].end;
        let (mut sum, mut count) = (Vec3::ZERO, 0.0);
        for index in bones {
            let flesh = &self.bones[index].flesh;
            let weight = if self.bones[bone].carries_flesh { flesh.count as f32 } else { 1.0 };
            sum += worlds[index].transform_point3(flesh.centre) * weight;
            count += weight;
        }
        if count > 0.0 { sum / count } else { origin(&worlds[bone]) }
    }
}
