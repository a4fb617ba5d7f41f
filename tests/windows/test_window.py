"""The packed program's window under Wine, driven from the X display."""

import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

from packed import PackedTest, differing_pixels, direct3d_picture, windows_path
from PIL import Image, ImageGrab

Answer = TypeVar("Answer")
PATIENCE_SECONDS = 120
PANEL_COLOR = (0x1C, 0x1F, 0x26)
PROGRAMS = ["xplay-viewer.exe", "xplay.exe"]


def wait_for(what: str, ask: Callable[[], Answer | None]) -> Answer:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if answer := ask():
            return answer
        time.sleep(0.1)
    raise AssertionError(f"gave up waiting for {what}")


def xdotool(arguments: str) -> str:
    run = subprocess.run(["xdotool", *arguments.split()], capture_output=True, timeout=PATIENCE_SECONDS, check=False)
    return run.stdout.decode().strip()


class Window(PackedTest):
    def open(self, program: str, *arguments: str) -> None:
        command = ["wine", str(self.unpacked / program), *arguments]
        self.process = self.enterContext(subprocess.Popen(command, cwd=self.folder))
        self.addCleanup(self.process.kill)
        self.find_window()

    def find_window(self) -> None:
        self.window = wait_for("the window", lambda: xdotool("search --onlyvisible --name xplay")).split()[0]
        self.addCleanup(xdotool, f"windowkill {self.window}")
        xdotool(f"windowactivate --sync {self.window}")
        place = xdotool(f"mousemove --window {self.window} 0 0 getmouselocation").split()
        self.left = int(place[0].removeprefix("x:"))
        self.top = int(place[1].removeprefix("y:"))

    def picture(self) -> Image.Image:
        return ImageGrab.grab((self.left, self.top, self.left + 400, self.top + 400))

    def assert_exits_on(self, key: str, code: int) -> None:
        xdotool(f"key {key}")
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), code)

    def test_the_window_shows_direct3ds_picture(self) -> None:
        self.open("xplay.exe", "--speed", "0", "--tick", "1000")
        wait_for("the picture", lambda: differing_pixels(self.picture(), direct3d_picture(1000)) <= 80)
        self.assert_exits_on("Escape", 0)

    def test_the_launcher_plays_the_demo_until_escape(self) -> None:
        self.open("xplay-viewer.exe")
        wait_for("a picture", lambda: self.picture().getpixel((1, 1)) == (128, 128, 128))
        first = self.picture()
        wait_for("movement", lambda: differing_pixels(first, self.picture()) > 2000)
        self.assert_exits_on("Escape", 0)

    def test_the_clock_stops_while_the_window_is_minimized(self) -> None:
        strip = Image.frombytes("RGB", (256, 1), bytes(level for cell in range(256) for level in (cell, 200, 0)))
        strip.save(self.folder / "clock.png")
        self.open("xplay.exe", "sprite", "clock.png", "--grid", "256x1", "--interval", "0.25", "--size", "400x400")

        def seconds_played() -> float:
            red, green, _ = self.picture().crop((200, 150, 201, 151)).tobytes()
            return 0.25 * red if green == 200 else 0

        wait_for("play to start", seconds_played)
        start = time.monotonic()
        before = seconds_played()
        xdotool(f"windowminimize --sync {self.window}")
        hidden_at = time.monotonic()
        time.sleep(8)
        self.assertEqual(seconds_played(), 0)
        hidden = time.monotonic() - hidden_at
        xdotool(f"windowactivate --sync {self.window}")
        after = wait_for("play to go on", lambda: seconds if (seconds := seconds_played()) > before + 1 else None)
        self.assertLess(after - before, time.monotonic() - start - hidden + 3)
        self.assert_exits_on("Escape", 0)

    def double_click(self, program: str, file: str) -> None:
        """start gives a console program a new console, as Explorer does."""
        paths = [windows_path(self.unpacked / program), windows_path(self.folder / file)]
        self.process = self.enterContext(subprocess.Popen(["wine", "start", "/wait", *paths]))
        self.addCleanup(self.process.kill)

    def wait_for_title(self, pattern: str) -> None:
        self.window = wait_for(pattern, lambda: xdotool(f"search --onlyvisible --name {pattern}"))
        self.addCleanup(xdotool, f"windowkill {self.window}")
        xdotool(f"windowactivate --sync {self.window}")

    def test_a_double_click_opens_the_viewer_which_shows_a_broken_file(self) -> None:
        (self.folder / "broken.x").write_text("xof 0303txt 0032 Mesh { 3;")
        for program in PROGRAMS:
            with self.subTest(program):
                self.double_click(program, "broken.x")
                self.wait_for_title("^broken.x..error.*xplay$")
                self.find_window()
                wait_for("the menu bar", lambda: self.picture().getpixel((390, 4)) == PANEL_COLOR)
                self.assert_exits_on("Escape", 0)

    def test_a_failure_to_start_after_a_double_click_waits_in_a_box(self) -> None:
        for program in PROGRAMS:
            with self.subTest(program):
                self.double_click(program, "absent.x")
                self.wait_for_title("^xplay$")
                self.assert_exits_on("Return", 1)
