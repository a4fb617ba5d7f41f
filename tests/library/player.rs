//! Playing, fading, layering and attaching.

use xplay::{ClipId, FrameId, InstanceId, Model, Motion, Player};

use crate::common::*;
use crate::support::counting::allocations;
use crate::support::rig::Rig;

const SLIDE: ClipId = ClipId::new(0);
const RAISED: ClipId = ClipId::new(1);
const DEEP: ClipId = ClipId::new(2);
const WAVE: ClipId = ClipId::new(3);
const BODY: FrameId = FrameId::new(0);
const HAND: FrameId = FrameId::new(1);

/// Each clip lasts a second. Slide takes the body from x = 0 to 10; Raised and Deep hold it at y = 4 and at z = 8.
/// Wave has keys only for the hand, which it holds at y = 6 instead of 2.
fn player() -> Player {
    let clip = |name, frame, from, to| {
        format!(
            "AnimationSet {name} {{ Animation {{ {{ {frame} }} AnimationKey {{ 2; 2; 0;3;{from};;, 100;3;{to};;; }} }} }}"
        )
    };
    let body = [
        "Frame Body { Frame Hand { FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,2,0,1;; } } }".into(),
        "AnimTicksPerSecond { 100; }".into(),
        clip("Slide", "Body", "0,0,0", "10,0,0"),
        clip("Raised", "Body", "0,4,0", "0,4,0"),
        clip("Deep", "Body", "0,0,8", "0,0,8"),
        clip("Wave", "Hand", "0,6,0", "0,6,0"),
    ];
    Player::new(&text(&body.concat()).unwrap())
}

#[track_caller]
fn assert_after(player: &mut Player, seconds: f64, frame: FrameId, want: [f32; 3]) {
    player.advance(seconds);
    assert_near(&player.pose().world(frame)[12..15], &want);
}

#[test]
fn a_clip_loops_at_any_speed_and_in_reverse() {
    for (speed, x) in [(1.0, 3.0), (4.0, 2.0), (0.0, 0.0), (-1.0, 7.0), (-5.0, 5.0)] {
        let mut player = player();
        player.set_speed(speed);
        player.play(SLIDE);
        assert_after(&mut player, 0.3, BODY, [x, 0.0, 0.0]);
        assert!(!player.finished());
        player.seek(10.3);
        assert_after(&mut player, 0.0, BODY, [x, 0.0, 0.0]);
    }
}

#[test]
fn played_once_it_holds_its_end_and_says_so() {
    for (speed, start, end) in [(1.0, 0.0, 10.0), (-1.0, 10.0, 0.0)] {
        let mut player = player();
        player.play(Motion::new(SLIDE).once());
        player.set_speed(speed);
        assert_after(&mut player, 0.0, BODY, [start, 0.0, 0.0]);
        player.advance(0.99);
        assert!(!player.finished());
        assert_after(&mut player, 5.0, BODY, [end, 0.0, 0.0]);
        assert!(player.finished());
    }
}

#[test]
fn a_range_of_ticks_plays_as_a_clip() {
    let mut player = player();
    player.play(Motion::new(SLIDE).ticks(20.0..50.0));
    assert_after(&mut player, 0.0, BODY, [2.0, 0.0, 0.0]);
    assert_after(&mut player, 0.4, BODY, [3.0, 0.0, 0.0]);
}

#[test]
fn a_crossfade_blends_while_both_clips_go_on() {
    let mut player = player();
    player.play(SLIDE);
    player.advance(0.2);
    player.crossfade(RAISED, 0.4);
    assert_after(&mut player, 0.0, BODY, [2.0, 0.0, 0.0]);
    assert_after(&mut player, 0.1, BODY, [0.75 * 3.0, 1.0, 0.0]);
    assert!(player.is_fading());
    assert_after(&mut player, 0.3, BODY, [0.0, 4.0, 0.0]);
    assert_eq!((player.is_fading(), player.clip()), (false, Some(RAISED)));
}

#[test]
fn an_interrupted_fade_does_not_jump() {
    let mut player = player();
    player.play(RAISED);
    player.crossfade(DEEP, 0.4);
    assert_after(&mut player, 0.1, BODY, [0.0, 3.0, 2.0]);
    player.crossfade(SLIDE, 0.2);
    assert_after(&mut player, 0.0, BODY, [0.0, 3.0, 2.0]);
    assert_after(&mut player, 0.1, BODY, [0.5, 1.5, 1.0]);
    assert_after(&mut player, 0.1, BODY, [2.0, 0.0, 0.0]);
}

