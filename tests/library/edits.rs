//! Edits, each held against the poses of the model before it.

use fastrand::Rng;
use xplay::{Asset, Edit, ErrorKind, Loader, MemoryFiles, Model, Player, Pose, Section, Up};

use crate::common::*;
use crate::support::rig::Rig;

type Triangles = Vec<[[f32; 3]; 3]>;

/// Lopsided rigs, and small files with matrix keys, missing channels, mirrors, instances and loose meshes.
fn samples() -> Vec<Asset> {
    let files = MemoryFiles::new();
    let rigs = (0..6).map(|seed| {
        files.insert("rig.x", Rig::random(&mut Rng::with_seed(seed)).document(seed).binary(false));
        Loader::new().files(&files).load_asset("rig.x").unwrap()
    });
    let names = "matrix_keys missing_channel mirror references loose_mesh unweighted_vertex split_normals rates";
    let small = names.split(' ').map(|name| Loader::new().load_asset(data(&format!("format/{name}.x"))).unwrap());
    rigs.chain(small).chain([knight()]).collect()
}

fn knight() -> Asset {
    Loader::new().load_asset(data("../../data/knight.x")).unwrap()
}

fn edited(asset: &Asset, edit: Edit) -> Asset {
    let mut asset = asset.clone();
    asset.apply(&edit).unwrap();
    asset
}

/// Unlike a looping one, this shows the last tick too.
fn held_at(model: &Model, clip: usize, tick: f64) -> Triangles {
    let mut player = Player::new(model);
    player.play(xplay::Motion::new(xplay::ClipId::new(clip)).repeat(xplay::Repeat::Once));
    player.seek_tick(tick);
    triangles(player.pose())
}

/// The rest pose, and two moments of each clip.
fn poses(model: &Model) -> Vec<Triangles> {
    let moments =
        model.clips().iter().enumerate().flat_map(|(id, clip)| [0.3, 1.0].map(|share| (id, share * clip.ticks())));
    moments.map(|(clip, tick)| held_at(model, clip, tick)).chain([triangles(&Pose::rest(model))]).collect()
}

fn assert_moved(after: &Asset, before: &Asset, change: impl Fn([f32; 3]) -> [f32; 3]) {
    for (got, want) in poses(&after.to_model()).iter().zip(poses(&before.to_model())) {
        assert_same_triangles(got, &want.iter().map(|triangle| triangle.map(&change)).collect::<Vec<_>>());
    }
}

#[test]
fn a_cut_between_keys_starts_and_ends_on_the_exact_pose() {
    for asset in samples() {
        let before = asset.to_model();
        let Some(ticks) = before.clips().first().map(|clip| clip.ticks() as u32).filter(|&ticks| ticks > 4) else {
            continue;
        };
        let (first, last) = (ticks / 4 + 1, ticks - ticks / 5 - 1);
        let parts = vec![Section::new("Middle", first..=last), Section::new("Still", first..=first)];
        let after = edited(&asset, Edit::Split { clip: None, parts }).to_model();
        assert_eq!(after.clips().len(), before.clips().len() + 1);
        assert_eq!([0, 1].map(|clip| after.clips()[clip].ticks()), [f64::from(last - first), 0.0]);
        for tick in [0.0, 0.4, 0.9, 1.0].map(|share| share * f64::from(last - first)) {
            assert_same_triangles(&held_at(&after, 0, tick), &held_at(&before, 0, f64::from(first) + tick));
        }
    }
}

#[test]
fn joined_clips_keep_their_poses_to_both_ends() {
    for asset in samples().iter().filter(|asset| !asset.to_model().clips().is_empty()) {
        let joined = edited(asset, Edit::JoinClips);
        let (before, after) = (asset.to_model(), joined.to_model());
        assert_eq!((after.clips().len(), joined.sections().len()), (1, before.clips().len()));
        for (index, (clip, section)) in before.clips().iter().zip(joined.sections()).enumerate() {
            let (first, last) = (f64::from(*section.ticks.start()), f64::from(*section.ticks.end()));
            assert_eq!(section.name, clip.name());
            assert!(((last - first) / after.clips()[0].ticks_per_second() - clip.seconds()).abs() < 1e-9);
            for share in [0.0, 0.37, 1.0] {
                let got = held_at(&after, 0, first + share * (last - first));
                assert_same_triangles(&got, &held_at(&before, index, share * clip.ticks()));
            }
        }
    }
}

#[test]
fn standing_up_and_scaling_move_every_pose() {
    for asset in samples() {
        assert_moved(&edited(&asset, Edit::Up(Up::Z)), &asset, |[x, y, z]| [x, z, -y]);
        assert_moved(&edited(&asset, Edit::Up(Up::MinusZ)), &asset, |[x, y, z]| [x, -z, y]);
        assert_moved(&edited(&asset, Edit::Up(Up::MinusY)), &asset, |[x, y, z]| [x, -y, -z]);
        assert_moved(&edited(&asset, Edit::Scale(0.25)), &asset, |point| point.map(|value| value / 4.0));
    }
    let bounds = Pose::rest(&edited(&knight(), Edit::Height(7.0)).to_model()).bounds().unwrap();
    assert_near(&[bounds.max[1] - bounds.min[1]], &[7.0]);
}

