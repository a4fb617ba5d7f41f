"""Times `xplay catalog` beside F3D, which draws the same files in one process.

    python3 benches/thumbnails.py FOLDER

Needs PyPI's f3d and a release build. Files that F3D cannot open are left out for both. F3D's time does not count the
start of Python. xplay's counts its whole process, with the moving previews and the page, which F3D does not make.
"""

import argparse
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import f3d

SIDE = 256
GOAL = 5.0
PROBE_SECONDS = 60


def draw_with_f3d(models: list[Path], out: Path) -> None:
    """Writes a picture of each model, and the seconds that took."""
    f3d.Log.set_verbose_level(f3d.Log.VerboseLevel.QUIET)
    start = time.perf_counter()
    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create_egl()
    engine.window.size = SIDE, SIDE
    for number, model in enumerate(models):
        engine.scene.clear()
        engine.scene.add(model)
        engine.window.render_to_image().save(out / f"{number}.png")
    (out / "seconds").write_text(str(time.perf_counter() - start))


def probe_with_f3d(model: Path) -> None:
    f3d.Log.set_verbose_level(f3d.Log.VerboseLevel.QUIET)
    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create_none()
    try:
        engine.scene.add(model)
    except RuntimeError:
        sys.exit(1)


def f3d_opens(model: Path) -> bool:
    """Asks in a process of its own, since some files crash F3D."""
    process = multiprocessing.get_context("fork").Process(target=probe_with_f3d, args=(model,))
    process.start()
    process.join(PROBE_SECONDS)
    opened = process.exitcode == 0
    process.kill()
    return opened


def time_f3d(models: list[Path]) -> float:
    with tempfile.TemporaryDirectory() as out:
        process = multiprocessing.get_context("fork").Process(target=draw_with_f3d, args=(models, Path(out)))
        process.start()
        process.join()
        if process.exitcode != 0:
            sys.exit("F3D failed on a file that it opens alone")
        return float(Path(out, "seconds").read_text())


def time_xplay(xplay: Path, models: list[Path]) -> float:
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        subprocess.run([xplay, "catalog", *models, "-o", out], check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a folder of .x files")
    parser.add_argument("--xplay", type=Path, default=Path("target/release/xplay"), help="the program to time")
    parser.add_argument("--rounds", type=int, default=3, help="how often to time each, after one round to warm up")
    args = parser.parse_args()

    found = sorted(path for path in args.folder.rglob("*") if path.suffix.lower() == ".x" and path.is_file())
    models = [model for model in found if f3d_opens(model)]
    if not models:
        sys.exit(f"F3D opens no .x file in {args.folder}")
    rounds = [(time_xplay(args.xplay, models), time_f3d(models)) for _ in range(args.rounds + 1)][1:]
    ours, theirs = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"{len(models)} of {len(found)} files: xplay {ours:.2f} s, F3D {theirs:.2f} s: {theirs / ours:.1f}x")
    sys.exit(0 if theirs / ours >= GOAL else 1)


if __name__ == "__main__":
    main()
