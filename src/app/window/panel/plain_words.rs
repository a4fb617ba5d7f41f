//! What each warning means, for someone who does not know the format.

use crate::diagnostic::WarningCode;

pub(super) fn headline(code: WarningCode) -> String {
    use WarningCode::*;
    let words = match code {
        DecimalComma => "Numbers are written with commas",
        WideBlank => "Some spaces are not plain spaces",
        SurplusValues => "The file holds more data than it says",
        MissingValues => "Some data is missing",
        StrayText => "The file holds stray text",
        ExtraBrace | MissingBrace => "The braces do not match",
        MisplacedObject => "A part is in the wrong place",
        NoFaceCount => "A mesh is empty",
        UnsupportedGeometry => "Some geometry cannot be shown",
        UnsupportedAnimation => "Some animation cannot be played",
        NoMesh => "There is no mesh",
        NotFinite => "Some values are not numbers",
        PointOrLine => "Some faces are only points or lines",
        CountMismatch => "Normals or UVs do not fit their mesh",
        VertexIndexOutOfRange => "Some faces are damaged",
        NormalIndexOutOfRange | ZeroNormal => "Some normals are missing",
        ColorIndexOutOfRange => "Some colours belong to no vertex",
        MaterialIndexOutOfRange | ShortMaterialList => "Some faces have no material",
        MaterialCount => "The materials are miscounted",
        InwardNormals => "The surface is lit from inside",
        ZeroAlpha => "The model would be invisible",
        BlackDiffuse => "A texture would be black",
        TextureNotFound => "A texture is missing",
        TextureUnreadable => "A texture cannot be read",
        IrregularMatrix => "A frame is skewed or flattened",
        MissingReference => "A part that is named is not there",
        ReferenceCycle => "A frame holds itself",
        LooseNameMatch => "A name is spelled in two ways",
        DuplicateFrameName => "Several frames share a name",
        InstancedTopLevelMesh => "A mesh could be drawn twice",
        SkinIndexOutOfRange => "Some weights belong to no vertex",
        BoneWithoutFrame => "A bone is missing",
        NegativeWeight | WeightSum => "Some bone weights do not add up",
        UnweightedVertex => "Some vertices follow no bone",
        SkinWithoutHeader => "The skin lacks its header",
        TrackWithoutFrame => "A clip moves a bone that is not there",
        SetBeforeFrames => "A clip comes before its bones",
        RepeatedAnimation => "A clip moves one bone twice",
        KeyType3 | KeyValueCount => "Some keys are written oddly",
        KeyOrder | KeyTime => "Some keys have odd times",
        ZeroQuaternion => "Some rotations are empty",
        RotationSignFlip => "A bone could spin the long way round",
        MissingChannel => "A clip leaves out part of a bone's pose",
        FrameNumberKeys | ZeroTickRate => "The playing speed is a guess",
        TextureElsewhere => "A texture was found in another place",
        InvisibleTexture => "A texture is wholly clear",
        UnusedRelink => "A relink matches no texture",
        AnimatedImage => "Only an image's first frame is used",
        ArchiveMember => "Part of the archive cannot be used",
        NotForEngine => "The engine would not take this",
        NotImported | NotExported => "Something is left out",
        Salvaged => "Only the start of the file was kept",
        RefusedName => "Direct3D would refuse a name",
        ConcavePolygon => "Some faces are not convex",
        _ => return capitalised(&code.as_str().replace('-', " ")),
    };
    words.into()
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
