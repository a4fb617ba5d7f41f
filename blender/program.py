"""Runs the xplay program that is packed beside this file, and shows what it says."""

import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Literal

import bpy

Outcome = set[Literal["RUNNING_MODAL", "CANCELLED", "FINISHED"]]
Record = dict[str, Any]

PACKED = Path(__file__).with_name("xplay.exe" if sys.platform == "win32" else "xplay")


class Failure(Exception):
    """Its text is for the user."""


def runnable() -> Path:
    """Blender unpacks files without their modes, into a folder that may be read-only. Then a copy is run."""
    if os.access(PACKED, os.X_OK):
        return PACKED
    folder = Path(bpy.utils.extension_path_user(__package__, path="program", create=True))
    packed = PACKED.stat()
    copy = folder / f"xplay-{packed.st_size}-{packed.st_mtime_ns}"
    if not copy.exists():
        for outdated in folder.glob("xplay-*"):
            outdated.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as unfinished:
            made = Path(shutil.copyfile(PACKED, Path(unfinished) / "xplay"))
            made.chmod(0o755)
            made.replace(copy)
    return copy


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(
            [runnable(), "blender", *arguments],
            check=False,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as cause:
        raise Failure(f"Cannot start xplay; install the extension that is made for this system. {cause}") from cause
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("error: ").partition("\n\nFor more information")[0]
        raise Failure(message or f"xplay ended with code {done.returncode}")
    return done


@functools.cache
def abilities() -> Record:
    """The program's engines, formats and file extensions. If it cannot start, the first use says why."""
    try:
        answer: Record = json.loads(run("abilities").stdout)
    except Failure:
        return {"engines": [], "formats": [], "extensions": [".x"]}
    return answer


def choices(kind: str) -> list[tuple[str, str, str]]:
    return [(choice["id"], choice["name"], choice["description"]) for choice in abilities()[kind]]


def file_filter() -> str:
    return ";".join(f"*{extension}" for extension in abilities()["extensions"])


def show_messages(operator: bpy.types.Operator, *texts: str) -> None:
    """Warnings come last, since the status bar shows the latest report."""
    lines = [line for text in texts for line in text.splitlines()]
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
