//! `Mesh` and its parts.

use super::Parser;
use super::kind::MeshPart;
use crate::asset::*;
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode};
use crate::formats::x::document::{FrameIndex, WrittenMesh};
use crate::formats::x::read::tokens::{Token, Tokens};

impl<T: Tokens> Parser<'_, T> {
    pub(super) fn mesh(&mut self, label: Label, frame: Option<FrameIndex>) -> Result<()> {
        let count = self.count()?;
        let positions = self.floats_quietly(count);
        if positions.len() < count {
            self.fail_if_cut_off()?;
            let found = match self.tokens.peek()? {
                Token::Word(word) => crate::diagnostic::quoted(&String::from_utf8_lossy(word)),
                _ => "its end".into(),
            };
            let cause =
                format!("a Mesh counts {count} vertices, but its numbers stop at {found} after {}", positions.len());
            return Err(Error::new(ErrorKind::Malformed, cause).at(self.tokens.location()));
        }
        let faces = if count == 0 { self.empty_mesh(&label)? } else { self.mesh_faces()? };
        if let Some(scope) = self.scopes.last_mut() {
            scope.mesh = Some(MeshId::new(self.document.meshes.len()));
        }
        let mesh = Mesh { label, positions, faces, ..Mesh::default() };
        self.document.meshes.push(WrittenMesh { mesh, frame, ..WrittenMesh::default() });
        Ok(())
    }

    /// One exporter writes an empty mesh as 0, one vector, and no face count.
    fn empty_mesh(&mut self, label: &Label) -> Result<Faces> {
        if self.tokens.skip_floats() == 0 {
            return self.mesh_faces();
        }
        self.warnings.add(WarningCode::NoFaceCount, label.at, 1, || {
            "a Mesh counts 0 vertices but holds some; read as an empty mesh".into()
        });
        while self.tokens.float().is_some() {}
        Ok(Faces::default())
    }

    fn mesh_faces(&mut self) -> Result<Faces> {
        let count = self.face_count()?;
        self.faces(count, Faces::default())
    }

    /// Where each vertex has one normal, these repeat the mesh's faces. They are kept only once they differ.
    fn normal_faces(&mut self, mesh: usize) -> Result<Option<Faces>> {
        let (count, own) = (self.face_count()?, &self.document.meshes[mesh].mesh.faces);
        if count != own.sizes.len() {
            return self.faces(count, Faces::default()).map(Some);
        }
        let (mut part, mut faces, mut corners) = (Faces::default(), 0, 0);
        for sizes in own.sizes.chunks(Faces::BATCH) {
            let whole = self.tokens.faces(sizes.len(), &mut part);
            if part.sizes != sizes || !own.corners[corners..].starts_with(&part.corners) {
                part.sizes.splice(..0, own.sizes[..faces].iter().copied());
                part.corners.splice(..0, own.corners[..corners].iter().copied());
                let rest = count - part.sizes.len();
                return if whole { self.faces(rest, part) } else { self.short().map(|()| part) }.map(Some);
            }
            (faces, corners) = (faces + sizes.len(), corners + part.corners.len());
            part.sizes.clear();
            part.corners.clear();
        }
        Ok(None)
    }

    fn face_count(&mut self) -> Result<usize> {
        self.count_after_floats().map_or_else(|| self.short().map(|()| 0), Ok)
    }

    /// Reads a part of the mesh `open`, or of the latest mesh. False if there is none, or it has such a part already.
    pub(super) fn mesh_part(&mut self, part: MeshPart, label: Label, open: Option<MeshId>) -> Result<bool> {
        let Some(id) = open.or(self.document.meshes.len().checked_sub(1).map(MeshId::new)) else { return Ok(false) };
        let (written, at) = (&self.document.meshes[id.index()], label.at);
        let repeated = match part {
            MeshPart::Normals => written.mesh.normals.is_some(),
            MeshPart::Uvs => written.details.uvs.is_some(),
            MeshPart::Colors => written.details.colors.is_some(),
            MeshPart::MaterialList => written.declared_slots > 0,
            _ => false,
        };
        if repeated {
            let name = super::Kind::MeshPart(part).name();
            self.warnings.add(WarningCode::SurplusValues, at, 1, || format!("a Mesh has a second {name}; ignored"));
            return Ok(false);
        }
        if let Some(scope) = self.scopes.last_mut() {
            scope.mesh = Some(id);
        }
        let id = id.index();
        match part {
            MeshPart::Normals => {
                let count = self.count()?;
                let value = Normals { vectors: self.floats(count)?, faces: self.normal_faces(id)? };
                self.document.meshes[id].mesh.normals = Some(value);
                self.document.meshes[id].details.normals = label;
            }
            MeshPart::Uvs => {
                let count = self.count()?;
                self.document.meshes[id].mesh.uv_sets = vec![self.floats(count)?];
                self.document.meshes[id].details.uvs = Some(label);
            }
            MeshPart::Colors => {
                self.document.meshes[id].details.colors = Some(Labelled { label, value: self.colors()? })
            }
            MeshPart::MaterialList => {
                let (declared, count) = (self.count()?, self.count()?);
                let face_slots = self.ints(count)?;
                let written = &mut self.document.meshes[id];
                written.mesh.materials = Some(MaterialList { face_slots, slots: Vec::new() });
                written.details.material_list = label;
                written.declared_slots = declared;
                written.references.clear();
            }
            MeshPart::DeclData | MeshPart::FvfData => {
                let first = self.int()?;
                let layout = match part {
                    MeshPart::DeclData => PackedLayout::Declaration(self.ints(first as usize)?),
                    _ => PackedLayout::Fvf(first),
                };
                let count = self.count()?;
                let value = PackedData { layout, words: self.ints(count)? };
                self.document.meshes[id].details.packed.push(Labelled { label, value });
            }
            MeshPart::Duplication => {
                let (count, originals) = (self.count()?, self.int()?);
                let value = Duplication { originals, indices: self.ints(count)? };
                self.document.meshes[id].details.duplication = Some(Labelled { label, value });
            }
            MeshPart::SkinHeader => {
                self.ints::<u32>(3)?;
                self.document.meshes[id].details.skin_header = Some(label);
            }
            MeshPart::SkinWeights => {
                let bone = self.skin_weights(label)?;
                self.document.meshes[id].mesh.bones.push(bone);
            }
        }
        Ok(true)
    }

    fn colors(&mut self) -> Result<Vec<VertexColor>> {
        let mut colors = Vec::new();
        for _ in 0..self.count()? {
            let mut rgba = [1.0; 4];
            match self.tokens.int() {
                Some(vertex) if self.tokens.floats(&mut rgba) == 4 => colors.push(VertexColor { vertex, rgba }),
                _ => return self.short().map(|()| colors),
            }
        }
        Ok(colors)
    }

    fn skin_weights(&mut self, label: Label) -> Result<SkinWeights> {
        let bone = self.string(label.at)?;
        let count = self.count()?;
        let (mut vertices, weights) = (self.ints(count)?, self.floats(count)?);
        vertices.truncate(weights.len());
        Ok(SkinWeights { label, bone, vertices, weights, offset: self.matrix()? })
    }
}
