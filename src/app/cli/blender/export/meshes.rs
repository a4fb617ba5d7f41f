//! Meshes and skins.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Scene;
use super::nodes::Place;
use crate::app::cli::blender::exchange::{self, Arrays, SWAP, Skin, item};
use crate::asset::{Asset, Faces, FrameId, Label, MaterialId, MaterialList, Mesh, MeshId, Placement, SkinWeights};
use crate::asset::{affine, matrix_array};
use crate::diagnostic::Result;
use crate::formats::export::invert;
use crate::formats::import::malformed;
use crate::like::indexed_normals;

pub(super) fn read(scene: &Scene, arrays: &Arrays, places: &[Place], asset: &mut Asset) -> Result<()> {
    let mut bones = Vec::new();
    for stated in &scene.meshes {
        let mut mesh = Mesh { label: Label::named(&stated.identity.name), ..Mesh::default() };
        mesh.positions = arrays.get::<Vec3>(stated.positions)?.iter().map(|&own| SWAP.transform_vector3(own)).collect();
        bones.push(match &stated.skin {
            Some(skin) => bind(&mut mesh, stated, skin, scene, arrays, places)?,
            None => Vec::new(),
        });
        add_faces(&mut mesh, stated, arrays)?;
        let material = |own: &Option<usize>| own.filter(|&own| own < asset.materials.len()).map(MaterialId::new);
        let slots: Vec<Option<MaterialId>> = stated.materials.iter().map(material).collect();
        let slots = if slots.is_empty() { vec![None] } else { slots };
        let face_slots = arrays.get::<u32>(stated.face_slots)?.iter().map(|&slot| slot.min(slots.len() as u32 - 1));
        mesh.materials = Some(MaterialList { face_slots: face_slots.collect(), slots });
        asset.meshes.push(Arc::new(mesh));
    }
    for (node, place) in scene.nodes.iter().zip(places) {
        if let Some(mesh) = node.mesh
            && !item(&asset.meshes, mesh)?.faces.sizes.is_empty()
        {
            asset.placements.push(Placement {
                mesh: MeshId::new(mesh),
                frame: Some(place.frame),
                bones: bones[mesh].clone(),
            });
        }
    }
    Ok(())
}

/// Gives it every bone of its armature, since one without weights still tells where the skin is bound.
fn bind(
    mesh: &mut Mesh,
    stated: &exchange::Mesh,
    skin: &Skin,
    scene: &Scene,
    arrays: &Arrays,
    places: &[Place],
) -> Result<Vec<FrameId>> {
    let mut frames = Vec::new();
    let mut slots = HashMap::new();
    for (index, (node, place)) in scene.nodes.iter().zip(places).enumerate() {
        if let (Some(bind), Some(parent)) = (&node.bind, node.parent)
            && (parent == skin.armature || slots.contains_key(&parent))
        {
            let offset = matrix_array(&(place.axes * invert(&affine(bind)) * affine(&skin.to_armature) * SWAP));
            let (label, bone, vertices, weights) = Default::default();
            slots.insert(index, mesh.bones.len());
            mesh.bones.push(SkinWeights { label, bone, vertices, weights, offset });
            frames.push(place.frame);
        }
    }
    let of_groups: Vec<Option<usize>> = stated.groups.iter().map(|node| slots.get(node.as_ref()?).copied()).collect();
    let groups = arrays.get::<u32>(stated.weight_groups)?.iter().map(|&group| *of_groups.get(group as usize)?);
    let weights = arrays.get::<u32>(stated.weighted_vertices)?.iter().zip(arrays.get::<f32>(stated.weights)?);
    let weights: Vec<(usize, u32, f32)> =
        groups.zip(weights).filter_map(|(slot, (&vertex, &weight))| Some((slot?, vertex, weight))).collect();
    let mut sums = vec![0.0; mesh.positions.len()];
    for &(_, vertex, weight) in &weights {
        item(&sums, vertex as usize)?;
        sums[vertex as usize] += weight;
    }
    for (slot, vertex, weight) in weights.into_iter().filter(|own| own.2 > 0.0) {
        mesh.bones[slot].vertices.push(vertex);
        mesh.bones[slot].weights.push(weight / sums[vertex as usize]);
    }
    Ok(frames)
}

/// A vertex is split where its corners differ in texture coordinates or colour.
fn add_faces(mesh: &mut Mesh, stated: &exchange::Mesh, arrays: &Arrays) -> Result<()> {
    let corners: &[u32] = arrays.get(stated.corners)?;
    let normals: &[Vec3] = arrays.get(stated.normals)?;
    let uv_sets = stated.uv_sets.iter().map(|&set| arrays.get::<Vec2>(set)).collect::<Result<Vec<_>>>()?;
    let colors: Option<&[[f32; 4]]> = stated.colors.map(|colors| arrays.get(colors)).transpose()?;
    let starts: Vec<u32> =
        arrays.get::<u32>(stated.face_starts)?.iter().copied().chain([corners.len() as u32]).collect();
    let mut counts = uv_sets.iter().map(|set| set.len()).chain(colors.map(<[_]>::len)).chain([normals.len()]);
    if counts.any(|count| count != corners.len()) || starts[0] != 0 || !starts.is_sorted() {
        return Err(malformed("a mesh has more or fewer corners than its faces"));
    }
    let is_same =
        |a: usize, b: usize| uv_sets.iter().all(|set| set[a] == set[b]) && colors.is_none_or(|all| all[a] == all[b]);
    // For each of Blender's vertices, the first corner of each one that it becomes.
    let mut forms: Vec<Vec<usize>> = vec![Vec::new(); mesh.positions.len()];
    let mut form_of_corner = Vec::with_capacity(corners.len());
    for (corner, &vertex) in corners.iter().enumerate() {
        item(&forms, vertex as usize)?;
        let own = &mut forms[vertex as usize];
        form_of_corner.push(own.iter().position(|&first| is_same(first, corner)).unwrap_or_else(|| {
            own.push(corner);
            own.len() - 1
        }));
    }
    let bases: Vec<usize> = forms.iter().scan(0, |end, own| Some(std::mem::replace(end, *end + own.len()))).collect();
    let firsts = forms.concat();
    mesh.keep_vertices(&firsts.iter().map(|&corner| corners[corner]).collect::<Vec<_>>());
    mesh.source_vertices = None;
    let downwards =
        |set: &&[Vec2]| firsts.iter().map(|&corner| Vec2::new(set[corner].x, 1.0 - set[corner].y)).collect();
    mesh.uv_sets = uv_sets.iter().map(downwards).collect();
    mesh.colors = colors.map(|all| firsts.iter().map(|&corner| all[corner]).collect()).unwrap_or_default();

    let mut order = Faces {
        sizes: starts.array_windows().map(|[start, end]| end - start).collect(),
        corners: (0..corners.len() as u32).collect(),
    };
    order.reverse();
    let vertex = |&corner: &u32| (bases[corners[corner as usize] as usize] + form_of_corner[corner as usize]) as u32;
    mesh.faces = Faces { sizes: order.sizes.clone(), corners: order.corners.iter().map(vertex).collect() };
    let normals = order.corners.iter().map(|&corner| SWAP.transform_vector3(normals[corner as usize]));
    mesh.normals = Some(indexed_normals(normals, &mesh.faces));
    Ok(())
}
