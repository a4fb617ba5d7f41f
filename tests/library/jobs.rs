//! The one export function, and files that an engine brings.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use xplay::export::{Exporter, Format, Job, Progress, Source};
use xplay::{FileEntry, FileKind, Files, Loader, MemoryFiles};

use crate::textures::{model_naming, tga};

fn paths(memory: &MemoryFiles) -> Vec<String> {
    memory.all().iter().map(|(path, _)| path.to_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_tree_in_memory_has_names_of_its_own_inside_the_folder() {
    let (input, output) = (MemoryFiles::new(), MemoryFiles::new());
    input.insert("m.x", model_naming(&[""]));
    let loader = Loader::new().files(&input);
    let names = ["in/a.b.x", "in/A.b.fbx", "in/sub/a.x", "in/../far/c.x", "/far/d.x"];
    let sources = names.map(|name| Source::new(name, || loader.load_asset("m.x")).below("in"));
    let job = Job::tree(Exporter::new(Format::Glb), sources, "").keep_folder_names(true).in_memory(&output);
    assert!(job.run(&(), |_, _| ()).models.iter().all(|model| model.result.is_ok()));
    assert_eq!(paths(&output), ["c.glb", "d.glb", "in/A.b_2.glb", "in/a.b.glb", "in/sub/a.glb"]);
}

/// Cancels after so many steps.
struct Impatient(AtomicUsize, usize);

impl Progress for Impatient {
    fn step(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed) >= self.1
    }
}

#[test]
fn a_cancelled_job_leaves_only_whole_models() {
    let input = MemoryFiles::new();
    input.insert("m.x", model_naming(&["t.tga"]));
    input.insert("t.tga", tga(&[[9; 4]]));
    let loader = Loader::new().files(&input);
    let source = |number: usize| Source::new(format!("{number}.x"), || loader.load_asset("m.x"));

    let output = MemoryFiles::new();
    let job = Job::tree(Exporter::new(Format::Obj), (0..5000).map(source), "out").in_memory(&output);
    let saved = job.run(&Impatient(0.into(), 3), |_, _| ()).models.len();
    assert!((3..5000).contains(&saved) && paths(&output).len() == 2 * saved + 1, "{saved}");

    let output = MemoryFiles::new();
    let job = Job::model(Exporter::new(Format::Obj), source(0), "a.obj").in_memory(&output);
    assert!(job.run(&Impatient(0.into(), 1), |_, _| ()).models.is_empty() && paths(&output).is_empty());
}

/// A game's archive, with only the methods that are required.
#[derive(Clone, Debug)]
struct Pak(Vec<(PathBuf, Vec<u8>)>);

impl Files for Pak {
    fn read(&self, path: &Path) -> xplay::Result<Vec<u8>> {
        let found = self.0.iter().find(|(own, _)| own == path);
        Ok(found.ok_or(std::io::Error::from(std::io::ErrorKind::NotFound))?.1.clone())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let (own, _) = self.0.iter().find(|(own, _)| own.starts_with(path))?;
        Some(if own == path { FileKind::File } else { FileKind::Folder })
    }

    fn list(&self, folder: &Path) -> xplay::Result<Vec<FileEntry>> {
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let names = self.0.iter().filter_map(|(own, _)| own.strip_prefix(folder).ok()?.iter().next());
        Ok(names.map(|name| FileEntry::new(name, self.kind(&folder.join(name)).unwrap())).collect())
    }
}

#[test]
fn an_engine_brings_its_own_files() {
    let pak = Pak(vec![("models/a.x".into(), model_naming(&["SKIN.bmp"])), ("tex/skin.tga".into(), tga(&[[9; 4]]))]);
    let loader = Loader::new().files(&pak);
    assert_eq!(loader.load("models/a.x").unwrap().textures()[0].path(), Some(Path::new("tex/skin.tga")));
    assert_eq!(loader.load("models/b.x").unwrap_err().path(), Some(Path::new("models/b.x")));
}
