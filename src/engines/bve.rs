//! BVE Trainsim, and OpenBVE as read in its sources.

use super::rules::{clips, colors, names, objects, textures};
use super::size::Person;
use super::{EVERY_X, Profile, d3dx};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["bve", "openbve"],
    name: "BVE",
    formats: EVERY_X,
    plays_animation: false,
    rules: &[(
        SourceFormat::X,
        &[
            &[&clips::NoAnimation],
            d3dx::LOADER,
            &[
                &objects::NoDeclData::REFUSED,
                &objects::OnlyStandardObjects,
                &objects::HeaderFlag,
                &colors::NoSphereMaps,
                &colors::BlackStaysSolid,
                &names::ShiftJis,
                &textures::ImageFormats { read: &["png", "bmp", "jpg", "dds"], for_others: ["png", "png"] },
                &textures::BesideModel,
                &textures::AsciiInBinary,
            ],
        ],
    )],
    limits: &[],
    person: Some(Person { height: 1.7, game: "BVE" }),
    has_plain_file_names: false,
};
