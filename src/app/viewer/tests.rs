use std::path::Path;

use glam::{Mat4, Vec3};
use tempfile::TempDir;

use super::*;
use crate::scene::{ClipId, Image};

/// A square on the frame Body, which has a child Hand. Each clip lasts a second: Slide takes the square from x = 0
/// to `reach`, with a key at half time, and Lift holds it at y = 1.
fn model(reach: u32) -> String {
    let half = f64::from(reach) / 2.0;
    format!(
        "xof 0303txt 0032
        Frame Body {{ Frame Hand {{ }} Mesh {{ 4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 1; 4;0,1,2,3;; }} }}
        AnimTicksPerSecond {{ 100; }} {} {}",
        clip("Slide", &format!("3; 0;3;0,0,0;;, 50;3;{half:.1},0,0;;, 100;3;{reach}.0,0,0;;;")),
        clip("Lift", "2; 0;3;0,1,0;;, 100;3;0,1,0;;;"),
    )
}

fn clip(name: &str, keys: &str) -> String {
    format!("AnimationSet {name} {{ Animation {{ {{ Body }} AnimationKey {{ 2; {keys} }} }} }}")
}

/// A viewer on `m2.x`, in a folder that also holds `m1.x` and `M10.X`.
fn opened() -> (Viewer, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["m1.x", "m2.x", "M10.X"] {
        std::fs::write(folder.path().join(name), model(4)).unwrap();
    }
    let path = folder.path().join("m2.x");
    let options = PlaybackOptions::new(Subject::Model(path.clone()));
    (Viewer::new(options.clone(), vec![path], options.open()), folder)
}

impl Viewer {
    fn press(&mut self, keys: &[Key]) {
        keys.iter().for_each(|key| _ = self.apply(key.action().unwrap()));
        self.load();
    }

    fn take(&mut self, path: &Path) {
        self.apply(Action::File(Request::Take(path.to_owned())));
        self.load();
    }

    fn load(&mut self) {
        while let Some(job) = self.files.next_job() {
            self.finish(job.run());
        }
    }

    /// Where Body is after `seconds` more.
    fn after(&mut self, seconds: f64) -> Vec3 {
        self.timeline.advance(&mut self.playback, seconds);
        self.playback.player.pose().worlds[0].translation.into()
    }

    #[track_caller]
    fn assert_after(&mut self, seconds: f64, x: f32, y: f32) {
        let place = self.after(seconds);
        assert!(place.abs_diff_eq(Vec3::new(x, y, 0.0), 1e-3), "{place}");
    }

    fn pixel_of(&mut self, point: Vec3) -> [f32; 2] {
        let size = self.viewport();
        let to_clip: Mat4 = self.camera().unwrap().to_clip(size).as_mat4();
        let clip = to_clip.project_point3(point);
        [(1.0 + clip.x) * size[0] as f32 / 2.0, (1.0 - clip.y) * size[1] as f32 / 2.0]
    }
}

#[test]
fn speed_reverse_rate_and_pause_steer_the_clip() {
    let (mut viewer, _folder) = opened();
    viewer.assert_after(0.25, 1.0, 0.0);
    viewer.press(&[Key::Letter('+')]);
    viewer.assert_after(0.25, 3.0, 0.0);
    viewer.press(&[Key::Letter('R')]);
    viewer.apply(Action::TimeArgs(Step::Rate(Some(25.0))));
    viewer.assert_after(0.5, 2.0, 0.0);
    viewer.press(&[Key::Space]);
    viewer.assert_after(0.3, 2.0, 0.0);
    assert!(!viewer.timeline.is_moving(&viewer.playback));
}

#[test]
fn played_once_it_comes_to_rest_and_space_starts_it_again() {
    let (mut viewer, _folder) = opened();
    viewer.press(&[Key::Letter('L')]);
    viewer.assert_after(3.0, 4.0, 0.0);
    assert!(!viewer.timeline.is_moving(&viewer.playback));
    viewer.press(&[Key::Space]);
    viewer.assert_after(0.25, 1.0, 0.0);
}

