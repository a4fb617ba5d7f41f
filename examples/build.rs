//! Builds a waving flag from nothing, and writes it in every format: `cargo run --example build -- out/`

use std::error::Error;
use std::path::PathBuf;

use xplay::Texture;
use xplay::export::{Exporter, Format};
use xplay::raw::{RawAsset, RawBone, RawClip, RawFrame, RawInstance, RawMaterial, RawMesh, RawTrack};

/// Each has a column of vertices, one unit further along x than the last.
const BONES: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write into")?);
    std::fs::create_dir_all(&folder)?;
    let flag = RawAsset {
        frames: (0..BONES).map(frame).collect(),
        meshes: vec![cloth()],
        instances: vec![RawInstance { mesh: 0, frame: None, bones: (0..BONES).collect() }],
        materials: vec![RawMaterial { name: "Cloth".into(), texture: Some(0), two_sided: true, ..Default::default() }],
        textures: vec![Texture::from_bytes("flag.png", include_bytes!("../data/icon.png").to_vec())?],
        clips: vec![RawClip { name: "Wave".into(), tracks: (1..BONES).map(wave).collect(), ..Default::default() }],
        ..Default::default()
    }
    .build()?;
    for format in Format::all() {
        let path = folder.join(format!("flag_{}.{}", format.as_str(), format.extension()));
        let written = Exporter::new(format).save(&flag, &path)?;
        println!("{}", path.display());
        for warning in written.warnings {
            println!("  {warning}");
        }
    }
    Ok(())
}

fn along_x(distance: f32) -> [f32; 16] {
    [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, distance, 0.0, 0.0, 1.0]
}

fn frame(bone: usize) -> RawFrame {
    let parent = bone.checked_sub(1);
    let matrix = along_x(if parent.is_some() { 1.0 } else { 0.0 });
    RawFrame { name: format!("Bone{bone}"), parent, matrix, ..Default::default() }
}

fn cloth() -> RawMesh {
    let mut mesh = RawMesh { name: "Flag".into(), materials: vec![Some(0)], ..Default::default() };
    let mut uvs = Vec::new();
    for column in 0..BONES as u32 {
        let (x, bottom, top) = (column as f32, 2 * column, 2 * column + 1);
        let u = x / (BONES - 1) as f32;
        mesh.positions.extend([[x, 0.0, 0.0], [x, 2.0, 0.0]]);
        uvs.extend([[u, 1.0], [u, 0.0]]);
        mesh.bones.push(RawBone {
            weights: vec![(bottom, 1.0), (top, 1.0)],
            offset: along_x(-x),
            ..Default::default()
        });
        if column > 0 {
            mesh.faces.push(vec![bottom - 2, top - 2, top, bottom]);
        }
    }
    mesh.uv_sets = vec![uvs];
    mesh
}

/// A turn about y, to and fro in 30 ticks, each bone later than the one before it.
fn wave(bone: usize) -> RawTrack {
    let key = |tick: u32| {
        let angle = 0.5 * (tick as f32 / 30.0 * std::f32::consts::TAU - bone as f32).sin();
        (tick, [0.0, (angle / 2.0).sin(), 0.0, (angle / 2.0).cos()])
    };
    RawTrack { frame: bone, rotations: (0..=30).step_by(3).map(key).collect(), ..Default::default() }
}
