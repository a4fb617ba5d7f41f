//! All that can be chosen about a .x file.

use crate::asset::Encoding;
use crate::files::CodePage;

#[derive(Clone, Copy)]
pub(crate) struct WriteOptions {
    pub encoding: Encoding,
    pub code_page: CodePage,
    pub names: Names,
    pub materials: MaterialPlaces,
    /// Cuts concave faces, and adds the weights and keys without which Direct3D would show something else.
    pub spells_out_repairs: bool,
    /// Where copies of an instanced mesh would be very large.
    pub may_refer_to_meshes: bool,
    /// A colour texture has a `TextureFilename` even where an effect names it.
    pub names_every_texture: bool,
    /// In place of `DeclData`. There is then no third.
    pub has_second_uvs_in_fvf: bool,
    /// With two zeros at its end.
    pub is_padded: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub alphabet: Alphabet,
    pub are_ascii: bool,
    /// Besides D3DX's.
    pub keywords: &'static [&'static str],
    /// Every frame has a name of its own. Otherwise only those that a bone or a track refers to.
    pub frames_differ: bool,
    /// One that a .x file had stays as it is, whatever D3DX would say.
    pub stay_as_read: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Alphabet {
    /// Binary tokens have a length, so they hold any name, and games look their bones up by it.
    Any,
    /// What D3DX takes in a text file.
    Text,
    /// Of ASCII, only letters, digits, `_` and `-`.
    Plain,
}

/// Where the materials stand that a mesh lists.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MaterialPlaces {
    /// Where their author had them, unless a reference would be unclear.
    AsRead,
    InLists,
    /// Their names must differ.
    AtTopLevel,
}
