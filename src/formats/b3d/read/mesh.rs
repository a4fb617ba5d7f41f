//! `MESH`: vertices, and a run of triangles for each brush.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use super::chunks::{Chunk, floats_at};
use crate::asset::{Asset, Label, Material, MaterialId, MaterialList, Mesh, Normals};
use crate::diagnostic::{Budget, Result, WarningCode, Warnings, counted};
use crate::formats::b3d::brush::{Brush, effect, flag};
use crate::formats::b3d::{NONE, VERTEX_COLORS, VERTEX_NORMALS};

const MOST_UV_SETS: usize = 8;
const MOST_UV_COMPONENTS: usize = 4;

pub(super) struct WrittenMesh {
    pub mesh: Mesh,
    /// Of each `TRIS`, which is a material slot even if another has its brush: Luanti gives each a texture.
    brushes: Vec<i32>,
    face_slots: Vec<u32>,
}

impl WrittenMesh {
    pub fn read(mut chunk: Chunk<'_>, label: Label) -> Result<Self> {
        let mut written = Self { mesh: Mesh { label, ..Mesh::default() }, brushes: Vec::new(), face_slots: Vec::new() };
        let own_brush = chunk.int()?;
        while let Some(mut part) = chunk.child()? {
            match &part.tag {
                b"VRTS" if !written.mesh.positions.is_empty() => return Err(part.malformed("is the mesh's second")),
                b"VRTS" => read_vertices(part, &mut written.mesh)?,
                b"TRIS" => {
                    let brush = part.int()?;
                    let faces = &mut written.mesh.faces;
                    faces.corners.extend(part.records(3)?.iter().map(|&word| u32::from_le_bytes(word)));
                    faces.sizes.resize(faces.corners.len() / 3, 3);
                    written.face_slots.resize(faces.sizes.len(), written.brushes.len() as u32);
                    written.brushes.push(if brush == NONE { own_brush } else { brush });
                }
                _ => {}
            }
        }
        Ok(written)
    }

    /// The file has so many `brushes`.
    pub fn finish(self, brushes: usize, warnings: &mut Warnings) -> Mesh {
        let Self { mut mesh, face_slots, brushes: numbers } = self;
        let material = |&number: &i32| usize::try_from(number).ok().filter(|&own| own < brushes).map(MaterialId::new);
        let lacking = numbers.iter().filter(|&number| *number != NONE && material(number).is_none()).count();
        warnings.add(WarningCode::MaterialIndexOutOfRange, mesh.label.at, lacking, || {
            format!(
                "triangles have a brush that the file ({}) lacks; drawn white",
                counted(brushes, "brush", "brushes")
            )
        });
        if !numbers.is_empty() {
            mesh.materials = Some(MaterialList { face_slots, slots: numbers.iter().map(material).collect() });
        }
        mesh
    }
}

fn read_vertices(mut chunk: Chunk<'_>, mesh: &mut Mesh) -> Result<()> {
    let flags = chunk.int()?;
    let sets = chunk.count(MOST_UV_SETS, "UV sets")?;
    let components = chunk.count(MOST_UV_COMPONENTS, "numbers in a UV")?;
    let (has_normals, has_colors) = (flags & VERTEX_NORMALS != 0, flags & VERTEX_COLORS != 0);
    let colors_at = if has_normals { 6 } else { 3 };
    let uvs_at = colors_at + if has_colors { 4 } else { 0 };
    let width = uvs_at + sets * components;
    let vertices = chunk.records(width)?.chunks_exact(width);

    let vectors = |first: usize| vertices.clone().map(|vertex| Vec3::from(floats_at(vertex, first))).collect();
    mesh.positions = vectors(0);
    mesh.normals = has_normals.then(|| Normals { vectors: vectors(3), faces: None });
    if has_colors {
        mesh.colors =
            vertices.clone().map(|vertex| floats_at(vertex, colors_at).map(|own| own.clamp(0.0, 1.0))).collect();
    }
    if components >= 2 {
        let set = |first: usize| vertices.clone().map(|vertex| Vec2::from(floats_at(vertex, first))).collect();
        mesh.uv_sets = (0..sets).map(|number| set(uvs_at + number * components)).collect();
    }
    Ok(())
}

