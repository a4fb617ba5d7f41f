//! glTF, FBX and OBJ, read back by other programs. `data/rigs` has skeletons that modelling tools find hard.

#[cfg(feature = "fbx")]
mod fbx;
mod gltf;
#[cfg(feature = "fbx")]
mod obj;
mod viewer;

use std::path::{Path, PathBuf};

use glam::Vec3;
use tempfile::TempDir;
use xplay::export::{Exporter, Format};
use xplay::{Loader, Model, Pose};

use crate::common::{all_files, data, pose_at, triangles};
use crate::support::rig::Rig;
use crate::textures::write;

const MESH: &str = "3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;;";
const IDENTITY: &str = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;";
/// Makes a material opaque and two-sided.
const FLIGHT_SIMULATOR: &str = r#"FS10Material { 1;1;1;1;; 0;0;0;; 5; 1;1; 0; 0;1;0; 0;0;0; 0;0;0; 64; "One";"Zero"; DoubleSidedMaterial { 1; } }"#;

fn rigged(name: &str) -> PathBuf {
    data(&format!("rigs/{name}.x"))
}

fn fixture(body: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.x");
    write(&path, format!("xof 0303txt 0032\n{body}").as_bytes());
    (folder, path)
}

/// The bytes of the main file.
fn written(loader: &Loader, input: &Path, format: Format) -> Vec<u8> {
    Exporter::new(format).write(&loader.load_asset(input).unwrap(), "out").unwrap().files.pop().unwrap().1
}

/// Every small file, the hard rigs, and lopsided ones with many weights.
fn for_each_model(check: impl Fn(&Path)) {
    for path in all_files().into_iter().chain(data("rigs").read_dir().unwrap().map(|entry| entry.unwrap().path())) {
        check(&path);
    }
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..16 {
        let path = folder.path().join(format!("seed{seed}.x"));
        write(&path, &Rig::random(&mut fastrand::Rng::with_seed(seed)).document(seed).binary(false));
        check(&path);
    }
}

/// The same triangles with z negated, each with the same side to the front. `tolerance` is a share of their size.
/// A face of more corners stands for whatever triangles it is cut into.
fn assert_alike(got: &[impl AsRef<[Vec3]>], pose: &Pose, tolerance: f32, what: &str) {
    let want = triangles(pose);
    assert_eq!(got.iter().map(|face| face.as_ref().len() - 2).sum::<usize>(), want.len(), "{what}");
    let size = pose.bounds().map_or(0.0, |bounds| Vec3::from(bounds.min).distance(bounds.max.into()));
    let has_in_order = |face: &[Vec3], want: [Vec3; 3]| {
        let mut corners = face.iter();
        want.iter().all(|&want| corners.any(|corner| corner.abs_diff_eq(want, tolerance * size + 1e-6)))
    };
    for triangle in want.iter().step_by(want.len().div_ceil(200).max(1)) {
        let [a, b, c] = triangle.map(|[x, y, z]| Vec3::new(x, y, -z));
        let turns = [[a, c, b], [c, b, a], [b, a, c]];
        let found = got.iter().any(|face| turns.into_iter().any(|want| has_in_order(face.as_ref(), want)));
        assert!(found, "{what}: {triangle:?} is missing or inside-out");
    }
}

/// `shown` gives a reader's faces at rest, or so many seconds into the clip of that name.
fn assert_plays_alike<F: AsRef<[Vec3]>>(path: &Path, tolerance: f32, shown: impl Fn(Option<&str>, f64) -> Vec<F>) {
    let model = Model::load(path).unwrap();
    assert_alike(&shown(None, 0.0), &Pose::rest(&model), tolerance, &format!("{path:?} at rest"));
    for (index, clip) in model.clips().iter().enumerate() {
        for tick in [0.0, 0.37, 0.9].map(|share| share * clip.ticks()) {
            let got = shown(Some(clip.name()), tick / clip.ticks_per_second());
            let what = format!("{path:?}, {} at {tick}", clip.name());
            assert_alike(&got, &pose_at(&model, index, tick), tolerance, &what);
        }
    }
}

/// What assimp's command makes of a file.
#[cfg(feature = "fbx")]
fn through_assimp(path: &Path) -> ::gltf::Gltf {
    let output = path.with_extension("glb");
    let run = std::process::Command::new("assimp").arg("export").args([path, &output]).arg("-fglb2").output();
    let run = run.expect("this test needs assimp's command, which is in Debian's assimp-utils");
    assert!(run.status.success(), "{path:?}: {}", String::from_utf8_lossy(&run.stdout));
    ::gltf::Gltf::from_slice_without_validation(&std::fs::read(output).unwrap()).unwrap()
}
