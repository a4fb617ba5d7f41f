//! The object types that the parser knows.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Frame,
    FrameMatrix,
    Mesh,
    MeshPart(MeshPart),
    Material,
    Texture,
    Effect,
    EffectParameter(Parameter),
    Rate,
    AnimationSet,
    Animation,
    AnimationKey,
    AnimationOptions,
    /// Holds nothing about the model.
    Declaration,
    OtherGeometry,
    CompressedAnimation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MeshPart {
    Normals,
    Uvs,
    Colors,
    MaterialList,
    DeclData,
    FvfData,
    Duplication,
    SkinHeader,
    SkinWeights,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parameter {
    String,
    Floats,
    Word,
}

const TYPES: &[(&str, Kind)] = &[
    ("Frame", Kind::Frame),
    ("FrameTransformMatrix", Kind::FrameMatrix),
    ("Mesh", Kind::Mesh),
    ("MeshNormals", Kind::MeshPart(MeshPart::Normals)),
    ("MeshTextureCoords", Kind::MeshPart(MeshPart::Uvs)),
    ("MeshVertexColors", Kind::MeshPart(MeshPart::Colors)),
    ("MeshMaterialList", Kind::MeshPart(MeshPart::MaterialList)),
    ("DeclData", Kind::MeshPart(MeshPart::DeclData)),
    ("FVFData", Kind::MeshPart(MeshPart::FvfData)),
    ("VertexDuplicationIndices", Kind::MeshPart(MeshPart::Duplication)),
    ("XSkinMeshHeader", Kind::MeshPart(MeshPart::SkinHeader)),
    ("SkinWeights", Kind::MeshPart(MeshPart::SkinWeights)),
    ("Material", Kind::Material),
    ("TextureFilename", Kind::Texture),
    ("EffectInstance", Kind::Effect),
    ("EffectParamString", Kind::EffectParameter(Parameter::String)),
    ("EffectParamFloats", Kind::EffectParameter(Parameter::Floats)),
    ("EffectParamDWord", Kind::EffectParameter(Parameter::Word)),
    ("AnimTicksPerSecond", Kind::Rate),
    ("AnimationSet", Kind::AnimationSet),
    ("Animation", Kind::Animation),
    ("AnimationKey", Kind::AnimationKey),
    ("AnimationOptions", Kind::AnimationOptions),
    ("template", Kind::Declaration),
    ("Header", Kind::Declaration),
    ("PatchMesh", Kind::OtherGeometry),
    ("PatchMesh9", Kind::OtherGeometry),
    ("ProgressiveMesh", Kind::OtherGeometry),
    ("ExternalVisual", Kind::OtherGeometry),
    ("InlineData", Kind::OtherGeometry),
    ("CompressedAnimationSet", Kind::CompressedAnimation),
];

impl Kind {
    pub fn named(word: &[u8]) -> Option<Self> {
        TYPES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).map(|&(_, kind)| kind)
    }

    pub fn name(self) -> &'static str {
        TYPES.iter().find(|&&(_, kind)| kind == self).map_or("object", |&(name, _)| name)
    }
}
