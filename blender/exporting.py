"""File > Export."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import choosing, kept
from .describing import Description
from .exchange import Outgoing
from .program import Failure, Outcome, abilities, absolute, choices, file_filter, options, run, show_messages

ENGINES = [("any", "Any", "Nothing is changed for an engine's sake"), *choices("engines")]
ENCODINGS = [("same", "As the Original", "Or else as the file's extension says"), *choices("formats")]


class ExportX(bpy.types.Operator, ExportHelper):
    """Export the scene or the selection as a game's model. What you did not change in an imported one stays as it was"""

    bl_idname = "export_scene.xplay"
    bl_label = "Export Model"
    bl_options: ClassVar = {"PRESET"}

    filename_ext = ".x"
    filepath: StringProperty(name="File Path", subtype="FILE_PATH")
    filter_glob: StringProperty(default=file_filter(), options={"HIDDEN"})

    engine: EnumProperty(name="Engine", description="Write what this engine needs", items=ENGINES)
    encoding: EnumProperty(name="Format", items=ENCODINGS)
    keep_original: BoolProperty(
        name="Like the Imported File",
        description="Keep the frames, names and clips that its game relies on. Otherwise the scene is a new model",
        default=True,
    )
    like: StringProperty(
        name="Like Another File",
        description="The game's file whose place this model takes, starting in the output's folder",
        options={"SKIP_SAVE"},
    )
    use_selection: BoolProperty(name="Selection Only", description="Leave out the meshes that are not selected")
    apply_modifiers: BoolProperty(name="Apply Modifiers", description="All but armatures", default=True)
    animations: BoolProperty(name="Animations", description="A clip for each action", default=True)
    scale: FloatProperty(name="Scale", description="Multiply every length", default=1, min=1e-6, max=1e6)
    code_page: StringProperty(name="Code Page", description="Of names, such as shift_jis; if empty, xplay chooses")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        """Offers the imported file's name."""
        try:
            model, _ = choosing.one_model(context, choosing.shown_objects(context, selection_only=False), Path())
        except Failure:
            model = None
        if model:
            self.filepath = str(Path(self.filepath or context.blend_data.filepath).parent / kept.file_name(model))
        outcome: Outcome = ExportHelper.invoke(self, context, event)
        return outcome

    def check(self, _: bpy.types.Context) -> bool:
        """Adds an extension only to a name that has none of the program's."""
        path = Path(self.filepath)
        if not path.name or self.filepath.endswith(("/", "\\")) or path.suffix.lower() in abilities()["extensions"]:
            return False
        self.filepath = str(path.with_suffix(self.filename_ext))
        return True

    def execute(self, context: bpy.types.Context) -> Outcome:
        try:
            with in_object_mode(context), tempfile.TemporaryDirectory() as folder:
                self.save(context, Path(folder), absolute(self.filepath))
        except Failure as failure:
            self.report({"ERROR"}, str(failure))
            return {"CANCELLED"}
        return {"FINISHED"}

    def save(self, context: bpy.types.Context, folder: Path, output: Path) -> None:
        model, shown = None, choosing.shown_objects(context, self.use_selection)
        if self.keep_original:
            model, shown = choosing.one_model(context, shown, output)
        description = Description(context, Outgoing(folder), model)
        description.add_objects(shown, self.apply_modifiers)
        if self.animations:
            description.add_actions()
        description.finish()
        if model:
            (folder / "original.bin").write_bytes(kept.original(model))
        flags = options(
            {
                "--to": self.encoding != "same" and self.encoding,
                "--for": self.engine != "any" and self.engine,
                "--like": self.like and output.parent / bpy.path.abspath(self.like),
                "--scale": self.scale != 1 and self.scale,
                "--code-page": self.code_page.strip(),
            }
        )
        done = run("save", folder, *flags, "-o", output)
        show_messages(self, done.stdout, done.stderr)
        if done.stdout:
            keep_text(f"{output.name} clips", done.stdout)


@contextmanager
def in_object_mode(context: bpy.types.Context) -> Iterator[None]:
    """In the other modes, a mesh's data is not all there."""
    mode = context.object.mode if context.object else "OBJECT"
    if mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    try:
        yield
    finally:
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode=mode)


def keep_text(name: str, content: str) -> None:
    """The ranges of joined clips go into a game's code, so they stay at hand in the text editor."""
    text = bpy.data.texts.get(name) or bpy.data.texts.new(name)
    text.from_string(content)
