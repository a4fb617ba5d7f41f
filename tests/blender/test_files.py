"""Choosing files, options and engines, and models that are made in Blender."""

import os
import shutil
from pathlib import Path

import bpy
from support import (
    KNIGHT,
    PROJECT,
    SCRATCH,
    Case,
    actions,
    clips,
    extension,
    info,
    shown_by_xplay,
    shown_in_blender,
    tree,
)


class Files(Case):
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

    def test_the_engines_are_the_programs(self) -> None:
        offered = bpy.ops.export_scene.xplay.get_rna_type().properties["engine"].enum_items.keys()
        with self.assertRaises(extension.program.Failure) as refusal:
            extension.program.run("save", ".", "-o", "a.x", "--for", "none")
        self.assertIn(f"[possible values: {', '.join(offered[1:])}]", str(refusal.exception))

    def test_nothing_in_the_extensions_folder_changes_its_mode(self) -> None:
        packed = extension.program.PACKED
        packed.chmod(0o444)
        self.open(KNIGHT)
        self.assertEqual(packed.stat().st_mode & 0o777, 0o444)
        self.assertTrue(os.name == "nt" or packed.parent not in extension.program.runnable().parents)

    def test_a_model_that_is_made_in_blender_plays_as_it_does_there(self) -> None:
        bpy.ops.object.armature_add(location=(1, 2, 0), rotation=(0, 0, 0.5))
        rig = bpy.context.object
        bpy.ops.mesh.primitive_cylinder_add(location=(1, 2, 1))
        skin = bpy.context.object
        skin.vertex_groups.new(name="Bone").add(range(40), 1, "REPLACE")
        skin.modifiers.new("Armature", "ARMATURE").object = rig
        bpy.ops.mesh.primitive_cone_add(location=(0, 0, 3))
        hat = bpy.context.object
        hat.parent, hat.parent_type, hat.parent_bone, hat.scale = rig, "BONE", "Bone", (1, -2, 1)
        bone = rig.pose.bones["Bone"]
        bone.rotation_mode = "ZXY"
        for frame, angles in (0, (0, 0, 0)), (10, (1, 4, 0.5)):
            bone.rotation_euler = angles
            bone.keyframe_insert("rotation_euler", frame=frame)
        rig.animation_data.action.name = "Spin"
        self.assertIn("vertices without weights", self.save()[0])
        self.assertEqual(clips(self.output), [("Spin", 10, 24)])
        skin.vertex_groups["Bone"].add(range(64), 1, "REPLACE")
        self.assert_plays_as_shown("Spin", 3)

    def test_modifiers_curves_and_instances_are_meshes(self) -> None:
        bpy.ops.mesh.primitive_cube_add()
        bpy.context.object.modifiers.new("Array", "ARRAY").count = 3
        bpy.ops.object.text_add()
        props = bpy.data.collections.new("Props")
        props.objects.link(bpy.data.objects.new("Crate", bpy.data.meshes["Cube"]))
        bpy.ops.object.collection_instance_add(collection="Props", location=(0, 0, 9))
        self.save()
        self.assertEqual(info(self.output)["meshes"], 3)
        self.assertEqual(info(self.output)["bounds"], {"min": [-1, -1, -1], "max": [5, 10, 1]})

    def test_a_model_that_is_made_in_blender_can_name_a_file_to_be_like(self) -> None:
        sword = PROJECT / "data/sword.x"
        bpy.ops.mesh.primitive_cone_add()
        self.save(like=str(sword))
        self.assertEqual(tree(self.output), tree(sword))
        self.assert_same_points(shown_by_xplay(self.output), shown_in_blender())

    def test_another_humanoids_clips_are_retargeted_and_go_after_the_models_own(self) -> None:
        self.open(KNIGHT, retarget="dancer.x")
        added = sorted(set(actions()) - {"Idle", "Walk", "Attack"})
        self.save()
        self.assertTrue(added)
        self.assertEqual([clip[0] for clip in clips(self.output)], ["Idle", "Walk", "Attack", *added])
        self.assert_plays_as_shown(added[0], 5)