#[test]
fn flattening_keeps_the_rest_pose_and_its_normals() {
    let normals = |model: &Model| {
        let mut all = Vec::new();
        for (id, instance) in model.instances().iter().enumerate() {
            let mut normals = Vec::new();
            Pose::rest(model).skin(xplay::InstanceId::new(id), &mut Vec::new(), &mut normals);
            let corners = model.meshes()[instance.mesh().index()].triangles().as_flattened();
            all.extend(corners.iter().flat_map(|&vertex| normals[vertex as usize]));
        }
        all
    };
    for asset in samples() {
        let flat = edited(&asset, Edit::Flatten).to_model();
        assert!(
            flat.frames().is_empty()
                && flat.clips().is_empty()
                && !flat.meshes().iter().any(|mesh| mesh.skin().is_some())
        );
        assert_same_triangles(&triangles(&Pose::rest(&flat)), &triangles(&Pose::rest(&asset.to_model())));
    }
    let turned = edited(&knight(), Edit::Up(Up::Z));
    assert_near(&normals(&edited(&turned, Edit::Flatten).to_model()), &normals(&turned.to_model()));
}

#[test]
fn a_built_in_prop_moves_as_a_carried_one_does() {
    let path = data("../../data/sword.x");
    let whole = edited(
        &knight(),
        Edit::Attach { prop: path.clone().into(), bone: "R_Hand".into(), offset: Default::default() },
    )
    .to_model();
    let carrier = knight().to_model();
    let mut player = Player::new(&carrier);
    player.attach(&Model::load(path).unwrap(), carrier.frame("R_Hand").unwrap());
    player.play(carrier.clip("Attack").unwrap());
    player.seek_tick(11.0);
    let pose = player.pose();
    let want = [triangles(pose), triangles(pose.attachments().next().unwrap().1)].concat();
    assert_same_triangles(&held_at(&whole, 2, 11.0), &want);
    assert_eq!(
        paints(&whole).len(),
        paints(&carrier).len() + paints(pose.attachments().next().unwrap().1.model()).len()
    );
}

#[test]
fn the_strongest_weights_are_kept_and_sum_to_one() {
    let offset = "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;";
    let bones = [("A", 0.1), ("B", 0.6), ("C", 0.3)];
    let frames = bones.map(|(name, _)| format!("Frame {name} {{ }}")).concat();
    let skin =
        bones.map(|(name, share)| format!("SkinWeights {{ \"{name}\"; 3; 0,1,2; {share},{share},{share}; {offset} }}"));
    let model = edited(&asset(&(frames + &MESH.replace('}', &(skin.concat() + "}")))), Edit::MaxWeights(2)).to_model();
    let influences = model.meshes()[0].skin().unwrap().of(1);
    assert_eq!(influences.iter().map(|influence| influence.bone).collect::<Vec<_>>(), [1, 2]);
    assert_near(&[influences[0].weight, influences[1].weight], &[2.0 / 3.0, 1.0 / 3.0]);
}

#[test]
fn a_mesh_that_is_wound_inside_out_is_told_and_flipping_mends_it() {
    let corners = "4; 1;1;1;, 1;-1;-1;, -1;1;-1;, -1;-1;1;;";
    let tetrahedron = |faces: &str| asset(&format!("Mesh {{ {corners} {faces} MeshNormals {{ {corners} {faces} }} }}"));
    let sound = tetrahedron("4; 3;0,1,2;, 3;0,3,1;, 3;0,2,3;, 3;1,3,2;;");
    let inside_out = tetrahedron("4; 3;0,2,1;, 3;0,1,3;, 3;0,3,2;, 3;1,2,3;;");
    assert!(sound.warnings().is_empty() && inside_out.warnings()[0].message().contains("--flip-faces"));
    assert_eq!(contents(&edited(&inside_out, Edit::FlipFaces).to_model()), contents(&sound.to_model()));
    assert!(edited(&inside_out, Edit::FlipFaces).warnings().is_empty());
    assert!(!format("inward_normals", &["inward-normals"]).warnings()[0].message().contains("--flip-faces"));
}

#[test]
fn an_edit_that_does_not_fit_changes_nothing() {
    let mut asset = knight();
    let before = contents(&asset.to_model());
    let part = |name: &str, last| Section::new(name, 0..=last);
    for (edit, kind) in [
        (Edit::Split { clip: None, parts: vec![part("A", 1), part("B", u32::MAX)] }, ErrorKind::InvalidArgument),
        (Edit::AddClip { clip: None, part: part("Walk", 1) }, ErrorKind::InvalidArgument),
        (Edit::KeepClips(vec!["Walk".into(), "Fly".into()]), ErrorKind::NotFound),
        (Edit::RenameClip { old: "Walk".into(), new: String::new() }, ErrorKind::InvalidArgument),
        (Edit::Height(f32::NAN), ErrorKind::InvalidArgument),
        (Edit::MaxWeights(0), ErrorKind::InvalidArgument),
    ] {
        let error = asset.apply(&edit).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains("knight.x"), "{error}");
        assert!(contents(&asset.to_model()) == before, "{edit:?}");
    }
}
