//! Tells a frame whose axes a program has turned, which the game must not see, from one that the artist has moved.

use glam::{Affine3A, Vec3, Vec3A};

use super::clips::pair_clips;
use super::copy::{Comparison, have_same_axes, stretch};
use super::fit::{Fit, SkinSpace};
use super::outward::Stance;
use crate::asset::{FrameId, Poser, affine};
use crate::formats::export::invert;

/// So many clips are asked how a frame's axes lie.
const CLIPS_ASKED: usize = 4;
/// So many of the frames below an object are asked whether it has moved.
const DESCENDANTS_ASKED: usize = 64;

/// The world matrices of the original's frames and of the copy's, at a moment when they may be alike.
pub(super) struct WorldsCompared {
    pub original: Vec<Affine3A>,
    pub edited: Vec<Affine3A>,
}

pub(super) struct Evidence<'a> {
    comparison: &'a Comparison<'a>,
    fit: Fit,
    pub moments: Vec<WorldsCompared>,
    /// For each frame of the copy that a skin binds, the matrix from its space to its node's.
    pub by_skins: Vec<Option<Affine3A>>,
    /// The copy's bones have their own axes, and its skins were bound in another pose.
    pub is_rebound: bool,
    children: Vec<Vec<usize>>,
}

impl<'a> Evidence<'a> {
    pub fn new(comparison: &'a Comparison<'a>, fit: Fit, spaces: &[Option<SkinSpace<'_>>]) -> Self {
        let edited = comparison.edited;
        let mut by_skins = vec![None; edited.frames.len()];
        for space in spaces.iter().flatten() {
            for bone in &space.shared {
                let to_node = bone.joint.offset * invert(&(bone.offset * space.outward));
                by_skins[bone.frame] = by_skins[bone.frame].or(Some(to_node).filter(Affine3A::is_finite));
            }
        }
        let mut children = vec![Vec::new(); edited.frames.len()];
        for (index, frame) in edited.frames.iter().enumerate() {
            if let Some(parent) = frame.parent {
                children[parent.index()].push(index);
            }
        }
        let mut evidence =
            Self { comparison, fit, moments: moments(comparison), by_skins, is_rebound: false, children };
        evidence.is_rebound = evidence.votes_for_rebound() > 0;
        if evidence.is_rebound {
            evidence.by_skins.fill(None);
        }
        evidence
    }

    /// A child of a turned bone stands elsewhere in that bone's space. In another pose it stands where it did.
    fn votes_for_rebound(&self) -> i32 {
        let Comparison { edited, outward, .. } = *self.comparison;
        let vote = |child: usize| {
            let bone = edited.frames[child].parent?.index();
            let turn = self.by_skins[bone]?;
            let world = |frame| Some(outward.nodes[self.comparison.node_of(frame)?].world(self.fit.stance));
            let own = (invert(&world(bone)?) * world(child)?).translation;
            let place = affine(&edited.frames[child].matrix).translation;
            let is_there = |place: Vec3A| i32::from(place.distance(own) < 0.01 * own.length());
            Some(is_there(place * stretch(&turn)) - is_there(turn.transform_vector3a(place)))
        };
        (0..edited.frames.len()).filter_map(vote).sum()
    }

    /// Whether what an object carries has stayed in place although its matrix is another, as it does when transforms
    /// are applied. `actual` takes the copy's frame into its parent's space, and `expected` and `moved` its node.
    pub fn has_stayed(&self, frame: usize, actual: &Affine3A, expected: &Affine3A, moved: &Affine3A) -> bool {
        let Comparison { original, edited, outward, ref worlds, ref links, known, .. } = *self.comparison;
        let Some(node) = self.comparison.node_of(frame) else { return false };
        let into_node = invert(&outward.nodes[node].world(self.fit.stance));
        let into_parent = *actual * invert(&worlds[frame]);
        let mut own = Vec::new();
        let mut copied = Vec::new();
        for below in self.family(frame) {
            let Some(node) = self.comparison.node_of(below).map(|node| &outward.nodes[node]) else { continue };
            let (own_place, place) = (into_node * node.world(self.fit.stance), into_parent * worlds[below]);
            if node.is_skinned() {
                continue;
            } else if let (Some(shape), Some(placement)) = (&node.shape, links.placements[below]) {
                let mesh = &original.meshes[original.placements[shape.placement].mesh.index()];
                let own_place = own_place * shape.matrix;
                own.extend(
                    mesh.faces.corners.iter().map(|&at| own_place.transform_point3(mesh.positions[at as usize])),
                );
                let positions = &edited.meshes[edited.placements[placement].mesh.index()].positions;
                copied.extend(positions.iter().map(|&position| place.transform_point3(position)));
            } else if below != frame {
                own.push(own_place.translation.into());
                copied.push(place.translation.into());
            }
        }
        let [least, most] = bounds(&copied, &Affine3A::IDENTITY);
        let error = |matrix: &Affine3A| {
            let [own_least, own_most] = bounds(&own, matrix);
            own_least.distance(least) + own_most.distance(most)
        };
        // Where both fit, another program has probably done it, and otherwise the artist.
        let margin = 1e-3 * least.distance(most) * if known.is_some() { -1.0 } else { 1.0 };
        !own.is_empty() && error(expected) < error(moved) + margin
    }

    fn family(&self, frame: usize) -> Vec<usize> {
        let mut family = vec![frame];
        let mut next = 0;
        while next < family.len() && family.len() < DESCENDANTS_ASKED {
            family.extend(self.children[family[next]].iter().take(DESCENDANTS_ASKED));
            next += 1;
        }
        family
    }
}

fn bounds(points: &[Vec3], matrix: &Affine3A) -> [Vec3; 2] {
    let points = points.iter().map(|&point| matrix.transform_point3(point));
    points.fold([Vec3::MAX, Vec3::MIN], |[least, most], point| [least.min(point), most.max(point)])
}

fn moments(comparison: &Comparison<'_>) -> Vec<WorldsCompared> {
    let Comparison { original, edited, outward, .. } = *comparison;
    let at_rest = |stance| WorldsCompared {
        original: (0..original.frames.len())
            .map(|frame| outward.frame_world(Some(FrameId::new(frame)), stance))
            .collect(),
        edited: comparison.worlds.clone(),
    };
    let clips = pair_clips(original, edited).copies;
    let pairs = original.clips.iter().zip(clips).filter_map(|(own, copy)| Some((own, &edited.clips[copy?])));
    let at_start = pairs.take(CLIPS_ASKED).map(|(own, copy)| WorldsCompared {
        original: Poser::new(original, own).worlds(0.0),
        edited: Poser::new(edited, copy).worlds(0.0),
    });
    [Stance::Bound, Stance::Resting].map(at_rest).into_iter().chain(at_start).collect()
}

pub(super) fn without_translation(matrix: &Affine3A) -> Affine3A {
    Affine3A { translation: Vec3A::ZERO, ..*matrix }
}

/// The first of `candidates` that some sighting confirms.
pub(super) fn confirmed(candidates: &[Affine3A], sightings: &[Affine3A]) -> Option<Affine3A> {
    candidates.iter().copied().find(|candidate| sightings.iter().any(|seen| have_same_axes(candidate, seen)))
}
