"""Makes the objects, bones and actions of a scene that the program describes."""

from pathlib import Path

import bpy

from . import actions, images, kept, materials, meshes
from .exchange import Incoming, to_matrix
from .program import Record

STARTUP_OBJECTS = {"Cube", "Camera", "Light"}


def build(context: bpy.types.Context, incoming: Incoming, path: Path) -> list[bpy.types.Object]:
    scene = incoming.scene
    is_new_scene = not bpy.data.actions and set(context.scene.objects.keys()) <= STARTUP_OBJECTS
    model = kept.new_model(path, (incoming.folder / "original.bin").read_bytes())
    pictures = [images.build(incoming, stated, model) for stated in scene["images"]]
    paints = [materials.build(stated, pictures, model) for stated in scene["materials"]]
    shapes = [meshes.build(incoming, stated, paints, model) for stated in scene["meshes"]]
    collection = bpy.data.collections.new(path.stem)
    context.scene.collection.children.link(collection)

    nodes = scene["nodes"]
    things = {}
    for index, node in enumerate(nodes):
        if node["kind"] != "bone":
            things[index] = new_object(node, shapes, model)
            collection.objects.link(things[index])
    armature = next((thing for thing in things.values() if thing.type == "ARMATURE"), None)
    bone_names = add_bones(context, armature, nodes, model) if armature else {}
    for index, thing in things.items():
        node = nodes[index]
        if node["parent"] in bone_names:
            thing.parent, thing.parent_type, thing.parent_bone = armature, "BONE", bone_names[node["parent"]]
        else:
            thing.parent = things.get(node["parent"])
        thing.matrix_parent_inverse = to_matrix(node["parent_inverse"])
        if node["is_skinned"]:
            meshes.add_weights(incoming, thing, scene["meshes"][node["mesh"]], bone_names)
            thing.modifiers.new("Armature", "ARMATURE").object = armature

    targets = things | {index: armature.pose.bones[name] for index, name in bone_names.items() if armature}
    for index, target in targets.items():
        target.rotation_mode = "QUATERNION"
        target.location, target.rotation_quaternion, target.scale = nodes[index]["pose"]
    for number, clip in enumerate(scene["clips"]):
        actions.build(incoming, clip, targets, model, is_shown=number == 0)
    if is_new_scene and scene["clips"]:
        actions.fit_scene(context.scene, scene["clips"][0])
    context.view_layer.objects.active = armature or next(iter(things.values()))
    return list(things.values())


def new_object(node: Record, shapes: list[bpy.types.Mesh], model: kept.Model) -> bpy.types.Object:
    data = None if node["mesh"] is None else shapes[node["mesh"]]
    if node["kind"] == "armature":
        data = bpy.data.armatures.new(node["name"])
    thing = bpy.data.objects.new(node["name"], data)
    thing.show_in_front = node["kind"] == "armature"
    thing.empty_display_size = node["length"]
    kept.remember(thing, model, node)
    return thing


def add_bones(
    context: bpy.types.Context, armature: bpy.types.Object, nodes: list[Record], model: kept.Model
) -> dict[int, str]:
    context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    bones: dict[int, bpy.types.EditBone] = {}
    helpers = None
    for index, node in enumerate(nodes):
        if node["kind"] == "bone":
            bone = bones[index] = armature.data.edit_bones.new(node["name"])
            bone.parent = bones.get(node["parent"])
            bone.tail = 0, node["length"], 0
            bone.matrix = to_matrix(node["bind"])
            kept.remember(bone, model, node)
            if node["is_helper"]:
                helpers = helpers or armature.data.collections.new("Helpers")
                helpers.is_visible = False
                helpers.assign(bone)
    names = {index: bone.name for index, bone in bones.items()}
    bpy.ops.object.mode_set(mode="OBJECT")
    return names
