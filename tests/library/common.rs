//! Loading test files, and looking at poses.

use std::path::{Path, PathBuf};

use xplay::{ClipId, InstanceId, Model, Player, Pose};

/// The corners of the triangle that most of the small files hold.
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 2.0, 0.0], [1.0, 0.0, 0.0]];

/// [`TRIANGLE`] as text.
pub const MESH: &str = "Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;; }";

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// Every .x file of `data/format` and `data/cases`.
pub fn all_files() -> Vec<PathBuf> {
    let entries = ["format", "cases"].into_iter().flat_map(|folder| data(folder).read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "x"));
    paths.sort();
    assert!(paths.len() > 80);
    paths
}

/// The sorted codes of a model's warnings, without the one that depends on the `images` feature.
pub fn codes(model: &Model) -> Vec<&'static str> {
    let mut codes: Vec<_> = model.warnings().iter().map(|warning| warning.code().as_str()).collect();
    codes.retain(|&code| code != "texture-not-found");
    codes.sort_unstable();
    codes
}

/// Loads a file of `data/format`, which must give exactly these warnings.
#[track_caller]
pub fn format(name: &str, warnings: &[&str]) -> Model {
    let model = Model::load(data(&format!("format/{name}.x"))).unwrap();
    assert_eq!(codes(&model), warnings, "{name}: {:#?}", model.warnings());
    model
}

pub fn text(body: &str) -> xplay::Result<Model> {
    Model::from_bytes(format!("xof 0303txt 0032\n{body}").as_bytes())
}

pub fn asset(body: &str) -> xplay::Asset {
    let files = xplay::MemoryFiles::new();
    files.insert("model.x", format!("xof 0303txt 0032\n{body}").into_bytes());
    xplay::Loader::new().files(&files).load_asset("model.x").unwrap()
}

#[track_caller]
pub fn assert_near(got: &[f32], want: &[f32]) {
    let near = got.len() == want.len() && got.iter().zip(want).all(|(got, want)| (got - want).abs() < 2e-4);
    assert!(near, "got {got:?}, want {want:?}");
}

pub fn pose_at(model: &Model, clip: usize, tick: f64) -> Pose {
    let mut player = Player::new(model);
    player.play(ClipId::new(clip));
    player.seek_tick(tick);
    player.pose().clone()
}

/// The world matrix of the frame called A, in the first clip.
pub fn world_at(model: &Model, tick: f64) -> [f32; 16] {
    pose_at(model, 0, tick).world(model.frame("A").unwrap())
}

/// The posed corners of every triangle that is drawn.
pub fn triangles(pose: &Pose) -> Vec<[[f32; 3]; 3]> {
    let (mut all, mut positions) = (Vec::new(), Vec::new());
    for (id, instance) in pose.model().instances().iter().enumerate() {
        pose.skin(InstanceId::new(id), &mut positions, &mut Vec::new());
        let mesh = &pose.model().meshes()[instance.mesh().index()];
        all.extend(mesh.triangles().iter().map(|triangle| triangle.map(|vertex| positions[vertex as usize])));
    }
    all
}

#[track_caller]
pub fn assert_drawn(model: &Model, want: &[[[f32; 3]; 3]]) {
    assert_near(triangles(&Pose::rest(model)).as_flattened().as_flattened(), want.as_flattened().as_flattened());
}

/// The same triangles in any order, each with its corners running the same way round.
#[track_caller]
pub fn assert_same_triangles(got: &[[[f32; 3]; 3]], want: &[[[f32; 3]; 3]]) {
    assert_eq!(got.len(), want.len());
    let near = |a: &[f32; 3], b: &[f32; 3]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 2e-4 * b.abs().max(1.0));
    let mut left = std::collections::VecDeque::from(got.to_vec());
    for wanted in want {
        let is_it = |own: &[[f32; 3]; 3]| (0..3).any(|turn| (0..3).all(|at| near(&own[(at + turn) % 3], &wanted[at])));
        let place = left.iter().position(is_it).unwrap_or_else(|| panic!("{wanted:?} is missing"));
        left.remove(place);
    }
}

/// [`TRIANGLE`], moved.
pub fn moved(by: [f32; 3]) -> [[f32; 3]; 3] {
    TRIANGLE.map(|corner| [0, 1, 2].map(|axis| corner[axis] + by[axis]))
}

/// The diffuse colour of each subset of each mesh.
pub fn paints(model: &Model) -> Vec<[f32; 4]> {
    let subsets = model.meshes().iter().flat_map(|mesh| mesh.subsets());
    subsets.map(|subset| model.materials()[subset.material().index()].diffuse()).collect()
}

/// Every value of a model that does not depend on how its file is spelled, exactly.
pub fn contents(model: &Model) -> String {
    format!("{:?}", (model.frames(), model.meshes(), model.materials(), model.instances(), model.clips()))
}
