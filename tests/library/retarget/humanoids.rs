//! Retargeting.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Mat4, Quat, Vec3};
use xplay::{Asset, Edit, ErrorKind, Model, Pose};

use super::actor::{Actor, Move, TICKS};
use super::rigs::{BIPED, BLOCKS, DEER, MIXAMO, NAMELESS, STYLES, Style, UNREAL};
use super::{edited, furthest_off, joint, vertices};
use crate::common::pose_at;

fn retarget(source: Asset, bone_map: &[(&str, &str)]) -> Edit {
    let bone_map = bone_map.iter().map(|(source, target)| (source.to_string(), target.to_string())).collect();
    Edit::Retarget { source: source.into(), bone_map, in_place: false }
}

fn fitted(source: &Actor, target: &Actor) -> Model {
    edited(target.asset(), &retarget(source.asset(), &[]))
}

#[track_caller]
fn assert_moves_alike(source: &Actor, target: &Actor) {
    let model = fitted(source, target);
    let off = furthest_off(target, &model);
    let (from, to) = (source.style.name, target.style.name);
    assert!(off < 0.004, "{from} on {to} is {off} m off: {:?}", model.added_clips()[0].bone_map());
}

fn partner<'a>(model: &'a Model, target: &str) -> Option<&'a str> {
    model.added_clips()[0].bone_map().iter().find(|pair| pair.1 == target).map(|pair| &*pair.0)
}

/// Short in the shin and wide in the hips.
fn stocky(place: Vec3) -> Vec3 {
    let squeezed = place.y - 0.5 * (place.y - 0.08).clamp(0.0, 0.42);
    Vec3::new(place.x + 0.1 * (place.x / 0.1).clamp(-1.0, 1.0), squeezed, place.z)
}

#[test]
fn every_rig_moves_every_other_whatever_their_axes_units_and_arms() {
    let turns =
        [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_y(PI), Quat::from_rotation_y(FRAC_PI_2)];
    let mut random = fastrand::Rng::with_seed(24);
    let mut actor = |style| {
        let (size, turn) = ([0.1, 1.0, 100.0][random.usize(..3)], turns[random.usize(..turns.len())]);
        let space =
            Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, Vec3::new(1.0, -2.0, 3.0) * size);
        Actor { space, arm_drop: [0.0, 40.0, 80.0][random.usize(..3)], axes: random.u64(1..), ..Actor::new(style) }
    };
    for source in STYLES {
        for target in STYLES {
            assert_moves_alike(&actor(source), &actor(target));
        }
    }
}

#[test]
fn a_file_of_clips_needs_no_mesh() {
    let target = Actor::new(BIPED);
    for style in STYLES {
        let model = fitted(&Actor { has_mesh: false, arm_drop: 30.0, axes: 5, ..Actor::new(style) }, &target);
        // The soles are then a guess, and so is the height.
        let off = furthest_off(&target, &model);
        assert!(off < 0.04, "{} is {off} m off: {:?}", style.name, model.added_clips()[0].bone_map());
    }
}

#[test]
fn the_left_of_a_mirrored_model_is_what_its_names_call_right() {
    let mirrored = Actor::new(Style { sides: ["R", "L"], ..BIPED });
    assert_moves_alike(&Actor::new(MIXAMO), &mirrored);
    assert_eq!(partner(&fitted(&Actor::new(MIXAMO), &mirrored), "Bip01_R_Hand"), Some("mixamorig:LeftHand"));
}

#[test]
fn frames_that_were_saved_in_the_middle_of_a_move_do_not_bend_the_clip() {
    let posed = |style| Actor { rest_tick: Some(4), clip: Move::Pivot, axes: 3, arm_drop: 45.0, ..Actor::new(style) };
    for (source, target) in [(MIXAMO, BIPED), (BIPED, UNREAL)] {
        assert_moves_alike(&posed(source), &posed(target));
    }
}

#[test]
fn a_planted_foot_stays_and_no_foot_sinks_on_a_body_of_another_build() {
    let slim = |style| Actor { clip: Move::Pivot, ..Actor::new(style) };
    let stout = |style| Actor { build: stocky, ..slim(style) };
    for (source, target) in [(stout(MIXAMO), slim(UNREAL)), (slim(MIXAMO), stout(UNREAL))] {
        let (own, model) = (source.asset().to_model(), fitted(&source, &target));
        for tick in 0..TICKS {
            let slide = joint(&model, 1, tick, "foot_l").distance(joint(&model, 1, 0, "foot_l"));
            let lowest = vertices(&model, 1, tick).iter().fold(f32::MAX, |lowest, vertex| lowest.min(vertex.y));
            assert!(
                slide < 0.002 && lowest.abs() < 0.002,
                "tick {tick}: slid {slide}, and is {lowest} above the floor"
            );
            let thigh = joint(&model, 1, tick, "calf_r") - joint(&model, 1, tick, "thigh_r");
            let given = joint(&own, 0, tick, "mixamorig:RightLeg") - joint(&own, 0, tick, "mixamorig:RightUpLeg");
            assert!(thigh.angle_between(given).to_degrees() < 13.1);
            assert!((thigh.length() - 0.4205).abs() < 0.001);
        }
    }
}

