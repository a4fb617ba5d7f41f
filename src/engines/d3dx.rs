//! Direct3D 9's D3DX library, as Microsoft's and Wine's were measured. A .x file that is made from another format
//! obeys these rules too.

use super::rule::Rules;
use super::rules::{clips, meshes, names, objects, textures};
use super::{EVERY_X, Profile};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["d3dx"],
    name: "Direct3D 9",
    formats: EVERY_X,
    plays_animation: true,
    rules: &[(
        SourceFormat::X,
        &[LOADER, &[&meshes::OneNormal::InSkins, &names::AsciiInText, &textures::ImageFormats::OF_D3DX], PLAYER],
    )],
    limits: &[],
    person: None,
    has_plain_file_names: false,
};

/// For every engine that loads with it.
pub(super) const LOADER: Rules = &[&objects::D3dxGrammar, &objects::SkinTemplates, &meshes::SpelledOut];

/// For every engine that plays as it does.
pub(super) const PLAYER: Rules = &[&clips::EveryKey, &clips::SmallTurns::FOR_D3DX];
