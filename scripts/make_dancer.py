#!/usr/bin/env python3
"""Writes data/dancer.x: a wooden figure that dances, for the knight to copy. It shares the knight's texture.

Unlike the knight it stands in a T pose, is measured in centimetres, and has a neck, clavicles and two spine bones.
"""

from math import acos, cos, degrees, pi, sin, tau

from make_knight import DATA, Mesh, ball
from x_text import TEMPLATES, Moment, Pose, Vector, block, clip, frame

SIDES = {"Left": 1, "Right": -1}
LEG = 84
TICKS = 96
BONES: dict[str, tuple[str | None, Vector]] = {
    "Hips": (None, (0, 95, 0)),
    "Spine": ("Hips", (0, 106, 0)),
    "Spine1": ("Spine", (0, 122, 0)),
    "Neck": ("Spine1", (0, 151, 0)),
    "Head": ("Neck", (0, 159, 0)),
}
for side, x in SIDES.items():
    BONES[f"{side}Shoulder"] = ("Spine1", (5 * x, 145, 0))
    BONES[f"{side}Arm"] = (f"{side}Shoulder", (19 * x, 145, 0))
    BONES[f"{side}ForeArm"] = (f"{side}Arm", (47 * x, 145, 0))
    BONES[f"{side}Hand"] = (f"{side}ForeArm", (73 * x, 145, 0))
    BONES[f"{side}UpLeg"] = ("Hips", (10 * x, 92, 0))
    BONES[f"{side}Leg"] = (f"{side}UpLeg", (10 * x, 50, 0))
    BONES[f"{side}Foot"] = (f"{side}Leg", (10 * x, 8, 0))


def figure() -> Mesh:
    """Each bone is an egg of wood, and each joint of a limb a golden ball."""
    mesh = Mesh()

    def egg(bone: str, offset: Vector, radii: Vector, tile: str = "leather") -> None:
        centre = [start + along for start, along in zip(BONES[bone][1], offset, strict=True)]
        mesh.tube(tile, ball(centre, radii, bone), 10)

    egg("Hips", (0, 2, 0), (15, 11, 10))
    egg("Spine", (0, 7, 0), (10, 10, 8), "gold")
    egg("Spine1", (0, 13, 0), (17, 18, 11))
    egg("Neck", (0, 3, 0), (4, 7, 4), "gold")
    egg("Head", (0, 11, -1), (9, 12, 10))
    egg("Head", (0, 10, -11), (2, 2.5, 3), "gold")
    for side, x in SIDES.items():
        for joint in ("Arm", "ForeArm", "UpLeg", "Leg"):
            egg(side + joint, (0, 0, 0), (5, 5, 5), "gold")
        egg(f"{side}Arm", (14 * x, 0, 0), (15, 5, 5))
        egg(f"{side}ForeArm", (14 * x, 0, 0), (14, 4, 4))
        egg(f"{side}Hand", (7 * x, 0, 0), (8, 2, 5))
        egg(f"{side}UpLeg", (0, -21, 0), (7.5, 22, 7.5))
        egg(f"{side}Leg", (0, -22, 0), (6, 22, 6))
        egg(f"{side}Foot", (0, -3, -6), (5, 5, 13))
    return mesh


def dance(phase: float) -> Moment:
    """Degrees about x, y and z for each bone, and the hips' rise. It bobs four times, and kicks with each leg."""
    sway = sin(tau * phase)
    reach = LEG - 4 - 12 * sin(4 * pi * phase) ** 2
    bend = degrees(acos(reach / LEG))
    pose: Pose = {
        "Hips": (0, 0, 0),
        "Spine": (-4, 14 * sway, 6 * sway),
        "Spine1": (0, 14 * sway, 6 * sway),
        "Neck": (0, -10 * sway, 0),
        "Head": (8 * cos(4 * tau * phase), -10 * sway, -10 * sway),
    }
    for side, x in SIDES.items():
        kick = max(x * sway, 0) ** 4
        knee = -2 * bend - 75 * sin(pi * kick) + 2 * bend * kick
        pose[f"{side}UpLeg"] = (bend + (80 - bend) * kick**0.5, -20 * x * kick, 0)
        pose[f"{side}Leg"] = (knee, 0, 0)
        pose[f"{side}Foot"] = (bend * (1 - kick), 0, 0)
        raised = (1 - x * sway) / 2
        pose[f"{side}Arm"] = (0, 20 * x, x * (110 * raised - 55))
        pose[f"{side}ForeArm"] = (0, x * (20 + 45 * cos(tau * phase) ** 2), 0)
        pose[f"{side}Hand"] = (0, 0, 20 * x * sin(4 * tau * phase))
    return pose, reach - LEG


def main() -> None:
    header = "xof 0303txt 0032\n// Written by scripts/make_dancer.py.\n"
    body = block("Frame Dancer", frame("Hips", BONES), figure().text("Body", BONES))
    clips = block("AnimTicksPerSecond", "30;\n") + clip("Dance", dance, TICKS, 2, BONES)
    (DATA / "dancer.x").write_bytes((header + TEMPLATES + body + clips).encode())


if __name__ == "__main__":
    main()
