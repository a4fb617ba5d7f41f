//! Panda3D, as its `x2egg` was measured.

use super::rules::{clips, colors, meshes, names, skins, textures};
use super::{Profile, TEXT};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["panda3d"],
    name: "Panda3D",
    formats: &[TEXT],
    plays_animation: true,
    rules: &[(
        SourceFormat::X,
        &[&[
            &meshes::SpelledOut,
            &meshes::InFrames,
            &colors::NoSphereMaps,
            &clips::ClipForSkin,
            &clips::EveryKey,
            &skins::RestAsBound,
            &clips::KeyOnEveryFrame,
            &names::ForEgg,
            &textures::ImageFormats::OF_D3DX,
        ]],
    )],
    limits: &[],
    person: None,
    has_plain_file_names: false,
};
