"""Images, in and out."""

import zlib
from pathlib import Path

import bpy
import numpy as np

from . import kept
from .exchange import Incoming, Outgoing
from .program import Record

# Blender's names of the formats that the program reads too.
SHARED_FORMATS = {"PNG", "JPEG", "BMP", "TARGA", "TARGA_RAW", "WEBP"}


def build(incoming: Incoming, stated: Record, model: kept.Model) -> bpy.types.Image:
    path = incoming.folder / stated["file"]
    image = bpy.data.images.load(str(path))
    image.name = stated["name"]
    image.alpha_mode = "CHANNEL_PACKED"
    image.pack()
    image.filepath_raw = image.packed_files[0].filepath = f"//textures/{Path(stated['name']).stem}{path.suffix}"
    kept.remember(image, model, stated, checksum=checksum(image))
    return image


def checksum(image: bpy.types.Image) -> str:
    return f"{zlib.crc32(image.packed_file.data):x}" if image.packed_file else ""


def describe(outgoing: Outgoing, image: bpy.types.Image, identity: Record, number: int) -> Record:
    """An image of the original that is as it came needs only its id."""
    if identity["id"] and not image.is_dirty and checksum(image) == kept.note(image)["checksum"]:
        return identity
    described = dict(identity)
    if image.filepath and not kept.note(image):
        described["name"] = bpy.path.basename(image.filepath)
    width, height = image.size
    if not width:
        return described
    if image.is_dirty or image.source != "FILE" or image.file_format not in SHARED_FORMATS:
        pixels = np.empty(len(image.pixels), np.float32)
        image.pixels.foreach_get(pixels)
        is_linear = image.is_float and not image.colorspace_settings.is_data
        described["pixels"] = {"size": [width, height], "values": outgoing.add(pixels), "is_linear": is_linear}
    elif image.packed_file:
        described["file"] = f"image{number}"
        (outgoing.folder / described["file"]).write_bytes(image.packed_file.data)
    else:
        described["file"] = str(Path(bpy.path.abspath(image.filepath, library=image.library)).absolute())
    return described
