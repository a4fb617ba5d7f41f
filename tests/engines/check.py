"""Checks that Irrlicht, Panda3D and assimp load what `convert --for` writes, and pose it as xplay poses the input.

scripts/test-engines installs what this needs, and runs it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
from panda3d import core  # type: ignore[import-untyped]

Points = npt.NDArray[np.float64]

KNIGHT = Path(__file__).resolve().parents[2] / "data/knight.x"
AWKWARD = Path(__file__).with_name("awkward.x")
TOLERANCE = 0.001  # of the model's diagonal
MOST_CLIPS = 8
SHARES_OF_A_CLIP = (0.0, 0.3, 0.7, 1.0)


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    rate: float


@dataclass(frozen=True)
class Xplay:
    program: Path
    scratch: Path

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([self.program, *arguments], capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise Failure(done.stderr)
        return done.stdout

    def clips(self, model: Path) -> list[Clip]:
        clips = json.loads(self.run("info", model, "--json"))["clips"]
        return [
            Clip(clip["name"], clip["ticks"] / clip["ticks_per_second"], clip["ticks_per_second"]) for clip in clips
        ]

    def is_textured(self, model: Path) -> bool:
        return any(texture["size"] for texture in json.loads(self.run("info", model, "--json"))["textures"])

    def points(self, model: Path, clip: int | None, seconds: float) -> Points:
        """The posed vertices, in .x's space."""
        posed = self.scratch / "posed.obj"
        moment = []
        if clip is not None:
            # At its very end a clip starts again.
            before_the_end = max(0.0, self.clips(model)[clip].seconds - 1e-6)
            moment = ["--clip", str(clip), "--time", f"{min(seconds, before_the_end):.7f}"]
        self.run("convert", model, *moment, "-o", posed)
        lines = posed.read_text(encoding="utf-8").splitlines()
        points = np.array([line.split()[1:4] for line in lines if line.startswith("v ")], np.float64)
        points[:, 2] *= -1
        return points


def run_engine(*command: str | Path) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        raise Failure(f"exit {done.returncode}: {(done.stdout + done.stderr)[-500:]!r}")


def read_poses(lines: list[str]) -> list[Points]:
    return [np.array(line.split(), np.float64).reshape(-1, 3) for line in lines]


