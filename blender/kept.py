"""What a .blend file remembers of an imported model.

The model is a text that holds the original's files. Each thing that came with it has a note, which points to that text.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import bpy

from .program import Failure, Record

KEY = "xplay"
VERSION = 1

Model: TypeAlias = bpy.types.Text
Thing: TypeAlias = bpy.types.ID | bpy.types.Bone | bpy.types.EditBone


def new_model(path: Path, original: bytes) -> Model:
    model = bpy.data.texts.new(f".{path.name}")
    model.use_fake_user = False
    model.from_string(f"xplay keeps {path.name} here, so that an export can take that file's place.\n")
    model[KEY] = {"version": VERSION, "file": path.name, "original": original}
    return model


def file_name(model: Model) -> str:
    return str(model[KEY]["file"])


def original(model: Model) -> bytes:
    return bytes(model[KEY]["original"])


def remember(thing: Thing, model: Model, stated: Record, **more: object) -> None:
    """`id` is how the program knows the thing. Blender may have had to number or shorten its name."""
    thing[KEY] = {"model": model, "id": stated["id"], "name": stated["name"], "shown": thing.name, **more}


def note(thing: Thing) -> Record:
    """Empty for a thing that was made in Blender."""
    found = thing.get(KEY)
    if not hasattr(found, "keys") or not found.get("model"):
        return {}
    if found["model"][KEY]["version"] > VERSION:
        raise Failure(f'"{thing.name}" was imported by a newer xplay extension; install that one')
    return dict(found)


def model_of(thing: Thing) -> Model | None:
    return note(thing).get("model")


def identities(things: Iterable[Thing], model: Model | None) -> dict[Thing, Record]:
    """The name and id of each. A copy has its source's note, and only one of them can be the original's."""
    notes = {thing: note(thing) for thing in things}
    taken = set()
    found = {}
    for thing in sorted(notes, key=lambda thing: (thing.name != notes[thing].get("shown"), thing.name)):
        own = notes[thing]
        found[thing] = {"name": own["name"] if thing.name == own.get("shown") else thing.name, "id": None}
        if own and own["model"] == model and own["id"] not in taken:
            taken.add(own["id"])
            found[thing]["id"] = own["id"]
    return found
