//! DarkBASIC and FPS Creator, as read in their sources. Limbs go by number, so no rule here adds or moves a frame.

use super::rules::{clips, colors, meshes, names, objects, pieces, skins, textures};
use super::size::Person;
use super::{EVERY_X, Profile, d3dx};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["darkbasic"],
    name: "DarkBASIC",
    formats: EVERY_X,
    plays_animation: true,
    rules: &[(
        SourceFormat::X,
        &[
            &[
                &objects::SkinTemplates,
                &meshes::SpelledOut,
                &objects::SimpleDeclData,
                &meshes::OneNormal::Everywhere,
                &skins::FourWeights,
                &colors::NoSphereMaps,
                &pieces::FewBones(60),
                &pieces::FewVerticesIn::Mesh(65_535),
                &pieces::ColorsApart,
                &names::AsciiInText,
                &textures::ImageFormats::OF_D3DX,
                &clips::OneTimeline,
            ],
            d3dx::PLAYER,
        ],
    )],
    limits: &[],
    person: Some(Person { height: 69.0, game: "FPS Creator" }),
    has_plain_file_names: false,
};