def farthest(points: Points, others: Points) -> float:
    """How far the worst of `points` is from the nearest of `others`."""
    squares = (others**2).sum(axis=1)
    blocks = np.array_split(points, len(points) // 512 + 1)
    nearest = (((squares - 2 * block @ others.T).min(axis=1) + (block**2).sum(axis=1)).max() for block in blocks)
    return float(np.sqrt(max(0.0, *nearest)))


def compare(got: Points, want: Points, moment: str) -> float:
    got, want = np.unique(got, axis=0), np.unique(want, axis=0)
    error = max(farthest(got, want), farthest(want, got)) / float(np.linalg.norm(np.ptp(want, axis=0)))
    if not error <= TOLERANCE:
        raise Failure(f"{moment}: a vertex is off by {error:.2%} of the model's size")
    return error


def moments(clips: list[Clip]) -> list[tuple[int, float]]:
    """Clips from all through the list, with shares of their length."""
    chosen = range(0, len(clips), -(-len(clips) // MOST_CLIPS) or 1)
    return [(clip, share) for clip in chosen for share in SHARES_OF_A_CLIP]


def check_irrlicht(xplay: Xplay, probe: Path, model: Path, encoding: str) -> list[float]:
    output = xplay.scratch / f"irrlicht-{encoding}/model.{'b3d' if encoding == 'b3d' else 'x'}"
    output.parent.mkdir()
    sections = xplay.run("convert", model, "--for", "luanti", "--to", encoding, "-o", output).splitlines()
    ranges = [[int(tick) for tick in section.rsplit("=", 1)[1].split("..")] for section in sections]
    rate = xplay.clips(output)[0].rate if ranges else 1.0
    ticks = [(clip, round(share * (ranges[clip][1] - ranges[clip][0]))) for clip, share in moments(xplay.clips(model))]

    result = xplay.scratch / "irrlicht.txt"
    on_timeline = [str(ranges[clip][0] + tick) for clip, tick in ticks] or ["0"]
    run_engine(probe, output, result, *on_timeline)
    *lines, textured = result.read_text().splitlines()
    if xplay.is_textured(model) and int(textured) == 0:
        raise Failure("it finds no texture")
    poses = read_poses(lines)
    if not ticks:
        return [compare(poses[0], xplay.points(model, None, 0), "at rest")]
    return [
        compare(pose, xplay.points(model, clip, tick / rate), f"clip {clip}, tick {tick}")
        for (clip, tick), pose in zip(ticks, poses, strict=True)
    ]


def check_assimp(xplay: Xplay, probe: Path, model: Path, encoding: str) -> list[float]:
    """Project Zomboid reads through assimp."""
    output = xplay.scratch / f"assimp-{encoding}/model.x"
    output.parent.mkdir()
    xplay.run("convert", model, "--for", "zomboid", "--to", encoding, "-o", output)
    clips = xplay.clips(model)
    times = [(clip, share * clips[clip].seconds) for clip, share in moments(clips)]
    result = xplay.scratch / "assimp.txt"
    run_engine(probe, output, result, *(str(part) for moment in times for part in moment))
    poses = read_poses(result.read_text().splitlines())
    if not times:
        return [compare(poses[0], xplay.points(model, None, 0), "at rest")]
    return [
        compare(pose, xplay.points(model, clip, seconds), f"clip {clip}, {seconds:.3f} s")
        for (clip, seconds), pose in zip(times, poses, strict=True)
    ]


def panda_points(scene: core.NodePath) -> Points:
    points = []
    for path in scene.find_all_matches("**/+GeomNode"):
        matrix = path.get_mat(scene)
        for geom in path.node().get_geoms():
            reader = core.GeomVertexReader(geom.get_animated_vertex_data(True), "vertex")
            for row in {row for primitive in geom.get_primitives() for row in primitive.get_vertex_list()}:
                reader.set_row(row)
                points.append(tuple(matrix.xform_point(reader.get_data3())))
    # Panda3D has z up and y ahead.
    return np.array(points, np.float64)[:, [0, 2, 1]]


def load_in_panda(model: Path) -> core.NodePath:
    options = core.LoaderOptions(core.LoaderOptions.LF_no_cache)
    node = core.Loader.get_global_ptr().load_sync(core.Filename.from_os_specific(str(model)), options)
    if node is None:
        raise Failure(f"it refuses {model.name}")
    return core.NodePath(node)


def check_panda(xplay: Xplay, model: Path) -> list[float]:
    output = xplay.scratch / "panda/model.x"
    output.parent.mkdir()
    xplay.run("convert", model, "--for", "panda3d", "-o", output)
    # Panda3D loads a .x file through assimp, which loses the clips' names and rate. x2egg has its own reader.
    load_in_panda(output)
    egg = output.with_suffix(".egg")
    run_engine(Path(sys.executable).with_name("x2egg"), "-o", egg, output)
    scene = load_in_panda(egg)
    if xplay.is_textured(model) and not any(texture.has_ram_image() for texture in scene.find_all_textures()):
        raise Failure("it finds no texture")
    clips = xplay.clips(output)
    if not clips:
        return [compare(panda_points(scene), xplay.points(model, None, 0), "at rest")]

    character = scene.find("**/+Character").node()
    animations = {path.node().get_name(): path.node() for path in scene.find_all_matches("**/+AnimBundleNode")}
    errors = []
    for clip, share in moments(clips):
        control = character.get_bundle(0).bind_anim(animations[clips[clip].name].get_bundle(), ~0)
        frame = round(share * (control.get_num_frames() - 1))
        control.pose(frame)
        character.force_update()
        want = xplay.points(model, clip if xplay.clips(model) else None, frame / control.get_frame_rate())
        errors.append(compare(panda_points(scene), want, f"clip {clip}, frame {frame}"))
    return errors


def check(xplay: Xplay, probes: Path, model: Path) -> bool:
    irrlicht, assimp = probes / "irrlicht_pose", probes / "assimp_pose"
    trials: dict[str, Callable[[], list[float]]] = {
        "txt in Irrlicht": lambda: check_irrlicht(xplay, irrlicht, model, "txt"),
        "bin in Irrlicht": lambda: check_irrlicht(xplay, irrlicht, model, "bin"),
        "b3d in Irrlicht": lambda: check_irrlicht(xplay, irrlicht, model, "b3d"),
        "txt in Panda3D": lambda: check_panda(xplay, model),
        "txt in assimp": lambda: check_assimp(xplay, assimp, model, "txt"),
        "bzip in assimp": lambda: check_assimp(xplay, assimp, model, "bzip"),
    }
    passed = True
    for name, trial in trials.items():
        try:
            errors = trial()
            outcome = f"{len(errors)} poses, off by at most {max(errors):.4%}"
        except Failure as failure:
            outcome = f"FAILED: {failure}"
            passed = False
        print(f"{model.name} as {name}: {outcome}")
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xplay", type=Path, required=True)
    parser.add_argument("--probes", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument("models", type=Path, nargs="*")
    arguments = parser.parse_args()
    # Otherwise Panda3D keeps four weights for a vertex, and rounds them to tenths.
    core.load_prc_file_data("", "egg-vertex-max-num-joints -1\negg-vertex-membership-quantize 0")
    passed = True
    for model in arguments.models or [None, AWKWARD]:
        with tempfile.TemporaryDirectory() as folder:
            xplay = Xplay(arguments.xplay, Path(folder))
            if model is None:
                model = xplay.scratch / "knight.glb"
                xplay.run("convert", KNIGHT, "-o", model)
            passed &= check(xplay, arguments.probes, model)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
