//! Each clip as a take.

use glam::Vec3;

use super::curves::{self, FrameRate};
use super::document::Property::{Double, Number, Time};
use super::document::Value::{Int, Long, Real, Text};
use super::document::{Document, ObjectId, Written, plain};
use crate::diagnostic::{Error, Result};
use crate::formats::export::{self, NodeChannel, NodeCurve, NodeId, Rig, Role};
use crate::formats::fbx::time::time;
use crate::scene::Clip;

/// Keys that Euler angles may add to the rotations of all clips together.
const ADDED_KEYS: usize = 5_000_000;
const LINEAR: i32 = 0x6104;
/// Two weights of a third as 16-bit numbers, which only curved keys use.
const DEFAULT_WEIGHTS: f32 = f32::from_bits(0x0d05_0d05);
const AXES: [&str; 3] = ["d|X", "d|Y", "d|Z"];

pub(super) struct AnimationStack<'a> {
    clip: &'a Clip,
    tracks: Vec<Track>,
    /// Each node with one of `tracks`.
    channels: Vec<(NodeId, usize)>,
}

struct Track {
    short_name: &'static str,
    property: &'static str,
    curve: NodeCurve<Vec3>,
}

pub(super) fn prepare<'a>(
    takes: Vec<export::NodeClip<'a>>,
    rig: &Rig,
    rate: FrameRate,
) -> Result<Vec<AnimationStack<'a>>> {
    let mut keys_left = ADDED_KEYS;
    let prepare = |take: export::NodeClip<'a>| {
        let channels: Vec<_> = take.channels().collect();
        let mut moves_object = vec![false; take.motions.len()];
        for &(node, motion) in &channels {
            moves_object[motion] |= rig.nodes[node.index()].role != Role::Bone;
        }
        let track = |(motion, moves_object): (NodeChannel, bool)| {
            crate::turns::offer();
            Ok(match motion {
                NodeChannel::Position(curve) => Track { short_name: "T", property: "Lcl Translation", curve },
                NodeChannel::Scale(curve) => Track { short_name: "S", property: "Lcl Scaling", curve },
                NodeChannel::Rotation(turns) => {
                    keys_left += turns.seconds.len();
                    let curve = curves::euler(&turns, moves_object.then_some(rate), keys_left).ok_or_else(|| {
                        Error::limit(ADDED_KEYS, "keys added for FBX's rotations; keep fewer clips with --clip")
                    })?;
                    keys_left -= curve.seconds.len();
                    Track { short_name: "R", property: "Lcl Rotation", curve }
                }
            })
        };
        let tracks = take.motions.into_iter().zip(moves_object).map(track).collect::<Result<_>>()?;
        Ok(AnimationStack { clip: take.clip, tracks, channels })
    };
    takes.into_iter().map(prepare).collect()
}

pub(super) fn counts(takes: &[AnimationStack<'_>]) -> [(&'static str, usize); 4] {
    [
        ("AnimationStack", takes.len()),
        ("AnimationLayer", takes.len()),
        ("AnimationCurveNode", takes.iter().map(|take| take.channels.len()).sum()),
        ("AnimationCurve", takes.iter().map(|take| AXES.len() * take.tracks.len()).sum()),
    ]
}

/// `models` has the object of each node.
pub(super) fn write(out: &mut Document<'_>, take: &AnimationStack<'_>, models: &[ObjectId]) -> Written {
    let end = Time(time(take.clip.seconds()));
    let stack = out.object(["AnimationStack", "AnimStack", ""], take.clip.name(), |out| {
        out.properties(&[
            ("LocalStart", Time(0)),
            ("LocalStop", end),
            ("ReferenceStart", Time(0)),
            ("ReferenceStop", end),
        ])
    })?;
    let layer = out.object(["AnimationLayer", "AnimLayer", ""], take.clip.name(), |out| {
        out.properties(&[("Weight", Double(100.0))])
    })?;
    out.connect(layer, stack);
    let curves: Vec<_> = take.tracks.iter().map(|track| write_curves(out, &track.curve)).collect::<Written<_>>()?;
    for &(node, index) in &take.channels {
        let Track { short_name, property, curve } = &take.tracks[index];
        let channel = out.object(["AnimationCurveNode", "AnimCurveNode", ""], short_name, |out| {
            out.properties(&[0, 1, 2].map(|axis| (AXES[axis], Number(curve.values[0][axis]))))
        })?;
        out.connect(channel, layer);
        out.connect_to_property(channel, models[node.index()], property);
        for (&curve, axis) in curves[index].iter().zip(AXES) {
            out.connect_to_property(curve, channel, axis);
        }
    }
    Ok(())
}

/// One for each axis.
fn write_curves(out: &mut Document<'_>, curve: &NodeCurve<Vec3>) -> Written<Vec<ObjectId>> {
    let mut keys: Vec<(i64, Vec3)> =
        curve.seconds.iter().copied().map(time).zip(curve.values.iter().copied()).collect();
    keys.dedup_by_key(|key| key.0);
    let write_axis = |axis: usize| {
        out.object(["AnimationCurve", "AnimCurve", ""], "", |out| {
            out.leaves(&[("Default", Real(keys[0].1[axis].into())), ("KeyVer", Int(4008))])?;
            out.longs("KeyTime", keys.iter().map(|key| key.0))?;
            out.floats("KeyValueFloat", keys.iter().map(|key| key.1[axis]))?;
            out.ints("KeyAttrFlags", [LINEAR])?;
            out.floats("KeyAttrDataFloat", [0.0, 0.0, DEFAULT_WEIGHTS, 0.0])?;
            out.ints("KeyAttrRefCount", [keys.len() as i32])
        })
    };
    (0..AXES.len()).map(write_axis).collect()
}

/// The list after the connections, from which Autodesk's reader learns the takes.
pub(super) fn write_list(out: &mut Document<'_>, takes: &[AnimationStack<'_>]) -> Written {
    out.record("Takes", &[], |out| {
        out.leaf("Current", Text(&plain(takes.first().map_or("", |take| take.clip.name()))))?;
        for take in takes {
            let span = [Long(0), Long(time(take.clip.seconds()))];
            out.record("Take", &[Text(&plain(take.clip.name()))], |out| {
                out.leaf("FileName", Text(""))?;
                out.record("LocalTime", &span, |_| Ok(()))?;
                out.record("ReferenceTime", &span, |_| Ok(()))
            })?;
        }
        Ok(())
    })
}
