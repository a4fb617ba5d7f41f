//! Gives each frame of the copy its home among the original's, and brings in those that are moved or new.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};

use super::Take;
use super::account::Account;
use super::axes::{Evidence, without_translation};
use super::copy::{Comparison, is_near, stretch};
use super::fit::{Fit, SkinSpace};
use super::keys::{Kinds, keyed_kinds, kinds_off_rest};
use super::outward::Stance;
use crate::asset::{Asset, Frame, FrameId, Label, affine, handedness, matrix_array};
use crate::formats::export::{Axes, Role, invert};

/// The frame of the result that a frame of the copy is, or moves with.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub frame: Option<FrameId>,
    /// From the copy's frame's space to that one's.
    pub matrix: Affine3A,
}

/// A frame's own matrix is `before`, times those of the copy's frames in `chain`, times `after`.
pub(super) struct Mover {
    pub frame: FrameId,
    pub before: Affine3A,
    /// From the top down.
    pub chain: Vec<usize>,
    pub after: Affine3A,
}

pub(super) struct Homes {
    /// For each frame of the copy.
    pub list: Vec<Home>,
    pub movers: Vec<Mover>,
    /// The copy's skins were bound in another pose, and so need offsets of their own.
    pub is_rebound: bool,
    /// The same keys then make another motion.
    pub has_moved_frames: bool,
}

/// What a frame of the copy hands down to its children.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub home: Home,
    /// The frame of the copy that is `home.frame`, with its `home.matrix`.
    pub owner: (Option<usize>, Affine3A),
    /// How another program has turned and scaled its axes.
    pub turn: Affine3A,
    /// How far the artist has moved it as a bone, in its own space.
    pub shift: Vec3A,
    /// How the artist has moved an armature that no frame stands for.
    pub drift: Affine3A,
}

pub(super) struct Restorer<'a> {
    pub comparison: &'a Comparison<'a>,
    pub fit: Fit,
    pub evidence: Evidence<'a>,
    pub keyed: Vec<Kinds>,
    pub off_rest: Vec<Kinds>,
    has_linked_below: Vec<bool>,
    has_children: Vec<bool>,
    /// Otherwise the copy's format may have no parents.
    has_tree: bool,
    result: &'a mut Asset,
    account: &'a mut Account,
    movers: Vec<Mover>,
    shifts: Vec<Vec3A>,
}

pub(super) fn restore<'a>(
    comparison: &'a Comparison<'a>,
    fit: Fit,
    spaces: &[Option<SkinSpace<'_>>],
    result: &'a mut Asset,
    account: &'a mut Account,
) -> Homes {
    let frames = &comparison.edited.frames;
    let mut has_linked_below = vec![false; frames.len()];
    let mut has_children = vec![false; frames.len()];
    for (index, frame) in frames.iter().enumerate().rev() {
        if let Some(parent) = frame.parent.map(FrameId::index) {
            has_linked_below[parent] |= has_linked_below[index] || comparison.frame_of(index).is_some();
            has_children[parent] = true;
        }
    }
    let mut restorer = Restorer {
        comparison,
        fit,
        evidence: Evidence::new(comparison, fit, spaces),
        keyed: keyed_kinds(comparison.original),
        off_rest: kinds_off_rest(comparison.edited, comparison.outward.size * fit.scale),
        has_tree: comparison.known.is_some() || has_children.contains(&true),
        has_linked_below,
        has_children,
        shifts: vec![Vec3A::ZERO; result.frames.len()],
        result,
        account,
        movers: Vec::new(),
    };
    let inward = invert(&fit.outward());
    let home = Home { frame: None, matrix: inward };
    let top = Step { home, owner: (None, inward), turn: inward, shift: Vec3A::ZERO, drift: Affine3A::IDENTITY };
    let mut steps: Vec<Step> = Vec::with_capacity(frames.len());
    for (index, frame) in frames.iter().enumerate() {
        let above = frame.parent.map_or(top, |parent| steps[parent.index()]);
        steps.push(restorer.step(index, &above));
    }
    restorer.shift_offsets();
    let list = steps.iter().map(|step| step.home).collect();
    let mut pairs = comparison.original.frames.iter().zip(&restorer.result.frames);
    let has_moved_frames = pairs.any(|(own, new)| own.parent != new.parent || own.matrix != new.matrix);
    Homes { list, movers: restorer.movers, is_rebound: restorer.evidence.is_rebound, has_moved_frames }
}

