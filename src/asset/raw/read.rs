//! Copies an asset into plain lists.

use std::sync::Arc;

use super::{Kept, Original, RawAsset, RawBone, RawClip, RawFrame, RawInstance, RawMaterial, RawMesh, RawTrack};
use crate::asset::{Asset, Clip, Faces, Frame, FrameId, Keys, Material, MaterialId, Mesh, Placement, SkinWeights};
use crate::asset::{TextureId, Track};

impl Asset {
    /// A copy as plain lists, with the ids of [`Asset::to_model`].
    pub fn to_raw(&self) -> RawAsset {
        let rest = Self {
            sections: self.sections.clone(),
            is_assembled: self.is_assembled,
            x: self.x.clone(),
            origin: self.origin.clone(),
            ..Self::default()
        };
        RawAsset {
            frames: self.frames.iter().map(frame).collect(),
            meshes: self.meshes.iter().map(mesh).collect(),
            instances: self.placements.iter().map(instance).collect(),
            materials: self.materials.iter().map(material).collect(),
            textures: self.textures.clone(),
            clips: self.clips.iter().map(clip).collect(),
            kept: Kept(Original::Asset(Box::new(rest))),
        }
    }
}

fn frame(frame: &Frame) -> RawFrame {
    RawFrame {
        name: frame.label.name.to_string(),
        parent: frame.parent.map(FrameId::index),
        matrix: frame.matrix,
        kept: Kept(Original::Label(frame.label.clone())),
    }
}

fn instance(placement: &Placement) -> RawInstance {
    RawInstance {
        mesh: placement.mesh.index(),
        frame: placement.frame.map(FrameId::index),
        bones: placement.bones.iter().map(|bone| bone.index()).collect(),
    }
}

fn mesh(mesh: &Arc<Mesh>) -> RawMesh {
    let lists = |faces: &Faces| faces.iter().map(<[u32]>::to_vec).collect();
    let normals = mesh.normals.clone().unwrap_or_default();
    let materials = mesh.materials.clone().unwrap_or_default();
    RawMesh {
        name: mesh.label.name.to_string(),
        positions: bytemuck::cast_slice(&mesh.positions).to_vec(),
        faces: lists(&mesh.faces),
        normals: bytemuck::cast_slice(&normals.vectors).to_vec(),
        normal_faces: normals.faces.as_ref().map(lists).unwrap_or_default(),
        uv_sets: mesh.uv_sets.iter().map(|set| bytemuck::cast_slice(set).to_vec()).collect(),
        colors: mesh.colors.clone(),
        materials: materials.slots.iter().map(|slot| slot.map(MaterialId::index)).collect(),
        face_slots: materials.face_slots,
        bones: mesh.bones.iter().map(bone).collect(),
        kept: Kept(Original::Mesh(mesh.clone())),
    }
}

fn bone(bone: &SkinWeights) -> RawBone {
    RawBone {
        weights: bone.vertices.iter().copied().zip(bone.weights.iter().copied()).collect(),
        offset: bone.offset,
        kept: Kept(Original::Label(bone.label.clone())),
    }
}

pub(super) fn material(material: &Material) -> RawMaterial {
    RawMaterial {
        name: material.label.name.to_string(),
        diffuse: material.diffuse,
        specular: material.specular,
        power: material.power,
        emissive: material.emissive,
        texture: material.surface.color_map.map(TextureId::index),
        normal_map: material.surface.normal_map.map(TextureId::index),
        two_sided: material.surface.two_sided,
        blend: material.surface.blend,
        kept: Kept(Original::Material(Box::new(material.clone()))),
    }
}

fn clip(clip: &Clip) -> RawClip {
    RawClip {
        name: clip.label.name.to_string(),
        ticks_per_second: clip.rate,
        ticks: clip.ticks,
        tracks: clip.tracks.iter().map(track).collect(),
        kept: Kept(Original::Clip(Box::new(Clip { tracks: Vec::new(), ..clip.clone() }))),
    }
}

fn track(Track { frame, animation }: &Track) -> RawTrack {
    fn pairs<T: Copy + Into<U>, U>(keys: &Keys<T>) -> Vec<(u32, U)> {
        keys.ticks.iter().zip(&keys.values).map(|(&tick, &value)| (tick, value.into())).collect()
    }
    RawTrack {
        frame: frame.index(),
        rotations: pairs(&animation.rotation),
        scales: pairs(&animation.scale),
        positions: pairs(&animation.position),
        matrices: pairs(&animation.matrix),
        kept: Kept(Original::Label(animation.label.clone())),
    }
}
