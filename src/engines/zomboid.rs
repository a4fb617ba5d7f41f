//! Project Zomboid, from public notes. It reads through assimp.

use super::rules::{atlas, clips, colors, meshes, objects, skeleton, skins, textures};
use super::size::Person;
use super::{EVERY_X, Profile, limits};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["zomboid"],
    name: "Project Zomboid",
    formats: EVERY_X,
    plays_animation: true,
    rules: &[(
        SourceFormat::X,
        &[&[
            &meshes::SpelledOut,
            &objects::NoDeclData::UNREAD,
            &colors::NoSphereMaps,
            &colors::InTextures::WHERE_NEEDED,
            &meshes::OneMesh,
            &skins::SkinForClips,
            &atlas::OneMaterial,
            &skins::OneOffsetForFrame,
            &SKELETON,
            &skins::FourWeights,
            &clips::OneRate(4800.0),
            &clips::EveryKey,
            &clips::ThreeChannels,
            &textures::ImageFormats { read: &["png"], for_others: ["png", "png"] },
        ]],
    )],
    limits: &[|asset, _| SKELETON.unmendable(asset), limits::no_namesake],
    person: Some(Person { height: 1.0, game: "Project Zomboid" }),
    has_plain_file_names: false,
};

/// The game's clips and code look for the frames whose names start so.
const SKELETON: skeleton::FewFrames = skeleton::FewFrames { most: 60, kept: &["Bip01", "Dummy01", "Translation_Data"] };
