"""Each edit to a clip, a material or an image arrives, and nothing else changes."""

import bpy
import numpy as np
from mathutils import Matrix
from support import (
    KNIGHT,
    ROBOT,
    Case,
    clips,
    curve,
    extension,
    info,
    key_a_nod,
    shown_by_xplay,
    shown_in_blender,
)


class Clips(Case):
    def test_a_changed_key_leaves_the_others(self) -> None:
        self.open(KNIGHT)
        curve("Walk", 'pose.bones["Hips"].location', 1).keyframe_points[3].co.y += 0.25
        self.assertEqual(self.save(), ['changed keys: "Walk"'])
        lines = zip(self.output.read_bytes().splitlines(), self.untouched(KNIGHT).splitlines(), strict=True)
        self.assertEqual(sum(new != old for new, old in lines), 1)
        self.assert_plays_as_shown(
            "Walk", round(curve("Walk", 'pose.bones["Hips"].location', 1).keyframe_points[3].co.x)
        )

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

    def test_a_new_image_is_written_and_brought_up_to_date(self) -> None:
        self.open(ROBOT)
        tree = bpy.data.materials["Material_2"].node_tree
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.new("Rust", 2, 2)
        tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
        for color in [1, 0, 0], [0, 1, 0]:
            texture.image.pixels = [*color, 1] * 4
            self.assertIn('new textures: "Rust.png"', self.save())
            self.assertEqual(self.color_of("Rust.png"), color)

    def test_an_original_image_is_replaced_only_with_its_model(self) -> None:
        knight = self.copy_of(KNIGHT, KNIGHT.with_suffix(".png"))
        self.open(knight)
        self.paint((1, 0, 0, 1))
        self.save(knight.with_name("red.x"))
        self.assertEqual(knight.with_suffix(".png").read_bytes(), KNIGHT.with_suffix(".png").read_bytes())
        self.assertEqual(self.color_of(f"game/{info(knight.with_name('red.x'))['textures'][0]['name']}"), [1, 0, 0])
        self.save(knight)
        self.assertEqual(self.color_of("game/knight.png"), [1, 0, 0])
