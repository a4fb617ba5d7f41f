//! Turns a repaired document into a scene.

mod clip;
mod mesh;
mod skin;

use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;

use crate::asset::repair::{Repaired, face_normal, worth_threads};
use crate::diagnostic::{Location, WarningCode, Warnings, quoted};
use crate::scene::{Frame, FrameId, Material, MaterialId, Mesh, Scene, Texture, TextureId, affine};

/// The most triangles of a mesh that are asked which way its normals point.
const TRIANGLES_POLLED: usize = 512;

/// The textures of a model, and the one that each of the document's materials has.
#[derive(Default)]
pub(crate) struct Textures {
    pub list: Vec<Texture>,
    pub of_material: Vec<Option<TextureId>>,
    /// For faces without a material.
    pub of_default: Option<TextureId>,
}

/// The scene with its normals turned to the side that is drawn.
pub(crate) fn build(repaired: Repaired, textures: Textures, warnings: &mut Warnings) -> Scene {
    let meshes = repaired.document.meshes.iter();
    let written: Vec<Option<Location>> = meshes.map(|mesh| mesh.normals.as_ref().map(|normals| normals.at)).collect();
    let mut scene = build_as_written(repaired, textures);
    orient_normals(&mut scene, &written, warnings);
    scene
}

/// The scene with its normals as the file gives them.
pub(crate) fn build_as_written(repaired: Repaired, textures: Textures) -> Scene {
    let Repaired { document, code_page: page, nodes, placements, sets, triangles } = repaired;
    let mut scene = Scene { textures: textures.list, ..Scene::default() };
    (scene.origin.encoding, scene.origin.code_page, scene.origin.triangles) = (document.encoding, page, triangles);

    scene.origin.left_out = document.skipped.iter().map(|kind| page.decode(kind)).collect();
    if document.materials.iter().any(|material| material.effect.is_some()) {
        scene.origin.left_out.push("EffectInstance".into());
    }

    let names: Vec<Arc<str>> = document.frames.iter().map(|frame| page.decode(&frame.label.name).into()).collect();
    let mut instances_of = vec![Vec::new(); names.len()];
    for (id, node) in nodes.iter().enumerate() {
        let source = node.source.index();
        instances_of[source].push(FrameId::new(id));
        scene.frames.push(Frame::new(names[source].clone(), node.parent, affine(&document.frames[source].matrix)));
    }

    for (material, texture) in document.materials.iter().zip(textures.of_material) {
        let crate::asset::Material { diffuse, power, specular, emissive, .. } = *material;
        scene.materials.push(Material {
            name: page.decode(&material.label.name),
            diffuse,
            specular,
            power,
            emissive,
            texture,
        });
    }
    let white = MaterialId::new(scene.materials.len());
    let build_mesh = |written| mesh::build(written, page, white);
    let build_clips = || sets.into_iter().map(|set| clip::build(set, &instances_of)).collect();
    (scene.meshes, scene.clips) = if worth_threads(&document) {
        rayon::join(|| document.meshes.into_par_iter().map(build_mesh).collect(), build_clips)
    } else {
        (document.meshes.into_iter().map(build_mesh).collect(), build_clips())
    };
    if scene.meshes.iter().flat_map(|mesh| &mesh.subsets).any(|subset| subset.material == white) {
        scene.materials.push(Material { texture: textures.of_default, ..Material::WHITE });
    }

    for placement in placements {
        let mesh = &scene.meshes[placement.mesh.index()];
        if !mesh.triangles.is_empty() {
            // The offset after the bones', if there is one, is for the vertices that follow the mesh's own frame.
            let joints = match &mesh.skin {
                Some(skin) => {
                    placement.bones.into_iter().map(Some).chain([placement.node]).take(skin.offsets.len()).collect()
                }
                None => vec![placement.node],
            };
            scene.place(placement.mesh, placement.node, joints);
        }
    }
    scene
}

/// Makes each mesh's normals agree with its winding, so that one rule lights it under any matrix. In a mirrored
/// frame they rightly disagree as written; anywhere else that is a fault.
fn orient_normals(scene: &mut Scene, written: &[Option<Location>], warnings: &mut Warnings) {
    let worlds = scene.rest_worlds();
    let mut mirrored = vec![false; scene.meshes.len()];
    for instance in scene.instances.iter().rev() {
        mirrored[instance.mesh.index()] = scene.is_mirrored(instance, &worlds);
    }
    for ((mesh, mirrored), at) in scene.meshes.iter_mut().zip(mirrored).zip(written) {
        let agreement = agreement(mesh);
        let flip = if agreement.abs() > 0.3 { agreement < 0.0 } else { mirrored };
        if flip {
            mesh.normals.iter_mut().for_each(|normal| *normal = -*normal);
        }
        warnings.add(WarningCode::InwardNormals, *at, usize::from(at.is_some() && flip != mirrored), || {
            format!("the normals of mesh {} point away from the side that is drawn; reversed", quoted(&mesh.name))
        });
    }
}

/// From 1, where normals point to the side from which triangles run clockwise, to -1.
fn agreement(mesh: &Mesh) -> f32 {
    // An odd step takes both halves of quads, and both sides of doubled faces.
    let polled = mesh.triangles.iter().step_by((mesh.triangles.len() / TRIANGLES_POLLED) | 1);
    let count = polled.len().max(1);
    let votes = polled.map(|triangle| {
        let normal: Vec3 = triangle.iter().map(|&vertex| mesh.normals[vertex as usize].normalize_or_zero()).sum();
        face_normal(&mesh.positions, triangle).dot(normal.normalize_or_zero())
    });
    votes.sum::<f32>() / count as f32
}