/// What a brush does to its vertices, which an asset has built into them.
#[derive(Clone, Copy, PartialEq)]
struct Painting {
    /// Each channel that takes the place of the vertex's.
    color: [Option<f32>; 4],
    /// For the colour map and the light map: the file's UV set, and where the image lies on it.
    maps: [(usize, Affine2); 2],
}

impl Painting {
    const NONE: Self = Self { color: [None; 4], maps: [(0, Affine2::IDENTITY), (1, Affine2::IDENTITY)] };

    /// `says_uv_sets` tells whether any layer of the file asks for the second set.
    fn of(material: &Material, mesh: &Mesh, says_uv_sets: bool) -> Self {
        let Some(brush) = material.native::<Brush>() else { return Self::NONE };
        let mut painting = Self::NONE;
        if !mesh.colors.is_empty() {
            let [red, green, blue, alpha] = material.diffuse.map(Some);
            if !brush.has(effect::VERTEX_COLORS) {
                painting.color = [red, green, blue, None];
            }
            if !brush.has(effect::VERTEX_ALPHA) {
                painting.color[3] = alpha;
            }
        }
        let roles = brush.roles();
        if let Some(layer) = brush.layer(roles.color) {
            painting.maps[0].1 = layer.transform();
        }
        if let Some(layer) = brush.layer(roles.light) {
            let is_on_second = (layer.has(flag::SECOND_UVS) || !says_uv_sets) && mesh.uv_sets.len() > 1;
            painting.maps[1] = (usize::from(is_on_second), layer.transform());
        }
        painting
    }

    fn paint(&self, mesh: &mut Mesh, vertex: usize) {
        if let Some(color) = mesh.colors.get_mut(vertex) {
            *color = std::array::from_fn(|channel| self.color[channel].unwrap_or(color[channel]));
        }
        let uvs = self.maps.map(|(set, transform)| Some(transform.transform_point2(mesh.uv_sets.get(set)?[vertex])));
        for (set, uv) in mesh.uv_sets.iter_mut().zip(uvs) {
            set[vertex] = uv.filter(|uv| uv.is_finite()).unwrap_or_default();
        }
    }
}

/// Builds each brush's UV transforms into the vertices, and its colour where it does not ask for theirs.
pub(super) fn apply_brushes(asset: &mut Asset, budget: &Budget) -> Result<()> {
    let brushes = asset.materials.iter().filter_map(Material::native::<Brush>);
    let mut layers = brushes.flat_map(|brush| brush.layers.iter().flatten());
    let says_uv_sets = layers.any(|layer| layer.has(flag::SECOND_UVS));
    for mesh in &mut asset.meshes {
        let Some(list) = &mesh.materials else { continue };
        let painting = |slot: &Option<MaterialId>| {
            slot.map_or(Painting::NONE, |id| Painting::of(&asset.materials[id.index()], mesh, says_uv_sets))
        };
        let paintings: Vec<Painting> = list.slots.iter().map(painting).collect();
        if paintings.iter().any(|painting| *painting != Painting::NONE) {
            paint(Arc::make_mut(mesh), &paintings, budget)?;
        }
    }
    Ok(())
}

fn paint(mesh: &mut Mesh, paintings: &[Painting], budget: &Budget) -> Result<()> {
    if paintings.iter().all(|painting| painting.color.iter().all(Option::is_some)) {
        mesh.colors.clear();
    }
    if mesh.uv_sets.len() == 1 && paintings.iter().any(|painting| painting.maps[1].0 == 0) {
        mesh.uv_sets.push(mesh.uv_sets[0].clone());
    }
    let slots = mesh.corner_slots();
    if mesh.shares_vertices(|corner| slots[corner]) {
        mesh.separate_vertices(|corner| slots[corner], budget)?;
    }
    let mut owners = vec![None; mesh.positions.len()];
    for (&vertex, &slot) in mesh.faces.corners.iter().zip(&slots) {
        owners[vertex as usize] = Some(slot as usize);
    }
    for (vertex, owner) in owners.into_iter().enumerate() {
        if let Some(slot) = owner {
            paintings[slot].paint(mesh, vertex);
        }
    }
    Ok(())
}
