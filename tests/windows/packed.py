"""dist/xplay-windows.zip, unpacked into a folder with a Japanese name. Anywhere but on Windows, it runs under Wine."""

import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from PIL import Image, ImageChops

PROJECT = Path(__file__).resolve().parents[2]
LOADER = [] if sys.platform == "win32" else ["wine"]
PATIENCE_SECONDS = 300


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\") if LOADER else str(path)


def differing_pixels(first: Image.Image, second: Image.Image) -> int:
    """How many differ by more than 2 levels."""
    red, green, blue = ImageChops.difference(first.convert("RGB"), second.convert("RGB")).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[3:])


def direct3d_picture(tick: int) -> Image.Image:
    with Image.open(PROJECT / "tests" / "data" / "demo" / f"tick_{tick:06}.png") as picture:
        return picture.copy()


class PackedTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.unpacked = self.folder / "道具 箱"
        with zipfile.ZipFile(PROJECT / "dist" / "xplay-windows.zip") as archive:
            archive.extractall(self.unpacked)
        self.knight = windows_path(self.unpacked / "samples" / "knight.x")

    def run_program(self, *command: str, code: int = 0, environment: dict[str, str] | None = None) -> str:
        """Everything that a Windows program prints. It must exit with `code`."""
        run = subprocess.run(
            [*LOADER, *command],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        printed = (run.stdout + run.stderr).decode(errors="replace")
        self.assertEqual(run.returncode, code, printed)
        return printed

    def xplay(self, *arguments: str, code: int = 0, environment: dict[str, str] | None = None) -> str:
        return self.run_program(str(self.unpacked / "xplay.exe"), *arguments, code=code, environment=environment)
