"""Times the viewer: on a folder its scrolling, and its Animated filter beside `check`; on a model its frames and undo.

    xvfb-run -s '-screen 0 1280x800x24' python3 benches/viewer.py FOLDER-OR-MODEL

Needs xdotool. XPLAY names the program.
"""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable

XPLAY = os.environ.get("XPLAY", "target/release/xplay")


class Viewer:
    """What the program's log tells of its frames."""

    def __init__(self, log: Iterable[str]) -> None:
        self.frame_times: list[float] = []
        self.controls: list[tuple[str, list[int]]] = []
        threading.Thread(target=self.follow, args=[log], daemon=True).start()

    def follow(self, log: Iterable[str]) -> None:
        for line in log:
            if controls := line.partition("controls] ")[2]:
                self.controls = json.loads(controls)
                self.frame_times.append(time.perf_counter())

    def box(self, words: str) -> list[int] | None:
        return next((box for name, box in self.controls if name.startswith(words)), None)

    def wait_until_shown(self, words: str, is_shown: bool) -> None:
        deadline = time.perf_counter() + 300
        while (self.box(words) is not None) != is_shown:
            if time.perf_counter() > deadline:
                sys.exit(f"gave up waiting for {words}")
            time.sleep(0.005)

    def point_at(self, words: str, below: int = 0) -> None:
        self.wait_until_shown(words, True)
        left, top, right, bottom = self.box(words) or [0] * 4
        xdotool("mousemove", (left + right) // 2, (top + bottom) // 2 + below, "sleep", 0.5)

    def frames_since(self, start: float) -> str:
        times = [moment for moment in self.frame_times if moment >= start]
        gaps = [1000 * (later - earlier) for earlier, later in itertools.pairwise(times)]
        return f"a frame each {statistics.median(gaps):.0f} ms, and at worst {max(gaps):.0f} ms"


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def measure_model(viewer: Viewer) -> None:
    viewer.point_at("Scene")
    xdotool("search", "--name", "xplay", "windowfocus")
    start = time.perf_counter()
    time.sleep(5)
    print(f"playing: {viewer.frames_since(start)}")
    xdotool("key", "space", "sleep", 1, "key", "Delete", "keydown", "ctrl", "sleep", 2)
    start = time.perf_counter()
    xdotool("key", "--delay", 0, "z")
    viewer.wait_until_shown("Undone", True)
    frames = sum(moment >= start for moment in viewer.frame_times)
    print(f"undo: {1000 * (time.perf_counter() - start):.0f} ms, {frames} frames")
    xdotool("keyup", "ctrl")


def measure_folder(viewer: Viewer) -> None:
    viewer.point_at("Animated", below=250)
    time.sleep(3)
    start = time.perf_counter()
    xdotool("click", "--repeat", 100, "--delay", 30, 5)
    print(f"scrolling: {viewer.frames_since(start)}")
    viewer.point_at("Animated")
    start = time.perf_counter()
    xdotool("click", 1)
    viewer.wait_until_shown("Still looking", True)
    viewer.wait_until_shown("Still looking", False)
    print(f"filter: {time.perf_counter() - start:.2f} s; {viewer.frames_since(start)}")


def main(path: str) -> None:
    for _ in range(2):
        start = time.perf_counter()
        subprocess.run([XPLAY, "check", path], capture_output=True, check=False)
    print(f"check: {time.perf_counter() - start:.2f} s")
    command = [XPLAY, path, "--size", "900x600", "--samples", "1"]
    measure = measure_folder if os.path.isdir(path) else measure_model
    with tempfile.TemporaryDirectory() as settings:
        environment = os.environ | {"RUST_LOG": "controls=trace", "XDG_DATA_HOME": settings}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as program:
            try:
                measure(Viewer(program.stderr or []))
            finally:
                program.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
