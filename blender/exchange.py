"""The folder through which a scene passes to and from the program. src/app/cli/blender/exchange.rs defines it."""

import json
from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np
from mathutils import Matrix

from .program import Record

Array: TypeAlias = np.ndarray[Any, Any]
Span = list[int]


class Incoming:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scene: Record = json.loads((folder / "scene.json").read_bytes())
        self.words = np.fromfile(folder / "arrays.bin", np.int32)

    def integers(self, span: Span) -> Array:
        return self.words[span[0] : span[1]]

    def floats(self, span: Span) -> Array:
        return self.integers(span).view(np.float32)


class Outgoing:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrays: list[Array] = []
        self.words = 0

    def add(self, values: Array) -> Span:
        """Takes 32-bit values."""
        self.arrays.append(values)
        self.words += values.size
        return [self.words - values.size, self.words]

    def add_column(self, items: bpy.types.bpy_prop_collection, field: str, width: int, kind: type) -> Span:
        return self.add(column(items, field, width, kind))

    def finish(self, scene: Record) -> None:
        (self.folder / "scene.json").write_text(json.dumps(scene), encoding="utf-8")
        (self.folder / "arrays.bin").write_bytes(b"".join(values.tobytes() for values in self.arrays))


def column(items: bpy.types.bpy_prop_collection, field: str, width: int, kind: type) -> Array:
    values: Array = np.empty(len(items) * width, kind)
    items.foreach_get(field, values)
    return values


def to_matrix(columns: list[float]) -> Matrix:
    return Matrix([columns[row::4] for row in range(4)])


def from_matrix(matrix: Matrix) -> list[float]:
    return [value for values in matrix.col for value in values]
