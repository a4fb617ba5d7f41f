//! Takes of one layer whose curves are plain. Each of a node's channels then follows from its own three curves.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3};
use ufbx::{AnimCurve, AnimStack, AnimValue, ElementType, ExtrapolationMode, Node, RotationOrder, Scene};

use super::plain_curves::PlainCurve;
use super::takes::{Span, rotation};
use super::{quaternion, vector, wide};
use crate::asset::FrameId;
use crate::diagnostic::Result;
use crate::formats::fbx::time::{self, seconds};
use crate::formats::import::{Budget, ImportedCurve, ImportedTrack, space};

const CHANNELS: [&str; 3] = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];
const SHIFTS: [&str; 4] = ["RotationPivot", "RotationOffset", "ScalingPivot", "ScalingOffset"];
const TURNS: [&str; 3] = ["PreRotation", "PostRotation", "RotationOrder"];

/// Whether this module can read every take that moves, with `curves`, which stand in for those of the scene.
pub(super) fn suit<'a>(scene: &Scene, curves: impl Iterator<Item = &'a PlainCurve<'a>>) -> bool {
    let extent = |curve: &AnimCurve| [curve.min_time, curve.max_time, curve.min_value, curve.max_value];
    let own_extent = |own: &PlainCurve<'_>| {
        [seconds(own.time(0)), seconds(own.time(own.len() - 1)), own.least.into(), own.most.into()]
    };
    let holds_outside = |curve: &AnimCurve| {
        [curve.pre_extrapolation.mode, curve.post_extrapolation.mode] == [ExtrapolationMode::Constant; 2]
    };
    let is_plain_node = |node: &Node| {
        let property = |name| node.element.props.find_prop(name);
        let is_connected = |name| property(name).is_some_and(|own| own.flags.has_any(ufbx::PropFlags::CONNECTED));
        !node.is_scale_helper
            && SHIFTS.iter().all(|name| property(name).is_none_or(|own| vector_of(own) == DVec3::ZERO))
            && !CHANNELS.iter().chain(&SHIFTS).chain(&TURNS).any(|name| is_connected(name))
    };
    let is_plain_take = |stack: &AnimStack| {
        let mut animated = stack.layers.iter().flat_map(|layer| &layer.anim_props);
        stack.layers.len() == 1
            && stack.time_begin < stack.time_end
            && !animated.any(|own| SHIFTS.iter().chain(&TURNS).any(|name| own.prop_name == *name))
    };
    scene.metadata.ktime_second == time::UNITS_IN_A_SECOND
        && scene.anim_curves.iter().map(|curve| &**curve).map(extent).eq(curves.map(own_extent))
        && scene.anim_curves.iter().all(|curve| holds_outside(curve))
        && scene.nodes.iter().all(|node| is_plain_node(node))
        && scene.anim_stacks.iter().all(|stack| !moves(stack) || is_plain_take(stack))
}

/// For any other take the scene's own curves will do.
pub(super) fn moves(stack: &AnimStack) -> bool {
    let animated = stack.layers.iter().flat_map(|layer| &layer.anim_props);
    let can_move = |own: &&ufbx::AnimProp| {
        CHANNELS.iter().chain(&SHIFTS).chain(&TURNS).chain(&["Weight"]).any(|name| own.prop_name == *name)
    };
    let mut stated = animated.filter(can_move).flat_map(|own| own.anim_value.curves.iter().flatten());
    stated.any(|curve| curve.min_value != curve.max_value)
}

pub(super) fn motions<'a>(
    scene: &'a Scene,
    stack: &'a AnimStack,
    span: Span,
    curves: &'a [PlainCurve<'a>],
    frames: &[Option<FrameId>],
    budget: &Budget,
) -> Result<Vec<(FrameId, ImportedTrack<'a>)>> {
    let mut nodes: BTreeMap<u32, [Option<Channel<'a>>; 3]> = BTreeMap::new();
    for animated in stack.layers[0].anim_props.iter().filter(|own| own.element.type_ == ElementType::Node) {
        let channels = nodes.entry(animated.element.typed_id).or_default();
        if let Some(place) = CHANNELS.iter().position(|name| animated.prop_name == *name) {
            channels[place].get_or_insert_with(|| Channel::new(&animated.anim_value, curves));
        }
    }
    let mut motions = Vec::with_capacity(nodes.len());
    for (number, [position, turn, scale]) in nodes {
        let Some(frame) = frames[number as usize] else { continue };
        budget.spend([position, turn, scale].iter().flatten().map(Channel::least_keys).sum::<usize>() + 8, 6)?;
        let node: &Node = &scene.nodes[number as usize];
        let (rest, axes) = (node.local_transform, NodeAxes::of(node));
        let motion = ImportedTrack {
            rotation: curve(turn, span, rotation(quaternion(rest.rotation)), move |angles| rotation(axes.turn(angles))),
            scale: straight(curve(scale, span, vector(rest.scale), move |scale| (scale * axes.scale).as_vec3())),
            position: straight(curve(position, span, space::vector(vector(rest.translation)), move |position| {
                space::vector(axes.place(position).as_vec3())
            })),
        };
        motions.push((frame, on_one_side(motion)));
    }
    Ok(motions)
}

fn curve<'a, T: Copy + 'a>(
    channel: Option<Channel<'a>>,
    span: Span,
    rest: T,
    convert: impl Fn(DVec3) -> T + Copy + 'a,
) -> ImportedCurve<'a, T> {
    let Some(channel) = channel else { return straight(span.curve(0, std::iter::empty(), move |_| rest)) };
    let keys = channel.keys().map(|(time, value)| (seconds(time), true, convert(value)));
    span.curve(channel.least_keys(), keys, move |seconds| convert(channel.at(seconds)))
}

