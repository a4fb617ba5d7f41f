"""A Blender with the extension in it, and ways to look at what it wrote."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

PROJECT = Path(__file__).resolve().parents[2]
SCRATCH = Path(tempfile.mkdtemp())
os.environ["BLENDER_USER_RESOURCES"] = str(SCRATCH / "blender")

import bpy

# isort: split
import bmesh
import numpy as np
from mathutils import Matrix

KNIGHT = PROJECT / "data/knight.x"
ROBOT = PROJECT / "tests/data/like/robot.x"
RIGS = sorted((PROJECT / "tests/data/rigs").glob("*.x"))
NO_CHANGES = ["nothing differs from the original"]

package = Path(os.environ.get("XPLAY_EXTENSION", PROJECT / "dist/xplay-blender.zip")).absolute()
bpy.ops.extensions.package_install_files(filepath=str(package), repo="user_default", enable_on_install=True)
extension = sys.modules["bl_ext.user_default.xplay"]

Points = np.ndarray[Any, Any]


def xplay(*arguments: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [extension.program.runnable(), *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done


def info(model: Path, *flags: object) -> Any:
    return json.loads(xplay("info", model, "--json", *flags).stdout)


def tree(model: Path) -> list[tuple[str, int | None]]:
    return [(frame["name"], frame["parent"]) for frame in info(model)["frames"]]


def clips(model: Path) -> list[tuple[str, int, int]]:
    return [(clip["name"], clip["ticks"], clip["ticks_per_second"]) for clip in info(model)["clips"]]


def actions() -> list[str]:
    return sorted(action.name for action in bpy.data.actions)


def curves(action: str) -> list[bpy.types.FCurve]:
    return [curve for part in extension.actions.parts_of(bpy.data.actions[action]) for curve in part.curves]


def curve(action: str, path: str, index: int) -> bpy.types.FCurve:
    return next(own for own in curves(action) if (own.data_path, own.array_index) == (path, index))


def play(action: str, frame: int) -> None:
    things = list(bpy.data.objects)
    for first, parts in extension.choosing.clips(things).items():
        if first.name == action:
            for thing, part in parts:
                part.assign(thing)
    bpy.context.scene.frame_set(frame)


def key_a_nod(rig: bpy.types.Object, name: str, bone: str = "Head") -> None:
    rig.animation_data.action = bpy.data.actions.new(name)
    for frame, rotation in (1, (1, 0, 0, 0)), (21, (0.8, 0.6, 0, 0)):
        rig.pose.bones[bone].rotation_quaternion = rotation
        rig.pose.bones[bone].keyframe_insert("rotation_quaternion", frame=frame)


def add_cube(thing: bpy.types.Object, place: tuple[float, float, float]) -> None:
    edit = bmesh.new()
    edit.from_mesh(thing.data)
    bmesh.ops.create_cube(edit, size=0.1, matrix=Matrix.Translation(place))
    edit.to_mesh(thing.data)


def shown_in_blender() -> Points:
    """The posed corners of faces, with y up as in an OBJ file."""
    points = []
    for thing in bpy.context.visible_objects:
        if thing.type == "MESH":
            posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
            mesh = posed.to_mesh()
            points += [posed.matrix_world @ mesh.vertices[corner.vertex_index].co for corner in mesh.loops]
    return np.unique(np.array(points)[:, [0, 2, 1]] * (1, 1, -1), axis=0)


def shown_by_xplay(model: Path, *flags: object) -> Points:
    with tempfile.TemporaryDirectory() as folder:
        xplay("convert", model, "-o", f"{folder}/pose.obj", *flags)
        lines = Path(folder, "pose.obj").read_text().splitlines()
    return np.array([line.split()[1:4] for line in lines if line.startswith("v ")], float)


class Case(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        # Apart from the others, since textures are sought in neighbouring folders.
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="-駅 ")))
        self.output = self.folder / "out.x"

    def open(self, model: Path, **options: object) -> Any:
        """Gives the scene's objects."""
        bpy.ops.import_scene.xplay(filepath=str(model), **options)
        return bpy.data.objects

    def save(self, output: Path | None = None, **options: object) -> list[str]:
        """Gives the lines that the user is told."""
        with mock.patch.object(extension.exporting, "show_messages") as show:
            bpy.ops.export_scene.xplay(filepath=str(output or self.output), **options)
        return [line for text in show.call_args.args[1:] for line in text.splitlines()]

    def copy_of(self, *files: Path) -> Path:
        (self.folder / "game").mkdir(exist_ok=True)
        for file in files:
            shutil.copy(file, self.folder / "game")
        return self.folder / "game" / files[0].name

    def untouched(self, model: Path) -> bytes:
        """What the model is when nothing is taken into it."""
        same = self.folder / f"untouched{model.suffix}"
        xplay("convert", model, "--like", model, "-o", same)
        return same.read_bytes()

    def assert_same_points(self, got: Points, want: Points, share: float = 1e-3) -> None:
        distances = np.linalg.norm(got[:, None] - want[None], axis=2)
        size = np.linalg.norm(want.max(0) - want.min(0))
        self.assertLess(max(distances.min(0).max(), distances.min(1).max()), share * size)

    def assert_plays_as_shown(self, action: str, frame: int, clips_from: Path | None = None) -> None:
        """With `clips_from`, as a game would play the output that takes its clips from another file."""
        model, flags = self.output, ()
        if clips_from:
            model, flags = self.folder / "still.x", ("--anim", clips_from)
            xplay("convert", self.output, "--no-clips", "-o", model)
        play(action, frame)
        seconds = frame / bpy.context.scene.render.fps
        self.assert_same_points(shown_by_xplay(model, *flags, "--clip", action, "--time", seconds), shown_in_blender())
