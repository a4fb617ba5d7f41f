"""Each kind of edit arrives, and nothing else changes."""

import shutil

import bmesh
import bpy
from mathutils import Matrix, Vector
from support import (
    KNIGHT,
    NO_CHANGES,
    PROJECT,
    RIGS,
    ROBOT,
    Case,
    add_cube,
    clips,
    extension,
    info,
    key_a_nod,
    shown_by_xplay,
    tree,
    xplay,
)


def edit_bones(rig: bpy.types.Object) -> bpy.types.ArmatureEditBones:
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    return rig.data.edit_bones


class NoEdit(Case):
    def test_a_model_comes_back_as_it_was(self) -> None:
        for model in KNIGHT, ROBOT, *RIGS:
            for options in {}, {"point_bones": False, "merge_vertices": False, "scale": 0.01}:
                with self.subTest(model=model.name, **options):
                    self.setUp()
                    self.open(model, **options)
                    self.assertEqual(self.save(), NO_CHANGES)
                    self.assertEqual(self.output.read_bytes(), self.untouched(model))

    def test_a_b3d_file_comes_back_with_its_edits(self) -> None:
        mob = self.copy_of(KNIGHT.with_suffix(".png")).with_name("mob.b3d")
        xplay("convert", KNIGHT, "-o", mob)
        self.output = self.folder / "out.b3d"
        self.open(mob)
        self.assertEqual(self.save()[-1:], NO_CHANGES)
        self.assertEqual(self.output.read_bytes(), self.untouched(mob))
        bpy.data.meshes[0].vertices[0].co.z += 0.5
        self.assertIn("moved vertices", self.save()[-1])
        self.assertEqual((tree(self.output), clips(self.output)), (tree(mob), clips(mob)))
        self.assert_plays_as_shown(clips(mob)[0][0], 90)

    def test_what_only_the_game_knows_stays(self) -> None:
        self.open(ROBOT)["Robot"].data.vertices[0].co.x -= 0.5
        self.assertEqual(self.save(), ['moved vertices: "Hull"'])
        text = self.output.read_text()
        for kept in "Armour {", r'"skins\\hull.dds"', "6;2,3,4,5,0,1;":
            self.assertIn(kept, text)
        self.assertNotIn("AnimTicksPerSecond", text)

    def test_the_original_may_be_gone_when_the_blend_file_is_opened_again(self) -> None:
        self.open(self.copy_of(KNIGHT, KNIGHT.with_suffix(".png")))
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "work.blend"))
        shutil.rmtree(self.folder / "game")
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / "work.blend"))
        self.assertEqual(self.save(), NO_CHANGES)
        self.assertEqual((self.folder / "knight.png").read_bytes(), KNIGHT.with_suffix(".png").read_bytes())

    def test_a_blend_file_of_a_newer_extension_is_refused(self) -> None:
        extension.kept.model_of(self.open(KNIGHT)["Body"])["xplay"]["version"] = 2
        with self.assertRaisesRegex(RuntimeError, "newer xplay"):
            self.save()

    def test_applied_transforms_are_no_edit(self) -> None:
        model = self.folder / "turned.x"
        turned = "FrameTransformMatrix { 0,0,2,0, 0,2,0,0, -2,0,0,0, 1,2,3,1;; }"
        model.write_text(f"xof 0303txt 0032\nFrame A {{ {turned} Mesh {{ 3; 0;0;0;, 0;1;0;, 3;0;1;; 1; 3;0,1,2;; }} }}")
        self.open(model)
        bpy.ops.object.transform_apply()
        self.assertEqual(self.save(), NO_CHANGES)

    def test_each_of_two_models_has_only_its_own(self) -> None:
        self.open(KNIGHT)
        things = self.open(KNIGHT)
        key_a_nod(things["Knight.001"], "Nod")
        self.assertEqual(self.save(), ['new clips: "Nod"'])
        self.assertEqual(tree(self.output), tree(KNIGHT))
        for thing in things:
            thing.select_set(thing.name == "Body")
        self.assertEqual(self.save(), NO_CHANGES)
        things["Body"].select_set(False)
        with self.assertRaisesRegex(RuntimeError, "several models"):
            self.save()


