"""Plays actions frame by frame, for rigs whose curves alone do not tell how they move."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
import numpy as np
from mathutils import Matrix

from .actions import Part, Target, whole_frames
from .exchange import Outgoing
from .program import Record

# Which of a sample's ten values each property has.
COMPONENTS = {"location": range(3), "quaternion": range(3, 7), "scale": range(7, 10)}


def is_needed(targets: list[Target]) -> bool:
    return any(has_more_than_curves(target) for target in targets)


def has_more_than_curves(target: Target) -> bool:
    if any(constraint.enabled for constraint in target.constraints):
        return True
    if isinstance(target, bpy.types.PoseBone):
        bone = target.bone
        return not (bone.use_inherit_rotation and bone.use_local_location and bone.inherit_scale == "FULL")
    deltas = *target.delta_location, *target.delta_rotation_euler, *target.delta_rotation_quaternion[1:]
    has_drivers = target.animation_data and target.animation_data.drivers
    return bool(has_drivers or any(deltas) or target.delta_scale[:] != (1, 1, 1))


def world(target: Target) -> Matrix:
    return (
        target.id_data.matrix_world @ target.matrix if isinstance(target, bpy.types.PoseBone) else target.matrix_world
    )


@contextmanager
def undisturbed(scene: bpy.types.Scene, things: list[bpy.types.Object]) -> Iterator[None]:
    """Takes the objects' actions away, and afterwards gives them back with their poses."""
    frame = scene.frame_current, scene.frame_subframe
    targets = [target for thing in things for target in (thing, *(thing.pose.bones if thing.pose else ()))]
    poses = [(target, target.matrix_basis.copy()) for target in targets]
    animated = [thing.animation_data for thing in things if thing.animation_data]
    before = [(data, data.action, getattr(data, "action_slot", None), data.use_nla) for data in animated]
    try:
        for data in animated:
            data.action, data.use_nla = None, False
        yield
    finally:
        for thing in things:
            if thing.animation_data:
                thing.animation_data.action = None
        for data, action, slot, use_nla in before:
            data.action, data.use_nla = action, use_nla
            if slot:
                data.action_slot = slot
        for target, pose in poses:
            if target.matrix_basis != pose:
                target.matrix_basis = pose
        scene.frame_set(frame[0], subframe=frame[1])


def describe_curves(
    outgoing: Outgoing,
    scene: bpy.types.Scene,
    parts: list[tuple[bpy.types.Object, Part]],
    places: list[tuple[Target, Target | None, Matrix]],
    keyed: set[int],
) -> Iterator[Record]:
    """A place is a node's target, its parent's, and the fixed matrix between that and its own pose."""
    frames = sorted({frame for _, part in parts for frame in whole_frames(part.action)})
    samples = np.empty((len(places), len(frames), 10), np.float32)
    with undisturbed(scene, [target for target, _, _ in places if isinstance(target, bpy.types.Object)]):
        for thing, part in parts:
            part.assign(thing)
        is_moved = [number in keyed for number in range(len(places))]
        for step, frame in enumerate(frames):
            scene.frame_set(frame)
            for number, (target, parent, fixed) in enumerate(places):
                pose = (world(parent) @ fixed if parent else fixed).inverted_safe() @ world(target)
                samples[number, step] = [value for values in pose.decompose() for value in values]
                is_moved[number] = is_moved[number] or not np.allclose(pose, target.matrix_basis, 1e-4, 1e-4)
    for number in np.flatnonzero(is_moved).tolist():
        for name, components in COMPONENTS.items():
            for index, component in enumerate(components):
                keys = np.stack([np.array(frames, np.float32), samples[number, :, component]], 1)
                yield {"node": number, "property": name, "index": index, "keys": outgoing.add(keys)}
