#!/usr/bin/env python3
"""Writes the knight, its sword and their texture into data/. It needs only Python's standard library.

The knight stands on the origin and faces -z, so its right hand is at -x. Every part is a tube through a list of rings.
"""

import itertools
import struct
import zlib
from collections.abc import Callable, Sequence
from math import cos, hypot, pi, radians, sin, tau
from pathlib import Path

from x_text import TEMPLATES, Moment, Pose, Skeleton, Vector, array, block, clip, frame, matrix, numbers, vectors

Color = tuple[int, ...]
# One bone, or several with their weights.
Skin = str | dict[str, float]
Ring = tuple[float, float, float, float, float, Skin]

DATA = Path(__file__).resolve().parent.parent / "data"
SIZE = 256
STEEL, BLUE, GOLD, RED, BROWN = (196, 204, 216), (38, 84, 176), (240, 190, 60), (206, 44, 48), (122, 78, 44)


# The texture. A painter takes u and v from 0 to 1; u = 0.5 is the front of a tube, and v = 0 its top.


def shade(color: Color, factor: float) -> Color:
    return tuple(min(255, round(channel * factor)) for channel in color)


def helmet(u: float, v: float) -> Color:
    across = abs(u - 0.5)
    if 0.47 < v < 0.56 and 0.014 < across < 0.15:
        return (16, 18, 28)
    if 0.40 < v < 0.63 and across < 0.18 or across < 0.014 or v > 0.93:
        return GOLD
    if 0.68 < v < 0.86 and 0.03 < across < 0.13 and across * 32 % 1 < 0.4:
        return shade(STEEL, 0.35)
    return shade(STEEL, 1.1 - 0.2 * v)


def tabard(u: float, v: float) -> Color:
    emblem = abs(u % 0.5 - 0.25 if abs(u - 0.5) > 0.25 else 0.25 - abs(u - 0.5))
    diamond = (0.25 - emblem) / 0.1 + abs(v - 0.32) / 0.19
    if 0.62 < v < 0.71:
        return GOLD if abs(u - 0.5) < 0.035 else shade(BROWN, 0.8)
    if diamond < 1 or v > 0.94:
        return RED if diamond < 0.55 else GOLD
    return shade(BLUE, 1 + 0.07 * sin(u * tau * 14) * (v > 0.7))


def mail(u: float, v: float) -> Color:
    row = int(v * 20)
    return shade(STEEL, 0.5 + 0.55 * hypot((u * 16 + row % 2 / 2) % 1 - 0.5, v * 20 % 1 - 0.5))


# Left, top, width and height in quarters of the texture.
TILES: dict[str, tuple[tuple[int, int, int, int], Callable[[float, float], Color]]] = {
    "helmet": ((0, 0, 4, 1), helmet),
    "tabard": ((0, 1, 3, 2), tabard),
    "mail": ((3, 1, 1, 2), mail),
    "steel": ((0, 3, 1, 1), lambda u, v: GOLD if v > 0.88 else shade(STEEL, 1.12 - 0.2 * v)),
    "leather": ((1, 3, 1, 1), lambda u, v: shade(BROWN, 1.25 if v < 0.18 else 1 - 0.15 * v)),
    "plume": ((2, 3, 1, 1), lambda u, v: shade(RED, 1 + 0.15 * sin(u * tau * 6))),
    "gold": ((3, 3, 1, 1), lambda u, v: GOLD),
}
BORDER = 3  # pixels of each tile that faces leave alone, so that filtering does not reach the next


def inner(at: int, length: int) -> float:
    return min(max((at + 0.5 - BORDER) / (length - 2 * BORDER), 0), 1)


