//! A mesh with its parts and materials.

use glam::Vec3;

use super::Writer;
use super::sink::{Number, Sink};
use crate::asset::repair::Placement;
use crate::asset::{Effect, EffectValue, Faces, IDENTITY, MaterialId, Mesh, PackedData, PackedLayout};

/// How many bones move each vertex.
fn bone_counts(mesh: &Mesh) -> Vec<usize> {
    let mut counts = vec![0; if mesh.bones.is_empty() { 0 } else { mesh.positions.len() }];
    let pairs = mesh.bones.iter().flat_map(|bone| bone.vertices.iter().zip(&bone.weights));
    pairs.for_each(|(&vertex, &weight)| counts[vertex as usize] += usize::from(weight > 0.0));
    counts
}

/// The vertices of a skinned mesh that no bone moves.
pub(super) fn unweighted(mesh: &Mesh) -> impl Iterator<Item = u32> {
    (0..).zip(bone_counts(mesh)).filter(|vertex| vertex.1 == 0).map(|vertex| vertex.0)
}

impl<S: Sink> Writer<'_, S> {
    pub(super) fn mesh(&mut self, placement: &Placement) {
        let mesh = &self.repaired.document.meshes[placement.mesh.index()];
        self.sink.open("Mesh", &self.speller.name(&mesh.label.name));
        self.vectors_and_faces(&mesh.positions, &mesh.faces);
        if !mesh.faces.sizes.is_empty() {
            self.attributes(mesh);
            self.material_list(mesh);
            self.skin(mesh, placement);
        }
        self.sink.close();
    }

    fn vectors_and_faces(&mut self, vectors: &[Vec3], faces: &Faces) {
        self.sink.count(vectors.len());
        self.sink.array(vectors, |sink, vector| sink.fields(vector.as_ref()));
        self.sink.count(faces.sizes.len());
        self.sink.array(faces.iter(), |sink, face| {
            sink.field(Number::Int(face.len() as u32));
            sink.list(face.iter().copied().map(Number::Int));
        });
    }

    fn attributes(&mut self, mesh: &Mesh) {
        if let Some(normals) = &mesh.normals {
            self.sink.open("MeshNormals", b"");
            self.vectors_and_faces(&normals.value.vectors, normals.value.faces.as_ref().unwrap_or(&mesh.faces));
            self.sink.close();
        }
        let sink = &mut self.sink;
        if let Some(uvs) = &mesh.uvs {
            sink.open("MeshTextureCoords", b"");
            sink.count(uvs.value.len());
            sink.array(&uvs.value, |sink, uv| sink.fields(uv.as_ref()));
            sink.close();
        }
        if let Some(colors) = mesh.color_of_each_vertex() {
            sink.open("MeshVertexColors", b"");
            sink.count(colors.len());
            sink.array((0..).zip(colors), |sink, (vertex, rgba)| {
                sink.field(Number::Int(vertex));
                sink.fields(&rgba);
                sink.mark(";");
            });
            sink.close();
        }
        for PackedData { layout, words } in mesh.packed.iter().map(|data| &data.value) {
            match layout {
                PackedLayout::Declaration(elements) => {
                    sink.open("DeclData", b"");
                    sink.count(elements.len());
                    sink.array(elements, |sink, element| {
                        element.iter().for_each(|&field| sink.field(Number::Int(field)))
                    });
                }
                PackedLayout::Fvf(code) => {
                    sink.open("FVFData", b"");
                    sink.count(*code as usize);
                }
            }
            sink.count(words.len());
            sink.ints(words);
            sink.close();
        }
        if let Some(table) = &mesh.duplication {
            sink.open("VertexDuplicationIndices", b"");
            sink.count(table.indices.len());
            sink.count(table.originals as usize);
            sink.ints(&table.indices);
            sink.close();
        }
    }

    fn material_list(&mut self, mesh: &Mesh) {
        let (face_slots, materials): (&[u32], Vec<_>) = match &mesh.materials {
            Some(list) => (&list.face_slots, list.slots.iter().map(|slot| slot.material()).collect()),
            None if self.texture.is_some() => (&vec![0; mesh.faces.sizes.len()], vec![None]),
            None => return,
        };
        self.sink.open("MeshMaterialList", b"");
        self.sink.count(materials.len());
        self.sink.count(face_slots.len());
        self.sink.ints(face_slots);
        materials.into_iter().for_each(|id| self.material(id));
        self.sink.close();
    }

    /// `None` is plain white.
    pub(super) fn material(&mut self, id: Option<MaterialId>) {
        let material = id.map(|id| &self.repaired.document.materials[id.index()]);
        let (diffuse, power, specular, emissive) = material
            .map_or(([1.0; 4], 0.0, [0.0; 3], [0.0; 3]), |own| (own.diffuse, own.power, own.specular, own.emissive));
        self.sink.open("Material", &self.speller.name(material.map_or(&[], |material| &material.label.name)));
        for values in [&diffuse[..], &[power], &specular, &emissive] {
            self.sink.fields(values);
            self.sink.mark(if values.len() > 1 { ";" } else { "" });
            self.sink.end_line();
        }
        if let Some(name) = self.texture.as_deref().or_else(|| Some(&material?.texture.as_ref()?.value)) {
            self.sink.open("TextureFilename", b"");
            self.sink.string(&self.speller.string(name));
            self.sink.close();
        }
        if let Some(effect) = material.and_then(|material| material.effect.as_ref()) {
            self.effect(effect);
        }
        self.sink.close();
    }

    fn effect(&mut self, effect: &Effect) {
        let Self { sink, speller, .. } = self;
        sink.open("EffectInstance", b"");
        sink.string(&speller.string(&effect.file));
        for parameter in &effect.parameters {
            let kind = match parameter.value {
                EffectValue::String(_) => "EffectParamString",
                EffectValue::Floats(_) => "EffectParamFloats",
                EffectValue::Word(_) => "EffectParamDWord",
            };
            sink.open(kind, b"");
            sink.string(&speller.string(&parameter.name));
            match &parameter.value {
                EffectValue::String(text) => sink.string(&speller.string(text)),
                EffectValue::Word(word) => sink.count(*word as usize),
                EffectValue::Floats(values) => {
                    sink.count(values.len());
                    sink.floats(values);
                }
            }
            sink.close();
        }
        sink.close();
    }

    /// Vertices without a weight are bound to the mesh's frame, so that Direct3D puts them where xplay does.
    fn skin(&mut self, mesh: &Mesh, placement: &Placement) {
        let Some(per_vertex) = bone_counts(mesh).into_iter().max() else { return };
        let loose: Vec<u32> = unweighted(mesh).collect();
        let full = vec![1.0; loose.len()];
        let own_frame = placement.node.filter(|_| !loose.is_empty()).map(|node| (node, &loose, &full, &IDENTITY));
        let written = placement
            .bones
            .iter()
            .zip(&mesh.bones)
            .map(|(&node, bone)| (node, &bone.vertices, &bone.weights, &bone.offset));
        let bones: Vec<_> = written.chain(own_frame).collect();

        let sink = &mut self.sink;
        sink.open("XSkinMeshHeader", b"");
        [per_vertex.max(1), (3 * per_vertex.max(1)).min(bones.len()), bones.len()]
            .into_iter()
            .for_each(|count| sink.count(count));
        sink.close();
        for (node, vertices, weights, offset) in bones {
            sink.open("SkinWeights", b"");
            sink.string(&self.node_names[node.index()]);
            sink.count(vertices.len());
            sink.ints(vertices);
            sink.floats(weights);
            sink.matrix(offset);
            sink.close();
        }
    }
}
