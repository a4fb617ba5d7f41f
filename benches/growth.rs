//! How time and memory grow with ten times as much of one thing, for each reader, writer and edit.
//!
//!     cargo bench --bench growth
//!     cargo bench --bench growth -- fbx meshes    # only the rows that have all of these words

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use support::counting::{Counting, peak_bytes};
use support::rig::Rig;
use xplay::{Asset, ClipId, Edit, Encoding, InstanceId, Loader, MemoryFiles, Model, Player, Section, Up};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const RUNS: usize = 7;

/// The part of a job that is measured.
type Work = Box<dyn Fn()>;
/// Makes the work for a text .x file.
type Prepare = Box<dyn Fn(&[u8]) -> Work>;

struct Job {
    name: String,
    prepare: Prepare,
}

impl Job {
    fn new(name: impl Into<String>, prepare: impl Fn(&[u8]) -> Work + 'static) -> Self {
        Self { name: name.into(), prepare: Box::new(prepare) }
    }
}

fn loader_of(files: impl IntoIterator<Item = (std::path::PathBuf, Vec<u8>)>) -> Loader {
    let memory = MemoryFiles::new();
    for (path, bytes) in files {
        memory.insert(path, bytes);
    }
    Loader::new().files(&memory)
}

fn asset_of(file: &[u8]) -> Asset {
    loader_of([("rig.x".into(), file.to_vec())]).load_asset("rig.x").unwrap()
}

fn play(file: &[u8]) -> Work {
    let file = file.to_vec();
    Box::new(move || {
        let model = Model::from_bytes(&file).unwrap();
        let mut player = Player::new(&model);
        player.play(ClipId::new(0));
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        for instance in (0..model.instances().len()).map(InstanceId::new) {
            player.pose().skin(instance, &mut positions, &mut normals);
        }
        black_box((player.pose().bounds(), positions));
    })
}

fn edits() -> impl Iterator<Item = Job> {
    let parts = vec![Section::new("Start", 0..=5), Section::new("Rest", 5..=20)];
    let edits = [
        ("flip-faces", Edit::FlipFaces),
        ("up", Edit::Up(Up::Z)),
        ("height", Edit::Height(2.0)),
        ("split", Edit::Split { clip: None, parts }),
        ("join-clips", Edit::JoinClips),
        ("attach", Edit::Attach { prop: "rig.x".into(), bone: "Bone1".into(), offset: Default::default() }),
        ("flatten", Edit::Flatten),
        ("max-weights", Edit::MaxWeights(1)),
    ];
    edits.into_iter().map(|(name, edit)| {
        Job::new(format!("edit {name}"), move |file| {
            let loader = loader_of([("rig.x".into(), file.to_vec())]);
            let (asset, edit) = (asset_of(file), edit.clone());
            Box::new(move || loader.apply(black_box(&mut asset.clone()), &edit).unwrap())
        })
    })
}

#[cfg(feature = "export")]
fn conversions() -> Vec<Job> {
    use xplay::export::{Engine, Exporter, Format};

    let write = |name: &str, exporter: Exporter| {
        Job::new(format!("write {name}"), move |file| {
            let (asset, exporter) = (asset_of(file), exporter.clone());
            Box::new(move || drop(black_box(exporter.write(&asset, "out").unwrap())))
        })
    };
    let read = |format: Format| {
        Job::new(format!("read {}", format.as_str()), move |file| {
            let name = format!("out.{}", format.extension());
            let loader = loader_of(Exporter::new(format).write(&asset_of(file), &name).unwrap().files);
            Box::new(move || drop(black_box(loader.load_asset(&name).unwrap())))
        })
    };
    let text = Format::X(Encoding::Text);
    let formats = [text, Format::X(Encoding::Binary), Format::Glb, Format::Fbx, Format::Obj];
    let mut jobs = Vec::from(formats.map(|format| write(format.as_str(), Exporter::new(format))));
    for engine in [Engine::Luanti, Engine::Mmd] {
        jobs.push(write(&format!("for {}", engine.as_str()), Exporter::new(text).engine(engine)));
    }
    if cfg!(feature = "gltf") {
        jobs.push(read(Format::Glb));
    }
    if cfg!(feature = "fbx") {
        jobs.extend([Format::Fbx, Format::Obj].map(read));
    }
    jobs
}

fn milliseconds(work: &Work) -> f64 {
    let start = Instant::now();
    work();
    1e3 * start.elapsed().as_secs_f64()
}

/// The two sizes take turns, so that a busy machine slows both alike. The run with the median ratio is shown.
fn compare(row: &str, works: &[Work; 2]) {
    let mut runs = [(); RUNS].map(|()| works.each_ref().map(milliseconds));
    runs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [few_ms, ms] = runs[RUNS / 2];
    let [few_mb, mb] = works.each_ref().map(|work| peak_bytes(work) as f64 / 1e6);
    let (time, memory) = (ms / few_ms, mb / few_mb);
    println!("{row} {ms:7.1} ms {mb:6.1} MB   {time:4.1}x the time, {memory:4.1}x the memory of a tenth");
}

fn main() {
    // Only large files use several threads, which would flatter the ratios.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut jobs = vec![Job::new("play txt", play)];
    #[cfg(feature = "export")]
    jobs.extend(conversions());
    jobs.extend(edits());

    let grow = |what: &str, count: usize, rig: fn(usize) -> Rig| {
        let files = [count / 10, count].map(|count| rig(count).document(1).encode(Encoding::Text));
        for job in &jobs {
            let row = format!("{count:7} {what:10} {:17}", job.name);
            if words.iter().all(|word| row.contains(word)) {
                compare(&row, &files.each_ref().map(|file| (job.prepare)(file)));
            }
        }
    };
    grow("vertices", 200_000, |vertices| Rig { vertices, ..Rig::SMALL });
    grow("keys", 900_000, |keys| Rig { keys: keys / 9, ..Rig::SMALL });
    grow("frames", 10_000, |bones| Rig { bones, ..Rig::SMALL });
    grow("meshes", 10_000, |meshes| Rig { meshes, ..Rig::SMALL });
    grow("materials", 20_000, |materials| Rig { materials, vertices: materials, ..Rig::SMALL });
}
