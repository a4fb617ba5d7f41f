"""Describes objects, bones and actions to the program."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

import bpy
from mathutils import Matrix

from . import actions, choosing, images, kept, materials, meshes, sampling
from .actions import Target
from .exchange import Outgoing, from_matrix
from .program import Record

Object: TypeAlias = bpy.types.Object


class Description:
    def __init__(self, context: bpy.types.Context, outgoing: Outgoing, model: kept.Model | None) -> None:
        self.context = context
        self.outgoing = outgoing
        self.model = model
        self.things: list[Object] = []
        self.nodes: list[Record] = []
        self.places: list[tuple[Target, Target | None, Matrix]] = []
        self.numbers: dict[Target, int] = {}
        self.meshes: list[Record] = []
        self.mesh_numbers: dict[object, int] = {}
        self.materials: dict[bpy.types.Material, int] = {}
        self.clips: list[Record] = []

    def add_objects(self, shown: list[Object], apply_modifiers: bool) -> None:
        self.things = choosing.with_carriers(shown)
        self.context.view_layer.update()
        identities = kept.identities(self.things, self.model)
        for thing in self.things:
            self.add_object(thing, identities[thing])
        shapes = [thing for thing in shown if thing.type in choosing.SHAPES]
        changed = [thing for thing in shapes if thing.type != "MESH" or (apply_modifiers and is_modified(thing))]
        with undeformed(changed):
            graph = self.context.evaluated_depsgraph_get()
            for thing in shapes:
                self.add_shape(thing, thing.evaluated_get(graph) if thing in changed else None)
            if any(thing.is_instancer for thing in self.things) or changed:
                self.add_instances(graph, set(shown))

    def add_node(self, target: Target, parent: Target | None, fixed: Matrix, node: Record) -> None:
        rotation = getattr(target, actions.rotation_property(target))
        self.numbers[target] = len(self.nodes)
        self.places.append((target, parent, fixed))
        node |= {"parent": self.numbers.get(parent), "fixed": from_matrix(fixed), "rotation_mode": target.rotation_mode}
        self.nodes.append({"location": target.location[:], "rotation": rotation[:], "scale": target.scale[:]} | node)

    def add_object(self, thing: Object, identity: Record) -> None:
        parent = thing.parent
        fixed = thing.matrix_parent_inverse if parent else Matrix()
        if parent and thing.parent_type == "BONE" and thing.parent_bone in parent.pose.bones:
            parent = parent.pose.bones[thing.parent_bone]
            fixed = Matrix.Translation((0, parent.bone.length, 0)) @ fixed
        node = dict(identity)
        if sampling.has_more_than_curves(thing):
            place = sampling.world(parent) @ fixed if parent else fixed
            node["rest"] = from_matrix(place.inverted_safe() @ thing.matrix_world)
        self.add_node(thing, parent, fixed, node)
        if thing.type == "ARMATURE":
            self.add_bones(thing)

    def add_bones(self, armature: Object) -> None:
        """A new bone that deforms nothing and carries nothing is only a handle for the animator."""
        carrying = {thing.parent_bone for thing in self.things if thing.parent == armature}
        identities = kept.identities(armature.data.bones, self.model)
        own = [bone for bone in armature.data.bones if bone.use_deform or bone.name in carrying or kept.note(bone)]
        needed = {above for bone in own for above in (bone, *bone.parent_recursive)}
        for bone in armature.data.bones:
            if bone in needed:
                parent = armature.pose.bones[bone.parent.name] if bone.parent else armature
                fixed = bone.parent.matrix_local.inverted() @ bone.matrix_local if bone.parent else bone.matrix_local
                node = identities[bone] | {"bind": from_matrix(bone.matrix_local)}
                self.add_node(armature.pose.bones[bone.name], parent, fixed, node)

    def add_shape(self, thing: Object, evaluated: Object | None) -> None:
        armature = choosing.armature_of(thing)
        used = tuple(slot.material and slot.material.original for slot in (evaluated or thing).material_slots)
        key = thing if evaluated or armature else (thing.data, used)
        if key not in self.mesh_numbers:
            mesh = evaluated.to_mesh() if evaluated else thing.data
            if not mesh:
                return
            self.mesh_numbers[key] = self.add_mesh(thing, mesh, used, armature)
            if evaluated:
                evaluated.to_mesh_clear()
        self.nodes[self.numbers[thing]]["mesh"] = self.mesh_numbers[key]

    def add_mesh(
        self, thing: Object, mesh: bpy.types.Mesh, used: tuple[bpy.types.Material, ...], armature: Object | None
    ) -> int:
        described = meshes.describe(self.outgoing, mesh, is_skinned=bool(armature))
        described["name"] = kept.identities([thing.data.original], None)[thing.data.original]["name"]
        described["materials"] = [own and self.materials.setdefault(own, len(self.materials)) for own in used]
        if armature:
            bones = [armature.pose.bones.get(group.name) for group in thing.vertex_groups]
            described["skin"] = {
                "armature": self.numbers[armature],
                "to_armature": from_matrix(armature.matrix_world.inverted_safe() @ thing.matrix_world),
            }
            described["groups"] = [self.numbers.get(bone) if bone and bone.bone.use_deform else None for bone in bones]
        self.meshes.append(described)
        return len(self.meshes) - 1

    def add_instances(self, graph: bpy.types.Depsgraph, shown: set[Object]) -> None:
        """What collections, particles and geometry nodes put into the scene."""
        for instance in graph.object_instances:
            source = instance.object
            if not instance.is_instance or source.type != "MESH" or instance.parent.original not in shown:
                continue
            if source.original == instance.parent.original and source.original.type != "MESH":
                continue  # A curve's own surface, which is there already.
            key = source.data.as_pointer()
            if key not in self.mesh_numbers:
                used = tuple(slot.material and slot.material.original for slot in source.material_slots)
                self.mesh_numbers[key] = self.add_mesh(source, source.data, used, None)
            fixed = instance.parent.matrix_world.inverted_safe() @ instance.matrix_world
            node = {"name": source.name, "parent": self.numbers[instance.parent.original], "fixed": from_matrix(fixed)}
            self.nodes.append(node | {"mesh": self.mesh_numbers[key]})

    def add_actions(self) -> None:
        scene = self.context.scene
        clips = choosing.clips(self.things)
        identities = kept.identities(clips, self.model)
        known = {thing: actions.channels(thing, self.numbers) for thing in self.things}
        is_sampled = sampling.is_needed(list(self.numbers))
        for action, parts in clips.items():
            curves = [
                own for thing, part in parts for own in actions.describe_curves(self.outgoing, part, known[thing])
            ]
            if is_sampled:
                keyed = {curve["node"] for curve in curves}
                curves = list(sampling.describe_curves(self.outgoing, scene, parts, self.places, keyed))
            clip = {"rate": kept.note(action).get("rate", scene.render.fps / scene.render.fps_base), "curves": curves}
            clip |= {"range": action.frame_range[:] if action.use_frame_range else None}
            self.clips.append(identities[action] | clip)

    def finish(self) -> None:
        pictures: dict[bpy.types.Image, int] = {}
        paints = kept.identities(self.materials, self.model)
        for material, described in paints.items():
            described |= materials.describe(material, lambda image: pictures.setdefault(image, len(pictures)))
            described["is_imported"] = bool(kept.note(material))
        names = kept.identities(pictures, self.model)
        self.outgoing.finish(
            {
                "nodes": self.nodes,
                "meshes": self.meshes,
                "materials": [paints[material] for material in self.materials],
                "images": [images.describe(self.outgoing, own, names[own], number) for own, number in pictures.items()],
                "clips": self.clips,
            }
        )


def is_modified(thing: Object) -> bool:
    return bool(thing.data.shape_keys) or any(own.type != "ARMATURE" and own.show_viewport for own in thing.modifiers)


@contextmanager
def undeformed(things: list[Object]) -> Iterator[None]:
    modifiers = [own for thing in things for own in thing.modifiers if own.type == "ARMATURE" and own.show_viewport]
    try:
        for modifier in modifiers:
            modifier.show_viewport = False
        yield
    finally:
        for modifier in modifiers:
            modifier.show_viewport = True
