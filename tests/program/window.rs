//! The real window, driven with the keyboard and the mouse.

use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};

use crate::common::*;
use crate::desktop::{Desktop, wait_for};

const DEMO: [u32; 2] = [400, 400];

#[test]
fn the_window_shows_direct3d_s_picture_through_a_resize_and_closes() {
    let mut desktop = Desktop::open(&Folder::with(&[]), "--speed 0 --tick 1000");
    wait_for("the picture", || matches_direct3d(&desktop.picture(DEMO), "tick_001000.png").then_some(()));
    desktop.send("windowsize --sync WINDOW 1 1 windowsize --sync WINDOW 600 400");
    let middle = || image::imageops::crop_imm(&desktop.picture([600, 400]), 100, 0, 400, 400).to_image();
    wait_for("the wider picture", || matches_direct3d(&middle(), "tick_001000.png").then_some(()));
    desktop.assert_exits_on("alt+F4");
}

#[test]
fn the_demo_moves_and_exits_on_escape() {
    let mut desktop = Desktop::open(&Folder::with(&[]), "");
    let drawn =
        || Some(desktop.picture(DEMO)).filter(|picture| picture[(1, 1)].0 == GREY && picture[(200, 270)].0 != GREY);
    let first = wait_for("a picture", drawn);
    wait_for("movement", || drawn().filter(|later| differing(&first, later, 2) > 2000));
    desktop.assert_exits_on("Tab Escape");
}

/// `moment` reads the seconds played from a picture, to within a quarter of a second.
fn assert_stops_while_minimized(desktop: &Desktop, moment: impl Fn(&RgbaImage) -> Option<f64>) {
    let now = || moment(&desktop.picture(DEMO));
    let (since, before) =
        wait_for("a second of play", || Some((Instant::now(), now().filter(|&seconds| seconds >= 1.0)?)));
    desktop.send("windowminimize --sync WINDOW");
    let shown = since.elapsed();
    desktop.wait_until_idle();
    std::thread::sleep(Duration::from_secs(3));
    assert_eq!(now(), None);

    let since = Instant::now();
    desktop.send("windowactivate --sync WINDOW");
    let after = wait_for("play to go on", || now().filter(|&seconds| seconds != before));
    let shown = (shown + since.elapsed()).as_secs_f64();
    assert!(before < after && after < before + shown + 2.0, "from {before} to {after} s in {shown} s on the screen");
}

#[test]
fn minimized_the_demo_stops_its_clock_and_then_goes_on() {
    let folder = Folder::with(&[]);
    // The seventh subset takes the position track, and slides to the right by about five pixels a second.
    let material = "Material { 0;0;0;1;; 0; 0;0;0;; 1;0;0;; }".repeat(7);
    folder.write(
        "a.x",
        format!(
            "xof 0303txt 0032 Mesh {{ 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {{ 7; 1; 6; {material} }} }}
            AnimationSet {{ Animation {{ AnimationKey {{ 0; 1; 0;4;0,0,0,1;;; }}
            AnimationKey {{ 2; 2; 0;3;-1.5,0,0;;, 240000;3;1.5,0,0;;; }} }} }}"
        ),
    );
    let left = |picture: &RgbaImage| box_of(picture, |pixel| pixel == RED).map(|corners| f64::from(corners[0]));
    let [start, later] = [0, 50].map(|time| left(&folder.draw(&format!("render --demo a.x --time {time}"))).unwrap());
    let desktop = Desktop::open(&folder, "--demo a.x");
    assert_stops_while_minimized(&desktop, |picture| Some(50.0 * (left(picture)? - start) / (later - start)));
}

#[test]
fn minimized_a_sprite_stops_its_clock_and_then_goes_on() {
    let folder = Folder::with(&[]);
    RgbaImage::from_fn(256, 1, |x, _| Rgba([x as u8, 200, 0, 255])).save(folder.path("a.png")).unwrap();
    let mut desktop = Desktop::open(&folder, "sprite a.png --grid 256x1 --interval 0.25 --size 400x400");
    let moment = |picture: &RgbaImage| {
        Some(picture[(200, 150)]).filter(|pixel| pixel[1] == 200).map(|pixel| 0.25 * f64::from(pixel[0]))
    };
    assert_stops_while_minimized(&desktop, moment);
    desktop.assert_exits_on("Escape");
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
/// Too narrow for the inspector, so the scene has the whole width.
const VIEWER: [u32; 2] = [600, 480];

/// Whether a pixel is a lit surface of `color`, whose channels are 0 or 255. Nothing in the panel is.
pub fn is(color: [u8; 4]) -> impl Fn([u8; 4]) -> bool {
    move |pixel| pixel.iter().zip(color).all(|(&level, pure)| if pure == 0 { level < 35 } else { level > 150 })
}

/// A square that glows in `color`. Its first clip slides it to the right, and its second holds it higher up.
pub fn square(color: [u8; 4]) -> String {
    let [red, green, blue, _] = color.map(|channel| channel / 255);
    format!(
        "xof 0303txt 0032 Frame A {{ Mesh {{ 4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 1; 4;0,1,2,3;;
        MeshMaterialList {{ 1; 1; 0; Material {{ 0;0;0;1;; 0; 0;0;0;; {red};{green};{blue};; }} }} }} }}
        AnimationSet Slide {{ Animation {{ {{ A }} AnimationKey {{ 2; 2; 0;3;0,0,0;;, 9600;3;8,0,0;;; }} }} }}
        AnimationSet Lift {{ Animation {{ {{ A }} AnimationKey {{ 2; 2; 0;3;0,2,0;;, 9600;3;0,2,0;;; }} }} }}"
    )
}

