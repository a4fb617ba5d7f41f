//! Makes an asset of plain lists.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Kept, Original, RawAsset, RawBone, RawClip, RawFrame, RawInstance, RawMaterial, RawMesh, RawTrack};
use crate::asset::repair::mend_imported;
use crate::asset::{Animation, Asset, Clip, Faces, Frame, FrameId, Keys, Label, Material, MaterialId, MaterialList};
use crate::asset::{Mesh, MeshId, Normals, Placement, SkinWeights, TextureId, Track};
use crate::diagnostic::{Result, Warnings};

impl RawAsset {
    /// Fails as [`RawAsset::validate`] does. Frames are put in depth-first order, which may renumber them, and weights
    /// that do not sum to 1 are scaled, with a warning.
    pub fn build(self) -> Result<Asset> {
        self.validate()?;
        let textures = self.textures.len();
        let mut asset = Asset {
            frames: self.frames.into_iter().map(frame).collect(),
            meshes: self.meshes.into_iter().map(mesh).map(Arc::new).collect(),
            placements: self.instances.into_iter().map(placement).collect(),
            materials: self.materials.into_iter().map(|raw| material(raw, textures)).collect(),
            textures: self.textures,
            clips: self.clips.into_iter().map(clip).collect(),
            ..if let Kept(Original::Asset(rest)) = self.kept { *rest } else { Asset::default() }
        };
        for placement in &asset.placements {
            let mesh = Arc::make_mut(&mut asset.meshes[placement.mesh.index()]);
            for (bone, frame) in mesh.bones.iter_mut().zip(&placement.bones) {
                bone.bone = asset.frames[frame.index()].label.name.clone();
            }
        }
        let mut warnings = Warnings::default();
        mend_imported(&mut asset, &mut warnings)?;
        warnings.retain(|code| !asset.warnings().iter().any(|earlier| earlier.code() == code));
        asset.add_warnings(warnings);
        Ok(asset)
    }
}

impl Kept {
    fn label(&self) -> Label {
        match &self.0 {
            Original::Label(label) => label.clone(),
            Original::Mesh(mesh) => mesh.label.clone(),
            Original::Material(material) => material.label.clone(),
            Original::Clip(clip) => clip.label.clone(),
            Original::Nothing | Original::Asset(_) => Label::default(),
        }
    }

    /// A name that is as it was keeps its bytes.
    fn named(&self, name: &str) -> Label {
        let mut label = self.label();
        if *label.name != *name {
            label.name = name.into();
        }
        label
    }
}

fn frame(raw: RawFrame) -> Frame {
    Frame::new(raw.kept.named(&raw.name), raw.parent.map(FrameId::new), raw.matrix)
}

fn placement(raw: RawInstance) -> Placement {
    Placement {
        mesh: MeshId::new(raw.mesh),
        frame: raw.frame.map(FrameId::new),
        bones: raw.bones.into_iter().map(FrameId::new).collect(),
    }
}

fn faces(lists: &[Vec<u32>]) -> Faces {
    let mut faces = Faces::default();
    for face in lists {
        faces.push(face);
    }
    faces
}

fn mesh(raw: RawMesh) -> Mesh {
    let mut mesh = Mesh {
        label: raw.kept.named(&raw.name),
        positions: bytemuck::cast_vec(raw.positions),
        faces: faces(&raw.faces),
        uv_sets: raw.uv_sets.into_iter().map(bytemuck::cast_vec).collect(),
        colors: raw.colors,
        bones: raw.bones.into_iter().map(bone).collect(),
        ..Mesh::default()
    };
    if !raw.normals.is_empty() {
        let normal_faces = (!raw.normal_faces.is_empty()).then(|| faces(&raw.normal_faces));
        mesh.normals = Some(Normals { vectors: bytemuck::cast_vec(raw.normals), faces: normal_faces });
    }
    if !raw.materials.is_empty() {
        let slots = raw.materials.into_iter().map(|slot| slot.map(MaterialId::new)).collect();
        mesh.materials = Some(MaterialList { face_slots: raw.face_slots, slots });
    }
    if let Kept(Original::Mesh(original)) = raw.kept
        && original.positions.len() == mesh.positions.len()
    {
        mesh.directions.clone_from(&original.directions);
        mesh.source_vertices.clone_from(&original.source_vertices);
    }
    mesh
}

fn bone(raw: RawBone) -> SkinWeights {
    let (vertices, weights) = raw.weights.into_iter().unzip();
    SkinWeights { label: raw.kept.label(), bone: Default::default(), vertices, weights, offset: raw.offset }
}

/// `textures` is how many there are.
fn material(raw: RawMaterial, textures: usize) -> Material {
    let label = raw.kept.named(&raw.name);
    let mut material = match raw.kept.0 {
        Original::Material(original) => *original,
        _ => Material::white(Label::default()),
    };
    let color_map = raw.texture.map(TextureId::new);
    if material.textures_mut().any(|id| id.index() >= textures) {
        material = Material::white(Label::default());
    }
    if raw.diffuse != material.diffuse || color_map != material.surface.color_map {
        material.guessed_diffuse = None;
        material.guessed_color_map = None;
    }
    material.surface.color_map = color_map;
    material.surface.normal_map = raw.normal_map.map(TextureId::new);
    material.surface.two_sided = raw.two_sided;
    material.surface.blend = raw.blend;
    Material {
        label,
        diffuse: raw.diffuse,
        specular: raw.specular,
        power: raw.power,
        emissive: raw.emissive,
        ..material
    }
}

fn clip(raw: RawClip) -> Clip {
    let label = raw.kept.named(&raw.name);
    let mut clip = match raw.kept.0 {
        Original::Clip(original) => *original,
        _ => Clip::default(),
    };
    if clip.rate != raw.ticks_per_second {
        clip.frame_rate = None;
    }
    let tracks = raw.tracks.into_iter().map(track).collect();
    Clip { label, rate: raw.ticks_per_second, ticks: raw.ticks, tracks, ..clip }
}

fn track(raw: RawTrack) -> Track {
    fn keys<T, U>(pairs: Vec<(u32, T)>, typed: impl Fn(T) -> U) -> Keys<U> {
        let (ticks, values) = pairs.into_iter().map(|(tick, value)| (tick, typed(value))).unzip();
        Keys { ticks, values }
    }
    let animation = Animation {
        label: raw.kept.label(),
        rotation: keys(raw.rotations, Quat::from_array),
        scale: keys(raw.scales, Vec3::from_array),
        position: keys(raw.positions, Vec3::from_array),
        matrix: keys(raw.matrices, |matrix| matrix),
    };
    Track { frame: FrameId::new(raw.frame), animation: Arc::new(animation) }
}