#[test]
fn a_frame_that_only_one_clip_moves_fades_to_its_rest() {
    let mut player = player();
    player.play(WAVE);
    player.crossfade(DEEP, 1.0);
    assert_after(&mut player, 0.25, HAND, [0.0, 5.0, 2.0]);
}

#[test]
fn layers_are_a_weighted_mean() {
    let mut player = player();
    let layer = player.add_layer(DEEP, 0.25);
    assert_after(&mut player, 0.0, BODY, [0.0, 0.0, 2.0]);
    player.play(RAISED);
    player.set_weight(layer, 3.0);
    assert_after(&mut player, 0.0, BODY, [0.0, 1.0, 6.0]);
    player.remove_layer(layer);
    assert_after(&mut player, 0.0, BODY, [0.0, 4.0, 0.0]);
}

#[test]
fn a_one_shot_plays_over_the_state_and_returns_by_itself() {
    let mut player = player();
    player.play(SLIDE);
    player.one_shot(WAVE, 0.2);
    for (seconds, x, y) in [(0.0, 0.0, 2.0), (0.1, 1.0, 4.0), (0.4, 5.0, 6.0), (0.45, 9.5, 3.0)] {
        assert_after(&mut player, seconds, HAND, [x, y, 0.0]);
        assert!(player.in_one_shot());
    }
    assert_after(&mut player, 0.15, HAND, [1.0, 2.0, 0.0]);
    assert_eq!((player.in_one_shot(), player.clip()), (false, Some(SLIDE)));
}

#[test]
fn a_prop_rides_its_bone_under_the_world_matrix() {
    let mut player = player();
    player.attach(&format("loose_mesh", &[]), HAND);
    player.set_world([2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 7.0, 1.0]);
    player.play(SLIDE);
    assert_after(&mut player, 0.5, HAND, [10.0, 4.0, 7.0]);
    let bounds = player.pose().bounds().unwrap();
    assert_near([bounds.min, bounds.max].as_flattened(), &[6.0, 4.0, 7.0, 10.0, 6.0, 7.0]);
    player.detach(HAND);
    assert_eq!(player.pose().bounds(), None);
}

#[test]
fn an_unknown_name_lists_the_names_there_are() {
    let model = player().model().clone();
    assert!(model.clip("Run").unwrap_err().to_string().contains(r#""Slide", "Raised", "Deep", "Wave""#));
    assert!(model.clip_at(4).unwrap_err().to_string().contains("\"Wave\""));
    assert!(model.frame("Foot").unwrap_err().to_string().contains(r#""Body", "Hand""#));
}

#[test]
fn playing_allocates_nothing() {
    let model = Model::from_bytes(&Rig::SMALL.document(1).binary(false)).unwrap();
    let (mut player, mut positions, mut normals) = (Player::new(&model), Vec::new(), Vec::new());
    player.attach(&model, BODY);
    player.play(ClipId::new(0));
    player.crossfade(ClipId::new(1), 0.5);
    player.add_layer(ClipId::new(0), 0.5);
    player.one_shot(ClipId::new(1), 0.05);
    let mut frame = || {
        player.advance(0.01);
        player.pose().skin(InstanceId::new(0), &mut positions, &mut normals);
        assert!(player.pose().bounds().is_some());
    };
    assert!(allocations(&mut frame) > 0, "the first frame fills the buffers");
    assert_eq!(allocations(|| (0..100).for_each(|_| frame())), 0);
}

/// Bounds blend one vertex at a time, and `skin` eight.
#[test]
fn both_cpu_paths_agree() {
    for seed in 0..30 {
        let model =
            Model::from_bytes(&Rig::random(&mut fastrand::Rng::with_seed(seed)).document(seed).binary(false)).unwrap();
        let pose = pose_at(&model, 0, 7.0);
        let (points, bounds) = (triangles(&pose).concat(), pose.bounds().unwrap());
        let ends = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap())
        };
        assert_near([ends(f32::min), ends(f32::max)].as_flattened(), [bounds.min, bounds.max].as_flattened());
    }
}
