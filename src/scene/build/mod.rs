//! Turns an asset into a scene.

mod mesh;
pub(crate) mod skin;

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::asset::repair::{agreement, worth_threads};
use crate::asset::{self, Asset};
use crate::scene::{Clip, Frame, Material, MaterialId, Model, Scene, Track, affine};

impl Asset {
    /// The form that plays, with the guesses about looks that [`Asset::warnings`] name.
    pub fn to_model(&self) -> Model {
        self.clone().into_model()
    }

    /// As [`Asset::to_model`], without copying the large arrays.
    pub fn into_model(self) -> Model {
        let mut scene = build_as_written(self);
        orient_normals(&mut scene);
        Model::new(scene)
    }
}

/// The scene with its normals as the asset has them.
pub(crate) fn build_as_written(asset: Asset) -> Scene {
    let Asset { frames, meshes, placements, materials, textures, clips, origin, .. } = asset;
    let frame = |frame: asset::Frame| Frame::new(frame.label.name.shared(), frame.parent, affine(&frame.matrix));
    let mut scene = Scene {
        frames: frames.into_iter().map(frame).collect(),
        materials: materials.iter().map(build_material).collect(),
        textures,
        origin: asset::Origin { files: None, ..origin },
        ..Scene::default()
    };
    let white = MaterialId::new(scene.materials.len());
    let build_mesh = |written| mesh::build(Arc::unwrap_or_clone(written), white);
    let build_clips = || clips.into_iter().map(build_clip).collect();
    (scene.meshes, scene.clips) = if worth_threads(meshes.iter().map(|mesh| &**mesh)) {
        rayon::join(|| meshes.into_par_iter().map(build_mesh).collect(), build_clips)
    } else {
        (meshes.into_iter().map(build_mesh).collect(), build_clips())
    };
    if scene.meshes.iter().flat_map(|mesh| &mesh.subsets).any(|subset| subset.material == white) {
        scene.materials.push(Material::WHITE);
    }

    for placement in placements {
        let mesh = &scene.meshes[placement.mesh.index()];
        if !mesh.triangles.is_empty() {
            // The offset after the bones', if there is one, is for the vertices that follow the mesh's own frame.
            let joints = match &mesh.skin {
                Some(skin) => {
                    placement.bones.into_iter().map(Some).chain([placement.frame]).take(skin.offsets.len()).collect()
                }
                None => vec![placement.frame],
            };
            scene.place(placement.mesh, placement.frame, joints);
        }
    }
    scene
}

fn build_material(material: &asset::Material) -> Material {
    let asset::Surface { color_map, normal_map, sphere, light_map, two_sided, unlit, blend, .. } = material.surface;
    Material {
        name: material.label.name.to_string(),
        diffuse: material.guessed_diffuse.unwrap_or(material.diffuse),
        specular: material.specular,
        power: material.power,
        emissive: material.emissive,
        texture: material.guessed_color_map.or(color_map),
        normal_map,
        sphere,
        light_map,
        unlit,
        two_sided,
        blend,
    }
}

fn build_clip(clip: asset::Clip) -> Clip {
    let mut built = HashMap::new();
    let track = |asset::Track { frame, animation }: &asset::Track| {
        let channels = built.entry(Arc::as_ptr(animation)).or_insert_with(|| Arc::new(animation.channels()));
        Track { frame: *frame, channels: channels.clone() }
    };
    let tracks = clip.tracks.iter().map(track).collect();
    Clip { name: clip.label.name.to_string(), ticks: clip.ticks, ticks_per_second: clip.rate, tracks }
}

/// Makes each mesh's normals agree with its winding, so that one rule lights it under any matrix.
fn orient_normals(scene: &mut Scene) {
    let worlds = scene.rest_worlds();
    let mut mirrored = vec![false; scene.meshes.len()];
    for instance in scene.instances.iter().rev() {
        mirrored[instance.mesh.index()] = scene.is_mirrored(instance, &worlds);
    }
    for (mesh, mirrored) in scene.meshes.iter_mut().zip(mirrored) {
        let triangles = mesh.triangles.iter().map(|triangle| (&triangle[..], &triangle[..]));
        if !agreement(&mesh.positions, &mesh.normals, triangles, mesh.triangles.len()).unwrap_or(!mirrored) {
            for normal in &mut mesh.normals {
                *normal = -*normal;
            }
        }
    }
}
