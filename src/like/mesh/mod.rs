//! The original's meshes with what differs in the copy, and the new ones.

mod faces;
mod geometry;
mod instances;
mod merge;
mod nearest;
mod rebuild;
mod skin;
mod weights;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2};

pub(crate) use rebuild::indexed_normals;
pub(crate) use weights::give_weights_of_neighbours;

use super::account::Account;
use super::copy::{Comparison, is_near};
use super::fit::SkinSpace;
use super::frames::Homes;
use crate::asset::edit::flatten::transform;
use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, MaterialId, Mesh, MeshId, Placement};
use crate::asset::{handedness, matrix_array};
use crate::formats::export::invert;
use geometry::Geometry;
use instances::{are_alike, drop_replaced_meshes};
use merge::{Differences, Kinship, Merged};
use rebuild::Rebuilder;
use skin::Bones;

/// So many changed forms of one instanced mesh are compared with the next.
const VARIANTS_COMPARED: usize = 8;

/// A mesh of the result, after the matrix under which it was made.
type MadeMesh = (Affine3A, MeshId);

struct Restorer<'a> {
    comparison: &'a Comparison<'a>,
    homes: &'a Homes,
    /// For each material of the copy, the result's.
    materials: &'a [Option<MaterialId>],
    result: &'a mut Asset,
    account: &'a mut Account,
    own_worlds: Vec<Affine3A>,
    /// What a rigid mesh of the copy has become in the place of one of the original, and under which matrix.
    made: HashMap<(MeshId, Option<MeshId>), Vec<MadeMesh>>,
    /// The changed forms of each of the original's meshes.
    variants: HashMap<MeshId, Vec<MeshId>>,
}

pub(super) fn restore<'a>(
    comparison: &'a Comparison<'a>,
    homes: &'a Homes,
    spaces: &[Option<SkinSpace<'_>>],
    materials: &'a [Option<MaterialId>],
    result: &'a mut Asset,
    account: &'a mut Account,
) {
    let Comparison { original, edited, outward, ref links, .. } = *comparison;
    let mut placements: Vec<Option<Placement>> = original.placements.iter().cloned().map(Some).collect();
    for (node, copy) in outward.nodes.iter().zip(&links.nodes.copies) {
        if let Some(shape) = &node.shape
            && copy.is_none_or(|frame| links.placements[frame].is_none())
            && !geometry::outlines(&original.meshes[original.placements[shape.placement].mesh.index()]).is_empty()
        {
            placements[shape.placement] = None;
            account.note("removed meshes", &shape.name);
        }
    }
    let (made, variants) = Default::default();
    let mut restorer =
        Restorer { comparison, homes, materials, result, account, own_worlds: original.rest_worlds(), made, variants };
    for (copy, space) in edited.placements.iter().zip(spaces) {
        let Some(frame) = copy.frame.map(FrameId::index) else { continue };
        let own =
            comparison.node_of(frame).and_then(|node| outward.nodes[node].shape.as_ref()).map(|own| own.placement);
        let placement = Some(match space {
            Some(space) => restorer.skinned(copy, frame, own, space),
            None => restorer.rigid(copy, frame, own),
        });
        match own {
            Some(own) => placements[own] = placement,
            None => placements.push(placement),
        }
    }
    let Restorer { result, variants, .. } = restorer;
    result.placements = placements.into_iter().flatten().collect();
    drop_replaced_meshes(result, original, &variants);
}

