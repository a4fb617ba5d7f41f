//! How time and memory grow with ten times as much of one thing. Each run loads a text file, poses it and skins it.
//!
//!     cargo bench --bench growth

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use support::counting::{Counting, peak_bytes};
use support::rig::Rig;
use xplay::{ClipId, Encoding, InstanceId, Model, Player};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const RUNS: usize = 9;

fn work(bytes: &[u8]) {
    let model = Model::from_bytes(bytes).unwrap();
    let mut player = Player::new(&model);
    player.play(ClipId::new(0));
    let (mut positions, mut normals) = (Vec::new(), Vec::new());
    for instance in (0..model.instances().len()).map(InstanceId::new) {
        player.pose().skin(instance, &mut positions, &mut normals);
    }
    black_box((player.pose().bounds(), positions));
}

/// The least milliseconds of several runs, and the most megabytes that one holds.
fn measure(rig: Rig) -> [f64; 2] {
    let bytes = rig.document(1).encode(Encoding::Text);
    let time = |_| {
        let start = Instant::now();
        work(&bytes);
        1e3 * start.elapsed().as_secs_f64()
    };
    [(0..RUNS).map(time).fold(f64::MAX, f64::min), peak_bytes(|| work(&bytes)) as f64 / 1e6]
}

fn compare(what: &str, count: usize, rig: impl Fn(usize) -> Rig) {
    let [few, many] = [count / 10, count].map(|count| measure(rig(count)));
    let ([ms, mb], [time, memory]) = (many, [0, 1].map(|part| many[part] / few[part]));
    println!("{count:7} {what:10} {ms:7.1} ms {mb:6.1} MB   {time:4.1}x the time, {memory:4.1}x the memory of a tenth");
}

fn main() {
    // Only large files use several threads, which would flatter the ratios.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    compare("vertices", 200_000, |vertices| Rig { vertices, ..Rig::SMALL });
    compare("keys", 900_000, |keys| Rig { keys: keys / 9, ..Rig::SMALL });
    compare("frames", 10_000, |bones| Rig { bones, ..Rig::SMALL });
    compare("meshes", 10_000, |meshes| Rig { meshes, ..Rig::SMALL });
    compare("materials", 50_000, |materials| Rig { materials, vertices: materials, ..Rig::SMALL });
}
