"""The text of a .x file's frames and clips, for the scripts that write the models in data/."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import cos, radians, sin

Vector = Sequence[float]
# Each bone's parent, and its place in the model.
Skeleton = Mapping[str, tuple[str | None, Vector]]
# Degrees about x, y and z for each bone.
Pose = dict[str, Vector]
# A pose, and how far the hips rise.
Moment = tuple[Pose, float]


def rotation_key(degrees: Vector) -> Vector:
    """About z, then x, then y. A key is w, x, y, z of the inverse rotation."""
    (cx, sx), (cy, sy), (cz, sz) = ((cos(radians(angle) / 2), sin(radians(angle) / 2)) for angle in degrees)
    w, x = cy * cx * cz + sy * sx * sz, cy * sx * cz + sy * cx * sz
    y, z = sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz
    return w, -x, -y, -z


def keys(kind: int, rows: Iterable[tuple[int, Vector]]) -> str:
    return block("AnimationKey", f"{kind};\n", array(f"{tick};{len(row)};{numbers(row)};;" for tick, row in rows))


def clip(name: str, move: Callable[[float], Moment], length: int, step: int, bones: Skeleton) -> str:
    moments = {tick: move(tick / length) for tick in range(0, length + 1, step)}
    tracks = []
    for bone in moments[0][0]:
        turns = [(tick, rotation_key(pose[bone])) for tick, (pose, _) in moments.items()]
        x, y, z = offset(bone, bones)
        places = (
            [(tick, (x, y + drop, z)) for tick, (_, drop) in moments.items()] if bone == "Hips" else [(0, (x, y, z))]
        )
        tracks.append(block("Animation", f"{{ {bone} }}\n", keys(0, turns), keys(2, places)))
    return block(f"AnimationSet {name}", *tracks)


def numbers(values: Iterable[float], separator: str = ",") -> str:
    return separator.join(f"{round(value, 4) + 0.0:.4f}" for value in values)


def array(items: Iterable[str]) -> str:
    items = list(items)
    return f"{len(items)};\n" + ",\n".join(items) + ";\n"


def vectors(rows: Iterable[Vector]) -> str:
    return array(numbers(row, ";") + ";" for row in rows)


def matrix(translation: Vector) -> str:
    return numbers([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *translation, 1]) + ";;\n"


def block(head: str, *parts: str) -> str:
    return f"{head} {{\n" + "".join(f" {line}\n" for line in "".join(parts).splitlines()) + "}\n"


def offset(bone: str, bones: Skeleton) -> Vector:
    parent, place = bones[bone]
    return [own - above for own, above in zip(place, bones[parent][1] if parent else (0, 0, 0))]


def frame(bone: str, bones: Skeleton) -> str:
    children = (frame(child, bones) for child, (parent, _) in bones.items() if parent == bone)
    return block(f"Frame {bone}", block("FrameTransformMatrix", matrix(offset(bone, bones))), *children)


TEMPLATES = """template XSkinMeshHeader {
 <3cf169ce-ff7c-44ab-93c0-f78f62d172e2>
 WORD nMaxSkinWeightsPerVertex; WORD nMaxSkinWeightsPerFace; WORD nBones;
}
template SkinWeights {
 <6f0d123b-bad2-4167-a0d0-80224f25fabb>
 STRING transformNodeName; DWORD nWeights; array DWORD vertexIndices[nWeights]; array FLOAT weights[nWeights];
 Matrix4x4 matrixOffset;
}
template AnimTicksPerSecond {
 <9e415a43-7ba6-4a73-8743-b73d47e88476>
 DWORD AnimTicksPerSecond;
}
"""
