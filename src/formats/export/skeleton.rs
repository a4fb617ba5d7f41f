//! Which frames are bones. All bones of a model belong to one armature, since a mesh can follow only one.

use glam::Vec3;

use super::shear::parts_are_exact;
use crate::asset::FrameId;
use crate::scene::{Instance, Model};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Object,
    Armature,
    Bone,
}

pub(super) struct Skeleton {
    /// For each frame. `None` if it only held a skinned mesh, which has a node of its own.
    pub roles: Vec<Option<Role>>,
    /// No frame can be the armature, so a node above them all must.
    pub needs_armature: bool,
    changes_hand: Vec<bool>,
}

/// What hangs on a frame.
#[derive(Clone, Copy, Default)]
struct Load {
    joint: bool,
    keyed: bool,
    rigid_mesh: bool,
    skinned_mesh: bool,
    /// Children that are kept.
    children: usize,
    /// Children that are joints, or have one below them.
    limbs: usize,
    last_limb: usize,
}

impl Load {
    fn is_limb(&self) -> bool {
        self.joint || self.limbs > 0
    }

    fn is_spent(&self) -> bool {
        self.skinned_mesh && !self.rigid_mesh && !self.joint && self.children == 0
    }
}

impl Skeleton {
    pub fn new(model: &Model) -> Self {
        let mut skeleton =
            Self { roles: Vec::new(), needs_armature: false, changes_hand: frames_that_change_hand(model) };
        let loads = skeleton.loads(model);
        let armature = skeleton.armature(model, &loads);
        skeleton.needs_armature = armature.is_none() && loads[model.frames().len()].is_limb();
        for (index, (frame, load)) in model.frames().iter().zip(&loads).enumerate() {
            let is_bone = match frame.parent.and_then(|parent| skeleton.roles[parent.index()]) {
                // Blender drops the keys of an FBX mesh that is the child of an armature.
                Some(Role::Armature) => load.is_limb() || load.keyed,
                Some(Role::Bone) => load.is_limb() || load.keyed || load.children > 0 || !load.rigid_mesh,
                Some(Role::Object) => false,
                None => skeleton.needs_armature && load.is_limb(),
            };
            skeleton.roles.push(match is_bone {
                _ if load.is_spent() => None,
                _ if armature == Some(index) => Some(Role::Armature),
                true => Some(Role::Bone),
                false => Some(Role::Object),
            });
        }
        skeleton
    }

    /// No one winding suits a mesh that clips mirror, so it becomes a skin of one joint.
    pub fn is_skinned(&self, model: &Model, instance: &Instance) -> bool {
        let changes_hand = |frame: FrameId| self.changes_hand[frame.index()];
        model.meshes()[instance.mesh.index()].skin().is_some() || instance.frame.is_some_and(changes_hand)
    }

    /// One for each frame, and a last for the top level.
    fn loads(&self, model: &Model) -> Vec<Load> {
        let top = model.frames().len();
        let place = |frame: Option<FrameId>| frame.map_or(top, FrameId::index);
        // A file without meshes holds a skeleton.
        let mut loads = vec![Load { joint: model.instances().is_empty(), ..Load::default() }; top];
        loads.push(Load::default());
        for track in model.clips().iter().flat_map(|clip| &clip.tracks) {
            loads[track.frame.index()].keyed = true;
        }
        for instance in model.instances() {
            if self.is_skinned(model, instance) {
                loads[place(instance.frame)].skinned_mesh = true;
                for &joint in &instance.joints {
                    loads[place(joint)].joint = true;
                }
            } else {
                loads[place(instance.frame)].rigid_mesh = true;
            }
        }
        for (index, frame) in model.frames().iter().enumerate().rev() {
            let load = loads[index];
            let parent = &mut loads[place(frame.parent)];
            parent.children += usize::from(!load.is_spent());
            if load.is_limb() {
                parent.limbs += 1;
                parent.last_limb = index;
            }
        }
        loads
    }

    /// Of the frames that stand above all joints, the highest; or the lowest that scales, since bones cannot.
    fn armature(&self, model: &Model, loads: &[Load]) -> Option<usize> {
        let mut above = loads.last()?;
        let mut armature = None;
        while above.limbs == 1 && !above.joint {
            let index = above.last_limb;
            let frame = &model.frames()[index];
            let sizes = frame.rest.scale.abs();
            let is_regular = sizes.min_element() > 1e-6 && parts_are_exact(&frame.matrix, &frame.rest);
            if loads[index].joint || self.changes_hand[index] || !is_regular {
                break;
            }
            if armature.is_none() || !sizes.abs_diff_eq(Vec3::ONE, 1e-3) {
                armature = Some(index);
            }
            above = &loads[index];
        }
        armature
    }
}

/// For each frame, whether some clip gives it or a frame above it the other handedness than at rest.
fn frames_that_change_hand(model: &Model) -> Vec<bool> {
    let mirrors = |scale: Vec3| scale.as_dvec3().element_product() < 0.0;
    let mut changes = vec![false; model.frames().len()];
    // Instances share their keys, and follow one another.
    let mut latest = None;
    for track in model.clips().iter().flat_map(|clip| &clip.tracks) {
        let at_rest = mirrors(model.frames()[track.frame.index()].rest.scale);
        let question = (std::sync::Arc::as_ptr(&track.channels), at_rest);
        let differs = match latest {
            Some((asked, answer)) if asked == question => answer,
            _ => track.channels.scale.values.iter().any(|&scale| mirrors(scale) != at_rest),
        };
        latest = Some((question, differs));
        changes[track.frame.index()] |= differs;
    }
    for (index, frame) in model.frames().iter().enumerate() {
        changes[index] |= frame.parent.is_some_and(|parent| changes[parent.index()]);
    }
    changes
}
