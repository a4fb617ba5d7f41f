//! Seeded properties of the readers.

use fastrand::Rng;
use xplay::{Camera, Encoding, InstanceId, Model, Player, Ray};

use crate::common::*;
use crate::support::document::{Document, ENCODINGS};
use crate::support::rig::Rig;

#[test]
fn the_four_encodings_and_both_float_widths_load_alike() {
    for seed in 0..40 {
        let rig = Rig::random(&mut Rng::with_seed(seed));
        let document = rig.document(seed);
        let want = contents(&Model::from_bytes(&document.binary(true)).unwrap());
        for encoding in ENCODINGS {
            let model = Model::from_bytes(&document.encode(encoding)).unwrap();
            assert_eq!((model.encoding(), model.meshes().len(), codes(&model)), (encoding, rig.meshes, vec![]));
            assert!(contents(&model) == want, "seed {seed}, {encoding:?}");
        }
    }
}

/// One number in `rarity` is spelled or followed in some unusual way.
fn respelled(document: &Document, seed: u64, rarity: usize) -> Vec<u8> {
    const AFTER: [&str; 5] = [" ", ";;\r\n", "\t,  ", "; // 1;2;3\n", "# 4.5\n"];
    let (mut ints, mut floats) = (Rng::with_seed(seed), Rng::with_seed(!seed));
    let int = |value| match ints.usize(..rarity) {
        0 => format!("{}{value}{}", ["", "+", "00000000"][ints.usize(..3)], AFTER[ints.usize(..5)]),
        _ => format!("{value},"),
    };
    let float = |value: f32| match (floats.usize(..rarity), floats.bool()) {
        (0, true) => format!("{value:e}{}", AFTER[floats.usize(..4)]),
        (0, false) => format!("{value:+.12}{}", AFTER[floats.usize(..5)]),
        _ => format!("{value:.6};"),
    };
    document.text(int, float)
}

#[test]
fn any_mix_of_spellings_reads_as_the_binary_does() {
    for seed in 0..60 {
        let document = Rig::random(&mut Rng::with_seed(seed)).document(seed);
        let model = Model::from_bytes(&respelled(&document, seed, [1, 20, 400][seed as usize % 3])).unwrap();
        assert!(contents(&model) == contents(&Model::from_bytes(&document.binary(false)).unwrap()), "seed {seed}");
    }
}

#[test]
fn wide_blanks_in_long_arrays_read_as_the_binary_does() {
    let mut random = Rng::with_seed(3);
    let document = Rig { vertices: 2_000, ..Rig::SMALL }.document(3);
    let text = String::from_utf8(document.text(|int| format!("{int},"), |float| format!("{float:.6};"))).unwrap();
    let widen = |letter| if matches!(letter, ',' | ';') && random.usize(..50) == 0 { '\u{a0}' } else { letter };
    let model = Model::from_bytes(text.chars().map(widen).collect::<String>().as_bytes()).unwrap();
    assert!(contents(&model) == contents(&Model::from_bytes(&document.binary(false)).unwrap()));
}

/// From 4 MB, arrays are shared out among threads. The file passes through the buffer several times.
#[test]
fn a_large_file_reads_as_the_binary_does() {
    let document = Rig { meshes: 2, vertices: 28_000, ..Rig::SMALL }.document(7);
    let want = contents(&Model::from_bytes(&document.binary(false)).unwrap());
    let folder = tempfile::tempdir().unwrap();
    for bytes in [document.encode(Encoding::Text), respelled(&document, 1, 150_000), respelled(&document, 2, 9)] {
        assert!(bytes.len() > 8 << 20, "{}", bytes.len());
        std::fs::write(folder.path().join("large.x"), bytes).unwrap();
        assert!(contents(&Model::load(folder.path().join("large.x")).unwrap()) == want);
    }
}

/// Whether it loads. If it does, it must be fit to draw.
fn survives(bytes: &[u8]) -> bool {
    let Ok(model) = Model::from_bytes(bytes) else { return false };
    for mesh in model.meshes() {
        assert!(mesh.triangles().as_flattened().iter().all(|&vertex| (vertex as usize) < mesh.positions().len()));
        assert!([mesh.positions(), mesh.normals()].concat().as_flattened().iter().all(|value| value.is_finite()));
    }
    let mut player = Player::new(&model);
    model.clip_at(0).into_iter().for_each(|clip| player.play(clip));
    player.advance(0.13);
    assert!(
        player.pose().bounds().is_none_or(|bounds| bounds.min.iter().chain(&bounds.max).all(|value| value.is_finite()))
    );
    (0..model.instances().len())
        .for_each(|id| player.pose().skin(InstanceId::new(id), &mut Vec::new(), &mut Vec::new()));
    player.pose().pick(Ray { origin: [0.3, 0.6, -9.0], direction: [0.0, 0.0, 1.0] });
    true
}

#[test]
fn no_truncation_causes_a_panic() {
    let document = Rig { vertices: 8, bones: 2, keys: 2, ornate: true, ..Rig::SMALL }.document(3);
    for encoding in ENCODINGS {
        let bytes = document.encode(encoding);
        let loaded = (0..bytes.len()).filter(|&length| survives(&bytes[..length])).count();
        assert!(loaded < bytes.len() / 10, "{encoding:?}: {loaded} of {} cuts went unnoticed", bytes.len());
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    let document = Rig { vertices: 12, ornate: true, ..Rig::SMALL }.document(4);
    let mut files: Vec<_> = all_files().iter().map(|path| (std::fs::read(path).unwrap(), 40)).collect();
    files.retain(|(bytes, _)| bytes.len() < 8192);
    files.extend(ENCODINGS.map(|encoding| (document.encode(encoding), 700)));
    let (mut random, mut loaded) = (Rng::with_seed(5), 0);
    for (original, trials) in files {
        for trial in 0..trials {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                let byte =
                    if random.bool() { random.u8(..) } else { *random.choice(b"{};,\"<-.e90\0\x7f\xff").unwrap() };
                bytes[random.usize(..original.len())] = byte;
            }
            if survives(&bytes) {
                loaded += 1;
                if trial % 10 == 0 {
                    Camera::framing(&Player::new(&Model::from_bytes(&bytes).unwrap()), [64, 64]);
                }
            }
        }
    }
    assert!(loaded > 1000, "only {loaded} reached a pose");
}

/// Normal faces are compared with the mesh's in batches, and kept from the batch in which they first differ.
#[test]
fn normal_faces_may_differ_from_the_mesh_s_anywhere() {
    const FACES: usize = 70_000;
    for odd in [0, 32_767, 32_768, FACES - 1] {
        let faces = |shift| (0..FACES).flat_map(move |face| if face == odd { [3, shift, 1, 2] } else { [3, 0, 1, 2] });
        let mut document = Document::default();
        document.open("Mesh", "").ints([3]).floats(TRIANGLE.concat()).ints([FACES]).ints(faces(0));
        document.open("MeshNormals", "").ints([4]).floats([[0.0, 0.0, -1.0]; 3].concat()).floats([0.6, 0.0, -0.8]);
        document.ints([FACES]).ints(faces(3)).close().close();
        for encoding in [Encoding::Text, Encoding::Binary] {
            let model = Model::from_bytes(&document.encode(encoding)).unwrap();
            let mesh = &model.meshes()[0];
            let leaning = (0..FACES).filter(|&face| mesh.normals()[mesh.triangles()[face][0] as usize][0] > 0.0);
            assert_eq!((leaning.collect::<Vec<_>>(), codes(&model)), (vec![odd], vec![]), "{encoding:?}");
        }
    }
}
