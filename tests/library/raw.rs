//! Assets as plain lists, and edits that take other models.

use xplay::raw::{RawAsset, RawBone, RawClip, RawFrame, RawInstance, RawMesh, RawTrack};
use xplay::{Asset, ClipRef, Edit, ErrorKind, FrameId, Loader, MemoryFiles, Offset, Player, Pose};

use crate::common::contents;

fn moved(x: f32, y: f32) -> [f32; 16] {
    [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, 0.0, 1.0]
}

/// A triangle whose tip follows a bone, which a clip turns a quarter about z.
fn arm() -> RawAsset {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let bones = vec![
        RawBone { weights: vec![(0, 1.0), (1, 1.0)], ..Default::default() },
        RawBone { weights: vec![(2, 1.0)], offset: moved(-1.0, 0.0), ..Default::default() },
    ];
    let positions = vec![[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [3.0, 0.0, 0.0]];
    let rotations = vec![(0, [0.0, 0.0, 0.0, 1.0]), (10, [0.0, 0.0, half, half])];
    let tracks = vec![RawTrack { frame: 1, rotations, ..Default::default() }];
    RawAsset {
        frames: vec![
            RawFrame { name: "Root".into(), ..Default::default() },
            RawFrame { name: "Tip".into(), parent: Some(0), matrix: moved(1.0, 0.0), ..Default::default() },
        ],
        meshes: vec![RawMesh { positions, faces: vec![vec![0, 1, 2]], bones, ..Default::default() }],
        instances: vec![RawInstance { bones: vec![0, 1], ..Default::default() }],
        clips: vec![RawClip { name: "7".into(), ticks: 20, tracks, ..Default::default() }],
        ..Default::default()
    }
}

fn far_corner(pose: &Pose) -> [f32; 3] {
    pose.bounds().unwrap().max.map(|value| (value * 1000.0).round() / 1000.0)
}

fn corner_when_turned(asset: &Asset) -> [f32; 3] {
    let model = asset.to_model();
    let mut player = Player::new(&model);
    player.play(model.clip_at(0).unwrap());
    player.seek(0.5);
    far_corner(player.pose())
}

#[test]
fn a_built_asset_plays() {
    let asset = arm().build().unwrap();
    assert!(asset.warnings().is_empty());
    assert_eq!(corner_when_turned(&asset), [1.0, 2.0, 0.0]);
}

#[cfg(all(feature = "export", feature = "fbx", feature = "gltf"))]
#[test]
fn a_built_asset_comes_back_from_every_format() {
    use xplay::export::{Exporter, Format};

    for format in Format::all() {
        let path = format!("arm.{}", format.extension());
        let files = MemoryFiles::new();
        for (path, bytes) in Exporter::new(format).write(&arm().build().unwrap(), &path).unwrap().files {
            files.insert(path, bytes);
        }
        let back = Loader::new().files(&files).load_asset(&path).unwrap();
        assert_eq!(far_corner(&Pose::rest(&back.to_model())), [3.0, 1.0, 0.0], "{format:?}");
        if format != Format::Obj {
            assert_eq!(corner_when_turned(&back), [1.0, 2.0, 0.0], "{format:?}");
        }
    }
}

#[test]
fn validation_names_the_item_and_its_fault() {
    type Spoil = fn(&mut RawAsset);
    let faults: [(Spoil, &str); 9] = [
        (|raw| raw.frames[0].parent = Some(1), "frame 0: its parent must come before it"),
        (|raw| raw.meshes[0].faces[0][1] = 3, "mesh 0: face 0: it names vertex 3, and there are 3"),
        (|raw| raw.meshes[0].positions[2][0] = f32::NAN, "mesh 0: there is NaN in its positions"),
        (|raw| raw.meshes[0].uv_sets = vec![vec![[0.0; 2]]], "mesh 0: UV set 0: it has 1 values for 3 vertices"),
        (|raw| raw.meshes[0].normals = vec![[0.0, 0.0, 1.0]], "mesh 0: it names normal 1, and there are 1"),
        (|raw| raw.meshes[0].materials = vec![Some(0)], "mesh 0: it names material 0, and there are 0"),
        (|raw| raw.instances[0].bones.truncate(1), "instance 0: it has 1 frames for 2 bones"),
        (|raw| raw.clips[0].tracks[0].frame = 2, "clip 0: track 0: it names frame 2, and there are 2"),
        (|raw| raw.clips[0].tracks[0].rotations.reverse(), "clip 0: track 0: the ticks of its rotations must rise"),
    ];
    for (spoil, message) in faults {
        let mut raw = arm();
        spoil(&mut raw);
        let error = raw.build().unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidArgument && error.message().starts_with(message), "{error}");
    }
}

