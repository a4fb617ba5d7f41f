"""Meshes and their weights, in and out."""

import zlib

import bpy
import numpy as np

from . import kept
from .exchange import Array, Incoming, Outgoing, column
from .program import Record


def build(incoming: Incoming, stated: Record, materials: list[bpy.types.Material], model: kept.Model) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(stated["name"])
    positions = incoming.floats(stated["positions"])
    corners = incoming.integers(stated["corners"])
    starts = incoming.integers(stated["face_starts"])
    mesh.vertices.add(len(positions) // 3)
    mesh.attributes["position"].data.foreach_set("vector", positions)
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(len(starts))
    mesh.polygons.foreach_set("loop_start", starts)
    mesh.polygons.foreach_set("material_index", incoming.integers(stated["face_slots"]))
    mesh.update(calc_edges=True)
    for material in stated["materials"]:
        mesh.materials.append(materials[material])
    for uvs in stated["uv_sets"]:
        mesh.uv_layers.new(do_init=False).uv.foreach_set("vector", incoming.floats(uvs))
    if stated["colors"]:
        colors = mesh.color_attributes.new("Color", "FLOAT_COLOR", "CORNER")
        colors.data.foreach_set("color_srgb", incoming.floats(stated["colors"]))
        mesh.color_attributes.active_color_index = mesh.color_attributes.render_color_index = 0
    edges = column(mesh.loops, "edge_index", 1, np.int32)
    for field, marked in ("use_edge_sharp", stated["sharp_corners"]), ("use_seam", stated["seam_corners"]):
        flags = np.zeros(len(mesh.edges), bool)
        flags[edges[incoming.integers(marked)]] = True
        mesh.edges.foreach_set(field, flags)
    mesh.shade_smooth()
    mesh.normals_split_custom_set(incoming.floats(stated["normals"]).reshape(-1, 3).tolist())
    kept.remember(mesh, model, stated, shading=checksum(column(mesh.corner_normals, "vector", 3, np.float32)))
    return mesh


def checksum(values: Array) -> str:
    return f"{zlib.crc32(values):x}"


def add_weights(incoming: Incoming, thing: bpy.types.Object, stated: Record, bone_names: dict[int, str]) -> None:
    groups = [thing.vertex_groups.new(name=bone_names[bone]) for bone in stated["groups"]]
    vertices = incoming.integers(stated["weighted_vertices"]).tolist()
    numbers = incoming.integers(stated["weight_groups"]).tolist()
    for vertex, number, weight in zip(vertices, numbers, incoming.floats(stated["weights"]).tolist()):
        groups[number].add((vertex,), weight, "REPLACE")


def describe(outgoing: Outgoing, mesh: bpy.types.Mesh, is_skinned: bool) -> Record:
    """All but its name, materials and groups, which depend on its object."""
    uv_layers = sorted(mesh.uv_layers, key=lambda layer: not layer.active_render)
    corners = column(mesh.loops, "vertex_index", 1, np.int32)
    normals = column(mesh.corner_normals, "vector", 3, np.float32)
    weights = []
    if is_skinned:
        weights = [
            (index, own.group, own.weight) for index, vertex in enumerate(mesh.vertices) for own in vertex.groups
        ]
    table = np.array(weights, float).reshape(-1, 3)
    described: Record = {
        "positions": outgoing.add_column(mesh.vertices, "co", 3, np.float32),
        "corners": outgoing.add(corners),
        "face_starts": outgoing.add_column(mesh.polygons, "loop_start", 1, np.int32),
        "face_slots": outgoing.add_column(mesh.polygons, "material_index", 1, np.int32),
        "normals": outgoing.add(normals),
        "is_reshaded": checksum(normals) != kept.note(mesh).get("shading"),
        "uv_sets": [outgoing.add_column(layer.uv, "vector", 2, np.float32) for layer in uv_layers],
        "weighted_vertices": outgoing.add(table[:, 0].astype(np.int32)),
        "weight_groups": outgoing.add(table[:, 1].astype(np.int32)),
        "weights": outgoing.add(table[:, 2].astype(np.float32)),
    }
    if layer := mesh.color_attributes.active_color:
        colors = column(layer.data, "color_srgb", 4, np.float32).reshape(-1, 4)
        described["colors"] = outgoing.add(colors[corners] if layer.domain == "POINT" else colors)
    return described
