"""What the zip holds, and which libraries its programs load."""

import os
import re
import subprocess
import zipfile

from packed import PROJECT, PackedTest

# Every Windows 10 has these, and those whose names start with "api-ms-win-".
SYSTEM_LIBRARIES = {
    "advapi32", "bcryptprimitives", "combase", "dwmapi", "dwrite", "dxgi", "gdi32", "imm32", "kernel32", "ktmw32",
    "msvcrt", "ntdll", "ole32", "oleaut32", "opengl32", "rpcrt4", "setupapi", "shell32", "user32", "userenv", "uxtheme",
    "ws2_32",
}  # fmt: skip


class Package(PackedTest):
    def headers(self, program: str) -> str:
        return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.unpacked / program], text=True)

    def test_the_programs_need_only_windows_own_libraries(self) -> None:
        for program in ["xplay.exe", "xplay-viewer.exe"]:
            needed = set(re.findall(r"dll name: (\S+)\.dll", self.headers(program).lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual({name for name in needed if not name.startswith("api-ms-win-")} - SYSTEM_LIBRARIES, set())

    def test_only_the_command_line_has_a_console(self) -> None:
        self.assertIn("(Windows CUI)", self.headers("xplay.exe"))
        self.assertIn("(Windows GUI)", self.headers("xplay-viewer.exe"))

    def test_the_programs_have_their_icon_and_manifest(self) -> None:
        end_of_icon = (PROJECT / "data" / "icon.ico").read_bytes()[-500:]
        manifest = (PROJECT / "packaging" / "windows" / "xplay.manifest").read_bytes()
        for program in ["xplay.exe", "xplay-viewer.exe"]:
            content = (self.unpacked / program).read_bytes()
            self.assertTrue(end_of_icon in content and manifest in content, program)

    def test_the_licences_and_samples_are_there(self) -> None:
        licences = (self.unpacked / "licences" / "THIRD-PARTY.txt").read_text(encoding="utf-8")
        for words in ["wgpu v", "ufbx v", "Permission is hereby granted", "SIL OPEN FONT LICENSE"]:
            self.assertTrue(words in licences, words)
        self.assertTrue((self.unpacked / "licences" / "LICENSE-MIT").is_file())
        self.assertNotIn("warning:", self.xplay("check", self.knight))

    def test_the_blender_extension_holds_the_same_program(self) -> None:
        with zipfile.ZipFile(PROJECT / "dist" / "xplay-blender-windows-x64.zip") as extension:
            (program,) = [name for name in extension.namelist() if name.endswith("xplay.exe")]
            self.assertTrue(extension.read(program) == (self.unpacked / "xplay.exe").read_bytes())

    def test_a_library_in_the_current_folder_is_not_loaded(self) -> None:
        source = PROJECT / "tests" / "windows" / "stray_library.c"
        subprocess.check_call(["x86_64-w64-mingw32-gcc", "-shared", "-o", self.folder / "dxcompiler.dll", source])
        # Wine prints where it searches. It cannot draw with Direct3D 12, so the exit code says nothing.
        environment = {**os.environ, "WGPU_BACKEND": "dx12", "WINEDEBUG": "-all,+module"}
        command = ["wine", str(self.unpacked / "xplay.exe"), "render", "-o", "a.png"]
        run = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False)
        searched = re.findall(rb'looking for L"d3dcompiler_47.dll" in L"(.*)', run.stderr)[-1]
        self.assertNotIn(b";.;", searched)
        self.assertFalse((self.folder / "loaded").exists())

        self.run_program("regsvr32", "/s", "dxcompiler.dll", code=4)
        self.assertTrue((self.folder / "loaded").exists(), "the library leaves its mark when it is loaded")
