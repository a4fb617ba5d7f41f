"""Materials, in and out."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import bpy

from . import kept
from .program import Record

Socket: TypeAlias = bpy.types.NodeSocket
# A mix node has inputs for floats and vectors before these.
MIXED_COLORS = slice(6, 8)


class Builder:
    """Adds nodes in a row to the left of the shader."""

    def __init__(self, material: bpy.types.Material) -> None:
        self.tree = material.node_tree

    def node(self, kind: str, **settings: object) -> bpy.types.Node:
        node = self.tree.nodes.new(kind)
        node.location = -600 if kind == "ShaderNodeTexImage" else -260, 900 - 220 * len(self.tree.nodes)
        for name, value in settings.items():
            setattr(node, name, value)
        return node

    def set(self, socket: Socket, value: object) -> None:
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = value

    def tinted(self, source: Socket | None, color: list[float] | Socket) -> object:
        if isinstance(color, bpy.types.NodeSocket):
            return self.product(source, color) if source else color
        if not source:
            return (*color, 1)
        return source if color == [1, 1, 1] else self.product(source, (*color, 1))

    def product(self, *colors: object) -> Socket:
        node = self.node("ShaderNodeMix", data_type="RGBA", blend_type="MULTIPLY")
        node.inputs[0].default_value = 1
        for socket, color in zip(node.inputs[MIXED_COLORS], colors):
            self.set(socket, color)
        return node.outputs[2]

    def math(self, operation: str, *values: object) -> Socket:
        node = self.node("ShaderNodeMath", operation=operation)
        for socket, value in zip(node.inputs, values):
            self.set(socket, value)
        return node.outputs[0]


def build(stated: Record, images: list[bpy.types.Image], model: kept.Model) -> bpy.types.Material:
    material = bpy.data.materials.new(stated["name"])
    kept.remember(material, model, stated)
    if not material.node_tree:
        material.use_nodes = True
    material.diffuse_color = *stated["color"], stated["alpha"]
    material.use_backface_culling = not stated["two_sided"]
    material.surface_render_method = "BLENDED" if stated["alpha"] < 1 else "DITHERED"
    builder = Builder(material)
    inputs = next(node for node in builder.tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    color, alpha = None, stated["alpha"]
    if stated["normal_map"] is not None:
        normals = builder.node("ShaderNodeTexImage", image=images[stated["normal_map"]])
        normals.image.colorspace_settings.is_data = True
        bumps = builder.node("ShaderNodeNormalMap")
        builder.set(bumps.inputs["Color"], normals.outputs["Color"])
        builder.set(inputs["Normal"], bumps.outputs[0])
    if stated["color_map"] is not None:
        smoothing = "Closest" if stated["nearest"] else "Linear"
        texture = builder.node("ShaderNodeTexImage", image=images[stated["color_map"]], interpolation=smoothing)
        builder.tree.nodes.active = texture
        color = texture.outputs["Color"]
        if stated["transparency"] == "cutout":
            alpha = builder.math("ROUND", texture.outputs["Alpha"])
        elif stated["transparency"] == "blended":
            alpha = (
                texture.outputs["Alpha"] if alpha == 1 else builder.math("MULTIPLY", texture.outputs["Alpha"], alpha)
            )
    tint = builder.node("ShaderNodeVertexColor").outputs["Color"] if stated["vertex_colors"] else stated["color"]
    builder.set(inputs["Base Color"], builder.tinted(color, tint))
    builder.set(inputs["Alpha"], alpha)
    builder.set(
        inputs["Emission Color"], builder.tinted(color if any(stated["emission"]) else None, stated["emission"])
    )
    builder.set(inputs["Emission Strength"], 1)
    builder.set(inputs["Roughness"], stated["roughness"])
    builder.set(inputs["Specular IOR Level"], 0.5 if any(stated["specular"]) else 0)
    builder.set(inputs["Specular Tint"], (*stated["specular"], 1))
    return material


def upstream(socket: Socket) -> Iterator[bpy.types.Node]:
    """The nodes that feed it, nearest first."""
    nodes = [link.from_node for link in socket.links]
    for node in nodes:
        yield node
        nodes += [link.from_node for own in node.inputs for link in own.links if link.from_node not in nodes]


def texture_node(socket: Socket) -> bpy.types.Node | None:
    return next((node for node in upstream(socket) if node.type == "TEX_IMAGE" and node.image), None)


def constant(socket: Socket, neutral: object) -> object:
    """Its own value, or the one by which what is linked to it is multiplied."""
    plain = [] if socket.is_linked else [socket]
    for node in upstream(socket):
        if node.type == "MIX" and node.blend_type == "MULTIPLY" and socket.type == "RGBA":
            plain += node.inputs[MIXED_COLORS]
        elif node.type == "MATH" and node.operation == "MULTIPLY" and socket.type == "VALUE":
            plain += node.inputs[:2]
        elif node.type == "RGB" and socket.type == "RGBA":
            plain += node.outputs
    for own in plain:
        if own.is_output or not own.is_linked:
            return own.default_value[:3] if own.type == "RGBA" else own.default_value
    return neutral


def shader_of(material: bpy.types.Material) -> bpy.types.Node | None:
    output = material.node_tree and material.node_tree.get_output_node("ALL")
    nodes = upstream(output.inputs["Surface"]) if output else ()
    shaders = [node for node in nodes if node.type in ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "EMISSION")]
    return shaders[0] if shaders else output


def describe(material: bpy.types.Material, image_number: Callable[[bpy.types.Image], int]) -> Record:
    """What it leaves out has the program's defaults."""
    described = {"color": material.diffuse_color[:3], "alpha": material.diffuse_color[3]}
    described["two_sided"] = not material.use_backface_culling
    shader = shader_of(material)
    if not shader:
        return described
    base = shader.inputs[0]
    white = 1, 1, 1
    described["color"] = constant(base, white) if base.type == "RGBA" else white
    if texture := texture_node(base):
        described |= {"color_map": image_number(texture.image), "nearest": texture.interpolation == "Closest"}
    if shader.type != "BSDF_PRINCIPLED":
        return described | ({} if shader.type == "BSDF_DIFFUSE" else {"emission": described["color"]})
    inputs = shader.inputs
    if normals := texture_node(inputs["Normal"]):
        described["normal_map"] = image_number(normals.image)
    glow = texture_node(inputs["Emission Color"])
    if not glow or (texture and glow.image == texture.image):
        described["emission"] = constant(inputs["Emission Color"], white)
    return described | {
        "alpha": constant(inputs["Alpha"], 1),
        "transparency": "blended" if inputs["Alpha"].is_linked else "none",
        "emission_strength": constant(inputs["Emission Strength"], 1),
        "roughness": constant(inputs["Roughness"], 1),
        "specular": constant(inputs["Specular Tint"], white),
        "specular_level": constant(inputs["Specular IOR Level"], 0.5),
    }