/// The viewer on a red square, beside which lies a green one.
fn viewer(flags: &str) -> (Desktop, Folder) {
    let folder = Folder::with(&[]);
    folder.write("a.x", square(RED));
    folder.write("b.x", square(GREEN));
    (
        Desktop::open(
            &folder,
            &format!("a.x --size {}x{} --samples 1 --yaw 0 --pitch 0 {flags}", VIEWER[0], VIEWER[1]),
        ),
        folder,
    )
}

/// Waits until the square has `color`, and its box passes `test`.
#[track_caller]
fn find(desktop: &Desktop, what: &str, color: [u8; 4], test: impl Fn([u32; 4]) -> bool) -> [u32; 4] {
    wait_for(what, || box_of(&desktop.picture(VIEWER), is(color)).filter(|&corners| test(corners)))
}

/// The box of the red square, once nothing is drawn any more.
#[track_caller]
fn at_rest(desktop: &Desktop) -> [u32; 4] {
    find(desktop, "the square", RED, |_| true);
    desktop.wait_until_idle();
    find(desktop, "the square", RED, |_| true)
}

fn orbit(desktop: &Desktop) {
    desktop.send("mousemove --window WINDOW 300 100 sleep 0.2 mousedown 1 sleep 0.2 mousemove_relative 30 0 sleep 0.2");
    desktop.send("mousemove_relative 50 0 sleep 0.2 mouseup 1");
}

#[test]
fn the_mouse_orbits_zooms_and_picks() {
    let (desktop, _folder) = viewer("--speed 0 --tick 4800");
    let home @ [left, top, right, bottom] = at_rest(&desktop);
    orbit(&desktop);
    find(&desktop, "a turned square", RED, |turned| turned[2] - turned[0] < (right - left) * 9 / 10);
    desktop.send("key Return");
    find(&desktop, "the first view", RED, |corners| corners == home);
    desktop.send("click 4");
    find(&desktop, "a larger square", RED, |near| near[0] < left && near[3] > bottom);

    let middle = [left.midpoint(right), top.midpoint(bottom)];
    desktop.click(middle);
    let outline = || {
        box_of(&desktop.picture([VIEWER[0], 380]), |[red, green, blue, _]| {
            red > 240 && (130..185).contains(&green) && blue < 60
        })
    };
    wait_for("the outline of a selection", outline);
    desktop.click([80, 60]);
    wait_for("no selection", || outline().is_none().then_some(()));
}

#[test]
fn the_timeline_scrubs_pauses_and_changes_the_clip() {
    let (desktop, folder) = viewer("");
    find(&desktop, "movement", RED, |corners| corners[0] > 200);
    let [early, late] = [60, 480].map(|x| {
        desktop.click([x, VIEWER[1] - 14]);
        at_rest(&desktop)
    });
    assert!(early[0] < 150 && late[0] > 300, "{early:?} {late:?}");
    desktop.send("key w");
    desktop.wait_for_title("a.x: Lift - xplay");
    find(&desktop, "the lifted square", RED, |lifted| lifted[0] < 150 && lifted[1] + 30 < late[1]);

    folder.write("a-screenshot.png", "an older one");
    desktop.send("key F12");
    wait_for("a screenshot", || folder.path("a-screenshot-2.png").exists().then_some(()));
    assert!(box_of(&folder.image("a-screenshot-2.png"), is(RED)).is_some());
    assert_eq!(folder.read("a-screenshot.png"), b"an older one");
}

#[test]
fn a_save_reloads_a_broken_one_keeps_the_model_and_arrows_change_the_file() {
    let (mut desktop, folder) = viewer("--speed 0 --tick 2400");
    let home = at_rest(&desktop);
    orbit(&desktop);
    let turned = at_rest(&desktop);
    assert_ne!(turned, home);
    folder.write("a.x", square(BLUE));
    find(&desktop, "the saved file, seen as before", BLUE, |corners| corners == turned);

    folder.write("a.x", &square(GREEN)[..60]);
    desktop.wait_for_title("a.x (error) - xplay");
    desktop.wait_until_idle();
    find(&desktop, "the last good model, below its error", BLUE, |corners| corners[3] == turned[3]);
    folder.write("new.tmp", square(RED));
    std::fs::rename(folder.path("new.tmp"), folder.path("a.x")).unwrap();
    find(&desktop, "the mended file", RED, |corners| corners == turned);

    desktop.send("key Right");
    desktop.wait_for_title("b.x: Slide - xplay");
    find(&desktop, "the next file", GREEN, |_| true);
    desktop.assert_exits_on("Escape");
}