#[test]
fn scrubbing_and_stepping_pause_and_steps_wrap() {
    let (mut viewer, _folder) = opened();
    viewer.apply(Action::TimeArgs(Step::Seek(30.0)));
    viewer.assert_after(9.0, 1.2, 0.0);
    for (key, x) in [('.', 2.0), ('.', 0.0), (',', 2.0), (',', 0.0)] {
        viewer.press(&[Key::Letter(key)]);
        viewer.assert_after(9.0, x, 0.0);
    }
    viewer.apply(Action::TimeArgs(Step::Seek(500.0)));
    viewer.assert_after(0.0, 4.0, 0.0);
}

#[test]
fn a_change_of_clip_fades_while_playing_and_cuts_while_paused() {
    let (mut viewer, _folder) = opened();
    viewer.press(&[Key::Letter('W')]);
    viewer.assert_after(0.15, 0.3, 0.5);
    assert_eq!(viewer.title(), "m2.x: Lift - xplay");
    viewer.press(&[Key::Space]);
    viewer.apply(Action::TimeArgs(Step::Clip(ClipId::new(0))));
    viewer.assert_after(0.0, 0.0, 0.0);
}

#[test]
fn the_camera_follows_the_pointer_and_enter_brings_it_back() {
    let (mut viewer, _folder) = opened();
    let home = viewer.camera();
    viewer.press(&[Key::Letter('1')]);
    let before = viewer.pixel_of(Vec3::ZERO);
    viewer.apply(Action::Move(Movement::Pan([30.0, -10.0])));
    let after = viewer.pixel_of(Vec3::ZERO);
    assert!((after[0] - before[0] - 30.0).abs() < 0.1 && (after[1] - before[1] + 10.0).abs() < 0.1, "{after:?}");

    let distance = viewer.camera().unwrap().distance;
    viewer.apply(Action::Move(Movement::Zoom(2.0)));
    viewer.apply(Action::Move(Movement::Orbit([64.0, 9000.0])));
    viewer.press(&[Key::Letter('5')]);
    let camera = viewer.camera().unwrap();
    assert_eq!((camera.distance, camera.yaw, camera.pitch, camera.orthographic), (distance / 2.0, 24.0, 90.0, true));
    viewer.press(&[Key::Enter]);
    assert_eq!(viewer.camera(), home);
}

#[test]
fn a_click_selects_what_is_shown_there_now() {
    let (mut viewer, _folder) = opened();
    let (pixel, square) = (viewer.pixel_of(Vec3::new(3.2, 0.1, 0.0)), InstanceId::new(0));
    let click = |viewer: &mut Viewer| {
        viewer.apply(Action::Pick(pixel));
        (viewer.playback.style.bone, viewer.playback.style.subset)
    };
    assert_eq!(click(&mut viewer), (None, None));
    viewer.after(0.75);
    assert_eq!(click(&mut viewer), (Some(FrameId::new(0)), Some((square, 0))));
    viewer.apply(Action::Playback { instance: square, subset: None, shown: false });
    assert_eq!(click(&mut viewer), (None, None));
}

#[test]
fn the_outline_folds_filters_and_reveals() {
    let (mut viewer, _folder) = opened();
    let [body, hand] = [0, 1].map(FrameId::new);
    viewer.outline.toggle(body);
    assert_eq!(viewer.outline.rows(), [body]);
    viewer.outline.set_filter("AND".into());
    assert_eq!(viewer.outline.rows(), [hand]);
    viewer.outline.set_filter(String::new());
    viewer.outline.reveal(hand);
    assert_eq!(viewer.outline.rows(), [body, hand]);
}

#[test]
fn arrows_go_round_the_folder_in_number_order_and_past_a_bad_file() {
    let (mut viewer, folder) = opened();
    std::fs::write(folder.path().join("M10.X"), "no model").unwrap();
    let titles = [Key::Right, Key::Right, Key::Left, Key::Left].map(|key| {
        viewer.press(&[key]);
        viewer.title()
    });
    assert_eq!(
        titles,
        ["M10.X (error)", "m1.x: Slide", "M10.X (error)", "m2.x: Slide"].map(|t| format!("{t} - xplay"))
    );
}

