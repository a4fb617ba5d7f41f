"""The packed program's command line. These tests also run on Windows itself."""

import json
import shutil

from packed import PackedTest, differing_pixels, direct3d_picture
from PIL import Image


class Commands(PackedTest):
    def test_the_demo_is_direct3ds_picture(self) -> None:
        for tick in [0, 420, 3000, 7999, 8350, 100000]:
            with self.subTest(tick=tick):
                self.xplay("render", "--tick", str(tick), "-o", "demo.png")
                with Image.open(self.folder / "demo.png") as drawn:
                    self.assertEqual(drawn.size, (400, 400))
                    self.assertLessEqual(differing_pixels(drawn, direct3d_picture(tick)), 80)

    def test_a_model_is_converted_between_japanese_paths_and_back(self) -> None:
        shutil.copytree(self.unpacked / "samples", self.folder / "表 の模型")
        (self.folder / "表 の模型" / "knight.x").rename(self.folder / "表 の模型" / "騎士ソ.x")
        (self.folder / "出力").mkdir()
        (self.folder / "戻り").mkdir()
        self.xplay("convert", "表 の模型\\騎士ソ.x", "-o", "出力\\騎士能.glb")
        self.xplay("convert", "出力\\騎士能.glb", "-o", "戻り\\騎士.x")
        self.assertEqual((self.folder / "出力" / "騎士能.glb").read_bytes()[:4], b"glTF")
        before = json.loads(self.xplay("info", self.knight, "--json"))
        after = json.loads(self.xplay("info", "戻り\\騎士.x", "--json"))
        self.assertEqual(after["triangles"], before["triangles"])
        self.assertEqual([clip["name"] for clip in after["clips"]], [clip["name"] for clip in before["clips"]])
        self.assertEqual(after["warnings"], [])

    def test_an_output_path_may_be_longer_than_260_characters(self) -> None:
        names = ["long folder name " * 4 + "end"] * 4
        self.folder.joinpath(*names).mkdir(parents=True)
        output = "\\".join([*names, "knight.x"])
        self.xplay("convert", self.knight, "-o", output)
        self.assertIn("Walk", self.xplay("info", output))

    def test_frames_are_numbered_without_braces(self) -> None:
        self.xplay("render", self.knight, "--size", "32x32", "--duration", "1", "--fps", "2", "-o", "walk_%03d.png")
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.png")), ["walk_000.png", "walk_001.png"])

    def test_an_error_is_printed_with_its_japanese_name(self) -> None:
        self.assertIn("無い.x", self.xplay("info", "無い.x", code=1))

    def test_open_with_is_offered_and_removed_without_a_trace(self) -> None:
        classes = "HKCU\\Software\\Classes"

        def registry() -> str:
            self.run_program("reg", "export", classes, "classes.reg", "/y")
            return (self.folder / "classes.reg").read_text(encoding="utf-16")

        self.run_program("reg", "add", classes, "/f")
        before = registry()
        self.xplay("open-with")
        offered = registry()
        self.xplay("open-with", "--remove")
        self.assertIn('.x\\OpenWithProgids]\n"xplay.model"=""', offered)
        self.assertIn('道具 箱\\\\xplay-viewer.exe\\" \\"%1\\""', offered)
        self.assertEqual(registry(), before)

        other = [f"{classes}\\.x\\OpenWithProgids", "/v", "other.model", "/f"]
        self.run_program("reg", "add", *other)
        self.xplay("open-with")
        self.xplay("open-with", "--remove")
        self.assertIn('"other.model"', registry())
        self.run_program("reg", "delete", *other)
        self.xplay("open-with", "--remove")