#[test]
fn long_toes_are_turned_out_of_the_floor_rather_than_lifting_the_body() {
    let source = Actor { clip: Move::Kick, ..Actor::new(MIXAMO) };
    let long_feet = |place: Vec3| if place.y < 0.05 { place.with_z(place.z * 3.0) } else { place };
    let model = fitted(&source, &Actor { build: long_feet, ..Actor::new(UNREAL) });
    for tick in 0..TICKS {
        let lowest = vertices(&model, 1, tick).iter().fold(f32::MAX, |lowest, vertex| lowest.min(vertex.y));
        let standing = joint(&model, 1, tick, "foot_l").y;
        assert!(lowest > -0.001 && (standing - 0.08).abs() < 0.01, "tick {tick}: {lowest} and {standing}");
    }
}

#[test]
fn a_long_clavicle_is_no_upper_arm() {
    let build =
        |place: Vec3| if place.x.abs() > 0.15 { place.with_x(place.x + 0.15 * place.x.signum()) } else { place };
    assert_moves_alike(&Actor { build, ..Actor::new(MIXAMO) }, &Actor { build, ..Actor::new(NAMELESS) });
}

#[test]
fn names_that_a_3ds_file_has_cut_short_still_count() {
    let text = Actor::new(BIPED).text().replace("Bip01_Pelvis", "Bip01_Pelv");
    let model = edited(Asset::from_bytes(text.as_bytes()).unwrap(), &retarget(Actor::new(MIXAMO).asset(), &[]));
    assert_eq!(partner(&model, "Bip01_Pelv"), Some("mixamorig:Hips"));
}

#[test]
fn a_map_that_swaps_the_sides_turns_the_model_round() {
    let (source, target) = (Actor::new(MIXAMO), Actor::new(UNREAL));
    let automatic = fitted(&source, &target);
    let swap = |name: &str| name.replace("Left", "<").replace("Right", "Left").replace('<', "Right");
    let bone_map = automatic.added_clips()[0].bone_map().iter().map(|(from, to)| (swap(from), to.clone())).collect();
    let swapped = edited(target.asset(), &Edit::Retarget { source: source.asset().into(), bone_map, in_place: false });
    let from_hips = |model: &Model, hand| joint(model, 1, 6, hand) - joint(model, 1, 6, "pelvis");
    let turned = Quat::from_rotation_y(PI) * from_hips(&automatic, "hand_l");
    assert!(from_hips(&swapped, "hand_r").distance(turned) < 0.002);
}

#[test]
fn travel_is_scaled_by_the_legs_or_left_out() {
    let (source, target) = (Actor::new(MIXAMO), Actor { build: stocky, ..Actor::new(UNREAL) });
    let gone =
        |model: &Model, tick| (joint(model, 1, tick, "pelvis") - joint(model, 1, 0, "pelvis")).with_y(0.0).length();
    assert!((gone(&fitted(&source, &target), 6) - 0.63 / 0.84).abs() < 0.01);
    let edit = Edit::Retarget { source: source.asset().into(), bone_map: Vec::new(), in_place: true };
    let model = edited(target.asset(), &edit);
    assert!((0..TICKS).all(|tick| gone(&model, tick) < 0.02));
    assert!(joint(&model, 1, 6, "pelvis").y > 0.9, "it still leaps");
}

fn turn(pose: &Pose, name: &str) -> Quat {
    Mat4::from_cols_array(&pose.world(pose.model().frame(name).unwrap())).to_scale_rotation_translation().1
}

#[test]
fn a_wide_twist_of_the_hand_is_spread_along_the_forearm() {
    let rolling = |style| Actor { clip: Move::Roll, ..Actor::new(style) };
    let degrees = |style, name| {
        let pose = pose_at(&fitted(&rolling(BIPED), &rolling(style)), 1, 10.0);
        turn(&pose, name).angle_between(Quat::IDENTITY).to_degrees().round()
    };
    assert_eq!(["lowerarm_l", "lowerarm_twist_01_l", "hand_l"].map(|name| degrees(UNREAL, name)), [0.0, 50.0, 100.0]);
    assert_eq!(["mixamorig:LeftForeArm", "mixamorig:LeftHand"].map(|name| degrees(MIXAMO, name)), [20.0, 100.0]);
}

