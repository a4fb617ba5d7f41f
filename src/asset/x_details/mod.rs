//! What only a .x file has, under the ids of the objects that it belongs to. An object that keeps its label keeps its
//! details. They may be out of date after an edit: the neutral values rule, and the .x writer brings these into line.

mod unknown_objects;

use std::collections::HashMap;

pub(crate) use unknown_objects::{Item, UnknownObject, UnknownObjects};

use super::{Encoding, KeyKind, Label, Order, Text};
use crate::files::CodePage;

#[derive(Clone, Debug)]
pub(crate) struct XDetails {
    /// `None` for a model that no .x file has held, so that no game knows its names yet.
    pub encoding: Option<Encoding>,
    /// The one in which names are written.
    pub code_page: CodePage,
    /// The file's first `AnimTicksPerSecond`.
    pub stated_rate: Option<Labelled<u32>>,
    /// The rate that is assumed for a file that states none, and whose game must go on choosing its own.
    pub unstated_rate: Option<f64>,
    /// For a set that had no name or another's: what repair has called it, and what its file did.
    pub renamed_sets: HashMap<Order, (Text, Text)>,
    /// Of each frame's `FrameTransformMatrix`.
    pub matrix_labels: HashMap<Order, Label>,
    pub meshes: HashMap<Order, MeshDetails>,
    pub materials: HashMap<Order, MaterialDetails>,
    pub animations: HashMap<Order, AnimationDetails>,
    pub unknown: UnknownObjects,
}

impl Default for XDetails {
    fn default() -> Self {
        Self {
            encoding: None,
            code_page: CodePage::UTF_8,
            stated_rate: None,
            unstated_rate: None,
            renamed_sets: HashMap::new(),
            matrix_labels: HashMap::new(),
            meshes: HashMap::new(),
            materials: HashMap::new(),
            animations: HashMap::new(),
            unknown: UnknownObjects::default(),
        }
    }
}

impl XDetails {
    /// Takes in the details of another file's objects. Its top-level unknown objects count as dropped.
    pub fn adopt(&mut self, other: &Self) {
        self.matrix_labels.extend(other.matrix_labels.clone());
        self.meshes.extend(other.meshes.clone());
        self.materials.extend(other.materials.clone());
        self.animations.extend(other.animations.clone());
        self.unknown.templates.extend_from_slice(&other.unknown.templates);
        self.unknown.inside.extend(other.unknown.inside.clone());
        self.unknown.dropped.extend(other.unknown.dropped.clone());
        let top_level = other.unknown.top_level.iter().filter(|object| !object.kind.eq_ignore_ascii_case("Header"));
        self.unknown.dropped.extend(top_level.map(|object| object.kind.to_string()));
    }

    pub fn effects(&self, material: &Label) -> &[Effect] {
        self.materials.get(&material.order).map_or(&[], |details| &details.effects)
    }
}

/// A value that is an object of its own in a .x file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labelled<T> {
    pub label: Label,
    pub value: T,
}

impl<T> From<T> for Labelled<T> {
    fn from(value: T) -> Self {
        Self { label: Label::default(), value }
    }
}

/// Each label is that of the child object that held the mesh's values.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeshDetails {
    pub normals: Label,
    /// `None` without `MeshTextureCoords`.
    pub uvs: Option<Label>,
    /// The list of `MeshVertexColors`, which is left empty if it gives each vertex its colour in order.
    pub colors: Option<Labelled<Vec<VertexColor>>>,
    pub material_list: Label,
    /// For the vertices that the mesh was read with.
    pub packed: Vec<Labelled<PackedData>>,
    pub duplication: Option<Labelled<Duplication>>,
    /// The `XSkinMeshHeader`, whose values can be computed.
    pub skin_header: Option<Label>,
}

#[derive(Clone, Debug)]
pub(crate) struct VertexColor {
    pub vertex: u32,
    pub rgba: [f32; 4],
}

/// `VertexDuplicationIndices`.
#[derive(Clone, Debug)]
pub(crate) struct Duplication {
    pub originals: u32,
    pub indices: Vec<u32>,
}

/// `DeclData` or `FVFData`: the attributes of each vertex, interleaved.
#[derive(Clone, Debug)]
pub(crate) struct PackedData {
    pub layout: PackedLayout,
    pub words: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum PackedLayout {
    /// Each element is its type, method, usage and usage index.
    Declaration(Vec<[u32; 4]>),
    Fvf(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MaterialDetails {
    /// The `TextureFilename`.
    pub texture_name: Option<Labelled<Text>>,
    pub effects: Vec<Effect>,
    /// It stands outside any mesh, and meshes refer to it.
    pub stands_alone: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub label: Label,
    pub file: Text,
    pub parameters: Vec<EffectParameter>,
}

#[derive(Clone, Debug)]
pub(crate) struct EffectParameter {
    pub label: Label,
    pub name: Text,
    pub value: EffectValue,
}

#[derive(Clone, Debug)]
pub(crate) enum EffectValue {
    String(Text),
    Floats(Vec<f32>),
    Word(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AnimationDetails {
    /// The first `AnimationKey` of each kind, in file order.
    pub lists: Vec<(KeyKind, Label)>,
    /// `AnimationOptions`, which have no effect.
    pub options: Option<Labelled<[u32; 2]>>,
}

impl AnimationDetails {
    pub fn label_of(&self, kind: KeyKind) -> Option<&Label> {
        self.lists.iter().find(|list| list.0 == kind).map(|list| &list.1)
    }
}
