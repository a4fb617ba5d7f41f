//! Running the program in a folder of its own, and reading what it writes.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::Value;

pub const GREY: [u8; 4] = [128, 128, 128, 255];

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder in which the program runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Holds copies of these files of the project.
    pub fn with(files: &[&str]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for file in files {
            folder.write(file.rsplit('/').next().unwrap(), std::fs::read(project(file)).unwrap());
        }
        folder
    }

    pub fn with_knight() -> Self {
        Self::with(&["data/knight.x", "data/knight.png", "data/sword.x"])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// The sorted paths of the files in a folder and below it.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path(name)).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files
            .map(|file| file.path().strip_prefix(self.path(name)).unwrap().to_str().unwrap().replace('\\', "/"))
            .collect()
    }

    /// The program without a display. Blanks separate the arguments.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xplay"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Standard output and standard error of a run that must exit with `code`.
    #[track_caller]
    pub fn run(&self, args: &str, code: i32) -> (String, String) {
        outcome(&mut self.command(args), code)
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.run(args, 0).0).unwrap()
    }

    #[track_caller]
    pub fn draw(&self, args: &str) -> RgbaImage {
        self.run(&format!("{args} -o drawn.png"), 0);
        self.image("drawn.png")
    }

    /// The run must exit with `code`, say `words`, and leave no new file.
    #[track_caller]
    pub fn assert_refuses(&self, args: &str, code: i32, words: &str) {
        let before = self.list("");
        let (_, message) = self.run(args, code);
        assert!(message.contains(words), "{args}: {message}");
        assert_eq!(self.list(""), before, "{args}");
    }
}

#[track_caller]
pub fn outcome(command: &mut Command, code: i32) -> (String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(code), "{command:?}: {stderr}");
    (stdout, stderr)
}

/// How many pixels differ by more than `levels`.
#[track_caller]
pub fn differing(a: &RgbaImage, b: &RgbaImage, levels: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > levels)).count()
}

/// The least and the greatest x and y of the pixels that pass `test`.
pub fn box_of(image: &RgbaImage, test: impl Fn([u8; 4]) -> bool) -> Option<[u32; 4]> {
    let points = image.enumerate_pixels().filter(|(.., pixel)| test(pixel.0)).map(|(x, y, _)| [x, y, x, y]);
    points.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Whether the picture is Direct3D's, by the measure of `docs/format.md`.
pub fn matches_direct3d(image: &RgbaImage, reference: &str) -> bool {
    differing(image, &image::open(project("tests/data/demo").join(reference)).unwrap().into_rgba8(), 2) <= 80
}
