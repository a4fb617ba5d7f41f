use std::fmt;

/// What Direct3D 9's D3DX library does with a file that has some fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direct3d {
    /// It does not load the file.
    Refuses,
    /// It shows the model differently; the text says how.
    Differs(&'static str),
}

impl fmt::Display for Direct3d {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refuses => out.write_str("Direct3D refuses the file"),
            Self::Differs(how) => write!(out, "Direct3D {how}"),
        }
    }
}

macro_rules! codes {
    ($($variant:ident $text:literal $(=> $direct3d:expr)?,)*) => {
        /// The kind of a [`Warning`](crate::Warning). `docs/warnings.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum WarningCode {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl WarningCode {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// The stable name of the code, such as `skin-index-out-of-range`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// What Direct3D does with such a file, where that is known to differ from xplay.
            pub fn direct3d(self) -> Option<Direct3d> {
                use Direct3d::*;
                match self {
                    $($(Self::$variant => Some($direct3d),)?)*
                    _ => None,
                }
            }
        }
    };
}

codes! {
    DecimalComma "decimal-comma",
    SurplusValues "surplus-values",
    MissingValues "missing-values",
    StrayText "stray-text",
    ExtraBrace "extra-brace",
    MissingBrace "missing-brace",
    MisplacedObject "misplaced-object",
    NoFaceCount "no-face-count",
    MaterialCount "material-count",
    KeyValueCount "key-value-count",
    UnsupportedGeometry "unsupported-geometry",
    UnsupportedAnimation "unsupported-animation",
    NoMesh "no-mesh",
    Salvaged "salvaged" => Refuses,
    RefusedName "refused-name" => Refuses,
    NotFinite "not-finite",
    ConcavePolygon "concave-polygon" => Differs("draws the fan"),
    PointOrLine "point-or-line",
    CountMismatch "count-mismatch",
    VertexIndexOutOfRange "vertex-index-out-of-range",
    NormalIndexOutOfRange "normal-index-out-of-range",
    MaterialIndexOutOfRange "material-index-out-of-range",
    SkinIndexOutOfRange "skin-index-out-of-range",
    ColorIndexOutOfRange "color-index-out-of-range",
    ZeroNormal "zero-normal" => Differs("leaves them unlit"),
    InwardNormals "inward-normals" => Differs("lights the wrong side"),
    ZeroAlpha "zero-alpha" => Differs("draws nothing when blending is on"),
    BlackDiffuse "black-diffuse" => Differs("draws it black when lighting is on"),
    ShortMaterialList "short-material-list" => Differs("gives those faces material 0"),
    IrregularMatrix "irregular-matrix",
    MissingReference "missing-reference",
    ReferenceCycle "reference-cycle",
    LooseNameMatch "loose-name-match",
    DuplicateFrameName "duplicate-frame-name",
    InstancedTopLevelMesh "instanced-top-level-mesh" => Differs("also draws the mesh by itself"),
    BoneWithoutFrame "bone-without-frame",
    NegativeWeight "negative-weight" => Differs("uses them as they are"),
    WeightSum "weight-sum" => Differs("uses them as they are"),
    UnweightedVertex "unweighted-vertex" => Differs("collapses them to the origin"),
    SkinWithoutHeader "skin-without-header" => Differs("ignores the weights"),
    TrackWithoutFrame "track-without-frame" => Refuses,
    SetBeforeFrames "set-before-frames" => Refuses,
    RepeatedAnimation "repeated-animation" => Refuses,
    KeyType3 "key-type-3" => Refuses,
    KeyOrder "key-order",
    KeyTime "key-time",
    ZeroQuaternion "zero-quaternion",
    RotationSignFlip "rotation-sign-flip" => Differs("turns the long way"),
    MissingChannel "missing-channel" => Differs("uses the identity"),
    FrameNumberKeys "frame-number-keys" => Differs("plays 4800 a second"),
    ZeroTickRate "zero-tick-rate",
    TextureNotFound "texture-not-found",
    TextureUnreadable "texture-unreadable",
    TextureElsewhere "texture-elsewhere",
    InvisibleTexture "invisible-texture",
    UnusedRelink "unused-relink",
    AnimatedImage "animated-image",
    ArchiveMember "archive-member",
    NotImported "not-imported",
    NotForEngine "not-for-engine",
    NotExported "not-exported",
    Renamed "renamed",
    WideBlank "wide-blank",
    OutOfReach "out-of-reach",
    NameTaken "name-taken",
    BadDefinition "bad-definition",
    UnusedMend "unused-mend",
    NotTakenBack "not-taken-back",
    NotRetargeted "not-retargeted",
    UnusualSize "unusual-size",
}

impl fmt::Display for WarningCode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::WarningCode;

    #[test]
    fn the_manual_explains_every_code() {
        let page = include_str!("../../docs/warnings.md");
        for code in WarningCode::ALL {
            assert!(page.contains(&format!("| `{code}` |")), "{code} is missing from docs/warnings.md");
        }
    }
}
