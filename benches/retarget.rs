//! Retargeting many clips of the dancer to the knight.
//!
//!     cargo bench --bench retarget

use criterion::{Criterion, criterion_group, criterion_main};
use xplay::{Asset, Edit, Section};

/// As many as a pack of moves has.
const CLIPS: usize = 76;

fn retargeting(criterion: &mut Criterion) {
    let (knight, mut dancer) = (Asset::load("data/knight.x").unwrap(), Asset::load("data/dancer.x").unwrap());
    let parts = (0..CLIPS).map(|number| Section::new(format!("Move{number}"), 0..=48)).collect();
    dancer.apply(&Edit::Split { clip: None, parts }).unwrap();
    let edit = Edit::Retarget { source: dancer.into(), bone_map: Vec::new(), in_place: false };
    criterion.bench_function(&format!("retarget/{CLIPS} clips"), |bencher| {
        bencher.iter(|| knight.clone().apply(&edit).unwrap());
    });
}

criterion_group!(retarget, retargeting);
criterion_main!(retarget);