class Meshes(Case):
    def test_a_reshaped_mesh_moves_with_the_games_clips(self) -> None:
        for model, clip in (KNIGHT, "Walk"), (ROBOT, "Aim"), *((rig, clips(rig)[0][0]) for rig in RIGS):
            with self.subTest(model=model.name):
                self.setUp()
                self.open(model)
                for vertex in (vertex for mesh in bpy.data.meshes for vertex in mesh.vertices):
                    vertex.co += Vector((0.2 * vertex.co.z, 0.1, 0))
                self.assertRegex("\n".join(self.save()), "^moved vertices: .*$")
                self.assertEqual(tree(self.output), tree(model))
                self.assert_plays_as_shown(clip, 7, clips_from=model)

    def test_new_vertices_take_their_neighbours_weights(self) -> None:
        body = self.open(KNIGHT)["Body"]
        count = len(body.data.vertices)
        add_cube(body, (0, -0.2, 1.55))
        warning, change = self.save()
        self.assertIn("8 vertices without weights", warning)
        self.assertEqual((change, tree(self.output)), ('changed faces: "Body"', tree(KNIGHT)))
        body.vertex_groups["Head"].add(range(count, count + 8), 1, "REPLACE")
        self.assert_plays_as_shown("Attack", 12, clips_from=KNIGHT)

    def test_moved_vertices_keep_their_numbers_when_faces_are_added(self) -> None:
        hull = self.open(ROBOT)["Robot"]
        hull.data.transform(Matrix.Scale(2, 4))
        add_cube(hull, (0, 0, 9))
        self.assertEqual(self.save(), ['moved vertices: "Hull"', 'changed faces: "Hull"'])
        self.assertIn("6;2,3,4,5,0,1;", self.output.read_text())

    def test_deleted_faces_are_gone(self) -> None:
        mesh = self.open(KNIGHT)["Body"].data
        edit = bmesh.new()
        edit.from_mesh(mesh)
        bmesh.ops.delete(edit, geom=[vertex for vertex in edit.verts if vertex.co.z > 1.7], context="VERTS")
        edit.to_mesh(mesh)
        self.assertEqual(self.save(), ['changed faces: "Body"'])
        self.assertEqual(info(self.output)["triangles"], len(mesh.loop_triangles))
        self.assert_plays_as_shown("Walk", 9, clips_from=KNIGHT)

    def test_an_export_from_edit_mode_has_the_edits(self) -> None:
        hull = bpy.context.view_layer.objects.active = self.open(ROBOT)["Robot"]
        bpy.ops.object.mode_set(mode="EDIT")
        next(iter(bmesh.from_edit_mesh(hull.data).verts)).co.x -= 1
        self.assertEqual((self.save(), hull.mode), (['moved vertices: "Hull"'], "EDIT"))

    def test_a_single_normal(self) -> None:
        mesh = self.open(KNIGHT)["Body"].data
        normals = [own.vector.copy() for own in mesh.corner_normals]
        normals[0] = (normals[0] + Vector((0.3, 0.3, 0.3))).normalized()
        mesh.normals_split_custom_set(normals)
        self.assertEqual(self.save(), ['changed normals: "Body"'])

    def test_uvs(self) -> None:
        self.open(ROBOT)["Robot"].data.uv_layers[0].uv[0].vector = 0.125, 0.25
        self.assertEqual(self.save(), ['changed UVs: "Hull"'])
        self.assertIn("0.125;0.75;", self.output.read_text())

    def test_weights_also_on_a_bone_that_had_none(self) -> None:
        body = self.open(RIGS[0])["Body"]
        body.vertex_groups.new(name="Toe").add([2, 3], 1, "REPLACE")
        self.assertEqual(self.save(), ['changed weights: "Body"'])
        self.assert_plays_as_shown("Kick", 20, clips_from=RIGS[0])

    def test_new_meshes_come_after_the_games_frames(self) -> None:
        things = self.open(KNIGHT)
        bpy.ops.mesh.primitive_cone_add(location=(0, 0, 2), radius1=0.3, depth=0.4)
        hat = bpy.context.object
        hat.vertex_groups.new(name="Head").add(range(len(hat.data.vertices)), 1, "REPLACE")
        hat.modifiers.new("Armature", "ARMATURE").object = things["Knight"]
        self.assertEqual(self.save(), ['new meshes: "Cone"'])
        self.assertEqual(tree(self.output), [*tree(KNIGHT), ("Cone", None)])
        bpy.ops.mesh.primitive_cube_add(size=0.2)
        ring = bpy.context.object
        ring.parent, ring.parent_type, ring.parent_bone = things["Knight"], "BONE", "R_Hand"
        self.assertEqual(self.save(), ['new frames: "Cube"', 'new meshes: "Cone", "Cube"'])
        self.assert_plays_as_shown("Attack", 12, clips_from=KNIGHT)

    def test_a_deleted_or_hidden_mesh_leaves_its_frame(self) -> None:
        things = self.open(ROBOT)
        things.remove(things["Antenna"])
        things["Turret"].hide_set(True)
        self.assertEqual(self.save(), ['removed meshes: "Gun", "Antenna"'])
        self.assertEqual((tree(self.output), info(self.output)["meshes"]), (tree(ROBOT), 1))

    def test_a_moved_object_moves_its_frame(self) -> None:
        things = self.open(ROBOT)
        things["Antenna"].rotation_quaternion = 0.8, 0, 0.6, 0
        things["FIRESPOT"].location.z += 1
        self.assertEqual(self.save(), ['moved frames: "Antenna", "FIRESPOT"'])
        self.assertAlmostEqual(info(self.output)["frames"][2]["world"][13], 4.25, places=5)
        self.assert_plays_as_shown("Aim", 4, clips_from=ROBOT)

    def test_another_parent(self) -> None:
        things = self.open(ROBOT)
        things["Turret"].parent = things["Antenna"]
        self.assertIn('frames with another parent: "Turret"', self.save())
        self.assertEqual(tree(self.output), [("Robot", None), ("Antenna", 0), ("Turret", 1), ("FIRESPOT", 2)])
        self.assert_plays_as_shown("Aim", 4)


