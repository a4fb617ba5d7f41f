//! Rules that are met by splitting a mesh into pieces.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::{called, meshes_of, used_materials};
use crate::asset::edit::split::split_meshes;
use crate::asset::{Asset, Material, MaterialId, Mesh, SourceFormat};
use crate::diagnostic::Result;
use crate::engines::rule::{Draft, File, Rule, of_first};

/// The most vertices that an engine's indices reach. A mesh is mended as a whole, however they are counted.
pub(in crate::engines) enum FewVerticesIn {
    Mesh(usize),
    Material(usize),
    /// A glTF file's are counted by [`gltf::Plain`](super::gltf::Plain), since its reader joins them.
    Accessor(usize),
}

impl FewVerticesIn {
    fn most(&self) -> usize {
        let (Self::Mesh(most) | Self::Material(most) | Self::Accessor(most)) = *self;
        most
    }

    fn count(&self, mesh: &Mesh) -> usize {
        if !matches!(self, Self::Material(_)) || mesh.positions.len() <= self.most() {
            return mesh.positions.len();
        }
        let mut used: HashMap<u32, HashSet<u32>> = HashMap::new();
        for (slot, &vertex) in mesh.corner_slots().into_iter().zip(&mesh.faces.corners) {
            used.entry(slot).or_default().insert(vertex);
        }
        used.values().map(HashSet::len).max().unwrap_or(0)
    }
}

impl Rule for FewVerticesIn {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        if file.format == SourceFormat::Gltf {
            return Vec::new();
        }
        let whole = if matches!(self, Self::Material(_)) { "for one material of a mesh" } else { "in a mesh" };
        of_first(meshes_of(asset).filter(|mesh| self.count(mesh) > self.most()), |mesh| {
            format!("takes {} vertices {whole}, and {} has {}", self.most(), called(mesh), self.count(mesh))
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let pieces_of = |_: &Asset, mesh: &Mesh| {
            (mesh.positions.len() > self.most() && !mesh.faces.sizes.is_empty()).then(|| {
                let slot = |face: usize| mesh.materials.as_ref().map(|list| list.face_slots[face]);
                fill_pieces(&mesh.faces.iter().collect::<Vec<_>>(), slot, self.most())
            })
        };
        split_meshes(asset, pieces_of, &options.budget)
    }
}

/// The most bones that a shader is given for a mesh.
pub(in crate::engines) struct FewBones(pub usize);

impl Rule for FewBones {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| mesh.bones.len() > self.0), |mesh| {
            format!("skins {} bones of a mesh in a shader, and {} has {}", self.0, called(mesh), mesh.bones.len())
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let pieces_of = |_: &Asset, mesh: &Mesh| {
            (mesh.bones.len() > self.0 && !mesh.faces.sizes.is_empty()).then(|| {
                let bones = bones_of_faces(mesh);
                let faces: Vec<&[u32]> = bones.iter().map(Vec::as_slice).collect();
                fill_pieces(&faces, |face| bones[face].iter().max(), self.0)
            })
        };
        split_meshes(asset, pieces_of, &options.budget)
    }
}

fn bones_of_faces(mesh: &Mesh) -> Vec<Vec<u32>> {
    let mut of_vertex = vec![Vec::new(); mesh.positions.len()];
    for (number, bone) in (0..).zip(&mesh.bones) {
        for (&vertex, _) in bone.vertices.iter().zip(&bone.weights).filter(|pair| *pair.1 > 0.0) {
            of_vertex[vertex as usize].push(number);
        }
    }
    let of_face = |face: &[u32]| {
        let mut bones: Vec<u32> = face.iter().flat_map(|&vertex| &of_vertex[vertex as usize]).copied().collect();
        bones.sort_unstable();
        bones.dedup();
        bones
    };
    mesh.faces.iter().map(of_face).collect()
}

/// Numbers the piece of each face, so that the faces of a piece need at most `most` different things. They are taken
/// in the order of `rank`, which should bring together those that need the same.
fn fill_pieces<R: Ord>(needs: &[&[u32]], rank: impl Fn(usize) -> R, most: usize) -> Vec<u32> {
    let mut order: Vec<usize> = (0..needs.len()).collect();
    order.sort_by_key(|&face| rank(face));
    let mut pieces = vec![0; needs.len()];
    let mut piece = 0;
    let mut held: HashSet<u32> = HashSet::new();
    for face in order {
        held.extend(needs[face]);
        if held.len() > most {
            piece += 1;
            held = needs[face].iter().copied().collect();
        }
        pieces[face] = piece;
    }
    pieces
}

/// Blitz3D makes one surface of all the faces of a mesh whose brushes are equal, with 16-bit indices. The faces that
/// do not fit get a brush that differs too little to be seen.
pub(in crate::engines) struct SmallSurfaces;

