//! Zooming the timeline, and keeping the model in view.

use super::*;

impl Viewer {
    /// The square's height on the screen, as a share of the picture's. `None` if a corner is outside.
    fn tallness(&mut self) -> Option<f32> {
        let place = self.after(0.0);
        let corners = [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        let pixels = corners.map(|[x, y]| self.pixel_of(place + Vec3::new(x, y, 0.0)));
        let is_inside = pixels.as_flattened().iter().all(|pixel| (0.0..=640.0).contains(pixel));
        is_inside.then_some((pixels[2][1] - pixels[0][1]) / 640.0)
    }
}

/// The square waits for half a minute, and is then 40 units away. The clip Far holds it 90 units up.
fn long_timeline() -> (Viewer, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let moves = clip("Moves", "4; 0;3;0,0,0;;, 3000;3;0,0,0;;, 3100;3;40,0,0;;, 6000;3;40,0,0;;;");
    let text = model(4).replace("AnimationSet Slide", &format!("{moves} AnimationSet Slide"));
    std::fs::write(folder.path().join("a.x"), text + &clip("Far", "2; 0;3;0,90,0;;, 100;3;0,90,0;;;")).unwrap();
    (Viewer::on(&folder.path().join("a.x")), folder)
}

#[test]
fn the_model_is_large_and_in_view_all_along_a_long_timeline_and_in_every_clip() {
    let (mut viewer, _folder) = long_timeline();
    for second in 0..59 {
        let tallness = viewer.tallness().unwrap_or_else(|| panic!("outside after {second} s"));
        assert!(tallness > 0.5 || (28..=32).contains(&second), "{tallness} after {second} s");
        viewer.after(1.0);
    }
    viewer.press(&[Key::Space]);
    viewer.apply(Action::Time(Step::Clip(ClipId::new(3))));
    assert!(viewer.tallness().unwrap() > 0.5);
}

#[test]
fn a_camera_that_the_user_has_zoomed_stays() {
    let (mut viewer, _folder) = long_timeline();
    viewer.apply(Action::Move(Movement::Zoom(3.0, [320.0; 2])));
    let view = viewer.camera().unwrap().view_matrix();
    viewer.after(40.0);
    assert_eq!(viewer.camera().unwrap().view_matrix(), view);
}

#[test]
fn the_timeline_zooms_to_the_marks_plays_only_that_and_frames_it() {
    let (mut viewer, _folder) = opened();
    let small = viewer.tallness().unwrap();
    viewer.apply(Action::Time(Step::MarkIn(Some(10.0))));
    viewer.apply(Action::Time(Step::MarkOut(Some(20.0))));
    viewer.press(&[Key::Letter('Z')]);
    assert_eq!(viewer.playback.player.span(), 10.0..20.0);
    viewer.assert_after(0.15, 0.6, 0.0);
    assert!(viewer.tallness().unwrap() > 1.5 * small);

    viewer.apply(Action::Time(Step::Range([95.0, 125.0])));
    assert_eq!(viewer.playback.player.span(), 70.0..100.0);
    assert!(viewer.tallness().is_some());
    viewer.apply(Action::Time(Step::ClearMarks));
    viewer.press(&[Key::Letter('Z')]);
    assert_eq!((viewer.playback.player.span(), viewer.timeline.is_zoomed()), (0.0..100.0, false));
}
