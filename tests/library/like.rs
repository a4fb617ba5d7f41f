//! `Edit::Like`. A copy is made by changing a model's text, and exporting that. `tests/blender` has real tools' copies.

use std::path::Path;

use xplay::export::{Exporter, Format};
use xplay::{Asset, Edit, Encoding, ErrorKind, Loader, MemoryFiles, Take};

use crate::common::{all_files, assert_same_triangles, data, pose_at, triangles};
use crate::support::rig::Rig;

const TEXT: Format = Format::X(Encoding::Text);
const NO_CHANGES: [&str; 1] = ["nothing differs from the original"];

fn read(name: &str) -> String {
    std::fs::read_to_string(data(name)).unwrap()
}

fn exported(asset: &Asset, format: Format) -> Vec<u8> {
    Exporter::new(format).write(asset, "a").unwrap().files.pop().unwrap().1
}

fn through(asset: &Asset, format: Format) -> Asset {
    let files = MemoryFiles::new();
    let path = format!("copy.{}", format.extension());
    for (path, bytes) in Exporter::new(format).write(asset, &path).unwrap().files {
        files.insert(path, bytes);
    }
    Loader::new().files(&files).load_asset(path).unwrap()
}

fn like(mut copy: Asset, original: &Asset, take: Take) -> Asset {
    copy.apply(&Edit::Like { original: original.clone().into(), take }).unwrap();
    copy
}

/// The original, the one that has `new` in place of `old`, and what comes back of that through glTF.
fn edited(name: &str, old: &str, new: &str, take: Take) -> [Asset; 3] {
    let text = read(name);
    assert!(text.contains(old), "{old}");
    let [original, changed] =
        [text.clone(), text.replace(old, new)].map(|text| Asset::from_bytes(text.as_bytes()).unwrap());
    let result = like(through(&changed, Format::Glb), &original, take);
    [original, changed, result]
}

fn assert_plays_as(got: &Asset, want: &Asset) {
    let (got, want) = (Asset::from_bytes(&exported(got, TEXT)).unwrap().into_model(), want.to_model());
    assert_eq!(got.clips().len(), want.clips().len());
    for (index, clip) in want.clips().iter().enumerate() {
        for tick in [0.0, 0.4, 0.8].map(|share| (share * clip.ticks()).round()) {
            assert_same_triangles(&triangles(&pose_at(&got, index, tick)), &triangles(&pose_at(&want, index, tick)));
        }
    }
}

fn assert_comes_back(original: &Asset, what: &Path) {
    let same = like(original.clone(), original, Take::All);
    assert_eq!(same.changes(), NO_CHANGES, "{what:?}");
    for format in [Format::Glb, Format::Fbx] {
        let result = like(through(original, format), original, Take::All);
        assert_eq!(result.changes(), NO_CHANGES, "{what:?} through {format:?}");
        assert!(exported(&result, TEXT) == exported(&same, TEXT), "{what:?} through {format:?}");
    }
}

#[test]
fn every_model_comes_back_as_it_was() {
    let rigs = data("rigs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in all_files().into_iter().chain(rigs).chain([data("like/robot.x")]) {
        assert_comes_back(&Asset::load(&path).unwrap(), &path);
    }
    for seed in 0..16 {
        let file = Rig::random(&mut fastrand::Rng::with_seed(seed)).document(seed).binary(false);
        assert_comes_back(&Asset::from_bytes(&file).unwrap(), Path::new(&format!("seed {seed}")));
    }
}

#[test]
fn a_moved_vertex_leaves_polygons_matrix_keys_and_unknown_objects() {
    let [_, changed, result] = edited("like/robot.x", "5; 0;0;0;, 0;0.5;0;", "5; 0;0;0;, 0;0.75;0;", Take::All);
    assert_eq!(result.changes(), ["moved vertices: \"Gun\""]);
    let want = exported(&like(changed.clone(), &changed, Take::All), TEXT);
    assert_eq!(String::from_utf8(exported(&result, TEXT)), String::from_utf8(want.clone()));
    let want = String::from_utf8(want).unwrap();
    assert!(want.contains("6;2,3,4,5,0,1;") && want.contains("Armour {") && !want.contains("AnimTicksPerSecond"));
}