const SURFACE_VERTICES: usize = 65_535;

/// The faces of each surface that has too many vertices, with their numbers.
fn large_surfaces<'a>(asset: &Asset, mesh: &'a Mesh) -> Vec<Vec<(usize, &'a [u32])>> {
    if mesh.positions.len() <= SURFACE_VERTICES {
        return Vec::new();
    }
    let slots = asset.slots_of(mesh);
    let mut surfaces: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (number, face) in mesh.faces.iter().enumerate() {
        let material = mesh.materials.as_ref().and_then(|list| slots[list.face_slots[number] as usize]);
        surfaces.entry(material.map(|own| (colors_of(own), own.surface.color_map))).or_default().push((number, face));
    }
    let vertices = |faces: &[(usize, &[u32])]| faces.iter().flat_map(|face| face.1).collect::<HashSet<_>>().len();
    surfaces.into_values().filter(|faces| vertices(faces) > SURFACE_VERTICES).collect()
}

impl Rule for SmallSurfaces {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| !large_surfaces(asset, mesh).is_empty()), |mesh| {
            format!("takes {SURFACE_VERTICES} vertices for one material of a mesh, and {} has more", called(mesh))
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        asset.give_normals();
        for index in 0..asset.meshes.len() {
            Arc::make_mut(&mut asset.meshes[index]).give_each_vertex_one_normal(&options.budget)?;
            if asset.meshes[index].positions.len() <= SURFACE_VERTICES {
                continue;
            }
            asset.give_default_materials();
            let mesh = asset.meshes[index].clone();
            let Some(mut list) = mesh.materials.clone() else { continue };
            let mut new_slots = HashMap::new();
            for faces in large_surfaces(asset, &mesh) {
                let corners: Vec<&[u32]> = faces.iter().map(|face| face.1).collect();
                let pieces = fill_pieces(&corners, |_| (), SURFACE_VERTICES);
                for (&(face, _), piece) in faces.iter().zip(pieces).filter(|face| face.1 > 0) {
                    let slot = list.face_slots[face];
                    list.face_slots[face] = *new_slots.entry((slot, piece)).or_insert_with(|| {
                        list.slots.push(list.slots[slot as usize].map(|id| add_variant(asset, id, piece)));
                        list.slots.len() as u32 - 1
                    });
                }
            }
            Arc::make_mut(&mut asset.meshes[index]).materials = Some(list);
        }
        Ok(())
    }
}

fn add_variant(asset: &mut Asset, id: MaterialId, number: u32) -> MaterialId {
    let mut material = asset.materials[id.index()].clone();
    for color in material.guessed_diffuse.iter_mut().chain([&mut material.diffuse]) {
        color[2] = (color[2] - number as f32 * 1e-5).abs();
    }
    asset.materials.push(material);
    MaterialId::new(asset.materials.len() - 1)
}

/// Where all materials of a mesh name one texture, DarkBASIC draws all its faces with the first.
pub(in crate::engines) struct ColorsApart;

fn colors_of(material: &Material) -> [u32; 7] {
    let ([red, green, blue, alpha], glow) = (material.diffuse, material.emissive);
    [red, green, blue, alpha, glow[0], glow[1], glow[2]].map(f32::to_bits)
}

fn hides_colors(asset: &Asset, mesh: &Mesh) -> bool {
    let listed = mesh.materials.iter().flat_map(|list| &list.slots).flatten();
    let mut listed = listed.map(|id| &asset.materials[id.index()]).peekable();
    let texture = |own: &Material| own.surface.color_map.map(|id| asset.textures[id.index()].name());
    let Some(&first) = listed.peek().filter(|first| texture(first).is_some()) else { return false };
    listed.all(|other| texture(other) == texture(first))
        && used_materials(mesh).into_iter().any(|id| colors_of(&asset.materials[id.index()]) != colors_of(first))
}

impl Rule for ColorsApart {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| hides_colors(asset, mesh)), |mesh| {
            format!("gives all of {} one colour, since its materials name one texture", called(mesh))
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let pieces_of = |asset: &Asset, mesh: &Mesh| {
            if !hides_colors(asset, mesh) {
                return None;
            }
            let list = mesh.materials.as_ref()?;
            let mut numbers = HashMap::new();
            let mut piece_of = |colors| {
                let next = numbers.len() as u32;
                *numbers.entry(colors).or_insert(next)
            };
            let colors = list.slots.iter().map(|slot| slot.map(|id| colors_of(&asset.materials[id.index()])));
            let of_slot: Vec<u32> = colors.map(&mut piece_of).collect();
            Some(list.face_slots.iter().map(|&slot| of_slot[slot as usize]).collect())
        };
        split_meshes(asset, pieces_of, &options.budget)
    }
}
