//! Takes a model's meshes and frames out, and keeps what refers to them in order.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::Affine3A;

use crate::asset::{Asset, FrameId, Label, MaterialId, Mesh, MeshId, Placement, SkinWeights, Track};
use crate::asset::{affine, matrix_array};
use crate::diagnostic::{Budget, Error, Result, quoted};

/// A mesh with all its places.
pub(crate) struct PlacedMesh {
    pub mesh: Arc<Mesh>,
    /// Their mesh numbers mean nothing.
    pub placements: Vec<Placement>,
}

impl Asset {
    /// What changing it may add: four numbers for each that it holds, besides what any file is allowed.
    pub(crate) fn budget(&self) -> Budget {
        let meshes = self.meshes.iter().map(|mesh| 8 * mesh.positions.len() + 2 * mesh.value_count());
        let tracks = self.clips.iter().flat_map(|clip| clip.tracks.chunk_by(Track::shares_keys_with));
        let keys = tracks.map(|shared| 32 + shared[0].animation.value_count());
        Budget::for_input(meshes.chain(keys).sum::<usize>() / 4)
    }

    /// Of its frames, meshes, materials and clips.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &Label> {
        let frames = self.frames.iter().map(|frame| &frame.label);
        let meshes = self.meshes.iter().map(|mesh| &mesh.label);
        let materials = self.materials.iter().map(|material| &material.label);
        frames.chain(meshes).chain(materials).chain(self.clips.iter().map(|clip| &clip.label))
    }

    pub(crate) fn take_meshes(&mut self) -> Vec<PlacedMesh> {
        let mut all: Vec<_> = self.meshes.drain(..).map(|mesh| PlacedMesh { mesh, placements: Vec::new() }).collect();
        for placement in self.placements.drain(..) {
            all[placement.mesh.index()].placements.push(placement);
        }
        all
    }

    pub(crate) fn add_meshes(&mut self, meshes: impl IntoIterator<Item = PlacedMesh>) {
        for PlacedMesh { mesh, placements } in meshes {
            let id = MeshId::new(self.meshes.len());
            self.meshes.push(mesh);
            self.placements.extend(placements.into_iter().map(|placement| Placement { mesh: id, ..placement }));
        }
    }

    /// For each material, whether a mesh lists it.
    pub(crate) fn listed_materials(&self) -> Vec<bool> {
        let mut listed = vec![false; self.materials.len()];
        let lists = self.meshes.iter().filter_map(|mesh| mesh.materials.as_ref());
        for id in lists.flat_map(|list| &list.slots).flatten() {
            listed[id.index()] = true;
        }
        listed
    }

    /// `kept` must have every material that a mesh lists. The textures of the others go too.
    pub(crate) fn keep_materials(&mut self, kept: &[bool]) {
        if !kept.contains(&false) {
            return;
        }
        let new_places = keep(&mut self.materials, kept);
        let lists = self.meshes.iter_mut().flat_map(|mesh| &mut Arc::make_mut(mesh).materials);
        for id in lists.flat_map(|list| &mut list.slots).flatten() {
            *id = MaterialId::new(new_places[id.index()]);
        }
        self.drop_unused_textures();
    }

    /// `gone` has all the frames below each of its frames, and none that holds a mesh. What such a frame moved as a
    /// bone then moves with the nearest frame above it.
    pub(crate) fn remove_frames(&mut self, gone: &[bool]) -> Result<()> {
        if !gone.contains(&true) {
            return Ok(());
        }
        let heirs = self.heirs(gone);
        let budget = self.budget();
        for PlacedMesh { mesh, placements } in self.take_meshes() {
            if !placements.iter().flat_map(|placement| &placement.bones).any(|bone| gone[bone.index()]) {
                self.add_meshes([PlacedMesh { mesh, placements }]);
                continue;
            }
            budget.spend(placements.len() - 1, 8 * mesh.value_count())?;
            for mut placement in placements {
                let mut mesh = Mesh::clone(&mesh);
                hand_weights_up(&mut mesh, &mut placement, &heirs)?;
                self.add_meshes([PlacedMesh { mesh: Arc::new(mesh), placements: vec![placement] }]);
            }
        }
        for clip in &mut self.clips {
            clip.tracks.retain(|track| !gone[track.frame.index()]);
        }
        let new_places = keep(&mut self.frames, &gone.iter().map(|gone| !gone).collect::<Vec<_>>());
        self.renumber_frames(|id| FrameId::new(new_places[id.index()]));
        Ok(())
    }

    fn heirs(&self, gone: &[bool]) -> Vec<Heir> {
        let mut heirs: Vec<Heir> = Vec::with_capacity(gone.len());
        for (index, frame) in self.frames.iter().enumerate() {
            heirs.push(match frame.parent.map(|parent| heirs[parent.index()]) {
                _ if !gone[index] => Heir { frame: Some(FrameId::new(index)), matrix: Affine3A::IDENTITY },
                Some(above) => Heir { frame: above.frame, matrix: above.matrix * affine(&frame.matrix) },
                None => Heir { frame: None, matrix: Affine3A::IDENTITY },
            });
        }
        heirs
    }
}

/// Returns the new place of each item that is kept.
fn keep<T>(items: &mut Vec<T>, kept: &[bool]) -> Vec<usize> {
    let mut new_places = Vec::with_capacity(kept.len());
    for (item, &is_kept) in std::mem::take(items).into_iter().zip(kept) {
        new_places.push(items.len());
        if is_kept {
            items.push(item);
        }
    }
    new_places
}

/// The nearest frame that stays: the frame itself, or one above it.
#[derive(Clone, Copy)]
struct Heir {
    frame: Option<FrameId>,
    /// From the frame's space to the heir's.
    matrix: Affine3A,
}

fn hand_weights_up(mesh: &mut Mesh, placement: &mut Placement, heirs: &[Heir]) -> Result<()> {
    let bones = std::mem::take(&mut mesh.bones).into_iter().zip(std::mem::take(&mut placement.bones));
    let (staying, going): (Vec<_>, Vec<_>) = bones.partition(|(_, frame)| heirs[frame.index()].frame == Some(*frame));
    (mesh.bones, placement.bones) = staying.into_iter().unzip();
    let mut places: HashMap<FrameId, usize> = placement.bones.iter().copied().zip(0..).collect();
    for (mut bone, frame) in going.into_iter().filter(|(bone, _)| !bone.vertices.is_empty()) {
        let Heir { frame: Some(heir), matrix } = heirs[frame.index()] else {
            let (bone, mesh) = (quoted(&bone.bone), quoted(&mesh.label.name));
            return Err(Error::argument(format!("bone {bone} moves mesh {mesh}, and no frame above it would be left")));
        };
        let place = *places.entry(heir).or_insert(mesh.bones.len());
        if let Some(own) = mesh.bones.get_mut(place) {
            own.vertices.append(&mut bone.vertices);
            own.weights.append(&mut bone.weights);
        } else {
            bone.offset = matrix_array(&(matrix * affine(&bone.offset)));
            mesh.bones.push(bone);
            placement.bones.push(heir);
        }
    }
    mesh.bones.iter_mut().for_each(sum_repeated_weights);
    Ok(())
}

pub(super) fn sum_repeated_weights(bone: &mut SkinWeights) {
    let mut sums: BTreeMap<u32, f32> = BTreeMap::new();
    for (&vertex, &weight) in bone.vertices.iter().zip(&bone.weights) {
        *sums.entry(vertex).or_default() += weight;
    }
    (bone.vertices, bone.weights) = sums.into_iter().unzip();
}
