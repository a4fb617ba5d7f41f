use glam::{DVec3, Vec2, Vec3};

use super::*;
use crate::render::{Gpu, Picture};
use crate::scene::FrameId;
use crate::view::Look;

const SIZE: [u32; 2] = [300, 200];

/// A level rectangle that faces up, with a thin mast at one corner so that its middle is not on it.
fn plate(width: f32, length: f32) -> Playback {
    let mast = 0.05 * length;
    let text = format!(
        "xof 0303txt 0032 Mesh {{ 6; 0;0;0;, 0;0;{length};, {width};0;{length};, {width};0;0;, 0;{mast};0;, 0.01;0;0;;
        2; 4;0,1,2,3;, 3;0,4,5;; }}"
    );
    Playback::of_model(Player::new(&Model::from_bytes(text.as_bytes()).unwrap()), Aim::default())
}

fn knight() -> Playback {
    PlaybackOptions::new(Subject::Model("data/knight.x".into())).open().unwrap()
}

/// The pixel at which a point is drawn, unless it is too near or too far.
fn pixel_of(playback: &mut Playback, point: [f32; 3]) -> Option<[f32; 2]> {
    let clip = playback.camera(SIZE).unwrap().to_clip(SIZE).project_point3(Vec3::from(point).as_dvec3());
    let pixel = ((clip * DVec3::new(0.5, -0.5, 0.0) + 0.5) * DVec3::new(SIZE[0].into(), SIZE[1].into(), 0.0)).as_vec3();
    (0.0..1.0).contains(&clip.z).then_some([pixel.x, pixel.y])
}

#[track_caller]
fn assert_at(got: Option<[f32; 2]>, want: [f32; 2]) {
    assert!(got.is_some_and(|got| (got[0] - want[0]).hypot(got[1] - want[1]) < 1.0), "{got:?}, want {want:?}");
}

#[test]
fn zooming_keeps_the_surface_under_the_pointer() {
    for orthographic in [false, true] {
        let mut playback = plate(100.0, 100.0);
        playback.set_view(View::Fitted(Aim { orthographic, ..Aim::default() }));
        let point = [70.0, 0.0, 20.0];
        let pointer = pixel_of(&mut playback, point).unwrap();
        let before = playback.camera(SIZE).unwrap().span();
        for _ in 0..20 {
            playback.zoom(1.3, pointer, SIZE);
            assert_at(pixel_of(&mut playback, point), pointer);
        }
        assert!(playback.camera(SIZE).unwrap().span() < before / 100.0);
    }
}

#[test]
fn zooming_beside_a_flat_or_long_model_never_loses_it() {
    let pixels = || (0..SIZE[0]).step_by(2).flat_map(|x| (0..SIZE[1]).step_by(2).map(move |y| [x as f32, y as f32]));
    for (width, length) in [(1e4, 1e4), (10.0, 500.0)] {
        for pointer in [[150.0, 100.0], [5.0, 5.0], [150.0, 10.0], [290.0, 190.0]] {
            let mut playback = plate(width, length);
            for click in 0..100 {
                playback.zoom(1.5, pointer, SIZE);
                let mut is_drawn =
                    |pixel| playback.pick(pixel, SIZE).is_some_and(|hit| pixel_of(&mut playback, hit.point).is_some());
                assert!(click % 20 != 19 || pixels().any(&mut is_drawn), "{width} wide, {pointer:?}, click {click}");
            }
        }
    }
}

#[test]
fn the_camera_turns_about_the_pivot() {
    let mut playback = plate(100.0, 100.0);
    let point = [70.0, 0.0, 20.0];
    let pointer = pixel_of(&mut playback, point).unwrap();
    playback.set_pivot(pointer, SIZE);
    playback.orbit([80.0, 15.0], SIZE);
    assert_at(pixel_of(&mut playback, point), [150.5, 100.5]);
    let camera = playback.camera(SIZE);
    playback.orbit([0.0, 0.0], SIZE);
    playback.set_pivot([-5000.0, -5000.0], SIZE);
    assert_eq!(playback.camera(SIZE), camera);
}

#[test]
fn framing_fills_the_picture_with_the_selection_and_then_with_everything() {
    let mut playback = knight();
    playback.style.look = Look::STUDIO;
    let whole = playback.camera(SIZE).unwrap();
    let head = playback.model().frame("Head").unwrap();
    playback.style.bone = Some(head);
    playback.frame_selection(SIZE);
    assert!(playback.camera(SIZE).unwrap().distance < 0.5 * whole.distance);
    assert_eq!(playback.pick([150.0, 100.0], SIZE).unwrap().bone, Some(head));
    playback.style.bone = None;
    playback.frame_selection(SIZE);
    assert_eq!(playback.camera(SIZE), Some(whole));
}

#[test]
fn the_studio_puts_a_flat_model_in_the_middle() {
    let mut playback = plate(100.0, 100.0);
    playback.style.look = Look::STUDIO;
    let points = playback.extent.points.clone();
    let pixels: Vec<_> =
        points.iter().map(|&point| Vec2::from(pixel_of(&mut playback, point.into()).unwrap())).collect();
    let [low, high] = [Vec2::min, Vec2::max].map(|further| pixels.iter().copied().reduce(further).unwrap());
    assert_at(Some(low.midpoint(high).into()), [150.5, 100.5]);
    assert!(low.min_element() > 0.0 && high.y - low.y > 120.0, "{low} to {high}");
}

#[test]
fn a_wider_extent_leaves_the_camera_alone() {
    let mut playback = knight();
    let before = playback.camera(SIZE).unwrap().view_matrix();
    playback.set_extent(plate(50.0, 50.0).extent);
    assert_eq!(playback.camera(SIZE).unwrap().view_matrix(), before);
}

#[test]
fn the_selection_has_an_outline_in_the_window_and_none_in_a_capture() {
    let mut capture = Capture::new(Gpu::headless().unwrap()).unwrap();
    let mut playback = knight();
    let picture = Picture::new(SIZE).background([0, 0, 0, 255]);
    let plain = playback.capture(&mut capture, picture).unwrap();
    playback.style.subset = Some((InstanceId::new(0), 0));
    playback.style.bone = Some(FrameId::new(1));
    assert_eq!(playback.capture(&mut capture, picture).unwrap(), plain);

    let shown = capture.draw(playback.draw_list(SIZE, picture.background), SIZE, 4).unwrap();
    let pixels = shown.pixels().iter().zip(plain.pixels());
    let outline = pixels.filter(|&(shown, plain)| *plain == [0, 0, 0, 255] && shown[0] > 240 && shown[2] < 40);
    assert!(outline.count() > 200);
}
