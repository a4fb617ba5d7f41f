//! Loading, sampling, blending and skinning, on generated models.
//!
//!     cargo bench --bench stages

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use support::document::ENCODINGS;
use support::rig::Rig;
use xplay::{ClipId, InstanceId, Model, Player};

const CHARACTER: Rig = Rig { vertices: 20_000, bones: 64, keys: 200, ..Rig::SMALL };
const FRAME: f64 = 1.0 / 60.0;

fn loading(criterion: &mut Criterion) {
    let (document, mut group) = (CHARACTER.document(1), criterion.benchmark_group("load"));
    for encoding in ENCODINGS {
        let bytes = document.encode(encoding);
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(encoding.as_str(), |bencher| bencher.iter(|| Model::from_bytes(&bytes).unwrap()));
    }
}

fn playing(rig: Rig) -> Player {
    let mut player = Player::new(&Model::from_bytes(&rig.document(1).binary(false)).unwrap());
    player.play(ClipId::new(0));
    player
}

fn posing(criterion: &mut Criterion) {
    let mut player = playing(CHARACTER);
    for name in ["sample/one clip", "blend/two clips", "blend/three clips"] {
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                player.advance(FRAME);
                black_box(player.pose());
            });
        });
        player.add_layer(ClipId::new(1), 0.5);
    }
}

fn skinning(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("skin");
    group.throughput(Throughput::Elements(CHARACTER.vertices as u64));
    for weights in [1, 2, 4, 8] {
        let (pose, mut positions, mut normals) = (playing(Rig { weights, ..CHARACTER }).pose().clone(), vec![], vec![]);
        group.bench_function(format!("weights {weights}"), |bencher| {
            bencher.iter(|| black_box(&pose).skin(InstanceId::new(0), &mut positions, &mut normals));
        });
    }
}

criterion_group!(stages, loading, posing, skinning);
criterion_main!(stages);
