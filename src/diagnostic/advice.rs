//! What each warning means to someone who does not know the format, and what they can do about it.

use super::Warning;
use super::WarningCode::{self, *};

/// What a [`Warning`] asks of the user. The greater is the more pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Urgency {
    /// xplay dealt with it, and nothing that can be seen is lost.
    Handled,
    /// Something is lost or wrong until the user acts.
    NeedsUser,
    /// The model is drawn without one of its textures.
    MissingTexture,
}

impl Urgency {
    /// The most pressing among `warnings`, or `None` if there are none.
    pub fn worst<'a>(warnings: impl IntoIterator<Item = &'a Warning>) -> Option<Self> {
        warnings.into_iter().map(Warning::urgency).max()
    }

    /// Its stable name: `handled`, `needs-user` or `missing-texture`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Handled => "handled",
            Self::NeedsUser => "needs-user",
            Self::MissingTexture => "missing-texture",
        }
    }
}

/// What the one line for many warnings of a code shows of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// The models' names.
    Models,
    /// The names of the textures or objects.
    Subjects,
    /// A message, since the code has many causes, each with a line of its own.
    Message,
}

/// The codes that are not simply handled, the worst first.
const PRESSING: &[WarningCode] = &[
    TextureNotFound,
    TextureUnreadable,
    OutOfReach,
    NotForEngine,
    Salvaged,
    NotTakenBack,
    NotRetargeted,
    MissingValues,
    VertexIndexOutOfRange,
    UnsupportedGeometry,
    UnsupportedAnimation,
    BoneWithoutFrame,
    MissingReference,
    UnusedMend,
    UnusedRelink,
    BadDefinition,
    UnusualSize,
    NotImported,
    NotExported,
];

impl WarningCode {
    /// What such a warning asks of the user.
    pub fn urgency(self) -> Urgency {
        match self {
            TextureNotFound | TextureUnreadable | OutOfReach => Urgency::MissingTexture,
            _ if PRESSING.contains(&self) => Urgency::NeedsUser,
            _ => Urgency::Handled,
        }
    }

    /// The less, the worse.
    pub(super) fn rank(self) -> usize {
        PRESSING.iter().position(|&code| code == self).unwrap_or(PRESSING.len())
    }

    pub(super) fn detail(self) -> Detail {
        match self {
            TextureNotFound | TextureUnreadable | TextureElsewhere | InvisibleTexture | AnimatedImage | OutOfReach
            | UnusedRelink | Renamed => Detail::Subjects,
            NotForEngine | NotImported | NotExported | NotTakenBack | NotRetargeted | UnusedMend | BadDefinition
            | UnusualSize | NameTaken => Detail::Message,
            _ => Detail::Models,
        }
    }

    /// The cause in a few plain words.
    pub fn headline(self) -> &'static str {
        match self {
            DecimalComma => "Numbers are written with commas",
            WideBlank => "Some spaces are not plain spaces",
            SurplusValues => "There is more data than is counted",
            MissingValues => "Some data is missing",
            StrayText => "There is stray text",
            ExtraBrace => "There is a brace too many",
            MissingBrace => "A closing brace is missing",
            MisplacedObject => "A part is in the wrong place",
            NoFaceCount => "A mesh is empty",
            UnsupportedGeometry => "Some geometry cannot be shown",
            UnsupportedAnimation => "Some animation cannot be played",
            NoMesh => "There is no mesh",
            NotFinite => "Some values are not numbers",
            PointOrLine => "Some faces are only points or lines",
            CountMismatch => "Normals or UVs do not fit their mesh",
            VertexIndexOutOfRange => "Some faces are damaged",
            NormalIndexOutOfRange => "Some normals are missing",
            ZeroNormal => "Some normals have no length",
            ColorIndexOutOfRange => "Some colours belong to no vertex",
            MaterialIndexOutOfRange => "Some faces name a missing material",
            ShortMaterialList => "Some faces have no material",
            MaterialCount => "The materials are miscounted",
            InwardNormals => "The surface is lit from inside",
            ZeroAlpha => "A material would be invisible",
            BlackDiffuse => "A texture would be black",
            TextureNotFound => "A texture is missing",
            TextureUnreadable => "A texture cannot be read",
            TextureElsewhere => "A texture has another folder or format",
            InvisibleTexture => "A texture is wholly clear",
            AnimatedImage => "Only an image's first frame is used",
            UnusedRelink => "A relink matches no texture",
            OutOfReach => "A texture is out of reach",
            IrregularMatrix => "A frame is skewed or flattened",
            MissingReference => "A part that is named is not there",
            ReferenceCycle => "A frame holds itself",
            LooseNameMatch => "A name is spelled in two ways",
            DuplicateFrameName => "Several frames share a name",
            InstancedTopLevelMesh => "A mesh could be drawn twice",
            SkinIndexOutOfRange => "Some weights belong to no vertex",
            BoneWithoutFrame => "A bone is missing",
            NegativeWeight => "Some bone weights are negative",
            WeightSum => "Some bone weights do not add up",
            UnweightedVertex => "Some vertices follow no bone",
            SkinWithoutHeader => "A skin lacks its header",
            TrackWithoutFrame => "A clip moves a bone that is not there",
            SetBeforeFrames => "A clip comes before its bones",
            RepeatedAnimation => "A clip moves one bone twice",
            KeyType3 => "Matrix keys have an old type number",
            KeyValueCount => "Some keys miscount their values",
            KeyOrder => "Some keys are out of order",
            KeyTime => "Some keys have odd times",
            ZeroQuaternion => "Some rotations are empty",
            RotationSignFlip => "A bone could spin the long way round",
            MissingChannel => "A clip leaves out part of a bone's pose",
            FrameNumberKeys => "The playing speed is a guess",
            ZeroTickRate => "The playing speed is given as 0",
            ArchiveMember => "A name in the archive is unsafe",
            Salvaged => "Only the start of the file was kept",
            RefusedName => "A name breaks Direct3D's rules",
            ConcavePolygon => "Some faces are not convex",
            NotForEngine => "The engine would not take this",
            NotImported => "Something was not read",
            NotExported => "Something was not written",
            Renamed => "Some names had to change",
            NameTaken => "A file's name was taken",
            BadDefinition => "A definition of the game cannot be used",
            UnusedMend => "A saved mend does not fit",
            NotTakenBack => "An edit could not be taken as it is",
            NotRetargeted => "Some motion has no bone to go to",
            UnusualSize => "The size is unusual for the engine",
        }
    }

    /// What to do on the command line, as a sentence without its full stop. `None` if there is nothing to do, or
    /// if each message says it.
    pub(crate) fn advice(self) -> Option<&'static str> {
        Some(match self {
            TextureNotFound => "Add its folder with --texture-dir, or choose an image with --relink",
            TextureUnreadable => "Save it again as PNG, or choose another image with --relink",
            OutOfReach => "Name the whole game's folder, or allow the image's with --texture-dir",
            Salvaged | MissingValues | VertexIndexOutOfRange => "Look for holes, and for a whole copy of the file",
            UnsupportedGeometry => "Export it again as a plain mesh",
            UnsupportedAnimation => "Export it again with plain keys",
            BoneWithoutFrame => "Play it to see what stays behind, and export it again with all its bones",
            MissingReference => "Look for a white or absent part, and export it again",
            UnusedRelink => "xplay info lists the textures' names",
            InwardNormals => "If it looks inside out, pass --flip-faces",
            FrameNumberKeys | ZeroTickRate => "--ticks-per-second sets another speed",
            _ => return None,
        })
    }
}