#[test]
fn a_load_that_was_overtaken_is_not_shown() {
    let (mut viewer, folder) = opened();
    viewer.apply(Action::File(Request::Next));
    let slow = viewer.files.next_job().unwrap();
    viewer.apply(Action::File(Request::Next));
    viewer.finish(slow.run());
    assert_eq!(viewer.generation, 0);
    viewer.load();
    assert_eq!(viewer.playback.model().path(), Some(&*folder.path().join("m1.x")));
}

#[test]
fn a_reload_keeps_the_camera_and_the_moment_and_a_broken_one_keeps_the_model() {
    let (mut viewer, folder) = opened();
    viewer.apply(Action::Move(Movement::Orbit([40.0, 5.0])));
    viewer.press(&[Key::Letter('E')]);
    viewer.after(0.25);
    let (path, view) = (folder.path().join("m2.x"), viewer.camera().unwrap().view_matrix());

    std::fs::write(&path, &model(8)[..80]).unwrap();
    viewer.press(&[Key::Up]);
    assert!(viewer.files.error.as_ref().unwrap().to_string().contains("cut off"));
    viewer.assert_after(0.0, 1.0, 0.0);

    std::fs::write(&path, model(8)).unwrap();
    viewer.press(&[Key::Up]);
    viewer.assert_after(0.0, 2.0, 0.0);
    assert!(viewer.files.error.is_none() && viewer.playback.style.overlays.wireframe);
    assert_eq!(viewer.camera().unwrap().view_matrix(), view);
}

#[test]
fn a_dropped_file_adds_clips_becomes_the_texture_or_opens() {
    let (mut viewer, folder) = opened();
    let [clips, image] = ["sink.x", "skin.png"].map(|name| folder.path().join(name));
    std::fs::write(&clips, format!("xof 0303txt 0032 {}", clip("Sink", "1; 0;3;0,-3,0;;;"))).unwrap();
    viewer.take(&clips);
    viewer.assert_after(0.0, 0.0, -3.0);
    assert!(viewer.notice.take().unwrap().ends_with("1 of 1 track bound"));
    assert!(viewer.pixel_of(Vec3::NEG_Y * 3.0).iter().all(|pixel| (200.0..440.0).contains(pixel)), "it is in view");

    std::fs::write(&image, "no image").unwrap();
    viewer.take(&image);
    assert!(viewer.files.error.is_some());
    Image::new(1, 1, vec![[9, 8, 7, 255]]).save_png(&image).unwrap();
    viewer.take(&image);
    assert_eq!(viewer.playback.model().textures()[0].image().unwrap().pixels(), [[9, 8, 7, 255]]);
    assert_eq!(viewer.title(), "m2.x: Sink - xplay");

    viewer.take(&folder.path().join("m1.x"));
    assert_eq!((viewer.playback.clips.len(), viewer.playback.model().textures().len()), (2, 0));
}

#[test]
fn the_panel_starts_hidden_only_in_the_demo() {
    let options = PlaybackOptions::new(Subject::Demo(None));
    let mut demo = Viewer::new(options.clone(), Vec::new(), options.open());
    assert_eq!((demo.panel, opened().0.panel), (false, true));
    demo.press(&[Key::Tab, Key::Right]);
    assert_eq!((demo.panel, demo.title().as_str()), (true, "xplay"));
    demo.press(&[Key::Tab]);
    demo.take(Path::new("data/knight.x"));
    assert!(demo.panel);
}

#[test]
fn the_manual_lists_every_key() {
    let page = include_str!("../../../docs/viewer.md");
    for (key, _, text) in BINDINGS {
        assert!(page.contains(&format!("| `{key}` | {text} |")), "{key} is missing from docs/viewer.md");
    }
}
