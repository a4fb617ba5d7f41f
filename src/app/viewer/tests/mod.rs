mod keeping;
mod mending;
mod opening;
mod watching;

use std::path::Path;

use glam::{Mat4, Vec3};
use tempfile::TempDir;

use super::*;
use crate::app::playback::{KeptAssets, Subject};
use crate::edit::Edit;
use crate::load::Loader;
use crate::scene::{ClipId, FrameId, InstanceId};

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
pub(crate) fn opened() -> (Viewer, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["m1.x", "m2.x", "M10.X"] {
        std::fs::write(folder.path().join(name), model(4)).unwrap();
    }
    (Viewer::on(&folder.path().join("m2.x")), folder)
}

impl Viewer {
    pub(crate) fn on(path: &Path) -> Self {
        let (first, listing) = Listing::of(&[path.to_owned()], &Loader::new()).unwrap();
        let options = PlaybackOptions::new(Subject::Model(first));
        let first = options.open_to_mend(KeptAssets::new(&options.loader));
        Self::new(options, listing, first)
    }

    pub(crate) fn press(&mut self, keys: &[Key]) {
        for key in keys {
            self.apply(key.action(self.is_in_tree()).unwrap());
        }
        self.load();
    }

    pub(crate) fn take(&mut self, paths: &[&Path]) {
        self.apply(Action::File(Request::Take(paths.iter().map(|path| path.to_path_buf()).collect())));
        self.load();
    }

    pub(crate) fn load(&mut self) {
        while let Some(job) = self.next_job() {
            self.finish(job.run());
        }
    }

    /// Where Body is after `seconds` more.
    fn after(&mut self, seconds: f64) -> Vec3 {
        self.advance(seconds);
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
    viewer.apply(Action::Time(Step::Rate(Some(25.0))));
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
    viewer.apply(Action::Time(Step::Seek(30.0)));
    viewer.assert_after(9.0, 1.2, 0.0);
    for (key, x) in [('.', 2.0), ('.', 0.0), (',', 2.0), (',', 0.0)] {
        viewer.press(&[Key::Letter(key)]);
        viewer.assert_after(9.0, x, 0.0);
    }
    viewer.apply(Action::Time(Step::Seek(500.0)));
    viewer.assert_after(0.0, 4.0, 0.0);
}

#[test]
fn a_change_of_clip_fades_while_playing_and_cuts_while_paused() {
    let (mut viewer, _folder) = opened();
    viewer.press(&[Key::Letter('W')]);
    viewer.assert_after(0.15, 0.3, 0.5);
    assert_eq!(viewer.title(), "m2.x: Lift - xplay");
    viewer.press(&[Key::Space]);
    viewer.apply(Action::Time(Step::Clip(ClipId::new(0))));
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
    viewer.apply(Action::Move(Movement::Zoom(2.0, [320.0; 2])));
    viewer.apply(Action::Move(Movement::Orbit([64.0, 9000.0])));
    viewer.press(&[Key::Letter('5')]);
    let camera = viewer.camera().unwrap();
    assert_eq!((camera.yaw, camera.pitch, camera.orthographic), (24.0, 90.0, true));
    assert!((camera.distance / distance - 0.5).abs() < 0.01, "{camera:?}");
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
    viewer.apply(Action::Show { instance: square, subset: None, shown: false });
    assert_eq!(click(&mut viewer), (None, None));
}

#[test]
fn the_outline_folds_filters_and_reveals() {
    let (mut viewer, _folder) = opened();
    let [body, hand] = [0, 1].map(FrameId::new).map(Row::Frame);
    viewer.outline.toggle(body);
    assert_eq!(viewer.outline.rows(), [body]);
    viewer.outline.set_filter("AND".into());
    assert_eq!(viewer.outline.rows(), [hand]);
    viewer.outline.set_filter(String::new());
    viewer.outline.reveal(hand);
    assert_eq!(viewer.outline.rows(), [body, hand]);
}

#[test]
fn arrows_walk_the_tree_once_it_has_the_keyboard() {
    let (mut viewer, _folder) = opened();
    let walked = [Key::Down, Key::Down, Key::Left, Key::Left, Key::Down, Key::Right, Key::Right, Key::Up].map(|key| {
        viewer.press(&[key]);
        (viewer.playback.style.bone.unwrap().index(), viewer.outline.rows().len())
    });
    assert_eq!(walked, [(0, 2), (1, 2), (0, 2), (0, 1), (0, 1), (0, 2), (1, 2), (0, 2)]);
    assert_eq!(viewer.title(), "m2.x: Slide - xplay");
}

#[test]
fn a_pause_during_a_fade_shows_the_new_clip_alone() {
    for pause in [Step::PlayOrPause, Step::Speed(0.0), Step::Seek(20.0)] {
        let (mut viewer, _folder) = opened();
        viewer.press(&[Key::Letter('W')]);
        viewer.assert_after(0.15, 0.3, 0.5);
        viewer.apply(Action::Time(pause));
        viewer.assert_after(1.0, 0.0, 1.0);
    }
}

#[test]
fn the_rest_pose_is_a_choice_and_no_choice_changes_the_zoom() {
    let (mut viewer, _folder) = opened();
    let view = viewer.camera().unwrap().view_matrix();
    viewer.press(&[Key::Letter('W')]);
    viewer.assert_after(0.5, 0.0, 1.0);
    assert_eq!(viewer.camera().unwrap().view_matrix(), view);
    viewer.press(&[Key::Letter('0')]);
    viewer.assert_after(0.5, 0.0, 0.0);
    assert_eq!(viewer.camera().unwrap().view_matrix(), view);
    viewer.press(&[Key::Up]);
    assert_eq!(viewer.playback.player.clip(), None);
    viewer.press(&[Key::Space]);
    viewer.assert_after(0.5, 2.0, 0.0);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    let (mut viewer, _folder) = opened();
    let point = Vec3::new(0.7, -0.6, 0.0);
    let pixel = viewer.pixel_of(point);
    for _ in 0..20 {
        viewer.apply(Action::Move(Movement::Zoom(1.3, pixel)));
    }
    let after = viewer.pixel_of(point);
    assert!((after[0] - pixel[0]).abs() < 2.0 && (after[1] - pixel[1]).abs() < 2.0, "{pixel:?} to {after:?}");
}

#[test]
fn the_manual_lists_every_key() {
    let page = include_str!("../../../../docs/viewer.md");
    for (key, _, text) in GROUPS.iter().flat_map(|group| group.1) {
        assert!(page.contains(&format!("| `{key}` | {text} |")), "{key} is missing from docs/viewer.md");
    }
}
