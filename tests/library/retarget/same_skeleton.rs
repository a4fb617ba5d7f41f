//! Clips and garments that have their own copy of the model's skeleton.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use xplay::{Asset, Edit, ErrorKind, Loader, MemoryFiles};

use super::actor::Actor;
use super::rigs::{BIPED, MIXAMO, UNREAL};
use super::{edited, furthest_off, vertices};
use crate::common::{MESH, assert_near, asset, pose_at, triangles};

fn renamed(actor: &Actor, old: &str, new: &str) -> Asset {
    Asset::from_bytes(actor.text().replace(old, new).as_bytes()).unwrap()
}

/// The Mixamo rig as editors save it.
fn copies() -> [Actor; 5] {
    let plain = Actor::new(MIXAMO);
    let armature =
        Affine3A::from_scale_rotation_translation(Vec3::splat(0.01), Quat::from_rotation_x(FRAC_PI_2), Vec3::Y);
    [
        plain,
        Actor { armature: Some(armature), ..plain },
        Actor { armature: Some(Affine3A::IDENTITY), ..plain },
        Actor { space: Affine3A::from_scale(Vec3::splat(100.0)), ..plain },
        Actor { armature: Some(armature), axes: 7, ..plain },
    ]
}

#[test]
fn a_clip_plays_whatever_the_units_armature_and_bone_axes() {
    for (number, model) in copies().iter().enumerate() {
        for (other, source) in copies().into_iter().enumerate() {
            let played = edited(model.asset(), &Edit::AddClips(Actor { has_mesh: false, ..source }.asset().into()));
            let off = furthest_off(model, &played);
            assert!(off < 0.001 && played.added_clips()[0].bone_map().is_empty(), "{other} on {number} is {off} m off");
        }
    }
}

#[test]
fn a_clip_whose_frames_are_in_another_pose_keeps_its_keys() {
    let model = Actor { axes: 2, ..Actor::new(BIPED) };
    let played = edited(model.asset(), &Edit::AddClips(Actor { rest_tick: Some(9), ..model }.asset().into()));
    assert_eq!(furthest_off(&model, &played), 0.0);
}

#[test]
fn bones_bind_whatever_comes_before_their_names() {
    let actor = Actor::new(MIXAMO);
    for (own, theirs) in
        [("mixamorig7:", "mixamorig:"), ("mixamorig_", "mixamorig7:"), ("", "mixamorig:"), ("Rig_", "")]
    {
        let model =
            edited(renamed(&actor, "mixamorig:", own), &Edit::AddClips(renamed(&actor, "mixamorig:", theirs).into()));
        assert_eq!(furthest_off(&actor, &model), 0.0, "{theirs} on {own}");
    }
}

#[test]
fn the_same_names_on_another_build_are_retargeted_and_other_names_are_refused() {
    let model = Actor::new(MIXAMO);
    let played = edited(model.asset(), &Edit::AddClips(Actor { axes: 3, arm_drop: 45.0, ..model }.asset().into()));
    assert!(furthest_off(&model, &played) < 0.004);
    // Only the head has a namesake.
    let error = model.asset().apply(&Edit::AddClips(Actor::new(UNREAL).asset().into())).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.message().contains("--retarget"), "{error}");
}

#[test]
fn a_clip_with_an_exporters_name_takes_that_of_its_file() {
    let (files, text) = (MemoryFiles::new(), Actor::new(MIXAMO).text());
    files.insert("hero.x", text.replace("mixamo.com", "Idle").into_bytes());
    for (file, name) in [("Run.x", "mixamo.com"), ("Jump.x", "Take_001"), ("Other.x", "Wave")] {
        files.insert(file, text.replace("mixamo.com", name).into_bytes());
    }
    let loader = Loader::new().files(&files).animation("Jump.x").animation("Other.x");
    let model =
        loader.edit(Edit::Retarget { source: "Run.x".into(), bone_map: Vec::new(), in_place: false }).load("hero.x");
    assert!(model.unwrap().clips().iter().map(|clip| clip.name()).eq(["Idle", "Jump", "Wave", "Run"]));
}

#[test]
fn a_garment_moves_with_the_body_whatever_its_copy_of_the_skeleton() {
    for body in copies() {
        for garment in copies() {
            let dressed = edited(body.asset(), &Edit::Wear(renamed(&garment, "mixamorig:", "mixamorig2:").into()));
            let all = vertices(&dressed, 0, 7);
            let (own, worn) = all.split_at(all.len() / 2);
            let off = own.iter().zip(worn).map(|(own, worn)| own.distance(*worn)).fold(0.0, f32::max);
            assert!(off < 0.001 * body.space.x_axis.length(), "{off}");
            assert_eq!((dressed.frames().len(), dressed.clips().len()), (body.asset().to_model().frames().len(), 1));
        }
    }
}

#[test]
fn a_garments_own_bones_join_the_body_and_one_without_a_common_bone_is_refused() {
    let body = || asset("Frame Hips { } AnimationSet { Animation { { Hips } AnimationKey { 2; 1; 0;3;0,5,0;;; } } }");
    let skinned = |bone: &str| {
        let offset = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";
        MESH.replace('}', &format!("SkinWeights {{ \"{bone}\"; 3; 0,1,2; 1,1,1; {offset} }} }}"))
    };
    let hem = "Frame Hem { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,0,1;; } }";
    let skirt = asset(&format!("Frame Rig {{ Frame Hips {{ {hem} Frame Buckle {{ {MESH} }} }} }} {}", skinned("Hem")));
    let dressed = edited(body(), &Edit::Wear(skirt.into()));
    assert!(dressed.frames().iter().map(|frame| frame.name()).eq(["Hips", "Hem", "Buckle"]));
    let corners: Vec<_> = triangles(&pose_at(&dressed, 0, 0.0)).iter().flat_map(|triangle| triangle[0]).collect();
    assert_near(&corners, &[0.0, 5.0, 0.0, 3.0, 5.0, 0.0]);

    for (garment, words) in [(format!("{hem} {}", skinned("Hem")), "\"Hem\""), (MESH.into(), "--attach")] {
        let error = body().apply(&Edit::Wear(asset(&garment).into())).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
