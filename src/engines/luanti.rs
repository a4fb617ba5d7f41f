//! Luanti, as read in its sources, and Irrlicht, which it grew from.

use super::rule::Rules;
use super::rules::{clips, colors, gltf, meshes, names, objects, pieces, skins, textures};
use super::size::Person;
use super::{BINARY, Profile, TEXT, limits};
use crate::asset::SourceFormat;
use crate::formats::table::Format;

pub(super) const PROFILE: Profile = Profile {
    words: &["luanti", "irrlicht", "minetest"],
    name: "Luanti",
    formats: &[TEXT, BINARY, Format::B3d, Format::Glb],
    plays_animation: true,
    rules: &[
        (SourceFormat::X, &[ANY_FORMAT, X]),
        (SourceFormat::B3d, &[ANY_FORMAT, B3D]),
        (SourceFormat::Gltf, &[ANY_FORMAT, GLTF]),
    ],
    limits: &[limits::plain_model_name, limits::media_size],
    person: Some(Person { height: 17.0, game: "Luanti" }),
    has_plain_file_names: true,
};

const ANY_FORMAT: Rules = &[
    &meshes::SpelledOut,
    &colors::NoSphereMaps,
    &colors::InTextures::OF_EVERY_PART,
    &skins::FourWeights,
    &clips::OneTimeline,
    &textures::ImageFormats { read: &["png", "jpg", "tga"], for_others: ["png", "png"] },
    &textures::PlainFileNames,
];

const X: Rules = &[
    &objects::NoDeclData::IGNORED,
    &meshes::OneNormal::Everywhere,
    &meshes::OneMaterialForVertex,
    &pieces::FewVerticesIn::Material(65_535),
    &skins::NoIdentityOffset,
    &skins::OneOffsetForFrame,
    &clips::NoMatrixKeys::UNSCALED,
    &clips::EveryKey,
    &clips::SmallTurns::FOR_IRRLICHT,
    &names::FramesDiffer,
    &objects::MaterialsAtTopLevel,
    &objects::BytesAfterLastToken,
];

const B3D: Rules = &[
    &skins::SkinForMovingParts,
    &meshes::OneNormal::Everywhere,
    &meshes::OneMaterialForVertex,
    &pieces::FewVerticesIn::Material(65_535),
    &clips::NoMatrixKeys::UNSCALED,
    &clips::SmallTurns::FOR_IRRLICHT,
];

const GLTF: Rules =
    &[&meshes::OneNormal::Everywhere, &pieces::FewVerticesIn::Accessor(65_534), &gltf::Plain, &gltf::TextureSlots];
