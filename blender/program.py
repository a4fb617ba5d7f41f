"""Runs the xplay program that is packed beside this file, and shows what it says."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Literal

import bpy

Outcome = set[Literal["RUNNING_MODAL", "CANCELLED", "FINISHED"]]

PROGRAM = Path(__file__).with_name("xplay.exe" if sys.platform == "win32" else "xplay")


class Failure(Exception):
    """Its text is for the user."""


def run(*arguments: str | Path, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    try:
        # Blender unpacks an extension without the modes of its files.
        if not os.access(PROGRAM, os.X_OK):
            PROGRAM.chmod(0o755)
        done = subprocess.run(
            [PROGRAM, *arguments],
            check=False,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as cause:
        raise Failure(f"Cannot start xplay; install the extension that is made for this system. {cause}") from cause
    if done.returncode != 0:
        raise Failure(done.stderr.strip().removeprefix("error: ") or f"xplay ended with code {done.returncode}")
    return done


def show_messages(operator: bpy.types.Operator, done: subprocess.CompletedProcess[str]) -> None:
    """Warnings come last, since the status bar shows the latest report."""
    lines = (done.stdout + done.stderr).splitlines()
    warnings = [line.removeprefix("warning: ") for line in lines if line.startswith("warning: ")]
    for line in lines:
        if not line.startswith("warning: "):
            operator.report({"INFO"}, line)
    for warning in warnings:
        operator.report({"WARNING"}, warning)
    if len(warnings) > 1:
        operator.report({"WARNING"}, f"xplay gave {len(warnings)} warnings; click here to read them")


def absolute(path: str) -> Path:
    """Also of a path that starts at the .blend file. It is never taken for a flag."""
    return Path(bpy.path.abspath(path)).absolute()


def options(values: dict[str, object]) -> list[str]:
    """Flags for the values that are set."""
    return [flag if value is True else f"{flag}={value}" for flag, value in values.items() if value]


def require_gltf() -> None:
    if "gltf" not in dir(bpy.ops.import_scene):
        raise Failure('Enable the add-on "glTF 2.0 format" in the preferences')
