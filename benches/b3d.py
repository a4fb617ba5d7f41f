#!/usr/bin/env python3
"""Times the loading of a large generated .b3d file by xplay, Irrlicht and assimp, as whole processes.

    benches/b3d.py [PROGRAM]

It needs g++, libirrlicht-dev, libassimp-dev, hyperfine and NumPy. It fails unless xplay is twice as fast as both.
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
GOAL = 2.0
PARTS, ROWS, ACROSS, BONES, FRAMES = 8, 800, 64, 64, 1000


def chunk(tag: bytes, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return tag + struct.pack("<i", len(body)) + body


def node(name: str, height: float, *chunks: bytes) -> bytes:
    return chunk(b"NODE", name.encode(), struct.pack("<x10f", 0, height, 0, 1, 1, 1, 1, 0, 0, 0), *chunks)


def mesh() -> bytes:
    """A tube along y, in parts that Irrlicht can number."""
    row, column = np.divmod(np.arange(PARTS * ROWS * ACROSS), ACROSS)
    across, along = np.cos(column * 2 * np.pi / ACROSS), np.sin(column * 2 * np.pi / ACROSS)
    height = row * BONES / (PARTS * ROWS)
    vertices = np.stack([across, height, along, across, 0 * height, along, column / ACROSS, height], axis=1)
    first = np.arange((ROWS - 1) * ACROSS)
    beside = first - first % ACROSS + (first + 1) % ACROSS
    corners = np.stack([first, first + ACROSS, beside, beside, first + ACROSS, beside + ACROSS], axis=1)
    runs = [(corners + part * ROWS * ACROSS).astype("<i4").tobytes() for part in range(PARTS)]
    return chunk(
        b"MESH",
        struct.pack("<i", -1),
        chunk(b"VRTS", struct.pack("<3i", 1, 1, 2), vertices.astype("<f4").tobytes()),
        *(chunk(b"TRIS", struct.pack("<i", 0), run) for run in runs),
    )


def bone(number: int, child: bytes) -> bytes:
    """It shares each of its vertices with a neighbour, and sways."""
    count = PARTS * ROWS * ACROSS
    vertices = (np.arange(2 * count // BONES) + number * count // BONES) % count
    weights = np.rec.fromarrays([vertices, np.full(len(vertices), 0.5)], "<i4,<f4")
    angles = 0.02 * np.sin(np.arange(FRAMES) * 0.1 + number)
    keys = (
        struct.pack("<i10f", frame + 1, 0, 1, 0, 1, 1, 1, np.cos(angle), 0, 0, np.sin(angle))
        for frame, angle in enumerate(angles)
    )
    own = chunk(b"BONE", weights.tobytes()), chunk(b"KEYS", struct.pack("<i", 7), *keys)
    return node(f"Bone{number}", 1, *own, child)


def worm() -> bytes:
    bones = b""
    for number in reversed(range(BONES)):
        bones = bone(number, bones)
    brushes = chunk(b"BRUS", struct.pack("<i", 1), b"Skin", struct.pack("<x5f3i", 1, 1, 1, 1, 0, 1, 0, -1))
    timeline = chunk(b"ANIM", struct.pack("<2if", 0, FRAMES - 1, 30))
    return chunk(b"BB3D", struct.pack("<i", 1), brushes, node("Worm", 0, mesh(), timeline, bones))


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        model, results = Path(name, "worm.b3d"), Path(name, "results.json")
        model.write_bytes(worm())
        commands = {"xplay": f"'{program}' info '{model}' --json"}
        for peer, library in ("Irrlicht", "-lIrrlicht"), ("assimp", "-lassimp"):
            built = Path(name, peer)
            subprocess.run(
                ["g++", "-O2", f"-DUSE_{peer.upper()}", HERE / "b3d_peer.cpp", "-o", built, library], check=True
            )
            commands[peer] = f"'{built}' '{model}'"
        timing = ["hyperfine", "--shell=none", "--style=none", "--warmup=1", "--runs=10", f"--export-json={results}"]
        subprocess.run([*timing, *commands.values()], check=True)
        medians = [result["median"] for result in json.loads(results.read_text())["results"]]
        print(f"{model.stat().st_size / 1e6:.0f} MB, {PARTS * ROWS * ACROSS} vertices, {BONES} bones, {FRAMES} frames")
    for peer, median in zip(commands, medians, strict=True):
        print(f"{peer}: {median * 1000:.0f} ms, {median / medians[0]:.1f}x")
    sys.exit(min(medians[1:]) < GOAL * medians[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent / "target/release/xplay")
