"""Which objects and actions an export is made of."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

import bpy

from . import kept
from .actions import Part, parts_of
from .program import Failure

SHAPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
EXPORTED = SHAPES | {"ARMATURE", "EMPTY"}

Object: TypeAlias = bpy.types.Object
Clip = list[tuple[Object, Part]]


def armature_of(thing: Object) -> Object | None:
    for modifier in thing.modifiers:
        if modifier.type == "ARMATURE" and modifier.object:
            return modifier.object
    return thing.parent if thing.parent_type == "ARMATURE" else None


def ancestry(thing: Object | None) -> Iterator[Object]:
    while thing:
        yield thing
        thing = thing.parent


def owner(thing: Object) -> kept.Model | None:
    """A thing that hangs on another model, or moves with its bones, has become a part of that."""
    models = [kept.model_of(above) for above in (*ancestry(thing), *ancestry(armature_of(thing)))]
    return next((model for model in reversed(models) if model), None)


def shown_objects(context: bpy.types.Context, selection_only: bool) -> list[Object]:
    things = context.view_layer.objects
    bone_shapes = {bone.custom_shape for thing in things if thing.pose for bone in thing.pose.bones}
    shown = [thing for thing in things if thing.type in EXPORTED and thing.visible_get() and thing not in bone_shapes]
    if selection_only:
        shown = [thing for thing in shown if thing.select_get()]
    if not shown:
        raise Failure("Nothing is selected" if selection_only else "The scene shows nothing to export")
    return shown


def is_startup_cube(thing: Object) -> bool:
    """Nobody means it to become a part of an imported model."""
    is_as_it_came = thing.matrix_world.is_identity and thing.dimensions[:] == (2, 2, 2) and not thing.select_get()
    return bool(thing.name == "Cube" and is_as_it_came and not thing.parent and not kept.note(thing))


def one_model(context: bpy.types.Context, shown: list[Object], output: Path) -> tuple[kept.Model | None, list[Object]]:
    """Of several imported models, the one that has the output's name, or else the selected one."""
    owners = {thing: owner(thing) for thing in shown}
    models = {model for model in owners.values() if model}
    if models:
        shown = [thing for thing in shown if not is_startup_cube(thing)]
    if len(models) < 2:
        return next(iter(models), None), shown
    named = {model for model in models if Path(kept.file_name(model)).stem.lower() == output.stem.lower()}
    selected = {owners[thing] for thing in shown if thing.select_get()} & models
    active = {owners.get(context.view_layer.objects.active)} & selected
    for chosen in named & selected, named, selected, active:
        if len(chosen) == 1:
            model = chosen.pop()
            own = [thing for thing in shown if owners[thing] == model]
            homes = {home for thing in own for home in thing.users_collection}
            free = [thing for thing in shown if not owners[thing]]
            return model, own + [thing for thing in free if thing.select_get() or homes & set(thing.users_collection)]
    names = ", ".join(sorted(map(kept.file_name, models)))
    raise Failure(f"The scene has several models ({names}); select a part of the one to export")


def with_carriers(shown: list[Object]) -> list[Object]:
    """Adds the parents and armatures that place them, hidden ones too. Parents come first."""
    needed = {above for thing in shown for start in (thing, armature_of(thing)) for above in ancestry(start)}
    return sorted(needed, key=lambda thing: [above.name for above in ancestry(thing)][::-1])


def users() -> dict[tuple[bpy.types.Action, object], list[Object]]:
    """The objects that play each part of an action, or hold it in a strip."""
    found: dict[tuple[bpy.types.Action, object], list[Object]] = {}
    for thing in bpy.data.objects:
        if data := thing.animation_data:
            for holder in data, *(strip for track in data.nla_tracks for strip in track.strips):
                found.setdefault((holder.action, getattr(holder, "action_slot", None)), []).append(thing)
    return found


def fits(part: Part, thing: Object) -> bool:
    bones = {curve.data_path.rpartition(".")[0] for curve in part.curves} - {""}
    return bool(bones and thing.pose and bones <= {bone.path_from_id() for bone in thing.pose.bones})


class Cast:
    """The exported objects, which actions may move."""

    def __init__(self, things: list[Object]) -> None:
        self.things = set(things)
        self.users = users()
        notes = [(thing, note) for thing in things if (note := kept.note(thing))]
        self.imported = {(note["model"], note["shown"]): thing for thing, note in reversed(notes)}
        self.imported |= {(note["model"], thing.name): thing for thing, note in notes}
        self.armatures = [thing for thing in bpy.data.objects if thing.pose]

    def moved_by(self, part: Part) -> list[Object]:
        """An action that nothing plays goes by the names in it."""
        playing = self.users.get((part.action, part.slot), [])
        note = kept.note(part.action)
        name = note.get("object") or (part.slot and part.slot.name_display)
        if self.things.intersection(playing) or (playing and not note):
            found = list(dict.fromkeys(playing))
        elif (note.get("model"), name) in self.imported:
            found = [self.imported[note["model"], name]]
        elif note:
            found = [thing for thing in self.armatures if kept.model_of(thing) == note["model"] and fits(part, thing)]
        elif name and name in bpy.data.objects:
            found = [bpy.data.objects[name]]
        else:
            fitting = [thing for thing in self.armatures if fits(part, thing)]
            found = fitting if len(fitting) == 1 else []
        return [thing for thing in found if thing in self.things]


def clips(things: list[Object]) -> dict[bpy.types.Action, Clip]:
    """By their first action. Where each object has had an action of its own, those of one clip come together again."""
    cast = Cast(things)
    found: dict[bpy.types.Action, Clip] = {}
    firsts: dict[object, bpy.types.Action] = {}
    for action in bpy.data.actions:
        note = kept.note(action)
        is_as_imported = action.name == note.get("shown")
        first = firsts.setdefault((note["model"], note["id"]) if is_as_imported else action, action)
        for part in parts_of(action):
            for thing in cast.moved_by(part):
                found.setdefault(first, []).append((thing, part))
    return found
