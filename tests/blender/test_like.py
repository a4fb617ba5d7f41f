"""`xplay convert --like` on what Blender's own importers and exporters make of a model."""

from pathlib import Path

import bpy
from mathutils import Vector
from support import KNIGHT, NO_CHANGES, RIGS, ROBOT, Case, add_cube, clips, curve, shown_by_xplay, tree, xplay

ROUTES = {
    "glTF": (".glb", {}, ".glb"),
    "glTF with turned bones": (".glb", {"bone_heuristic": "FORTUNE"}, ".glb"),
    "FBX": (".fbx", {"anim_offset": 0}, ".fbx"),
    "FBX with turned bones": (".fbx", {"anim_offset": 0, "automatic_bone_orientation": True}, ".fbx"),
    "glTF to FBX": (".glb", {"bone_heuristic": "TEMPERANCE"}, ".fbx"),
}


class Like(Case):
    def take_out(self, model: Path, route: str, *flags: object) -> None:
        self.setUp()
        extension, options, self.way_back = ROUTES[route]
        given = self.folder / f"given{extension}"
        xplay("convert", model, "-o", given, *flags)
        (bpy.ops.import_scene.gltf if extension == ".glb" else bpy.ops.import_scene.fbx)(filepath=str(given), **options)
        for thing in bpy.data.objects:
            for shape in {bone.custom_shape for bone in thing.pose.bones} - {None} if thing.pose else ():
                shape.data.clear_geometry()

    def bring_back(self, model: Path, *flags: object) -> list[str]:
        edited = self.folder / f"edited{self.way_back}"
        if self.way_back == ".glb":
            bpy.ops.export_scene.gltf(filepath=str(edited))
        else:
            bpy.ops.export_scene.fbx(filepath=str(edited), path_mode="COPY", embed_textures=True)
        return xplay("convert", edited, "--like", model, "-o", self.output, *flags).stderr.splitlines()

    def test_a_model_comes_back_as_it_was(self) -> None:
        for route in ROUTES:
            # Blender's FBX add-on itself changes how the hard rigs move.
            for model in KNIGHT, ROBOT, *(RIGS if route.startswith("glTF") and "FBX" not in route else ()):
                with self.subTest(route=route, model=model.name):
                    self.take_out(model, route)
                    self.assertEqual(self.bring_back(model), NO_CHANGES)
                    self.assertEqual(self.output.read_bytes(), self.untouched(model))

    def test_a_scale_is_undone(self) -> None:
        for route in ROUTES:
            with self.subTest(route=route):
                self.take_out(KNIGHT, route, "--scale", 8)
                scaled, *rest = self.bring_back(KNIGHT)
                self.assertIn("8 times", scaled)
                self.assertEqual(rest, NO_CHANGES)

    def test_a_reshaped_mesh_moves_with_the_games_clips(self) -> None:
        for route in ROUTES:
            with self.subTest(route=route):
                self.take_out(KNIGHT, route)
                body = next(mesh for mesh in bpy.data.meshes if mesh.vertices)
                for vertex in body.vertices:
                    vertex.co += Vector((0.5 * vertex.co.x, 0, 0))
                self.assertEqual(self.bring_back(KNIGHT), ['moved vertices: "Body"'])
                self.assertEqual((tree(self.output), clips(self.output)), (tree(KNIGHT), clips(KNIGHT)))
                self.assert_same_points(shown_by_xplay(self.output), shown_by_xplay(KNIGHT) * (1.5, 1, 1))

    def test_new_vertices_get_no_neutral_bone(self) -> None:
        self.take_out(KNIGHT, "glTF")
        add_cube(bpy.data.objects["Body"], (0, -0.2, 1.55))
        *warning, change = self.bring_back(KNIGHT)
        self.assertIn("8 vertices without weights", "".join(warning))
        self.assertEqual((change, tree(self.output)), ('changed faces: "Body"', tree(KNIGHT)))

    def test_a_repainted_texture(self) -> None:
        self.take_out(KNIGHT, "glTF")
        bpy.data.images[0].pixels[:4] = 1, 0, 1, 1
        self.assertEqual(self.bring_back(KNIGHT), ['repainted textures: "knight.png"'])
        self.assertEqual(bpy.data.images.load(str(self.folder / "knight.png")).pixels[:4], (1, 0, 1, 1))

    def test_a_changed_key_arrives_from_another_frame_rate(self) -> None:
        self.take_out(KNIGHT, "glTF with turned bones")
        action = next(action.name for action in bpy.data.actions if action.name.startswith("Walk"))
        for key in curve(action, 'pose.bones["Hips"].location', 1).keyframe_points[4:8]:
            key.co.y += 0.25
        self.assertEqual(self.bring_back(KNIGHT), ['changed keys: "Walk"'])
        self.assertEqual(clips(self.output), clips(KNIGHT))
        self.assertEqual(self.bring_back(KNIGHT, "--take", "meshes"), NO_CHANGES)
