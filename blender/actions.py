"""Actions, in and out. From Blender 4.4 an action has a slot for each object. Before, each object has its own."""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import bpy
import numpy as np

from . import kept
from .exchange import Array, Incoming, Outgoing, column
from .program import Record

HAS_SLOTS = bpy.app.version >= (4, 4)
LINEAR = 1
ROTATIONS = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}

Target: TypeAlias = bpy.types.Object | bpy.types.PoseBone


class Part(NamedTuple):
    """The curves that an action has for one object."""

    action: bpy.types.Action
    slot: bpy.types.bpy_struct | None
    curves: bpy.types.bpy_prop_collection

    def assign(self, thing: bpy.types.Object) -> None:
        data = thing.animation_data_create()
        data.action = self.action
        if self.slot:
            data.action_slot = self.slot


def parts_of(action: bpy.types.Action) -> Iterator[Part]:
    if not HAS_SLOTS:
        yield Part(action, None, action.fcurves)
        return
    for layer in action.layers:
        for strip in layer.strips:
            yield from (Part(action, bag.slot, bag.fcurves) for bag in strip.channelbags)


def rotation_property(target: Target) -> str:
    return ROTATIONS.get(target.rotation_mode, "rotation_euler")


def build(incoming: Incoming, clip: Record, targets: dict[int, Target], model: kept.Model, is_shown: bool) -> None:
    parts: dict[bpy.types.Object, Part] = {}
    for stated in clip["curves"]:
        target = targets[stated["node"]]
        thing = target.id_data
        if thing not in parts:
            parts[thing] = new_part(clip, thing, next(iter(parts.values()), None), model)
        part = parts[thing]
        field = "rotation_quaternion" if stated["property"] == "quaternion" else stated["property"]
        curve = part.curves.new(target.path_from_id(field), index=stated["index"])
        groups = part.curves.data.groups if HAS_SLOTS else part.action.groups
        curve.group = groups.get(target.name) or groups.new(target.name)
        keys = incoming.floats(stated["keys"])
        curve.keyframe_points.add(len(keys) // 2)
        curve.keyframe_points.foreach_set("co", keys)
        curve.keyframe_points.foreach_set("interpolation", np.full(len(keys) // 2, LINEAR, np.int32))
        curve.update()
    if is_shown:
        for thing, part in parts.items():
            part.assign(thing)


def new_part(clip: Record, thing: bpy.types.Object, first: Part | None, model: kept.Model) -> Part:
    if first and HAS_SLOTS:
        action = first.action
    else:
        action = bpy.data.actions.new(f"{clip['name']} {thing.name}" if first else clip["name"])
        action.use_fake_user = True
        kept.remember(action, model, clip, rate=clip["rate"], object="" if HAS_SLOTS else thing.name)
    if not HAS_SLOTS:
        return Part(action, None, action.fcurves)
    if not action.layers:
        action.layers.new("Layer").strips.new(type="KEYFRAME")
    slot = action.slots.new("OBJECT", thing.name)
    return Part(action, slot, action.layers[0].strips[0].channelbags.new(slot).fcurves)


def fit_scene(scene: bpy.types.Scene, clip: Record) -> None:
    scene.render.fps = max(1, round(clip["rate"]))
    scene.render.fps_base = scene.render.fps / clip["rate"]
    scene.frame_start, scene.frame_end = 0, math.ceil(clip["frames"])
    scene.frame_set(0)


def channels(thing: bpy.types.Object, numbers: dict[Target, int]) -> dict[str, tuple[int, str]]:
    """The node and property behind each path that a curve of this object may have."""
    found: dict[str, tuple[int, str]] = {}
    for target in thing, *(thing.pose.bones if thing.pose else ()):
        fields = {"location": "location", rotation_property(target): "rotation", "scale": "scale"}
        fields["rotation_quaternion"] = "quaternion"
        if target != thing and target.bone.use_connect:
            del fields["location"]
        if target in numbers:
            found |= {target.path_from_id(field): (numbers[target], name) for field, name in fields.items()}
        # Blender corrects a renamed bone's name only in the actions that are in use.
        if target in numbers and target != thing and (note := kept.note(target.bone)):
            former = f'pose.bones["{bpy.utils.escape_identifier(note["shown"])}"]'
            for field, name in fields.items():
                found.setdefault(f"{former}.{field}", (numbers[target], name))
    return found


def describe_curves(outgoing: Outgoing, part: Part, known: dict[str, tuple[int, str]]) -> Iterator[Record]:
    for curve in part.curves:
        channel = known.get(curve.data_path)
        if channel and not curve.mute and not curve.is_empty:
            keys = outgoing.add(straight_keys(curve, part.action))
            yield {"node": channel[0], "property": channel[1], "index": curve.array_index, "keys": keys}


def straight_keys(curve: bpy.types.FCurve, action: bpy.types.Action) -> Array:
    """Frames and values. Only a curve that is not straight between its keys is sampled."""
    points = curve.keyframe_points
    keys = column(points, "co", 2, np.float32)
    is_straight = (column(points, "interpolation", 1, np.int32)[:-1] == LINEAR).all()
    if len(points) and is_straight and not curve.modifiers and curve.extrapolation == "CONSTANT":
        return keys
    frames = np.union1d(keys[::2], whole_frames(action)).tolist()
    return np.array([(frame, curve.evaluate(frame)) for frame in frames], np.float32)


def whole_frames(action: bpy.types.Action) -> range:
    return range(math.floor(action.frame_range[0]), math.ceil(action.frame_range[1]) + 1)
