//! A mesh with its parts.

use glam::Vec3;

use super::Writer;
use super::sink::{Number, Numbers, Sink};
use crate::asset::{Faces, Labelled, Mesh, MeshDetails, PackedData, PackedLayout, Placement};

impl<'a, S: Sink<'a>> Writer<'a, S> {
    pub(super) fn mesh(&mut self, placement: &Placement) {
        let mesh = &*self.asset.meshes[placement.mesh.index()];
        let name = match self.sharing.meshes.get_mut(&placement.mesh) {
            Some(Some(written)) => {
                let name = written.clone();
                return self.refer_to(&name, None);
            }
            Some(unwritten) => unwritten.insert(self.speller.another_name(&mesh.label.name, "Mesh")).clone(),
            None => self.speller.name(&mesh.label.name),
        };
        self.texture_slots.extend(self.asset.slot_images(mesh));
        self.open_as(b"Mesh", &name, mesh.label.guid);
        self.vectors_and_faces(&mesh.positions, &mesh.faces);
        let details = &self.details.meshes[placement.mesh.index()];
        self.attributes(mesh, details);
        if let Some(list) = &mesh.materials {
            self.material_list(list, &details.material_list);
        }
        self.skin(mesh, details, placement);
        self.close(&mesh.label);
    }

    fn vectors_and_faces(&mut self, vectors: &'a [Vec3], faces: &'a Faces) {
        self.sink.count(vectors.len());
        self.sink.array(vectors, |line, vector| line.fields(vector.as_ref()));
        self.sink.count(faces.sizes.len());
        self.sink.array(faces.iter(), |line, face| {
            line.field(Number::Int(face.len() as u32));
            line.list(face.iter().copied().map(Number::Int));
        });
    }

    fn attributes(&mut self, mesh: &'a Mesh, details: &'a MeshDetails) {
        if let Some(normals) = &mesh.normals {
            let label = &details.normals;
            self.open("MeshNormals", label);
            self.vectors_and_faces(&normals.vectors, normals.faces.as_ref().unwrap_or(&mesh.faces));
            self.close(label);
        }
        if let (Some(label), Some(uvs)) = (&details.uvs, mesh.uv_sets.first()) {
            self.open("MeshTextureCoords", label);
            self.sink.count(uvs.len());
            self.sink.array(uvs, |line, uv| line.fields(uv.as_ref()));
            self.close(label);
        }
        if let Some(Labelled { label, value: colors }) = &details.colors {
            self.open("MeshVertexColors", label);
            self.sink.count(colors.len());
            self.sink.array(colors, |line, color| {
                line.field(Number::Int(color.vertex));
                line.fields(&color.rgba);
                line.mark(b';');
            });
            self.close(label);
        }
        for data in &details.packed {
            self.packed(data);
        }
        if let Some(Labelled { label, value: table }) = &details.duplication {
            self.open("VertexDuplicationIndices", label);
            self.sink.count(table.indices.len());
            self.sink.count(table.originals as usize);
            self.sink.ints(&table.indices);
            self.close(label);
        }
    }

    fn packed(&mut self, Labelled { label, value: PackedData { layout, words } }: &'a Labelled<PackedData>) {
        match layout {
            PackedLayout::Declaration(elements) => {
                self.open("DeclData", label);
                self.sink.count(elements.len());
                self.sink.array(elements, |line, element| {
                    for &field in element {
                        line.field(Number::Int(field));
                    }
                });
            }
            PackedLayout::Fvf(code) => {
                self.open("FVFData", label);
                self.sink.count(*code as usize);
            }
        }
        self.sink.count(words.len());
        self.sink.ints(words);
        self.close(label);
    }

    fn skin(&mut self, mesh: &'a Mesh, details: &'a MeshDetails, placement: &Placement) {
        if mesh.bones.is_empty() {
            return;
        }
        let per_vertex = mesh.bone_counts().into_iter().fold(1, u32::max) as usize;
        let header = details.skin_header.clone().unwrap_or_default();
        self.open("XSkinMeshHeader", &header);
        for count in [per_vertex, (3 * per_vertex).min(mesh.bones.len()), mesh.bones.len()] {
            self.sink.count(count);
        }
        self.close(&header);
        for (bone, frame) in mesh.bones.iter().zip(&placement.bones) {
            self.open("SkinWeights", &bone.label);
            self.sink.string(&self.frame_names[frame.index()]);
            self.sink.count(bone.vertices.len());
            self.sink.ints(&bone.vertices);
            self.sink.floats(&bone.weights);
            self.sink.matrix(&bone.offset);
            self.close(&bone.label);
        }
    }
}
