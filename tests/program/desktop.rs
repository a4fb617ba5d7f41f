//! A private X display with a window manager, and xplay's window on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};

use crate::common::Folder;

/// How long anything may take before a test gives up.
const PATIENCE: Duration = Duration::from_secs(60);
const SCREEN: [u32; 2] = [1024, 768];

/// Stands in for the desktop's file dialog, and gives the answer that a test has left for it.
const FILE_DIALOG: &str = "#!/bin/sh\ncat \"$HOME/answer\"\n";

/// Several software-drawn windows at once would starve each other.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// A child that ends with the test.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let advice = "run scripts/test, or: sudo apt install xvfb openbox xdotool dbus";
        Self(
            command
                .spawn()
                .unwrap_or_else(|cause| panic!("cannot start {:?} ({cause}); {advice}", command.get_program())),
        )
    }

    fn lines(&mut self) -> impl Iterator<Item = String> {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap)
    }
}

impl Drop for Process {
    /// Xvfb removes its socket only if it is asked to end.
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    app: Process,
    _manager: Process,
    _server: Process,
    scratch: Folder,
    display: String,
    window: String,
    /// The window's top left corner on the screen.
    corner: [u32; 2],
    _turn: MutexGuard<'static, ()>,
}

/// Asks until there is an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl Desktop {
    /// Runs xplay in `folder`, and waits until its window has the keyboard.
    pub fn open(folder: &Folder, args: &str) -> Self {
        let (turn, scratch) = (ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner), Folder::with(&[]));
        let start = |command: &mut Command| Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let screen =
            format!("-displayfd 1 -screen 0 {}x{}x24 -nolisten tcp -nocursor -noreset -fbdir", SCREEN[0], SCREEN[1]);
        let mut server = start(Command::new("Xvfb").args(screen.split(' ')).arg(scratch.path("")));
        let display = format!(":{}", server.lines().next().expect("Xvfb did not start"));
        let environment =
            [("DISPLAY", display.clone().into()), ("HOME", scratch.path("")), ("XDG_RUNTIME_DIR", scratch.path(""))];
        let mut manager = start(Command::new("openbox").args(["--startup", "echo ready"]).envs(environment.clone()));
        assert!(manager.lines().any(|line| line == "ready"), "openbox did not start");
        scratch.write("bin/zenity", FILE_DIALOG);
        std::fs::set_permissions(scratch.path("bin/zenity"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = folder.command(args);
        command.envs(environment).env("WINIT_X11_SCALE_FACTOR", "1").env("XDG_DATA_HOME", folder.path(".data"));
        command.env("PATH", format!("{}:/usr/bin:/bin", scratch.path("bin").display()));
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", scratch.path("bus").display()));
        command.env("RUST_LOG", "controls=trace").stderr(File::create(scratch.path("log")).unwrap());
        let mut desktop = Self {
            app: Process::start(&mut command),
            _manager: manager,
            _server: server,
            scratch,
            display,
            window: String::new(),
            corner: [0, 0],
            _turn: turn,
        };
        desktop.window = wait_for("the window", || {
            assert!(desktop.is_running(), "xplay ended: {}", desktop.log());
            Some(desktop.send("search --onlyvisible --name xplay")).filter(|id| !id.is_empty())
        });
        desktop.send("windowactivate --sync WINDOW");
        let place = desktop.send("mousemove --window WINDOW 0 0 getmouselocation");
        desktop.corner = [0, 1].map(|axis| place.split(' ').nth(axis).unwrap()[2..].parse().unwrap());
        desktop
    }

    /// Runs xdotool, and returns the first line that it prints.
    pub fn send(&self, args: &str) -> String {
        let mut command = Command::new("xdotool");
        command.args(args.replace("WINDOW", &self.window).split(' ')).env("DISPLAY", &self.display);
        let mut run = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        wait_for(args, || run.0.try_wait().unwrap());
        run.lines().next().unwrap_or_default()
    }

    pub fn click(&self, [x, y]: [u32; 2]) {
        self.send(&format!("mousemove --window WINDOW {x} {y} sleep 0.2 click 1"));
    }

    pub fn is_running(&mut self) -> bool {
        self.app.0.try_wait().unwrap().is_none()
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&self.scratch.read("log")).into_owned()
    }

    /// The name and the left, top, right and bottom of everything in the panel, from the program's log.
    pub fn controls(&self) -> Vec<(String, [i32; 4])> {
        let parse = |line: &str| serde_json::from_str(line.split_once("controls] ")?.1).ok();
        self.log().lines().rev().find_map(parse).unwrap_or_default()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.controls().iter().any(|control| control.0.contains(words))
    }

    #[track_caller]
    pub fn wait_for_words(&self, words: &str) {
        wait_for(words, || self.shows(words).then_some(()));
    }

    /// However slowly the program draws, it has then taken in all earlier input. Shift only asks for a frame.
    fn draw_frames(&self, count: usize) {
        let drawn = || self.log().matches("controls] ").count();
        for _ in 0..count {
            let before = drawn();
            self.send("key shift");
            wait_for("a frame", || (drawn() > before).then_some(()));
        }
    }

    /// Waits until a control of this name has come to rest.
    #[track_caller]
    pub fn place(&self, name: &str) -> [u32; 4] {
        let find = || self.controls().into_iter().find(|control| control.0 == name).map(|control| control.1);
        let at_rest = || {
            let first = find()?;
            self.draw_frames(3);
            find().filter(|later| *later == first)
        };
        wait_for(name, at_rest).map(|side| side.max(0) as u32)
    }

    #[track_caller]
    pub fn press(&self, name: &str) {
        let [left, top, right, bottom] = self.place(name);
        self.click([left.midpoint(right), top.midpoint(bottom)]);
    }

    /// Whether the file dialog that `keys` open is asked of the desktop as one that belongs to the window.
    pub fn dialog_has_parent(&self, keys: &str) -> bool {
        let address = format!("unix:path={}", self.scratch.path("bus").display());
        let rules = r#"<policy context="default"><allow send_destination="*"/><allow eavesdrop="true"/></policy>"#;
        self.scratch.write("bus.conf", format!("<busconfig><listen>{address}</listen>{rules}</busconfig>"));
        let start = |command: &mut Command| Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut bus = start(
            Command::new("dbus-daemon").arg("--print-address").arg("--config-file").arg(self.scratch.path("bus.conf")),
        );
        bus.lines().next().expect("dbus-daemon did not start");
        let log = File::create(self.scratch.path("calls")).unwrap();
        let _monitor = Process::start(Command::new("dbus-monitor").args(["--address", &address]).stdout(log));
        let calls = || String::from_utf8_lossy(&self.scratch.read("calls")).into_owned();
        wait_for("the monitor", || calls().contains("NameLost").then_some(()));
        self.send(&format!("key {keys}"));
        let parent = wait_for("the call", || Some(calls().split_once("member=OpenFile")?.1.lines().nth(1)?.to_owned()));
        parent.contains(&format!("\"x11:{:x}\"", self.window.parse::<u32>().unwrap()))
    }

    /// What the next file dialog chooses.
    pub fn answer(&self, paths: &[std::path::PathBuf]) {
        self.scratch.write("answer", paths.iter().map(|path| format!("{}\n", path.display())).collect::<String>());
    }

    /// The top left of the window, as it is on the screen.
    pub fn picture(&self, [width, height]: [u32; 2]) -> RgbaImage {
        // The file ends with the screen's pixels, as blue, green, red and one spare byte.
        let file = self.scratch.read("Xvfb_screen0");
        let pixels = file[file.len() - (4 * SCREEN[0] * SCREEN[1]) as usize..].as_chunks::<4>().0;
        RgbaImage::from_fn(width, height, |x, y| {
            let [blue, green, red, _] = pixels[((self.corner[1] + y) * SCREEN[0] + self.corner[0] + x) as usize];
            Rgba([red, green, blue, 255])
        })
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        wait_for(title, || (self.send("getwindowname WINDOW") == title).then_some(()));
    }

    /// Waits for a second in which the program uses no processor time.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        let used = || {
            let status = std::fs::read_to_string(format!("/proc/{}/stat", self.app.0.id())).unwrap();
            let fields = status.rsplit(')').next().unwrap().split_whitespace();
            fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
        };
        wait_for("the program to rest", || {
            let before = used();
            std::thread::sleep(Duration::from_secs(1));
            (used() == before).then_some(())
        });
    }

    #[track_caller]
    pub fn assert_exits_on(&mut self, keys: &str) {
        self.send(&format!("key {keys}"));
        assert_eq!(wait_for("the program to end", || self.app.0.try_wait().unwrap()).code(), Some(0));
    }
}