def write_texture() -> None:
    rows: list[list[Color]] = [[()] * SIZE for _ in range(SIZE)]
    for quarters, paint in TILES.values():
        left, top, width, height = (SIZE // 4 * value for value in quarters)
        for y in range(height):
            rows[top + y][left : left + width] = [paint(inner(x, width), inner(y, height)) for x in range(width)]
    raw = b"".join(b"\0" + bytes(channel for pixel in row for channel in pixel) for row in rows)
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", SIZE, SIZE, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(raw, 9), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    (DATA / "knight.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


# The skeleton: each bone's parent and its place in the model.

BONES: dict[str, tuple[str | None, Vector]] = {
    "Hips": (None, (0, 0.82, 0)),
    "Chest": ("Hips", (0, 1.0, 0)),
    "Head": ("Chest", (0, 1.36, 0)),
}
BONES["Plume"] = ("Head", (0, 1.78, 0.02))
for side, x in (("L", 1), ("R", -1)):
    BONES[f"{side}_Arm"] = ("Chest", (0.30 * x, 1.27, 0))
    BONES[f"{side}_Forearm"] = (f"{side}_Arm", (0.33 * x, 1.02, 0))
    BONES[f"{side}_Hand"] = (f"{side}_Forearm", (0.34 * x, 0.74, 0))
    BONES[f"{side}_Thigh"] = ("Hips", (0.115 * x, 0.78, 0))
    BONES[f"{side}_Shin"] = (f"{side}_Thigh", (0.12 * x, 0.44, 0))
    BONES[f"{side}_Foot"] = (f"{side}_Shin", (0.12 * x, 0.11, 0))


class Mesh:
    def __init__(self) -> None:
        self.points: list[Vector] = []
        self.uvs: list[Vector] = []
        self.weights: list[dict[str, float]] = []
        self.faces: list[list[int]] = []
        self.smooth: list[tuple[int, int, int]] = []

    def tube(
        self, tile: str, rings: Sequence[Ring], sides: int = 12, place: Callable[[Vector], Vector] = tuple
    ) -> None:
        """A ring is its centre's x, y and z, its half width and depth, and its bones. The top one is first."""
        left, top, width, height = (SIZE // 4 * value for value in TILES[tile][0])
        first, high, low = len(self.points), rings[0][1], rings[-1][1]
        for number, (x, y, z, wide, deep, bones) in enumerate(rings):
            for step in range(sides + 1):
                angle, u, v = tau * step / sides - pi, step / sides, (high - y) / (high - low)
                self.points.append(place((x + wide * sin(angle), y, z - deep * cos(angle))))
                texel = left + BORDER + u * (width - 2 * BORDER), top + BORDER + v * (height - 2 * BORDER)
                self.uvs.append(tuple(value / SIZE for value in texel))
                self.weights.append({bones: 1} if isinstance(bones, str) else bones)
                self.smooth.append((first, number, step % sides if wide else 0))
        for number in range(len(rings) - 1):
            for step in range(sides):
                at = first + number * (sides + 1) + step
                corners = [at, at + 1, at + sides + 2, at + sides + 1]
                tip = 0 if not rings[number][3] else 2 if not rings[number + 1][3] else None
                self.faces.append([corner for index, corner in enumerate(corners) if index != tip])

    def normals(self) -> list[Vector]:
        sums: dict[tuple[int, int, int], list[float]] = {}
        for face in self.faces:
            a, b, c, d = (self.points[corner] for corner in (face * 2)[:4])
            p, q = [c[i] - a[i] for i in range(3)], [d[i] - b[i] for i in range(3)]
            for key in (self.smooth[corner] for corner in face):
                total = sums.setdefault(key, [0, 0, 0])
                for i in range(3):
                    total[i] += p[i - 2] * q[i - 1] - p[i - 1] * q[i - 2]
        return [[value / hypot(*sums[key]) for value in sums[key]] for key in self.smooth]

    def text(self, name: str, bones: Skeleton) -> str:
        faces = array(f"{len(face)};{','.join(map(str, face))};" for face in self.faces)
        material = block(
            "Material Armour",
            "1.0;1.0;1.0;1.0;;\n24.0;\n0.6;0.6;0.6;;\n0.0;0.0;0.0;;\n",
            block("TextureFilename", '"knight.png";\n'),
        )
        parts = [
            block("MeshNormals", vectors(self.normals()), faces),
            block("MeshTextureCoords", vectors(self.uvs)),
            block("MeshMaterialList", "1;\n1;\n0;\n", material),
        ]
        if bones:
            parts.append(block("XSkinMeshHeader", f"2;\n4;\n{len(bones)};\n"))
        for bone in bones:
            moved = {vertex: table[bone] for vertex, table in enumerate(self.weights) if bone in table}
            lists = f'"{bone}";\n{len(moved)};\n{",".join(map(str, moved))};\n{numbers(moved.values())};\n'
            parts.append(block("SkinWeights", lists, matrix([-value for value in bones[bone][1]])))
        return block(f"Mesh {name}", vectors(self.points), faces, *parts)


def ball(centre: Vector, radii: Vector, bones: Skin, rings: int = 6) -> list[Ring]:
    x, y, z = centre
    steps = ((cos(pi * n / rings), round(sin(pi * n / rings), 6)) for n in range(rings + 1))
    return [(x, y + radii[1] * up, z, radii[0] * out, radii[2] * out, bones) for up, out in steps]


def between(upper: str, lower: str, share: float = 0.5) -> Skin:
    return {upper: 1 - share, lower: share}


def limb(side: int, *rings: tuple[float, float, float, Skin]) -> list[Ring]:
    return [(out * side, y, 0, radius, radius, bones) for out, y, radius, bones in rings]


def knight() -> Mesh:
    mesh = Mesh()
    profile = (1.79, 0), (1.77, 0.09), (1.72, 0.16), (1.64, 0.195), (1.5, 0.2), (1.38, 0.19), (1.34, 0.2), (1.339, 0)
    mesh.tube("helmet", [(0, y, 0, radius, radius * 1.05, "Head") for y, radius in profile], 16)
    feather = (
        (2.02, 0.25, 0, "Plume"),
        (1.99, 0.17, 0.05, "Plume"),
        (1.93, 0.1, 0.06, "Plume"),
        (1.85, 0.045, 0.04, between("Head", "Plume")),
    )
    mesh.tube(
        "plume",
        [(0, y, z, size * 0.8, size * 1.7, bones) for y, z, size, bones in (*feather, (1.77, 0.03, 0.012, "Head"))],
        8,
    )
    torso: list[tuple[float, float, float, Skin]] = [
        (1.37, 0, 0, "Chest"),
        (1.34, 0.17, 0.12, "Chest"),
        (1.27, 0.26, 0.17, "Chest"),
        (1.12, 0.25, 0.185, "Chest"),
    ]
    torso += [(0.98, 0.21, 0.16, between("Chest", "Hips")), (0.87, 0.205, 0.155, "Hips"), (0.76, 0.25, 0.2, "Hips")]
    torso += [(0.63, 0.29, 0.25, "Hips"), (0.629, 0, 0, "Hips")]
    mesh.tube("tabard", [(0, y, 0, wide, deep, bones) for y, wide, deep, bones in torso], 16)
    for side, x in (("L", 1), ("R", -1)):
        arm, forearm, hand, thigh, shin, foot = (
            f"{side}_{name}" for name in ["Arm", "Forearm", "Hand", "Thigh", "Shin", "Foot"]
        )
        mesh.tube(
            "steel",
            limb(
                x,
                (0.29, 1.38, 0, arm),
                (0.295, 1.36, 0.07, arm),
                (0.305, 1.3, 0.115, arm),
                (0.32, 1.19, 0.125, arm),
                (0.32, 1.189, 0, arm),
            ),
        )
        elbow = (
            (0.325, 1.08, 0.068, between(arm, forearm, 0.15)),
            (0.33, 1.02, 0.068, between(arm, forearm)),
            (0.332, 0.96, 0.064, between(arm, forearm, 0.85)),
        )
        mesh.tube("mail", limb(x, (0.31, 1.24, 0.075, arm), *elbow, (0.336, 0.88, 0.058, forearm)), 10)
        mesh.tube(
            "leather",
            limb(
                x,
                (0.335, 0.921, 0, forearm),
                (0.335, 0.92, 0.08, forearm),
                (0.338, 0.86, 0.068, forearm),
                (0.34, 0.78, 0.052, between(forearm, hand)),
            ),
            10,
        )
        mesh.tube("leather", ball((0.34 * x, 0.74, 0), (0.066, 0.075, 0.078), hand), 10)
        knee = (
            (0.12, 0.51, 0.083, between(thigh, shin, 0.15)),
            (0.12, 0.44, 0.08, between(thigh, shin)),
            (0.12, 0.37, 0.074, between(thigh, shin, 0.85)),
        )
        mesh.tube(
            "mail",
            limb(
                x,
                (0.115, 0.76, 0.095, between("Hips", thigh, 0.7)),
                (0.117, 0.62, 0.094, thigh),
                *knee,
                (0.12, 0.3, 0.07, shin),
            ),
            10,
        )
        mesh.tube("steel", ball((0.12 * x, 0.44, -0.045), (0.07, 0.07, 0.06), between(thigh, shin), 4), 8)
        boot: list[tuple[float, float, float, float, Skin]] = [(0.341, 0, 0, 0, shin), (0.34, 0, 0.095, 0.095, shin)]
        boot += [(0.27, 0, 0.08, 0.08, shin), (0.15, 0, 0.07, 0.075, between(shin, foot))]
        boot += [(0.09, -0.045, 0.078, 0.13, foot), (0.04, -0.06, 0.088, 0.16, foot)]
        boot += [(0.001, -0.06, 0.088, 0.16, foot), (0, -0.06, 0, 0, foot)]
        mesh.tube("leather", [(0.12 * x, *ring) for ring in boot])
    return mesh


def sword() -> Mesh:
    """The grip is at the origin and the blade points along -z, as it leaves a hanging fist."""

    def forward(point: Vector) -> Vector:
        return point[0], point[2], -point[1]

    def rings(*rows: Vector) -> list[Ring]:
        return [(0, y, 0, wide, deep, {}) for y, wide, deep in rows]

    mesh = Mesh()
    mesh.tube("steel", rings((0.92, 0, 0), (0.8, 0.014, 0.045), (0.12, 0.018, 0.055)), 4, forward)
    mesh.tube("gold", ball((0, 0.11, 0), (0.035, 0.03, 0.15), {}, 4), 8, forward)
    mesh.tube("leather", rings((0.1, 0.022, 0.022), (-0.11, 0.022, 0.022)), 8, forward)
    mesh.tube("gold", ball((0, -0.125, 0), (0.04, 0.04, 0.04), {}, 4), 8, forward)
    return mesh


# The clips. A pose gives degrees about x, y and z for each bone; +x swings a hanging limb forward.


def idle(phase: float) -> Moment:
    breath, glance = sin(tau * phase), sin(tau * phase + 1)
    pose: Pose = {
        "Hips": (0, 0, 0),
        "Chest": (1.5 * breath, 0, 0),
        "Head": (-2 * breath, 9 * glance, 0),
        "Plume": (5 * glance, 0, 0),
    }
    for side, x in (("L", 1), ("R", -1)):
        pose |= {
            f"{side}_Arm": (2, 0, x * (7 + 2 * breath)),
            f"{side}_Forearm": (28 - 12 * x + 3 * breath, 0, 0),
            f"{side}_Hand": (0, 0, 0),
        }
        bend = 6 - 3 * breath
        pose |= {
            f"{side}_Thigh": (bend, 0, 3 * x),
            f"{side}_Shin": (-2 * bend, 0, 0),
            f"{side}_Foot": (bend, 0, -3 * x),
        }
    return pose, -0.67 * (1 - cos(radians(bend)))


def walk(phase: float) -> Moment:
    stride = sin(tau * phase)
    pose: Pose = {
        "Hips": (0, 5 * stride, 0),
        "Chest": (-4, -11 * stride, 0),
        "Head": (3, 6 * stride, 0),
        "Plume": (9 * sin(2 * tau * phase - 1), 0, 0),
    }
    reach = []
    for side, x in (("L", 1), ("R", -1)):
        swing, lift = x * stride, max(x * cos(tau * phase + 0.5), 0)
        thigh, knee = 6 + 25 * swing + 8 * lift, -8 - 52 * lift**2
        pose |= {
            f"{side}_Thigh": (thigh, 0, 0),
            f"{side}_Shin": (knee, 0, 0),
            f"{side}_Foot": (-0.75 * (thigh + knee), 0, 0),
        }
        pose |= {
            f"{side}_Arm": (-24 * swing, 0, 8 * x),
            f"{side}_Forearm": (36 - 12 * x - 12 * swing, 0, 0),
            f"{side}_Hand": (0, 0, 0),
        }
        reach.append(0.34 * cos(radians(thigh)) + 0.33 * cos(radians(thigh + knee)))
    return pose, max(reach) - 0.67


def attack(phase: float) -> Moment:
    """Only the upper body has keys, so the legs can go on walking under it."""
    names = "Chest", "Head", "Plume", "R_Arm", "R_Forearm", "R_Hand", "L_Arm", "L_Forearm"
    ready = tuple(idle(0)[0][name] for name in names)
    raised = (9, 28, 0), (-6, -22, 0), (-8, 0, 0), (135, 0, -22), (55, 0, 0), (-35, 0, 0), (35, 0, 14), (60, 0, 0)
    struck = (-17, -26, 0), (10, 20, 0), (22, 0, 0), (62, -8, -4), (8, 0, 0), (-62, 0, 0), (-32, 0, 18), (40, 0, 0)
    poses = (0, ready), (0.36, raised), (0.42, raised), (0.58, struck), (0.68, struck), (1, ready)
    (start, before), (end, after) = next(pair for pair in itertools.pairwise(poses) if phase <= pair[1][0])
    share = (1 - cos(pi * (phase - start) / (end - start))) / 2
    return {name: [a + (b - a) * share for a, b in zip(*ends)] for name, *ends in zip(names, before, after)}, 0


def main() -> None:
    header = "xof 0303txt 0032\n// Written by scripts/make_knight.py.\n"
    body = block("Frame Knight", frame("Hips", BONES), block("Frame Body", knight().text("Body", BONES)))
    clips = clip("Idle", idle, 72, 6, BONES) + clip("Walk", walk, 32, 2, BONES) + clip("Attack", attack, 28, 1, BONES)
    (DATA / "knight.x").write_bytes((header + TEMPLATES + body + block("AnimTicksPerSecond", "30;\n") + clips).encode())
    (DATA / "sword.x").write_bytes((header + sword().text("Longsword", {})).encode())
    write_texture()


if __name__ == "__main__":
    main()