#[test]
fn the_model_stays_as_it_was_and_bones_without_a_partner_rest() {
    let target = Actor { axes: 9, ..Actor::new(UNREAL) };
    let (before, model) = (target.asset().to_model(), fitted(&Actor::new(MIXAMO), &target));
    assert_eq!(format!("{:?}", (before.frames(), before.meshes())), format!("{:?}", (model.frames(), model.meshes())));
    assert_eq!((model.clips()[1].seconds(), partner(&model, "weapon_l")), (1.2, None));
    let grip = |pose: &Pose| turn(pose, "hand_l").inverse() * turn(pose, "weapon_l");
    assert!(grip(&pose_at(&model, 1, 7.0)).angle_between(grip(&Pose::rest(&model))) < 0.002);
    let forearm = model.clips()[1].tracks().iter().find(|track| track.frame() == model.frame("lowerarm_l").unwrap());
    assert_eq!(forearm.unwrap().positions().0, [0]);
}

#[test]
fn a_limb_of_one_bone_points_at_the_hand_or_foot() {
    let source = Actor::new(MIXAMO);
    let (own, model) = (source.asset().to_model(), fitted(&source, &Actor { arm_drop: 90.0, ..Actor::new(BLOCKS) }));
    for tick in 0..TICKS {
        let given = joint(&own, 0, tick, "mixamorig:LeftFoot") - joint(&own, 0, tick, "mixamorig:LeftUpLeg");
        let leg = turn(&pose_at(&model, 1, tick.into()), "Leg_Left") * Vec3::NEG_Y;
        assert!(leg.angle_between(given).to_degrees() < 1.0);
    }
}

#[test]
fn the_match_that_is_shown_changes_nothing_and_a_line_corrects_it() {
    let (source, target) = (Actor::new(MIXAMO), Actor::new(NAMELESS));
    let automatic = fitted(&source, &target);
    let shown: Vec<_> = automatic.added_clips()[0].bone_map().iter().map(|(from, to)| (&**from, &**to)).collect();
    let mapped = |lines: &[(&str, &str)]| edited(target.asset(), &retarget(source.asset(), lines));
    assert_eq!(vertices(&mapped(&shown), 1, 5), vertices(&automatic, 1, 5));

    let model = mapped(&[("", "Bone5"), ("mixamorig:LeftHandThumb1", "bone109"), ("mixamorig:LeftToeBase", "")]);
    let partners = ["Bone5", "Bone109", "Bone107", "Bone115", "Bone215"].map(|name| partner(&model, name));
    assert_eq!(partners, [None, Some("mixamorig:LeftHandThumb1"), None, None, Some("mixamorig:RightToeBase")]);
    let pose = pose_at(&model, 1, 5.0);
    assert!(turn(&pose, "Bone5").angle_between(turn(&pose, "Bone4")) < 0.002);

    let error = target.asset().apply(&retarget(source.asset(), &[("mixamorig:Hips", "Pelvis")])).unwrap_err();
    assert!(error.message().contains("no bone \"Pelvis\"") && error.message().contains("\"Bone1\""), "{error}");
}

#[test]
fn what_is_no_humanoid_is_refused_unless_a_map_joins_its_bones() {
    const ARM: Style = Style {
        name: "crane",
        sides: ["", ""],
        bones: "Boom . shoulder Arm\nJib Boom elbow Forearm\nHook Jib wrist Hand",
    };
    let person = Actor::new(MIXAMO);
    for other in [DEER, ARM].map(Actor::new) {
        let error = other.asset().apply(&retarget(person.asset(), &[])).unwrap_err();
        assert!(error.message().contains("no humanoid") && error.message().contains("--bone-map"), "{error}");
        assert_eq!(person.asset().apply(&retarget(other.asset(), &[])).unwrap_err().kind(), ErrorKind::NotFound);
    }
    let crane = Actor { axes: 4, arm_drop: 50.0, ..Actor::new(ARM) };
    let lines = [("mixamorig:LeftArm", "Boom"), ("mixamorig:LeftForeArm", "Jib"), ("mixamorig:LeftHand", "Hook")];
    assert!(furthest_off(&crane, &edited(crane.asset(), &retarget(person.asset(), &lines))) < 0.002);
}