class Bones(Case):
    def test_a_new_bone(self) -> None:
        things = self.open(RIGS[0])
        bones = edit_bones(things["Root"])
        spur = bones.new("Spur")
        spur.head, spur.tail, spur.parent = (1, 0, 2.5), (2, 0, 3), bones["Knee"]
        bpy.ops.object.mode_set(mode="OBJECT")
        things["Body"].vertex_groups.new(name="Spur").add([2], 1, "REPLACE")
        key_a_nod(things["Root"], "Wag", "Spur")
        self.assertEqual(self.save(), ['new frames: "Spur"', 'changed weights: "Body"', 'new clips: "Wag"'])
        self.assert_plays_as_shown("Kick", 20)

    def test_a_moved_bone_takes_its_offsets_along(self) -> None:
        bone = edit_bones(self.open(KNIGHT)["Knight"])["L_Forearm"]
        bone.translate(Vector((0, 0.05, 0.1)))
        bpy.ops.object.mode_set(mode="OBJECT")
        self.assertIn('moved frames: "L_Forearm"', self.save()[0])
        self.assert_same_points(shown_by_xplay(self.output), shown_by_xplay(KNIGHT))
        self.assert_plays_as_shown("Attack", 12)

    def test_an_armature_that_no_frame_stands_for_moves_its_bones(self) -> None:
        model = PROJECT / "tests/data/cases/skinned_multi_material.x"
        rig = self.open(model)["Armature"]
        rig.location, rig.rotation_quaternion, rig.scale = (1, 2, 3), (0.8, 0, 0, 0.6), (2, 2, 2)
        self.assertEqual(self.save()[0], 'moved frames: "Base"')
        self.assert_plays_as_shown(clips(model)[0][0], 7)

    def test_a_scaled_and_applied_armature_makes_a_larger_model(self) -> None:
        self.open(KNIGHT)["Knight"].scale = 2, 2, 2
        self.assertEqual(self.save(), ['moved frames: "Knight"'])
        bpy.ops.object.transform_apply()
        self.save()
        self.assert_same_points(shown_by_xplay(self.output), 2 * shown_by_xplay(KNIGHT))
        self.assert_plays_as_shown("Attack", 12)

    def test_a_moved_skin_moves_its_vertices(self) -> None:
        self.open(RIGS[0])["Body"].location = 0.5, 0, 1
        self.assertEqual(self.save(), ['moved vertices: "Body"'])
        self.assert_plays_as_shown("Kick", 20, clips_from=RIGS[0])

    def test_a_renamed_bone_keeps_the_games_name(self) -> None:
        self.open(KNIGHT)["Knight"].data.bones["L_Arm"].name = "Arm.L"
        self.assertEqual(self.save(), NO_CHANGES)

    def test_another_rotation_mode_leaves_the_old_clips(self) -> None:
        self.open(KNIGHT)["Knight"].pose.bones["L_Arm"].rotation_mode = "XYZ"
        self.assertEqual(self.save(), NO_CHANGES)

    def test_a_constraint_is_baked_and_its_handle_stays_out(self) -> None:
        rig = self.open(KNIGHT)["Knight"]
        handle = edit_bones(rig).new("Handle")
        handle.head, handle.tail, handle.use_deform = (0.4, -0.3, 1.2), (0.4, -0.3, 1.3), False
        bpy.ops.object.mode_set(mode="OBJECT")
        reach = rig.pose.bones["L_Forearm"].constraints.new("IK")
        reach.target, reach.subtarget, reach.chain_count = rig, "Handle", 2
        self.assertEqual(self.save(), ['changed keys: "Idle", "Walk", "Attack"'])
        self.assertEqual(rig.animation_data.action.name, "Idle")
        self.assert_plays_as_shown("Walk", 9)
