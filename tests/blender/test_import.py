"""What an artist finds after an import."""

import bmesh
import bpy
from support import KNIGHT, NO_CHANGES, ROBOT, Case, actions, clips, curve, play, shown_by_xplay, shown_in_blender


class Import(Case):
    def test_vertices_are_welded_and_seams_and_sharp_edges_stay(self) -> None:
        mesh = self.open(KNIGHT)["Body"].data
        edit = bmesh.new()
        edit.from_mesh(mesh)
        self.assertLess(len(mesh.vertices), 1000)
        self.assertEqual(len(mesh.loop_triangles), 1660)
        self.assertLess(sum(edge.is_boundary for edge in edit.edges), len(edit.edges) / 10)
        self.assertTrue(any(edge.seam for edge in edit.edges))
        self.assertFalse(mesh.validate())

    def test_polygons_stay_polygons(self) -> None:
        things = self.open(ROBOT)
        self.assertEqual([face.loop_total for face in things["Robot"].data.polygons], [6])
        self.assertEqual([face.loop_total for face in things["Turret"].data.polygons], [4, 3])
        self.assertEqual(sum(edge.use_edge_sharp for edge in things["Turret"].data.edges), 1)

    def test_no_face_is_lost_that_is_doubled_or_flat(self) -> None:
        model = self.folder / "odd.x"
        model.write_text(
            "xof 0303txt 0032\nMesh M { 3; 0;0;0;, 0;1;0;, 1;0;0;; 4; 3;0,1,2;, 3;0,2,1;, 3;0,1,2;, 3;0,0,1;; }"
        )
        mesh = self.open(model)["M"].data
        self.assertFalse(mesh.validate())
        self.assertEqual(len(mesh.polygons), 4)
        self.assertEqual(self.save(), NO_CHANGES)

    def test_bones_point_at_their_children(self) -> None:
        bones = self.open(KNIGHT)["Knight"].data.bones
        for bone, child in ("L_Arm", "L_Forearm"), ("L_Shin", "L_Foot"), ("Hips", "Chest"):
            self.assertLess((bones[bone].tail_local - bones[child].head_local).length, 0.01)

    def test_a_new_scene_takes_the_clips_rate_and_range(self) -> None:
        self.open(ROBOT)
        scene = bpy.context.scene
        self.assertEqual((scene.render.fps, scene.frame_start, scene.frame_end), (25, 0, 20))

    def test_the_startup_scene_is_new_and_its_cube_stays_out(self) -> None:
        bpy.ops.wm.read_homefile(use_factory_startup=True)
        self.open(KNIGHT)
        self.assertEqual((bpy.context.scene.render.fps, "Cube" in bpy.data.objects), (30, True))
        self.assertEqual(self.save(), NO_CHANGES)

    def test_a_scene_with_other_work_is_left_and_the_game_still_gets_its_frames(self) -> None:
        bpy.ops.object.empty_add()
        self.open(KNIGHT)
        self.assertEqual((bpy.context.scene.render.fps, bpy.context.scene.frame_end), (24, 250))
        self.assertEqual(bpy.data.actions["Walk"].frame_range[1], 32)
        bpy.data.objects["Empty"].hide_set(True)
        self.assertEqual(self.save(), NO_CHANGES)

    def test_a_height_is_undone_on_export(self) -> None:
        self.open(KNIGHT, height=50)
        self.assertAlmostEqual(bpy.data.objects["Body"].dimensions.z, 50, delta=1)
        self.assertEqual(self.save(), NO_CHANGES)

    def test_a_timeline_is_cut_by_ranges_and_goes_back_whole(self) -> None:
        self.open(ROBOT, ranges="Up=0..10, Down=10..20")
        self.assertEqual(actions(), ["Down", "Up"])
        self.assertEqual(self.save(), NO_CHANGES)
        curve("Down", "location", 2).keyframe_points[-1].co.y = 4
        self.assertEqual(self.save(), ['changed keys: "Down"'])
        self.assertEqual(clips(self.output), clips(ROBOT))
        self.assert_same_points(shown_by_xplay(self.output, "--time", 0.2), shown_by_xplay(ROBOT, "--time", 0.2))
        play("Down", 5)
        self.assert_same_points(shown_by_xplay(self.output, "--time", 0.6), shown_in_blender())

    def test_a_cut_out_is_not_blended(self) -> None:
        image = bpy.data.images.new("leaf", 2, 1, alpha=True)
        image.pixels = [0, 1, 0, 1, 0, 0, 0, 0]
        image.save(filepath=str(self.folder / "leaf.png"))
        material = 'MeshMaterialList { 1; 1; 0; Material Leaf { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "leaf.png"; } } }'
        (self.folder / "leaf.x").write_text(
            f"xof 0303txt 0032\nMesh {{ 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; {material} }}"
        )
        self.open(self.folder / "leaf.x")
        leaf = bpy.data.materials["Leaf"]
        self.assertEqual(leaf.surface_render_method, "DITHERED")
        self.assertEqual(leaf.node_tree.nodes["Principled BSDF"].inputs["Alpha"].links[0].from_node.operation, "ROUND")
        self.assertEqual(self.save(), NO_CHANGES)
