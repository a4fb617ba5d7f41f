//! Blitz3D, as read in its sources.

use super::rules::{clips, colors, meshes, pieces, skeleton, skins, textures};
use super::{BINARY, Profile, TEXT, limits};
use crate::asset::{Encoding, SourceFormat};
use crate::formats::b3d::write::MOST_BONES;
use crate::formats::table::Format;

pub(super) const PROFILE: Profile = Profile {
    words: &["blitz3d"],
    name: "Blitz3D",
    formats: &[Format::B3d, TEXT, BINARY, Format::X(Encoding::CompressedText), Format::X(Encoding::CompressedBinary)],
    plays_animation: true,
    rules: &[
        (
            SourceFormat::B3d,
            &[&[
                &colors::NoSphereMaps,
                &meshes::OneMeshWithSkin,
                &skins::OneOffsetForFrame,
                &SKELETON,
                &skins::FourWeights,
                &pieces::SmallSurfaces,
                &textures::ImageFormats::OF_D3DX,
            ]],
        ),
        (
            SourceFormat::X,
            &[&[
                &meshes::SpelledOut,
                &colors::NoSphereMaps,
                &meshes::OneNormal::Everywhere,
                &clips::OneTimeline,
                &clips::NoMatrixKeys::UNREAD,
                &clips::EveryKey,
                &textures::ImageFormats::OF_D3DX,
            ]],
        ),
    ],
    limits: &[limits::only_for_b3d],
    person: None,
    has_plain_file_names: false,
};

const SKELETON: skeleton::FewFrames = skeleton::FewFrames { most: MOST_BONES, kept: &[] };
