"""Times the Blender extension's import of each model, and its export with one vertex moved.

Run `scripts/package-blender`, then this file with a Python that has `bpy`, and the models as its arguments.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROUNDS = 5
EXTENSION = Path(__file__).resolve().parents[1] / "dist/xplay-blender.zip"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(scratch: str) -> None:
    os.environ["BLENDER_USER_RESOURCES"] = scratch
    import bpy

    bpy.ops.extensions.package_install_files(filepath=str(EXTENSION), repo="user_default", enable_on_install=True)
    for model in sys.argv[1:]:
        imports, exports = [], []
        for _ in range(ROUNDS):
            bpy.ops.wm.read_homefile(use_empty=True)
            imports.append(seconds(partial(bpy.ops.import_scene.xplay, filepath=os.path.abspath(model))))
            bpy.data.meshes[0].vertices[0].co.x += 1
            exports.append(seconds(partial(bpy.ops.export_scene.xplay, filepath=f"{scratch}/out.x")))
        went_in, came_out = statistics.median(imports), statistics.median(exports)
        print(f"{Path(model).name}: import {went_in:.3f} s, export {came_out:.3f} s: {came_out / went_in:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
    sys.stdout.flush()
    # Blender's module can hang while Python shuts down.
    os._exit(0)
