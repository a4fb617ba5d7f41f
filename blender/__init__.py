"""Games' models for Blender. These files move data in and out of Blender, and the xplay program does the rest."""

import bpy

from .exporting import ExportX
from .importing import DropX, ImportX
from .program import abilities

CLASSES = (ImportX, ExportX, DropX)
LABEL = f"xplay ({', '.join(abilities()['extensions'])})"


def draw_import(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
    menu.layout.operator(ImportX.bl_idname, text=LABEL)


def draw_export(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
    menu.layout.operator(ExportX.bl_idname, text=LABEL)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.TOPBAR_MT_file_import.append(draw_import)
    bpy.types.TOPBAR_MT_file_export.append(draw_export)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_export)
    bpy.types.TOPBAR_MT_file_import.remove(draw_import)
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