impl Comparison<'_> {
    /// The original's frame that a frame of the copy is. Where a skin stands means nothing.
    fn frame_of(&self, index: usize) -> Option<(FrameId, Affine3A)> {
        let node = &self.outward.nodes[self.node_of(index)?];
        if self.is_skinned(index) { None } else { node.frame }
    }

    /// The nearest frame above that the copy has too.
    fn shared_parent(&self, frame: FrameId) -> Option<FrameId> {
        let parent = |frame: &FrameId| self.original.frames[frame.index()].parent;
        let copy_of = |frame: FrameId| self.links.nodes.copies[self.outward.of_frames[frame.index()]?];
        std::iter::successors(parent(&frame), parent)
            .find(|&above| copy_of(above).is_some_and(|own| !self.is_skinned(own)))
    }
}

impl Restorer<'_> {
    fn step(&mut self, index: usize, above: &Step) -> Step {
        let actual = above.home.matrix * affine(&self.comparison.edited.frames[index].matrix);
        if let Some((frame, axes)) = self.comparison.frame_of(index) {
            return self.old_frame(index, frame, axes, actual, above);
        }
        if self.is_new_frame(index) {
            return self.new_frame(index, actual, above);
        }
        let mut step = Step { home: Home { matrix: actual, ..above.home }, ..*above };
        let armature = self.comparison.outward.armature;
        if armature.is_some() && self.comparison.node_of(index) == armature {
            let moved = actual * invert(&above.turn);
            let is_plain = is_near(&actual, &Affine3A::IDENTITY, self.comparison.outward.tolerance());
            if is_plain || self.evidence.has_stayed(index, &actual, &Affine3A::IDENTITY, &moved) {
                step.turn = without_translation(&actual);
            } else if !is_near(&moved, &Affine3A::IDENTITY, self.comparison.outward.tolerance()) {
                step.drift = moved;
            }
        }
        step
    }

    fn is_new_frame(&self, index: usize) -> bool {
        let Comparison { edited, outward, ref links, take, known, .. } = *self.comparison;
        let holds_rigid_mesh = links.placements[index].is_some() && !self.comparison.is_skinned(index);
        if take == Take::Clips || self.comparison.is_neutral(index) {
            return false;
        }
        if let Some(node) = self.comparison.node_of(index) {
            // A mesh without a frame of its own needs one to be animated.
            return holds_rigid_mesh && !outward.nodes[node].is_skinned() && self.off_rest[index] != Kinds::default();
        }
        let frame = &edited.frames[index];
        // Exporters add bones for the tips of others, and nodes for cameras and lights.
        let is_added = known.is_none() && (frame.parent.is_none() || frame.label.name.ends_with("_end"));
        let is_wanted = self.has_children[index] || !(is_added || self.comparison.is_skinned(index));
        links.is_weighted[index] || holds_rigid_mesh || (is_wanted && !self.has_linked_below[index])
    }

    fn new_frame(&mut self, index: usize, actual: Affine3A, above: &Step) -> Step {
        let mirror = if handedness(&above.home.matrix) < 0.0 { Axes::WORLD.matrix() } else { Affine3A::IDENTITY };
        let turn = Affine3A::from_scale(Vec3::splat(stretch(&above.turn)));
        let matrix = mirror * turn;
        let name = &self.comparison.edited.frames[index].label.name;
        let frame = FrameId::new(self.result.frames.len());
        self.result.frames.push(Frame::new(
            Label::named(name),
            above.home.frame,
            matrix_array(&(actual * invert(&matrix))),
        ));
        self.account.note("new frames", name);
        self.finish(index, Home { frame: Some(frame), matrix }, above, Affine3A::IDENTITY, turn)
    }

    /// `gap` leads from the frame's parent to its parent in the copy.
    fn finish(&mut self, index: usize, home: Home, above: &Step, gap: Affine3A, turn: Affine3A) -> Step {
        let parent = |frame: &usize| self.comparison.edited.frames[*frame].parent.map(FrameId::index);
        let upwards = std::iter::successors(Some(index), parent);
        let mut chain: Vec<usize> = upwards.take_while(|&frame| Some(frame) != above.owner.0).collect();
        chain.reverse();
        let (before, after) = (invert(&gap) * above.owner.1, invert(&home.matrix));
        if let Some(frame) = home.frame
            && (before * after).is_finite()
        {
            self.movers.push(Mover { frame, before, chain, after });
        }
        Step { home, owner: (Some(index), home.matrix), turn, shift: Vec3A::ZERO, drift: Affine3A::IDENTITY }
    }

    fn old_frame(&mut self, index: usize, frame: FrameId, axes: Affine3A, actual: Affine3A, above: &Step) -> Step {
        let Comparison { original, outward, take, .. } = *self.comparison;
        let own = &original.frames[frame.index()];
        let has_other_parent = self.has_tree && above.home.frame != self.comparison.shared_parent(frame);
        let pair = self.pair(index, frame, axes, actual, above, has_other_parent);
        let is_bone = self.comparison.node_of(index).is_some_and(|node| outward.nodes[node].role == Role::Bone);
        let (mut matrix, mut shift) = if is_bone { self.bone(&pair, above) } else { (self.object(&pair), Vec3A::ZERO) };
        let turn = axes * without_translation(&matrix);
        let mut gap = Affine3A::IDENTITY;
        if above.home.frame != own.parent && !(has_other_parent && take == Take::All) {
            let [above, parent] =
                [above.home.frame, own.parent].map(|frame| outward.frame_world(frame, Stance::Resting));
            gap = invert(&above) * parent;
        }
        let local = gap * affine(&own.matrix);
        let wanted = if take != Take::All {
            matrix.translation += std::mem::take(&mut shift);
            local
        } else if has_other_parent {
            self.result.frames[frame.index()].parent = above.home.frame;
            self.account.note("frames with another parent", &own.label.name);
            actual * invert(&matrix)
        } else if is_bone {
            Affine3A::from_translation((-above.shift).into())
                * above.drift
                * local
                * Affine3A::from_translation(shift.into())
        } else {
            self.with_unkeyed_parts(&pair, local, actual * invert(&matrix))
        };
        let new = invert(&gap) * wanted;
        if new.is_finite() && ((has_other_parent && take == Take::All) || !is_near(&wanted, &local, pair.tolerance)) {
            self.result.frames[frame.index()].matrix = matrix_array(&new);
            self.account.note("moved frames", &own.label.name);
        }
        self.shifts[frame.index()] = shift;
        Step { shift, ..self.finish(index, Home { frame: Some(frame), matrix }, above, gap, turn) }
    }

    /// A skin stays where it is when a bone is moved under it.
    fn shift_offsets(&mut self) {
        for placements in self.result.placements.chunk_by(|a, b| a.mesh == b.mesh) {
            let mesh = &mut self.result.meshes[placements[0].mesh.index()];
            for (slot, frame) in placements[0].bones.iter().enumerate() {
                if self.shifts[frame.index()] != Vec3A::ZERO {
                    let offset = &mut Arc::make_mut(mesh).bones[slot].offset;
                    let back = Affine3A::from_translation((-self.shifts[frame.index()]).into());
                    *offset = matrix_array(&(back * affine(offset)));
                }
            }
        }
    }
}
