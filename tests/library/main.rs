//! The library, through its public interface. `data/format` has a small file for each rule of `docs/format.md`.

#[cfg(all(feature = "images", feature = "zip"))]
mod archives;
#[cfg(feature = "export")]
mod b3d;
mod cases;
mod common;
mod container;
mod damage;
mod edits;
mod engine_data;
mod flipbook;
#[cfg(feature = "export")]
mod for_engines;
#[cfg(feature = "export")]
mod games;
#[cfg(feature = "images")]
mod images;
#[cfg(all(feature = "fbx", feature = "gltf"))]
mod import;
#[cfg(feature = "export")]
mod jobs;
#[cfg(all(feature = "export", feature = "fbx", feature = "gltf"))]
mod like;
#[cfg(all(feature = "export", feature = "fbx", feature = "gltf"))]
mod looks;
mod meaning;
#[cfg(feature = "export")]
mod modern;
mod picking;
mod player;
mod properties;
mod raw;
#[cfg(all(feature = "export", feature = "fbx", feature = "gltf"))]
mod reach;
mod references;
#[cfg(feature = "render")]
mod rendering;
#[cfg(feature = "export")]
mod resave;
mod retarget;
mod salvage;
mod spelling;
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "images")]
mod textures;
#[cfg(all(feature = "images", feature = "zip"))]
#[path = "../support/zip.rs"]
mod zip;

#[global_allocator]
static ALLOCATOR: support::counting::Counting = support::counting::Counting;