impl Restorer<'_> {
    fn rigid(&mut self, copy: &Placement, frame: usize, own: Option<usize>) -> Placement {
        let home = self.homes.list[frame];
        let key = (copy.mesh, own.map(|own| self.comparison.original.placements[own].mesh));
        let earlier = self.made.get(&key).into_iter().flatten().take(VARIANTS_COMPARED);
        let same = earlier.copied().find(|(matrix, _)| is_near(matrix, &home.matrix, 0.0)).map(|(_, mesh)| mesh);
        let mesh = same.unwrap_or_else(|| {
            let edited = self.geometry(copy, &home.matrix);
            let is_mirrored = handedness(&self.comparison.worlds[frame]) != handedness(&home.matrix);
            let mesh = self.merge(edited, copy, own, own, &mut Bones::default(), is_mirrored);
            self.made.entry(key).or_default().push((home.matrix, mesh));
            mesh
        });
        Placement { mesh, frame: home.frame, bones: Vec::new() }
    }

    fn skinned(&mut self, copy: &Placement, frame: usize, own: Option<usize>, space: &SkinSpace<'_>) -> Placement {
        let original = self.comparison.original;
        let like = space.like.map(|like| like.placement);
        let mut edited = self.geometry(copy, &invert(&space.outward));
        let mut bones = Bones::new(self.comparison, self.homes, copy, space, self.result);
        bones.renumber(&mut edited);
        let is_mirrored = like.is_some_and(|like| original.is_mirrored(&original.placements[like], &self.own_worlds));
        let mesh = self.merge(edited, copy, own, like, &mut bones, is_mirrored);
        let holder = like.and_then(|like| original.placements[like].frame);
        if own.is_some() {
            return Placement { mesh, frame: holder, bones: bones.frames };
        }
        // A frame after all others leaves their numbers as they are.
        let label = Label::named(&self.comparison.edited.frames[frame].label.name);
        let matrix = holder.map_or(IDENTITY, |holder| matrix_array(&self.own_worlds[holder.index()]));
        self.result.frames.push(Frame::new(label, None, matrix));
        Placement { mesh, frame: Some(FrameId::new(self.result.frames.len() - 1)), bones: bones.frames }
    }

    /// The copy's mesh in the space in which it will be written, with the result's materials.
    fn geometry(&self, copy: &Placement, inward: &Affine3A) -> Geometry {
        let edited = self.comparison.edited;
        let mut mesh = Mesh::clone(&edited.meshes[copy.mesh.index()]);
        transform(&mut mesh, &[*inward]);
        let is_mirrored = edited.is_mirrored(copy, &self.comparison.worlds) != (handedness(inward) < 0.0);
        let mut geometry = Geometry::new(&mesh, is_mirrored);
        for material in &mut geometry.materials {
            *material = material.and_then(|material| self.materials[material.index()]);
        }
        geometry
    }

    /// `own` is the original's placement that it takes, and `like` the one that lends it weights.
    fn merge(
        &mut self,
        mut edited: Geometry,
        copy: &Placement,
        own: Option<usize>,
        like: Option<usize>,
        bones: &mut Bones,
        is_mirrored: bool,
    ) -> MeshId {
        let original = self.comparison.original;
        let id = like.map(|like| original.placements[like].mesh);
        let source = id.map(|id| self.result.meshes[id.index()].clone()).unwrap_or_default();
        let before = Geometry::new(&source, is_mirrored);
        drop_fillers(&mut edited, &before, own.is_some());
        let kinship = match (own, self.comparison.known) {
            (None, _) => Kinship::Neighbour,
            (_, None) => Kinship::Source,
            _ => Kinship::ExactSource,
        };
        let merged = merge::merge(&source, &before, &mut edited, kinship);
        let edited_name = &self.comparison.edited.meshes[copy.mesh.index()].label.name;
        let node = copy.frame.and_then(|frame| self.comparison.node_of(frame.index()));
        let shape = node.and_then(|node| self.comparison.outward.nodes[node].shape.as_ref());
        let name = shape.map_or(&**edited_name, |shape| &shape.name);
        weights::warn_of_filled(merged.filled, name, &mut self.account.warnings);

        let old = id.filter(|_| own.is_some());
        let mut mesh = Mesh { label: Label::named(edited_name), ..Mesh::default() };
        if let Some(old) = old {
            let changes = changes(&merged, &before, self.stray_normals(&source, &before, edited_name));
            if changes.is_empty() && !self.homes.is_rebound {
                bones.frames.truncate(source.bones.len());
                return old;
            }
            for change in changes {
                self.account.note(change, name);
            }
            mesh = Mesh::clone(&source);
        } else {
            self.account.note("new meshes", name);
        }
        bones.give_to(&mut mesh);
        let has_normals = old.is_some() && before.has_normals;
        let usual_side = if is_mirrored { -1.0 } else { 1.0 };
        let side = if has_normals { before.side } else { usual_side };
        Rebuilder { original: &before, edited: &edited, merged: &merged, is_old: old.is_some(), side }
            .rebuild(&mut mesh);
        bones.drop_idle(&mut mesh, if old.is_some() { source.bones.len() } else { 0 });
        // Direct3D would fan it. Where the original has such polygons, its game evidently copes.
        if old.is_none() || source.concave_face_count() == 0 {
            mesh.cut_concave_faces();
        }
        self.add(mesh, old)
    }

    /// How many corners may have another normal although the artist has changed none. Blender cannot hold every normal
    /// of a folded or very thin face, and those that are computed around a concave face depend on how it is cut.
    fn stray_normals(&self, mesh: &Mesh, geometry: &Geometry, edited_name: &str) -> usize {
        match self.comparison.known {
            Some(known) if known.reshaded_meshes.contains(edited_name) => 0,
            None if geometry.has_normals || mesh.concave_face_count() == 0 => geometry.corners.len() / 50,
            _ => usize::MAX,
        }
    }

    /// Instances that were changed alike share their mesh again.
    fn add(&mut self, mesh: Mesh, old: Option<MeshId>) -> MeshId {
        let id = MeshId::new(self.result.meshes.len());
        if let Some(old) = old {
            let variants = self.variants.entry(old).or_default();
            let is_alike = |other: &&MeshId| are_alike(&self.result.meshes[other.index()], &mesh);
            if let Some(&same) = variants.iter().take(VARIANTS_COMPARED).find(is_alike) {
                return same;
            }
            variants.push(id);
        }
        self.result.meshes.push(Arc::new(mesh));
        id
    }
}

