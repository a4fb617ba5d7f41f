"""File > Export > DirectX (.x)."""

import tempfile
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .program import Failure, Outcome, absolute, options, require_gltf, run, show_messages

ENGINES = (
    ("any", "Any", "A clean .x file"),
    ("d3dx", "Direct3D 9", "Microsoft's D3DX library"),
    ("luanti", "Luanti, Irrlicht", "All clips on one timeline"),
    ("darkbasic", "DarkBASIC, FPS Creator", "All clips on one timeline"),
    ("bve", "BVE, OpenBVE", "No animation, and names in Shift_JIS"),
    ("mmd", "MikuMikuDance", "No frames or animation, and names in Shift_JIS"),
    ("panda3d", "Panda3D", "Text"),
)
ENCODINGS = (
    ("txt", "Text", "Every engine reads it"),
    ("bin", "Binary", "Smaller, and quicker to load"),
    ("tzip", "Compressed Text", "Only for Direct3D"),
    ("bzip", "Compressed Binary", "Only for Direct3D"),
)


class ExportX(bpy.types.Operator, ExportHelper):
    """Export the scene or the selection as a DirectX .x model, with its textures beside it"""

    bl_idname = "export_scene.xplay"
    bl_label = "Export DirectX (.x)"
    bl_options: ClassVar = {"PRESET"}

    filename_ext = ".x"
    filter_glob: StringProperty(default="*.x", options={"HIDDEN"})

    engine: EnumProperty(name="Engine", description="Write what this engine needs", items=ENGINES)
    encoding: EnumProperty(name="Format", items=ENCODINGS)
    use_selection: BoolProperty(name="Selection Only", description="A skinned mesh needs its armature selected too")
    apply_modifiers: BoolProperty(name="Apply Modifiers", description="All but armatures", default=True)
    animations: BoolProperty(name="Animations", description="A clip for each action", default=True)
    scale: FloatProperty(name="Scale", description="Multiply every length", default=1, min=1e-6, max=1e6)
    code_page: StringProperty(name="Code Page", description="Of names, such as shift_jis; if empty, xplay chooses")

    def execute(self, context: bpy.types.Context) -> Outcome:
        try:
            if self.use_selection and not context.selected_objects:
                raise Failure("Nothing is selected")
            self.save(absolute(self.filepath))
        except Failure as failure:
            self.report({"ERROR"}, str(failure))
            return {"CANCELLED"}
        return {"FINISHED"}

    def save(self, output: Path) -> None:
        require_gltf()
        flags = options(
            {
                "--to": self.encoding,
                "--for": self.engine != "any" and self.engine,
                "--scale": self.scale != 1 and self.scale,
                "--code-page": self.code_page.strip(),
            }
        )
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            glb = f"{output.stem}.glb"
            try:
                bpy.ops.export_scene.gltf(
                    filepath=str(folder / glb),
                    export_format="GLB",
                    use_active_scene=True,
                    use_selection=self.use_selection,
                    export_apply=self.apply_modifiers,
                    export_animations=self.animations,
                    export_anim_slide_to_zero=True,
                    export_all_influences=True,
                )
            except RuntimeError as cause:
                raise Failure(f"{output}: {cause}") from cause
            done = run("convert", *flags, "-o", output, "--", glb, folder=folder)
        show_messages(self, done)
        if done.stdout:
            keep_text(f"{output.name} clips", done.stdout)


def keep_text(name: str, content: str) -> None:
    """The ranges of joined clips go into a game's code, so they stay at hand in the text editor."""
    text = bpy.data.texts.get(name) or bpy.data.texts.new(name)
    text.from_string(content)
