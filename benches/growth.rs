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

const RUNS: usize = 15;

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

fn milliseconds(bytes: &[u8]) -> f64 {
    let start = Instant::now();
    work(bytes);
    1e3 * start.elapsed().as_secs_f64()
}

/// The two sizes take turns, so that a busy machine slows both alike. The run with the median ratio is shown.
fn compare(what: &str, count: usize, rig: impl Fn(usize) -> Rig) {
    let files = [count / 10, count].map(|count| rig(count).document(1).encode(Encoding::Text));
    let mut runs = [(); RUNS].map(|()| files.each_ref().map(|file| milliseconds(file)));
    runs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let ([few_ms, ms], [few_mb, mb]) = (runs[RUNS / 2], files.map(|file| peak_bytes(|| work(&file)) as f64 / 1e6));
    let (time, memory) = (ms / few_ms, mb / few_mb);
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