/// Exporters give a textured mesh coordinates if it has none, and some give every mesh white colours.
fn drop_fillers(edited: &mut Geometry, original: &Geometry, is_old: bool) {
    let own_sets = if is_old { original.uv_sets.len() } else { 1 };
    let is_blank = |set: &Vec<Vec2>| set.iter().all(|uv| *uv == set[0]);
    while edited.uv_sets.len() > own_sets && edited.uv_sets.pop_if(|set| is_blank(set)).is_some() {}
    if (original.colors.is_empty() || !is_old) && edited.colors.iter().flatten().all(|&channel| channel > 0.99) {
        edited.colors.clear();
    }
}

fn changes(merged: &Merged, original: &Geometry, stray_normals: usize) -> Vec<&'static str> {
    let old_corners = || merged.faces.iter().flat_map(|face| &face.corners).filter(|corner| corner.own.is_some());
    let any = |kind: fn(Differences) -> bool| old_corners().any(|corner| kind(corner.differences));
    let is_repainted = |face: &merge::Face| face.own.is_some_and(|own| original.materials[own] != face.material);
    let is_reshaped = any(|differs| differs.position) || !merged.has_own_faces;
    let turned = old_corners().filter(|corner| corner.differences.normal).count();
    let is_reshaded = turned > stray_normals;
    let all = [
        (any(|differs| differs.position), "moved vertices"),
        (!merged.has_own_faces, "changed faces"),
        (any(|differs| differs.uvs), "changed UVs"),
        (any(|differs| differs.weights), "changed weights"),
        (any(|differs| differs.color), "changed vertex colours"),
        (is_reshaded && !is_reshaped, "changed normals"),
        (merged.faces.iter().any(is_repainted), "faces with other materials"),
    ];
    all.into_iter().filter(|(is_so, _)| *is_so).map(|(_, change)| change).collect()
}
