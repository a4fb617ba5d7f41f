//! The templates that are not among Direct3D Retained Mode's, and so must be declared by a file that uses them.

use Member::{Anything, Array, One};

use crate::asset::repair::Repaired;
use crate::asset::{Mesh, PackedLayout};

pub(super) enum Member {
    /// A type and a name.
    One(&'static str, &'static str),
    /// A type, a name, and the member that counts it.
    Array(&'static str, &'static str, &'static str),
    /// Any child objects.
    Anything,
}

pub(super) struct Template {
    pub name: &'static str,
    pub guid: &'static str,
    pub members: &'static [Member],
}

impl Template {
    /// The first three groups of a GUID are stored little-endian.
    pub fn guid_bytes(&self) -> [u8; 16] {
        let digits = self.guid.chars().filter_map(|letter| letter.to_digit(16));
        let mut bytes = digits.fold(0_u128, |guid, digit| guid << 4 | u128::from(digit)).to_be_bytes();
        [0..4, 4..6, 6..8].into_iter().for_each(|group| bytes[group].reverse());
        bytes
    }
}

const fn template(name: &'static str, guid: &'static str, members: &'static [Member]) -> Template {
    Template { name, guid, members }
}

const SKIN: &[Template] = &[
    template(
        "XSkinMeshHeader",
        "3cf169ce-ff7c-44ab-93c0-f78f62d172e2",
        &[One("WORD", "nMaxSkinWeightsPerVertex"), One("WORD", "nMaxSkinWeightsPerFace"), One("WORD", "nBones")],
    ),
    template(
        "SkinWeights",
        "6f0d123b-bad2-4167-a0d0-80224f25fabb",
        &[
            One("STRING", "transformNodeName"),
            One("DWORD", "nWeights"),
            Array("DWORD", "vertexIndices", "nWeights"),
            Array("FLOAT", "weights", "nWeights"),
            One("Matrix4x4", "matrixOffset"),
        ],
    ),
];

const DUPLICATION: &[Template] = &[template(
    "VertexDuplicationIndices",
    "b8d65549-d7c9-4995-89cf-53a9a8b031e3",
    &[One("DWORD", "nIndices"), One("DWORD", "nOriginalVertices"), Array("DWORD", "indices", "nIndices")],
)];

const RATE: &[Template] =
    &[template("AnimTicksPerSecond", "9e415a43-7ba6-4a73-8743-b73d47e88476", &[One("DWORD", "AnimTicksPerSecond")])];

const FVF: &[Template] = &[template(
    "FVFData",
    "b6e70a0e-8ef9-4e83-94ad-ecc8b0c04897",
    &[One("DWORD", "dwFVF"), One("DWORD", "nDWords"), Array("DWORD", "data", "nDWords")],
)];

const DECLARATION: &[Template] = &[
    template(
        "VertexElement",
        "f752461c-1e23-48f6-b9f8-8350850f336f",
        &[One("DWORD", "Type"), One("DWORD", "Method"), One("DWORD", "Usage"), One("DWORD", "UsageIndex")],
    ),
    template(
        "DeclData",
        "bf22e553-292c-4781-9fea-62bd554bdd93",
        &[
            One("DWORD", "nElements"),
            Array("VertexElement", "Elements", "nElements"),
            One("DWORD", "nDWords"),
            Array("DWORD", "data", "nDWords"),
        ],
    ),
];

const EFFECT: &[Template] = &[
    template("EffectInstance", "e331f7e4-0559-4cc2-8e99-1cec1657928f", &[One("STRING", "EffectFilename"), Anything]),
    template(
        "EffectParamFloats",
        "3014b9a0-62f5-478c-9b86-e4ac9f4e418b",
        &[One("STRING", "ParamName"), One("DWORD", "nFloats"), Array("FLOAT", "Floats", "nFloats")],
    ),
    template(
        "EffectParamString",
        "1dbc4c88-94c1-46ee-9076-2c28818c9481",
        &[One("STRING", "ParamName"), One("STRING", "Value")],
    ),
    template(
        "EffectParamDWord",
        "e13963bc-ae51-4c5d-b00f-cfa3a9d97ce5",
        &[One("STRING", "ParamName"), One("DWORD", "Value")],
    ),
];

pub(super) fn needed(repaired: &Repaired) -> impl Iterator<Item = &'static Template> {
    let any_mesh = |test: &dyn Fn(&Mesh) -> bool| repaired.document.meshes.iter().any(test);
    let packed =
        |fvf| any_mesh(&|mesh| mesh.packed.iter().any(|data| matches!(data.value.layout, PackedLayout::Fvf(_)) == fvf));
    let groups = [
        (SKIN, any_mesh(&|mesh| !mesh.bones.is_empty())),
        (DUPLICATION, any_mesh(&|mesh| mesh.duplication.is_some())),
        (FVF, packed(true)),
        (DECLARATION, packed(false)),
        (EFFECT, repaired.document.materials.iter().any(|material| material.effect.is_some())),
        (RATE, !repaired.sets.is_empty()),
    ];
    groups.into_iter().filter(|group| group.1).flat_map(|group| group.0)
}