#[test]
fn each_kind_of_edit_arrives_in_a_mirrored_model() {
    let hop = "AnimationSet Hop { Animation { {Hip} AnimationKey { 2; 2; 0;3;0,0,1;;, 25;3;0,1,2;;; } } }";
    let swell = "25;3;2,2,2;;; } } }";
    for (old, new, change) in [
        ("1;0;3;, 0;0;3;;", "2;1;3;, 0;0;3;;", "moved vertices: \"Body\""),
        (
            "1; 4;3,2,1,0;;\n        MeshNormals { 1; 0;-1;0;; 1; 4;0,0,0,0;; }",
            "1; 3;3,2,1;;",
            "changed faces: \"Body\"",
        ),
        ("2,3; 0.75,1;", "2,3; 0.25,1;", "changed weights: \"Body\""),
        ("25;3;0,1,2;;", "25;3;1,1,2;;", "changed keys: \"Hop\""),
        ("25;3;0,1,2;;", "40;3;0,1,2;;", "clips of another length: \"Hop\""),
        (hop, "", "removed clips: \"Hop\""),
        (swell, &format!("{swell} {}", hop.replace("Hop", "Also")), "new clips: \"Also\""),
        (
            "Frame Toe {",
            "Frame Toe { Frame Claw { Mesh { 3; 0;0;0;, 0;2;0;, 1;0;1;; 1; 3;0,1,2;; } }",
            "new frames: \"Claw\"",
        ),
    ] {
        let [_, changed, result] = edited("rigs/mirrored.x", old, new, Take::All);
        assert_eq!(result.changes()[0], change);
        assert_plays_as(&result, &changed);
    }
}

#[test]
fn only_meshes_or_only_clips_are_taken() {
    let text = read("rigs/mirrored.x");
    let reshaped = text.replace("1;0;3;, 0;0;3;;", "2;1;3;, 0;0;3;;");
    let rekeyed = |text: &str| text.replace("25;3;0,1,2;;", "25;3;1,1,2;;");
    let load = |text: &str| Asset::from_bytes(text.as_bytes()).unwrap();
    let copy = through(&load(&rekeyed(&reshaped)), Format::Glb);
    assert_plays_as(&like(copy.clone(), &load(&text), Take::Meshes), &load(&reshaped));
    assert_plays_as(&like(copy, &load(&text), Take::Clips), &load(&rekeyed(&text)));
}

#[test]
fn a_scale_is_undone() {
    let knight = Asset::load(data("../../data/knight.x")).unwrap();
    let mut small = knight.clone();
    small.apply(&Edit::Scale(0.01)).unwrap();
    let result = like(through(&small, Format::Fbx), &knight, Take::All);
    assert_eq!(result.changes(), ["the copy was 0.01 times the original's size, and is scaled back", NO_CHANGES[0]]);
}

#[test]
fn a_sculpted_obj_file_gets_its_skin_and_clips_back() {
    let text = read("rigs/mirrored.x");
    let [original, changed] = [text.clone(), text.replace("1;0;3;, 0;0;3;;", "2;1;3;, 0;0;3;;")]
        .map(|text| Asset::from_bytes(text.as_bytes()).unwrap());
    let result = like(through(&changed, Format::Obj), &original, Take::All);
    assert_eq!(result.changes(), ["the copy has no clips, so the original's are kept", "moved vertices: \"Body\""]);
    assert_plays_as(&result, &changed);
}

#[test]
fn a_skin_that_was_bound_in_another_pose_gets_its_own_offsets() {
    let knee = "0.75,1; 1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,-2,0,1;;";
    let hip = "1,1,0.25; 1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,-1,0,1;;";
    let text = read("rigs/mirrored.x");
    let turned = text.replace(knee, "0.75,1; 0,1,0,0, 0,0,-1,0, -1,0,0,0, 1,-1,0,1;;");
    let turned = turned.replace(hip, "1,1,0.25; 0,1,0,0, 0,0,-1,0, -1,0,0,0, 1,0,0,1;;");
    let [original, changed] = [text, turned].map(|text| Asset::from_bytes(text.as_bytes()).unwrap());
    assert_plays_as(&like(through(&changed, Format::Glb), &original, Take::All), &changed);
}

#[test]
fn a_model_with_another_skeleton_is_refused() {
    let mut other = Asset::load(data("rigs/scaled_bones.x")).unwrap();
    let error = other.apply(&Edit::Like { original: data("../../data/knight.x").into(), take: Take::All }).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.message().contains("no copy of the original"), "{error}");
}

#[test]
fn a_clip_without_a_name_gets_none() {
    let original =
        Asset::from_bytes(read("like/robot.x").replace("AnimationSet Aim", "AnimationSet").as_bytes()).unwrap();
    let result = like(through(&original, Format::Glb), &original, Take::All);
    assert!(String::from_utf8(exported(&result, TEXT)).unwrap().contains("AnimationSet {"));
}
