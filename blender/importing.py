"""File > Import > DirectX (.x), and dropping files on the viewport."""

import json
import tempfile
from pathlib import Path
from typing import ClassVar

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ImportHelper, poll_file_object_drop

from .program import Failure, Outcome, absolute, options, require_gltf, run, show_messages

UNSAVED = {"HIDDEN", "SKIP_SAVE", "SKIP_PRESET"}


class ImportX(bpy.types.Operator, ImportHelper):
    """Import DirectX .x models with their textures, skins and clips"""

    bl_idname = "import_scene.xplay"
    bl_label = "Import DirectX (.x)"
    bl_options: ClassVar = {"REGISTER", "UNDO", "PRESET"}

    filepath: StringProperty(subtype="FILE_PATH", options=UNSAVED)
    directory: StringProperty(subtype="DIR_PATH", options=UNSAVED)
    files: CollectionProperty(type=bpy.types.OperatorFileListElement, options=UNSAVED)
    filter_glob: StringProperty(default="*.x", options={"HIDDEN"})

    scale: FloatProperty(name="Scale", description="Multiply every length", default=1, min=1e-6, max=1e6)
    animations: StringProperty(
        name="Clips From",
        description="A file, folder or pattern such as walk*.x, starting in the model's folder, whose clips are added",
        options={"SKIP_SAVE"},
    )
    point_bones: BoolProperty(
        name="Point Bones at Children",
        description="Easier to pose, but it turns the bones' axes, to which a game may attach things",
    )
    merge_vertices: BoolProperty(
        name="Merge Vertices",
        description="Join vertices that are split at seams. The back of a face that is written twice may be lost",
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

    def execute(self, _: bpy.types.Context) -> Outcome:
        chosen = [absolute(self.directory) / file.name for file in self.files if file.name] or [absolute(self.filepath)]
        models, clips = models_and_clips(chosen)
        failures = []
        for model in models:
            try:
                self.load(model, clips)
            except Failure as failure:
                failures.append(str(failure))
        for message in failures:
            self.report({"ERROR"}, message)
        return {"CANCELLED"} if len(failures) == len(models) else {"FINISHED"}

    def load(self, model: Path, clips: list[Path]) -> None:
        require_gltf()
        if self.animations:
            clips = [*clips, model.parent / bpy.path.abspath(self.animations)]
        flags = options(
            {
                "--scale": self.scale != 1 and self.scale,
                "--flip-faces": self.flip_faces,
                "--texture-dir": self.texture_dir and model.parent / bpy.path.abspath(self.texture_dir),
                "--guess-textures": self.guess_textures,
                "--nearest": self.nearest,
                "--color-key": self.color_key.strip().removeprefix("#"),
                "--code-page": self.code_page.strip(),
            }
        )
        if not model.is_file():
            raise Failure(f"Choose a .x file: {model} is none")
        with tempfile.TemporaryDirectory() as folder:
            glb = Path(folder) / "model.glb"
            done = run("convert", model, *flags, *(f"--anim={clip}" for clip in clips), "-o", glb)
            try:
                bpy.ops.import_scene.gltf(
                    filepath=str(glb),
                    import_pack_images=True,
                    merge_vertices=self.merge_vertices,
                    bone_heuristic="TEMPERANCE" if self.point_bones else "BLENDER",
                )
            except RuntimeError as cause:
                raise Failure(f"{model}: {cause}") from cause
        show_messages(self, done)


def models_and_clips(paths: list[Path]) -> tuple[list[Path], list[Path]]:
    """Files that hold only clips belong to the one model that is chosen with them."""
    clips = [path for path in paths if len(paths) > 1 and holds_only_clips(path)]
    models = [path for path in paths if path not in clips]
    return (models, clips) if len(models) == 1 else (paths, [])


def holds_only_clips(path: Path) -> bool:
    try:
        summary = json.loads(run("info", path, "--json").stdout)
    except Failure:
        return False  # Importing it gives the message.
    return not summary["triangles"] and bool(summary["clips"])


class DropX(bpy.types.FileHandler):
    bl_idname = "IO_FH_xplay"
    bl_label = "DirectX (.x)"
    bl_import_operator = ImportX.bl_idname
    bl_file_extensions = ".x"

    @classmethod
    def poll_drop(cls, context: bpy.types.Context) -> bool:
        return bool(poll_file_object_drop(context))
