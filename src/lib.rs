//! Loads, plays, draws and converts DirectX .x models.
//!
//! ```
//! use xplay::{Model, Player};
//!
//! let model = Model::load("data/knight.x")?;
//! for warning in model.warnings() {
//!     eprintln!("warning: {warning}");
//! }
//! let mut player = Player::new(&model);
//! player.play(model.clip("Walk")?);
//! player.advance(0.25);
//! let bounds = player.pose().bounds().expect("the knight has a mesh");
//! assert!(bounds.max[1] > 1.5);
//! # Ok::<(), xplay::Error>(())
//! ```
//!
//! A [`Model`] is immutable and cheap to clone. A [`Player`] holds the state of one playing copy and gives its
//! [`Pose`], which has the bones' matrices, skinned vertices, bounds and picking. [`Flipbook`] times 2D animation.
//! An [`Asset`] is a model that can take an [`Edit`] and be saved, and [`raw`] reads or builds one.
//!
//! | Feature | Adds |
//! |---|---|
//! | `images` | Finding and decoding textures |
//! | `zip` | Zip archives as folders |
//! | `gltf`, `fbx` | Reading glTF, and FBX and OBJ |
//! | `serde` | Storing a list of edits |
//! | `export` | The `export` module: .x, glTF, FBX and OBJ writers |
//! | `render` | `Renderer`: pictures without a window |
//! | `cli` (default) | All of those, and the `xplay` program |
//!
//! With default features off, no GPU or window crate is built.

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// What is unused is judged in the whole desktop program. A build with less leaves the rest to the linker.
#![cfg_attr(any(not(feature = "cli"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod anim;
#[cfg(feature = "cli")]
mod app;
mod asset;
mod diagnostic;
mod edit;
#[cfg(feature = "export")]
mod engines;
#[cfg(feature = "export")]
pub mod export;
mod files;
mod formats;
#[cfg(feature = "images")]
mod games;
mod id;
mod images;
#[cfg(feature = "export")]
mod like;
mod load;
#[cfg(feature = "export")]
mod mends;
#[cfg(feature = "render")]
mod render;
mod retarget;
mod scene;
mod turns;
mod unique;
mod view;

pub use anim::{Cell, Flipbook, Hit, LayerId, Motion, Player, Pose, Ray, Repeat};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::run as run_program;
#[cfg(all(feature = "cli", target_family = "wasm"))]
#[doc(hidden)]
pub use app::window::web::run as run_page;
pub use asset::edit::{ClipRef, Offset, Section, Take, Up};
pub use asset::{Asset, Definition, Encoding, GameSkin, SourceFormat, raw};
pub use diagnostic::{Direct3d, Error, ErrorKind, Location, Result, Urgency, Warning, WarningCode};
pub use edit::{Edit, OtherModel};
pub use files::{Entry as FileEntry, Files, Input as OpenFile, Kind as FileKind, MemoryFiles, Reach};
pub use load::Loader;
#[cfg(feature = "export")]
pub use mends::Mends;
#[cfg(feature = "render")]
pub use render::{Picture, Renderer};
pub use scene::{
    AddedClips, Blend, Bounds, Clip, ClipId, Frame, FrameId, Image, Influence, Instance, InstanceId, Material,
    MaterialId, Mesh, MeshId, Model, Skin, Subset, Texture, TextureId, Track,
};
pub use view::Camera;

#[cfg(all(doctest, feature = "export"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;
