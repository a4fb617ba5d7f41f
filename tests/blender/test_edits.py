"""Each kind of edit arrives, and nothing else changes."""

import shutil

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector
from support import (
    KNIGHT, NO_CHANGES, RIGS, ROBOT, Case, clips, curve, extension, info, shown_by_xplay, shown_in_blender, tree,
)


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

    def test_deleted_faces_are_gone(self) -> None:
        mesh = self.open(KNIGHT)["Body"].data
        edit = bmesh.new()
        edit.from_mesh(mesh)
        bmesh.ops.delete(edit, geom=[vertex for vertex in edit.verts if vertex.co.z > 1.7], context="VERTS")
        edit.to_mesh(mesh)
        self.assertEqual(self.save(), ['changed faces: "Body"'])
        self.assertEqual(info(self.output)["triangles"], len(mesh.loop_triangles))
        self.assert_plays_as_shown("Walk", 9, clips_from=KNIGHT)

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


class Clips(Case):
    def test_a_changed_key_leaves_the_others(self) -> None:
        self.open(KNIGHT)
        curve("Walk", 'pose.bones["Hips"].location', 1).keyframe_points[3].co.y += 0.25
        self.assertEqual(self.save(), ['changed keys: "Walk"'])
        lines = zip(self.output.read_bytes().splitlines(), self.untouched(KNIGHT).splitlines(), strict=True)
        self.assertEqual(sum(new != old for new, old in lines), 1)
        self.assert_plays_as_shown("Walk", round(curve("Walk", 'pose.bones["Hips"].location', 1).keyframe_points[3].co.x))

    def test_a_deleted_key(self) -> None:
        self.open(ROBOT)
        height = curve("Aim", "location", 2)
        height.keyframe_points.remove(height.keyframe_points[1])
        self.assertEqual(self.save(), ['changed keys: "Aim"'])
        self.assert_plays_as_shown("Aim", 10)

    def test_a_longer_clip(self) -> None:
        self.open(ROBOT)
        curve("Aim", "location", 2).keyframe_points.insert(30, 5)
        self.save()
        self.assertEqual(clips(self.output), [("Aim", 30, 25)])
        self.assert_plays_as_shown("Aim", 26)

    def test_a_new_action_goes_after_the_old_ones(self) -> None:
        key_a_nod(self.open(KNIGHT)["Knight"], "Agree")
        self.assertEqual(self.save(), ['new clips: "Agree"'])
        self.assertEqual(clips(self.output), [*clips(KNIGHT), ("Agree", 20, 30)])
        for bone in bpy.data.objects["Knight"].pose.bones:
            bone.matrix_basis = Matrix()
        bpy.context.scene.frame_set(14)
        self.assert_same_points(shown_by_xplay(self.output, "--clip", "Agree", "--time", 13 / 30), shown_in_blender())

    def test_a_removed_and_a_renamed_action(self) -> None:
        self.open(KNIGHT)
        bpy.data.actions.remove(bpy.data.actions["Walk"])
        bpy.data.actions["Idle"].name = "Wait"
        self.assertEqual(self.save(), ['removed clips: "Walk"', 'renamed clips: "Wait"'])
        self.assertEqual([clip[0] for clip in clips(self.output)], ["Wait", "Attack"])


class Looks(Case):
    def paint(self, color: tuple[float, ...]) -> None:
        image = next(image for image in bpy.data.images if extension.kept.note(image))
        image.pixels = color * (image.size[0] * image.size[1])

    def color_of(self, name: str) -> list[float]:
        image = bpy.data.images.load(str(self.folder / name))
        return [float(value) for value in np.round(image.pixels[:3], 1)]

    def test_a_changed_and_a_new_material(self) -> None:
        gun = self.open(ROBOT)["Turret"].data
        gun.materials[0].node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = 0, 1, 0, 1
        gun.materials.append(bpy.data.materials.new("Brass"))
        gun.polygons[1].material_index = 2
        changes = ['changed materials: "Material_2"', 'new materials: "Brass"', 'faces with other materials: "Gun"']
        self.assertCountEqual(self.save(), changes)
        self.assertRegex(self.output.read_text(), r"Material \{\s*0.0;1.0;0.0;1.0;;\s*20.0;\s*1.0;1.0;1.0;;")

    def test_a_repainted_texture_has_the_games_name_and_format(self) -> None:
        robot = self.copy_of(ROBOT)
        (robot.parent / "skins").mkdir()
        header = np.zeros(32, np.uint32)
        header[[0, 1, 2, 3, 4, 19, 20, 21, 27]] = 0x20534444, 124, 0x1007, 4, 4, 32, 4, 0x31545844, 0x1000
        blue = header.tobytes() + bytes([31, 0, 0, 0, 0, 0, 0, 0])
        (robot.parent / "skins/hull.dds").write_bytes(blue)
        self.open(robot)
        for color in [1, 0, 0], [0, 1, 0]:
            self.paint((*color, 1))
            self.assertEqual(self.save(), [r'repainted textures: "skins\\hull.dds"'])
            self.assertEqual(self.color_of("hull.dds"), color)
        self.assertEqual((self.folder / "hull.dds").read_bytes()[84:88], b"DXT1")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["game", "hull.dds", "out.x"])
        self.assertIn(r'"skins\\hull.dds"', self.output.read_text())
        self.assertEqual((robot.parent / "skins/hull.dds").read_bytes(), blue)

    def test_an_original_image_is_replaced_only_with_its_model(self) -> None:
        knight = self.copy_of(KNIGHT, KNIGHT.with_suffix(".png"))
        self.open(knight)
        self.paint((1, 0, 0, 1))
        self.save(knight.with_name("red.x"))
        self.assertEqual(knight.with_suffix(".png").read_bytes(), KNIGHT.with_suffix(".png").read_bytes())
        self.assertEqual(self.color_of(f"game/{info(knight.with_name('red.x'))['textures'][0]['name']}"), [1, 0, 0])
        self.save(knight)
        self.assertEqual(self.color_of("game/knight.png"), [1, 0, 0])
