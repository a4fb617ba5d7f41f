"""Installs dist/xplay-blender.zip, or $XPLAY_EXTENSION, into a fresh Blender and uses it. Needs PyPI's bpy."""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SCRATCH = Path(tempfile.mkdtemp())
os.environ["BLENDER_USER_RESOURCES"] = str(SCRATCH / "blender")

import bpy

KNIGHT = PROJECT / "data/knight.x"


def setUpModule() -> None:
    package = Path(os.environ.get("XPLAY_EXTENSION", PROJECT / "dist/xplay-blender.zip")).absolute()
    bpy.ops.extensions.package_install_files(filepath=str(package), repo="user_default", enable_on_install=True)


def actions() -> list[str]:
    return sorted(action.name for action in bpy.data.actions)


class Extension(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        self.folder = Path(tempfile.mkdtemp(prefix="-駅 ", dir=SCRATCH))

    def choose(self, *files: Path) -> None:
        for file in files:
            shutil.copy(file, self.folder)
        bpy.ops.import_scene.xplay(directory=str(self.folder), files=[{"name": file.name} for file in files])

    def test_a_model_goes_out_and_comes_back(self) -> None:
        bpy.ops.import_scene.xplay(filepath=str(KNIGHT))
        bpy.ops.export_scene.xplay(filepath=str(self.folder / "-騎士.x"), encoding="bzip")
        self.assertEqual((self.folder / "-騎士.x").read_bytes()[8:12], b"bzip")
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.ops.import_scene.xplay(filepath=str(self.folder / "-騎士.x"))
        self.assertEqual(actions(), ["Attack", "Idle", "Walk"])
        self.assertEqual([(image.size[0], bool(image.packed_file)) for image in bpy.data.images], [(256, True)])

    def test_a_mirrored_skin_has_no_negative_scale_and_no_empties(self) -> None:
        bpy.ops.import_scene.xplay(filepath=str(PROJECT / "tests/data/rigs/mirrored.x"), point_bones=True, scale=2)
        things = bpy.context.view_layer.objects
        self.assertEqual({thing.name: thing.type for thing in things}, {"Root": "ARMATURE", "Body": "MESH"})
        self.assertTrue(all(min(thing.scale) > 0 for thing in [*things, *things["Root"].pose.bones]))
        self.assertAlmostEqual(things["Root"].data.bones["Hip"].length * things["Root"].scale.x, 2, places=4)

    def test_files_of_clips_go_to_the_model_that_is_chosen_with_them(self) -> None:
        self.choose(PROJECT / "tests/data/format/only_clips.x", PROJECT / "tests/data/format/key_types.x")
        self.assertEqual(actions(), ["Clip0", "Slide"])
        self.assertNotIn("ARMATURE", [thing.type for thing in bpy.data.objects])

    def test_clips_are_found_by_a_pattern_beside_the_model(self) -> None:
        bpy.ops.import_scene.xplay(filepath=str(PROJECT / "tests/data/format/key_types.x"), animations="only_cl*.x")
        self.assertEqual(actions(), ["Clip0", "Slide"])

    def test_a_bad_file_is_named_and_the_others_arrive(self) -> None:
        (SCRATCH / "bad.x").write_text("not a model")
        with self.assertRaisesRegex(RuntimeError, "bad.x"):
            self.choose(SCRATCH / "bad.x", KNIGHT, PROJECT / "data/sword.x")
        self.assertEqual(actions(), ["Attack", "Idle", "Walk"])

    def test_only_the_selection_is_exported(self) -> None:
        output = self.folder / "cone.x"
        with self.assertRaisesRegex(RuntimeError, "Nothing is selected"):
            bpy.ops.export_scene.xplay(filepath=str(output), use_selection=True)
        bpy.ops.mesh.primitive_cube_add()
        bpy.ops.mesh.primitive_cone_add()
        bpy.ops.export_scene.xplay(filepath=str(output), use_selection=True)
        self.assertIn("Cone", output.read_text())
        self.assertNotIn("Cube", output.read_text())

    def test_an_engine_with_one_timeline_gets_its_ranges(self) -> None:
        bpy.ops.import_scene.xplay(filepath=str(KNIGHT))
        bpy.ops.export_scene.xplay(filepath=str(self.folder / "mob.x"), engine="luanti")
        self.assertRegex(bpy.data.texts["mob.x clips"].as_string(), r"Walk=\d+\.\.\d+")
        with self.assertRaisesRegex(RuntimeError, "does not read"):
            bpy.ops.export_scene.xplay(filepath=str(self.folder / "mob.x"), engine="luanti", encoding="tzip")


if __name__ == "__main__":
    passed = unittest.main(exit=False).result.wasSuccessful()
    shutil.rmtree(SCRATCH)
    sys.stdout.flush()
    os._exit(not passed)  # Blender as a module can hang when Python ends.