#[test]
fn what_is_read_and_built_again_is_the_same() {
    let mut count = 0;
    for entry in std::fs::read_dir(crate::common::data("format")).unwrap() {
        let Ok(asset) = Asset::load(entry.unwrap().path()) else { continue };
        let again = asset.to_raw().build().unwrap();
        assert_eq!(contents(&again.to_model()), contents(&asset.to_model()));
        #[cfg(feature = "export")]
        {
            let exporter = xplay::export::Exporter::new(xplay::export::Format::X(xplay::Encoding::Text));
            assert!(exporter.write(&again, "a.x").unwrap().files == exporter.write(&asset, "a.x").unwrap().files);
        }
        count += 1;
    }
    assert!(count > 20);
}

#[test]
fn a_pose_takes_other_local_matrices() {
    let mut player = Player::new(&arm().build().unwrap().into_model());
    assert_eq!(player.pose().local(FrameId::new(1)), moved(1.0, 0.0));
    player.pose_mut().set_locals([(FrameId::new(0), moved(0.0, 5.0))]);
    assert_eq!(player.pose().world(FrameId::new(1)), moved(1.0, 5.0));
    assert_eq!(far_corner(player.pose()), [3.0, 6.0, 0.0]);
}

#[test]
fn a_name_is_never_a_number() {
    let mut asset = arm().build().unwrap();
    assert_eq!(asset.apply(&Edit::RemoveClip("0".into())).unwrap_err().kind(), ErrorKind::NotFound);
    asset.apply(&Edit::RenameClip { old: "7".into(), new: "Turn".into() }).unwrap();
    asset.apply(&Edit::RemoveClip(ClipRef::Number(0))).unwrap();
    assert!(asset.to_raw().clips.is_empty());
}

#[test]
fn an_edit_reads_only_the_files_that_the_asset_came_from() {
    let attach = |path: &str| Edit::Attach { prop: path.into(), bone: "R_Hand".into(), offset: Offset::default() };
    let [knight, sword] = ["data/knight.x", "data/sword.x"].map(|path| std::fs::read(path).unwrap());
    assert_eq!(Asset::from_bytes(&knight).unwrap().apply(&attach("data/sword.x")).unwrap_err().kind(), ErrorKind::Io);
    let files = MemoryFiles::new();
    files.insert("knight.x", knight);
    files.insert("prop.x", sword);
    let mut asset = Loader::new().files(&files).load_asset("knight.x").unwrap();
    let meshes = asset.to_raw().meshes.len();
    assert!(asset.apply(&attach("data/sword.x")).is_err());
    asset.apply(&attach("prop.x")).unwrap();
    assert!(asset.to_raw().meshes.len() > meshes);
}

#[test]
fn a_prop_sits_at_its_offset() {
    let mut asset = arm().build().unwrap();
    let offset = Offset { position: [0.0, 1.0, 0.0], degrees: [0.0, 0.0, 90.0], scale: 2.0 };
    asset.apply(&Edit::Attach { prop: asset.clone().into(), bone: "Tip".into(), offset }).unwrap();
    assert_eq!(far_corner(&Pose::rest(&asset.to_model())), [3.0, 7.0, 0.0]);
}

#[test]
fn a_deleted_clip_does_not_filter_later_ones() {
    let mut asset = arm().build().unwrap();
    let source = asset.clone();
    asset.apply(&Edit::RemoveClip("7".into())).unwrap();
    asset.apply(&Edit::AddClips(source.into())).unwrap();
    assert_eq!(corner_when_turned(&asset), [1.0, 2.0, 0.0]);
}

#[cfg(feature = "serde")]
#[test]
fn edits_can_be_stored_unless_they_hold_an_asset() {
    let prop = xplay::OtherModel::from("sword.x").edit(Edit::Up(xplay::Up::MinusZ));
    let edits = vec![
        Edit::Relink(vec![("a.tga".into(), "b.png".into())]),
        Edit::KeepClips(vec!["1".into(), ClipRef::Number(1)]),
        Edit::AddClip { clip: None, part: xplay::Section::new("Step", 2..=9) },
        Edit::Attach { prop, bone: "Hand".into(), offset: Offset::default() },
    ];
    assert_eq!(serde_json::from_str::<Vec<Edit>>(&serde_json::to_string(&edits).unwrap()).unwrap(), edits);
    assert!(serde_json::to_string(&Edit::Wear(arm().build().unwrap().into())).is_err());
}
