//! Meshes.

use super::document::Value::{Int, Text};
use super::document::{Document, ObjectId, Written};
use crate::formats::export::{Placing, Polygons, Shape};

/// `materials` gives, for each subset, its place among the materials that are connected to the mesh's nodes.
pub(super) fn write(
    out: &mut Document<'_>,
    shape: &Shape,
    polygons: &Polygons,
    materials: &[i32],
) -> Written<ObjectId> {
    let placing = Placing::new(shape.matrix);
    let corners = || polygons.faces.corners.iter().map(|&corner| corner as i32);
    out.object(["Geometry", "Geometry", "Mesh"], &shape.name, |out| {
        out.leaf("GeometryVersion", Int(124))?;
        out.doubles("Vertices", polygons.positions.iter().flat_map(|&position| placing.position(position).to_array()))?;
        out.ints("PolygonVertexIndex", polygons.faces.iter().flat_map(with_end_marked))?;

        let mut layers = Layers(Vec::new());
        layers.add(out, ("LayerElementNormal", 0), "", ["ByPolygonVertex", "IndexToDirect"], |out| {
            out.doubles("Normals", polygons.normals.iter().flat_map(|&normal| placing.normal(normal).to_array()))?;
            out.ints("NormalsIndex", polygons.normal_corners.iter().map(|&normal| normal as i32))
        })?;
        if !polygons.colors.is_empty() {
            layers.add(out, ("LayerElementColor", 0), "Color", ["ByPolygonVertex", "IndexToDirect"], |out| {
                out.doubles("Colors", polygons.colors.as_flattened().iter().map(|channel| channel.clamp(0.0, 1.0)))?;
                out.ints("ColorIndex", corners())
            })?;
        }
        for (set, uvs) in (0..).zip(&polygons.uv_sets) {
            let name = if set == 0 { "UVMap".to_owned() } else { format!("UVMap{}", set + 1) };
            layers.add(out, ("LayerElementUV", set), &name, ["ByPolygonVertex", "IndexToDirect"], |out| {
                out.doubles("UV", uvs.iter().flat_map(|uv| uv.to_array()))?;
                out.ints("UVIndex", corners())
            })?;
        }
        layers.add(out, ("LayerElementMaterial", 0), "", ["ByPolygon", "IndexToDirect"], |out| {
            out.ints("Materials", polygons.subsets.iter().map(|&subset| materials[subset as usize]))
        })?;
        layers.finish(out)
    })
}

/// The last corner of a face has its bits inverted.
fn with_end_marked(face: &[u32]) -> impl Iterator<Item = i32> {
    (1..).zip(face).map(|(count, &corner)| if count == face.len() { !(corner as i32) } else { corner as i32 })
}

/// The kind of each layer element that has been written, and its layer.
struct Layers(Vec<(&'static str, i32)>);

impl Layers {
    fn add(
        &mut self,
        out: &mut Document<'_>,
        (kind, layer): (&'static str, i32),
        name: &str,
        [mapping, reference]: [&str; 2],
        values: impl FnOnce(&mut Document<'_>) -> Written,
    ) -> Written {
        self.0.push((kind, layer));
        out.record(kind, &[Int(layer)], |out| {
            out.leaves(&[
                ("Version", Int(101)),
                ("Name", Text(name)),
                ("MappingInformationType", Text(mapping)),
                ("ReferenceInformationType", Text(reference)),
            ])?;
            values(out)
        })
    }

    fn finish(mut self, out: &mut Document<'_>) -> Written {
        self.0.sort_by_key(|element| element.1);
        for elements in self.0.chunk_by(|a, b| a.1 == b.1) {
            out.record("Layer", &[Int(elements[0].1)], |out| {
                out.leaf("Version", Int(100))?;
                for &(kind, layer) in elements {
                    out.record("LayerElement", &[], |out| {
                        out.leaves(&[("Type", Text(kind)), ("TypedIndex", Int(layer))])
                    })?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
