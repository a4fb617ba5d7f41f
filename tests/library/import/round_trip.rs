//! The knight, from .x to another format and back to .x.

use glam::{Vec2, Vec3};
use xplay::export::{Exporter, Format};
use xplay::{Asset, Encoding, InstanceId, Loader, MemoryFiles, Model, Pose};

use super::gltf_file::File;
use super::{load, png, pose_at_time};
use crate::common::{assert_near, codes};

fn knight() -> Asset {
    Loader::new().load_asset(concat!(env!("CARGO_MANIFEST_DIR"), "/data/knight.x")).unwrap()
}

pub fn saved_and_loaded(asset: &Asset, format: Format) -> Asset {
    let name = format!("out/knight.{}", format.extension());
    let memory = MemoryFiles::new();
    for (path, bytes) in Exporter::new(format).write(asset, &name).unwrap().files {
        memory.insert(path, bytes);
    }
    Loader::new().files(&memory).load_asset(name).unwrap()
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

/// Three for each triangle that is drawn.
fn corners(pose: &Pose) -> Vec<Corner> {
    let (mut all, mut positions, mut normals) = (Vec::new(), Vec::new(), Vec::new());
    for (id, instance) in pose.model().instances().iter().enumerate() {
        pose.skin(InstanceId::new(id), &mut positions, &mut normals);
        let mesh = &pose.model().meshes()[instance.mesh().index()];
        all.extend(mesh.triangles().as_flattened().iter().map(|&vertex| Corner {
            position: positions[vertex as usize].into(),
            normal: normals[vertex as usize].into(),
            uv: mesh.uvs().get(vertex as usize).map_or(Vec2::ZERO, |&uv| uv.into()),
        }));
    }
    all
}

/// For each corner of `original`, the one of `copy` that has its place in a like triangle of the same winding.
fn pairing(original: &[Corner], copy: &[Corner]) -> Vec<usize> {
    assert_eq!(original.len(), copy.len());
    let like = |a: &Corner, b: &Corner| {
        a.position.distance(b.position) < 1e-4 && a.normal.distance(b.normal) < 1e-3 && a.uv.distance(b.uv) < 1e-5
    };
    let mut free: Vec<usize> = (0..copy.len()).step_by(3).collect();
    let mut pairs = Vec::new();
    for triangle in original.chunks(3) {
        let found = free.iter().enumerate().find_map(|(place, first)| {
            let mut turns = (0..3).map(|turn| [0, 1, 2].map(|corner| first + (corner + turn) % 3));
            Some((place, turns.find(|turn| triangle.iter().zip(turn).all(|(own, &other)| like(own, &copy[other])))?))
        });
        let (place, indices) = found.unwrap_or_else(|| panic!("the copy lacks {triangle:?}"));
        free.remove(place);
        pairs.extend(indices);
    }
    pairs
}

fn assert_same_knight(format: Format) {
    let original = knight().to_model();
    let copy = saved_and_loaded(&saved_and_loaded(&knight(), format), Format::X(Encoding::Text)).to_model();
    assert_eq!(codes(&copy), [""; 0]);
    let pairs = pairing(&corners(&Pose::rest(&original)), &corners(&Pose::rest(&copy)));
    let bounds = Pose::rest(&original).bounds().unwrap();
    let allowed = 0.001 * Vec3::from(bounds.min).distance(bounds.max.into());

    assert!(original.clips().len() > 1 && original.clips().len() == copy.clips().len());
    for (index, (clip, copied)) in original.clips().iter().zip(copy.clips()).enumerate() {
        assert_eq!(clip.name(), copied.name());
        assert!((clip.seconds() - copied.seconds()).abs() < 2e-4, "{}", clip.name());
        for seconds in (0..=37).map(|step| clip.seconds() * f64::from(step) / 37.0) {
            let [want, got] = [&original, &copy].map(|model| corners(&pose_at_time(model, index, seconds)));
            let errors = want.iter().zip(&pairs).map(|(want, &pair)| want.position.distance(got[pair].position));
            let worst = errors.fold(0.0, f32::max);
            assert!(worst < allowed, "{} at {seconds}: a vertex is off by {worst}", clip.name());
        }
    }
    for material in original.materials() {
        let copied = copy.materials().iter().find(|copied| copied.name() == material.name()).unwrap();
        assert_near(&copied.diffuse(), &material.diffuse());
        assert_near(&copied.emissive(), &material.emissive());
        let pixels =
            |model: &Model, id: xplay::TextureId| model.textures()[id.index()].image().unwrap().pixels().to_vec();
        assert!(material.texture().map(|id| pixels(&original, id)) == copied.texture().map(|id| pixels(&copy, id)));
    }
}

#[test]
fn every_vertex_of_every_clip_comes_back_from_gltf() {
    assert_same_knight(Format::Glb);
    assert_same_knight(Format::Gltf);
}

#[test]
fn an_opaque_material_stays_opaque_in_a_x_file() {
    for (mode, alpha) in [("OPAQUE", 255), ("BLEND", 9)] {
        let mut file = File::triangle();
        file.attribute("TEXCOORD_0", "VEC2", &[0.0; 6]);
        file.texture(&png(9));
        file.json["materials"][0]["alphaMode"] = mode.into();
        let memory = MemoryFiles::new();
        memory.insert("m.glb", file.glb());
        let asset = Loader::new().files(&memory).load_asset("m.glb").unwrap();
        let copy = saved_and_loaded(&asset, Format::X(Encoding::Binary)).to_model();
        assert_eq!(copy.textures()[0].image().unwrap().pixels()[1], [0, 0, 255, alpha]);
    }
}

#[test]
fn every_vertex_of_every_clip_comes_back_from_fbx() {
    assert_same_knight(Format::Fbx);
}

#[test]
fn a_binary_fbx_file_is_refused_or_whole_at_any_length() {
    let asset = Loader::new().load_asset(crate::common::data("format/skinning.x")).unwrap();
    let (_, bytes) = Exporter::new(Format::Fbx).write(&asset, "m.fbx").unwrap().files.pop().unwrap();
    let whole = crate::common::contents(&load(&[("m.fbx", &bytes)]).unwrap());
    for length in 0..bytes.len() {
        if let Ok(model) = load(&[("m.fbx", &bytes[..length])]) {
            assert!(crate::common::contents(&model) == whole, "{length} of {} bytes", bytes.len());
        }
    }
}

#[test]
fn still_curves_of_an_fbx_file_change_no_pose() {
    let mut file = File::triangle();
    let times: Vec<f32> = (0..3000).map(|frame| frame as f32 / 30.0).collect();
    let positions: Vec<f32> = times.iter().flat_map(|time| [2.0, time.sin(), 3.0]).collect();
    file.animate(0, "translation", "LINEAR", &times, &positions);
    let asset = Asset::from_bytes(&file.glb()).unwrap();
    let (original, copy) = (asset.to_model(), saved_and_loaded(&asset, Format::Fbx).into_model());
    assert_eq!((copy.clips()[0].ticks(), copy.clips()[0].ticks_per_second()), (2999.0, 30.0));
    for seconds in [0.0, 0.31, 50.0, 99.9] {
        let [want, got] = [&original, &copy].map(|model| pose_at_time(model, 0, seconds).bounds().unwrap().max);
        assert_near(&got, &want);
    }
}
