//! Bounds on input, far above any real file. `docs/format.md` lists them for users.

/// Bytes in a file, and in its inflated form.
pub const FILE_BYTES: u64 = 1 << 30;
/// Objects of any type in one file.
pub const OBJECTS: usize = 4_000_000;
/// Objects inside one another, and frames above one another after instancing.
pub const DEPTH: usize = 1024;
/// Bytes in a name or a string that is kept.
pub const NAME_BYTES: usize = 4096;
/// Frames after instancing.
pub const FRAMES: usize = 500_000;
/// Matrices to draw with: one for each placed mesh and each of its bones.
pub const MATRICES: usize = 1_000_000;
/// Subsets of all placed meshes together.
pub const SUBSETS: usize = 2_000_000;
/// Face corners and skin weights that instancing may add to those written.
pub const INSTANCED_VALUES: usize = 300_000_000;
/// Tracks of all clips together, after instancing.
pub const TRACKS: usize = 4_000_000;
/// Weights for one vertex, above which they count towards [`UNUSUAL_WEIGHTS`].
pub const USUAL_WEIGHTS: u32 = 16;
/// The further weights of all corners of one mesh.
pub const UNUSUAL_WEIGHTS: u64 = 16_000_000;
/// Tokens in the unknown objects of one file, and tokens that references to child objects repeat.
pub const UNKNOWN_TOKENS: usize = 16_000_000;
/// References to child objects inside one another.
pub const REFERENCE_DEPTH: usize = 8;
/// Values that writing out instances one by one may add to a model.
pub const COPIED_VALUES: usize = 16_000_000;
/// Key values of the clips that are retargeted.
pub const JOINED_VALUES: usize = 100_000_000;
