"""File > Import, and dropping files on the viewport."""

import contextlib
import json
import tempfile
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ImportHelper, poll_file_object_drop

from .building import build
from .exchange import Incoming
from .program import Failure, Outcome, abilities, absolute, file_filter, options, run, show_messages

UNSAVED = {"HIDDEN", "SKIP_SAVE", "SKIP_PRESET"}


def for_this_model(name: str, description: str) -> object:
    """A text that the next import does not start with."""
    return StringProperty(name=name, description=description, options={"SKIP_SAVE"})


class ImportX(bpy.types.Operator, ImportHelper):
    """Import a game's models with their textures, bones and animations"""

    bl_idname = "import_scene.xplay"
    bl_label = "Import Model"
    bl_options: ClassVar = {"REGISTER", "UNDO", "PRESET"}

    filepath: StringProperty(subtype="FILE_PATH", options=UNSAVED)
    directory: StringProperty(subtype="DIR_PATH", options=UNSAVED)
    files: CollectionProperty(type=bpy.types.OperatorFileListElement, options=UNSAVED)
    filter_glob: StringProperty(default=file_filter(), options={"HIDDEN"})

    scale: FloatProperty(
        name="Scale", description="Multiply every length. Export undoes it", default=1, min=1e-6, max=1e6
    )
    height: FloatProperty(name="Height", description="Scale it to this height, unless 0. Export undoes it", min=0)
    ranges: for_this_model(
        "Cut Timeline", "An action for each range, such as Walk=0..24, Run=25..40, or for those in an .fpe or text file"
    )
    animations: for_this_model(
        "Clips From", "A file, folder or pattern such as walk*.x, starting in the model's folder, whose clips are added"
    )
    retarget: for_this_model(
        "Retarget From", "A file, folder or pattern with another humanoid's clips, which are fitted to this skeleton"
    )
    bone_map: for_this_model("Bone Map", "For retargeting: a file with lines of SOURCE=TARGET that correct the match")
    in_place: BoolProperty(name="In Place", description="For retargeting: a walk goes nowhere")
    point_bones: BoolProperty(
        name="Point Bones at Children",
        description="Easier to pose. Export gives them their own axes back",
        default=True,
    )
    merge_vertices: BoolProperty(
        name="Merge Vertices", description="Join vertices that are split at seams and sharp edges", default=True
    )
    flip_faces: BoolProperty(name="Flip Faces", description="For a model that is inside-out")
    texture_dir: StringProperty(name="Texture Folder", description="Also look for textures in and below this folder")
    guess_textures: BoolProperty(
        name="Guess Textures", description="A mesh without a texture takes the image that has the model's name"
    )
    nearest: BoolProperty(name="Pixel Art", description="Do not smooth textures")
    color_key: StringProperty(name="Color Key", description="This color, such as 000000, is clear in every texture")
    code_page: StringProperty(name="Code Page", description="Of names, such as shift_jis; if empty, it is guessed")

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> Outcome:
        """Asks for files, or only for the options if files were dropped."""
        outcome: Outcome = self.invoke_popup(context)
        return outcome

    def execute(self, context: bpy.types.Context) -> Outcome:
        chosen = [absolute(self.directory) / file.name for file in self.files if file.name] or [absolute(self.filepath)]
        if context.object and context.object.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        for thing in context.selected_objects:
            thing.select_set(False)
        things, failures = [], []
        for model, clips in models_with_clips(chosen):
            try:
                things += self.load(context, model, clips)
            except Failure as failure:
                failures.append(str(failure))
        for thing in things:
            thing.select_set(True)
        for message in failures:
            self.report({"ERROR"}, message)
        return {"FINISHED"} if things else {"CANCELLED"}

    def load(self, context: bpy.types.Context, model: Path, clips: list[str]) -> list[bpy.types.Object]:
        def beside(path: str) -> Path | None:
            return model.parent / bpy.path.abspath(path) if path else None

        flags = options(
            {
                "--scale": self.scale != 1 and not self.height and self.scale,
                "--height": self.height,
                "--ranges": "=" in self.ranges and self.ranges,
                "--split-from": "=" not in self.ranges and beside(self.ranges),
                "--anim": beside(self.animations),
                "--retarget": beside(self.retarget),
                "--bone-map": self.retarget and beside(self.bone_map),
                "--in-place": self.retarget and self.in_place,
                "--own-axes": not self.point_bones,
                "--split-vertices": not self.merge_vertices,
                "--flip-faces": self.flip_faces,
                "--texture-dir": beside(self.texture_dir),
                "--guess-textures": self.guess_textures,
                "--nearest": self.nearest,
                "--color-key": self.color_key.strip().removeprefix("#"),
                "--code-page": self.code_page.strip(),
            }
        )
        if not model.is_file():
            raise Failure(f"Choose a model's file: {model} is none")
        with tempfile.TemporaryDirectory() as folder:
            done = run("open", model, folder, *(f"--anim={clip}" for clip in clips), *flags)
            things = build(context, Incoming(Path(folder)), model)
        show_messages(self, done.stderr)
        return things


def models_with_clips(paths: list[Path]) -> list[tuple[Path, list[str]]]:
    """The program says which of several files are only clips for another."""
    if len(paths) > 1:
        with contextlib.suppress(Failure):  # Importing them gives the message.
            return [(Path(model), clips) for model, clips in json.loads(run("group", *paths).stdout)]
    return [(path, []) for path in paths]


class DropX(bpy.types.FileHandler):
    bl_idname = "IO_FH_xplay"
    bl_label = "xplay"
    bl_import_operator = ImportX.bl_idname
    bl_file_extensions = ";".join(abilities()["extensions"])

    @classmethod
    def poll_drop(cls, context: bpy.types.Context) -> bool:
        return bool(poll_file_object_drop(context))