fn straight<T>(curve: ImportedCurve<'_, T>) -> ImportedCurve<'_, T> {
    ImportedCurve { between: None, ..curve }
}

/// Gives each rotation the sign that is nearer to the one before.
fn on_one_side(mut track: ImportedTrack<'_>) -> ImportedTrack<'_> {
    let keys = &mut track.rotation.keys;
    for key in 1..keys.len() {
        if keys[key].1.dot(keys[key - 1].1) < 0.0 {
            keys[key].1 = -keys[key].1;
        }
    }
    track
}

#[derive(Clone, Copy)]
struct Channel<'a> {
    /// For each axis that changes.
    curves: [Option<&'a PlainCurve<'a>>; 3],
    /// For the other axes.
    still: [f64; 3],
}

impl<'a> Channel<'a> {
    fn new(stated: &AnimValue, all: &'a [PlainCurve<'a>]) -> Self {
        let curves = stated.curves.each_ref().map(|own| Some(&all[own.as_ref()?.element.typed_id as usize]));
        let default = wide(stated.default_value);
        Self {
            curves: curves.map(|own| own.filter(|own| !own.is_still())),
            still: std::array::from_fn(|axis| curves[axis].map_or(default[axis], |own| own.least.into())),
        }
    }

    fn least_keys(&self) -> usize {
        self.curves.iter().flatten().map(|own| own.len()).max().unwrap_or(0)
    }

    /// `passed` counts each curve's keys until `time`.
    fn value(self, time: i64, passed: [usize; 3]) -> DVec3 {
        let of_axis = |axis: usize| self.curves[axis].map_or(self.still[axis], |own| own.value_at(time, passed[axis]));
        DVec3::new(of_axis(0), of_axis(1), of_axis(2))
    }

    fn at(self, seconds: f64) -> DVec3 {
        let time = time::time(seconds);
        self.value(time, self.curves.map(|own| own.map_or(0, |own| own.keys_until(time))))
    }

    /// Each time at which an axis has a key.
    fn keys(self) -> impl Iterator<Item = (i64, DVec3)> {
        let mut passed = [0; 3];
        std::iter::from_fn(move || {
            let next = |axis: usize| {
                self.curves[axis].filter(|own| passed[axis] < own.len()).map(|own| own.time(passed[axis]))
            };
            let next = [0, 1, 2].map(next);
            let time = next.into_iter().flatten().min()?;
            for axis in 0..3 {
                passed[axis] += usize::from(next[axis] == Some(time));
            }
            Some((time, self.value(time, passed)))
        })
    }
}

/// What lies between a node's channels and its place in its parent, with the change to xplay's axes and units.
#[derive(Clone, Copy)]
struct NodeAxes {
    order: RotationOrder,
    /// Applied to a point before and after the keyed turn.
    inner: DQuat,
    outer: DQuat,
    scale: f64,
    shift: DVec3,
    parent_turn: DQuat,
    parent_scale: f64,
}

impl NodeAxes {
    fn of(node: &Node) -> Self {
        let stated = |name| match node.element.props.find_prop(name) {
            Some(angles) if node.use_rotation_space => from_angles(vector_of(angles), RotationOrder::Xyz),
            _ => DQuat::IDENTITY,
        };
        let parent_turn = quaternion(node.adjust_pre_rotation);
        Self {
            order: if node.use_rotation_space { node.rotation_order } else { RotationOrder::Xyz },
            inner: stated("PostRotation").inverse() * quaternion(node.adjust_post_rotation),
            outer: parent_turn * stated("PreRotation"),
            scale: node.adjust_pre_scale * node.adjust_post_scale,
            shift: wide(node.adjust_pre_translation),
            parent_turn,
            parent_scale: node.adjust_pre_scale * node.adjust_translation_scale,
        }
    }

    fn turn(self, degrees: DVec3) -> DQuat {
        self.outer * from_angles(degrees, self.order) * self.inner
    }

    fn place(self, position: DVec3) -> DVec3 {
        self.parent_turn * (position + self.shift) * self.parent_scale
    }
}

fn from_angles(DVec3 { x, y, z }: DVec3, order: RotationOrder) -> DQuat {
    quaternion(ufbx::euler_to_quat(ufbx::Vec3 { x, y, z }, order))
}

fn vector_of(property: &ufbx::Prop) -> DVec3 {
    DVec3::new(property.value_vec4.x, property.value_vec4.y, property.value_vec4.z)
}
