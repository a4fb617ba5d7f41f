//! The object types that the parser knows.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    Template,
    Header,
    OtherGeometry,
    CompressedAnimation,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    ("template", Kind::Template),
    ("Header", Kind::Header),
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

    /// The kind of object in which a reference to this kind stands for the object itself.
    pub fn owner(self) -> Option<Self> {
        match self {
            Self::FrameMatrix => Some(Self::Frame),
            Self::MeshPart(_) => Some(Self::Mesh),
            Self::Texture | Self::Effect => Some(Self::Material),
            Self::EffectParameter(_) => Some(Self::Effect),
            Self::Animation => Some(Self::AnimationSet),
            Self::AnimationKey | Self::AnimationOptions => Some(Self::Animation),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        TYPES.iter().find(|&&(_, kind)| kind == self).map_or("object", |&(name, _)| name)
    }
}
