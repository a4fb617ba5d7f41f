//! The hierarchy. A glTF node has only a scale, a rotation and a translation, so a sheared frame takes two.

use glam::{Affine3A, DMat3, DQuat, DVec3, Mat3A, Quat, Vec3};
use serde_json::{Value, json};

use super::{mirror, named};
use crate::scene::{Frame, FrameId, Model, Transform};

/// The number of a node.
pub(super) type Node = usize;

#[derive(Clone, Copy)]
pub(super) struct FrameNodes {
    /// Takes the frame's keys.
    pub outer: Node,
    /// Has the frame's name, world matrix and children. It is `outer` itself unless the frame is sheared.
    pub inner: Node,
}

pub(super) struct Nodes {
    list: Vec<(Value, Vec<Node>)>,
    frames: Vec<FrameNodes>,
    roots: Vec<Node>,
    /// Viewers ignore the place of a skinned mesh's node, except for the handedness that they take from it.
    skinned: Vec<Node>,
}

impl Nodes {
    pub fn new(model: &Model) -> Self {
        let mut nodes = Self { list: Vec::new(), frames: Vec::new(), roots: Vec::new(), skinned: Vec::new() };
        for frame in model.frames() {
            let parent = frame.parent.map(|parent| nodes.of(parent).inner);
            let (outer, inner) = if parts_are_exact(frame) {
                let node = nodes.add(with_transform(named(frame.name()), frame.rest), parent);
                (node, node)
            } else {
                let (parts, first_rotation) = split_shear(&frame.matrix);
                let outer = nodes.add(with_transform(named(&format!("{}_shear", frame.name())), parts), parent);
                let turn = Transform { scale: Vec3::ONE, rotation: first_rotation, position: Vec3::ZERO };
                (outer, nodes.add(with_transform(named(frame.name()), turn), Some(outer)))
            };
            nodes.frames.push(FrameNodes { outer, inner });
        }
        nodes
    }

    pub fn of(&self, frame: FrameId) -> FrameNodes {
        self.frames[frame.index()]
    }

    pub fn add(&mut self, node: Value, parent: Option<Node>) -> Node {
        let id = self.list.len();
        self.list.push((node, Vec::new()));
        parent.map_or(&mut self.roots, |parent| &mut self.list[parent].1).push(id);
        id
    }

    /// Puts a mesh on its frame's node if that has none yet, and else on a node of its own.
    pub fn add_mesh(&mut self, mesh: usize, name: &str, frame: Option<FrameId>) {
        let holder = frame.map(|frame| self.of(frame).inner);
        let free = holder.filter(|&node| self.list[node].0.get("mesh").is_none());
        let node = free.unwrap_or_else(|| self.add(named(name), holder));
        self.list[node].0["mesh"] = mesh.into();
    }

    pub fn add_skinned_mesh(&mut self, mesh: usize, name: &str, skin: usize) {
        let mut node = named(name);
        (node["mesh"], node["skin"]) = (mesh.into(), skin.into());
        self.skinned.push(self.list.len());
        self.list.push((node, Vec::new()));
    }

    /// The nodes, and the scene's roots. The joints of a skin must have a common root, and some
    /// readers refuse a scene that has none.
    pub fn finish(mut self, has_skins: bool, model: &Model) -> (Vec<Value>, Vec<Node>) {
        if self.roots.is_empty() || (has_skins && self.roots.len() > 1) {
            let name = model.path().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
            let children = std::mem::replace(&mut self.roots, vec![self.list.len()]);
            self.list.push((named(&format!("{name}_root")), children));
        }
        let nodes = self.list.into_iter().map(|(mut node, children)| {
            if !children.is_empty() {
                node["children"] = children.into();
            }
            node
        });
        (nodes.collect(), [self.roots, self.skinned].concat())
    }
}

fn with_transform(mut node: Value, Transform { scale, rotation, position }: Transform) -> Value {
    if position != Vec3::ZERO {
        node["translation"] = json!(mirror::vector(position));
    }
    if rotation != Quat::IDENTITY {
        node["rotation"] = json!(mirror::rotation(rotation));
    }
    if scale != Vec3::ONE {
        node["scale"] = json!(scale.to_array());
    }
    node
}

/// Whether the frame's parts give back its matrix, but for the rounding of a file's digits.
fn parts_are_exact(Frame { matrix, rest, .. }: &Frame) -> bool {
    let rebuilt = Affine3A::from_scale_rotation_translation(rest.scale, rest.rotation, rest.position);
    (0..3).all(|axis| rebuilt.matrix3.col(axis).abs_diff_eq(matrix.matrix3.col(axis), 2e-4 * rest.scale[axis].abs()))
}

/// Any matrix is a rotation followed by a scale, a rotation and a translation; this returns the last three and the
/// first. It turns pairs of axes until all are at right angles (one-sided Jacobi).
fn split_shear(matrix: &Affine3A) -> (Transform, Quat) {
    let mut axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis).as_dvec3());
    let mut turned = DVec3::AXES;
    for (a, b) in [(0, 1), (0, 2), (1, 2)].repeat(12) {
        let slope = 2.0 * axes[a].dot(axes[b]) / (axes[a].length_squared() - axes[b].length_squared());
        let (sine, cosine) = if slope.is_nan() { (0.0, 1.0) } else { (slope.atan() / 2.0).sin_cos() };
        for pair in [&mut axes, &mut turned] {
            (pair[a], pair[b]) = (pair[a] * cosine + pair[b] * sine, pair[b] * cosine - pair[a] * sine);
        }
    }
    // What is left of a flattened axis is rounding error, and points anywhere.
    let longest = axes.iter().map(|axis| axis.length()).fold(0.0, f64::max);
    let [x, y, z] = axes.map(|axis| if axis.length() < 1e-9 * longest { DVec3::ZERO } else { axis }.as_vec3a());
    let square = Affine3A { matrix3: Mat3A::from_cols(x, y, z), translation: matrix.translation };
    let first = DQuat::from_mat3(&DMat3::from_cols(turned[0], turned[1], turned[2]).transpose());
    (Transform::decompose(&square), first.normalize().as_quat())
}
