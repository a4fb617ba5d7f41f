//! MikuMikuDance's accessories, from public notes.

use super::rules::{clips, names, textures};
use super::size::Person;
use super::{EVERY_X, Profile, d3dx, limits};
use crate::asset::SourceFormat;

pub(super) const PROFILE: Profile = Profile {
    words: &["mmd"],
    name: "MikuMikuDance",
    formats: EVERY_X,
    plays_animation: false,
    rules: &[(
        SourceFormat::X,
        &[
            &[&clips::NoAnimation],
            d3dx::LOADER,
            &[
                &names::ShiftJis,
                &textures::ImageFormats { read: &["bmp", "tga", "jpg", "dds"], for_others: ["bmp", "tga"] },
            ],
        ],
    )],
    limits: &[limits::vertices_in_all],
    // Its people are 20 units tall, and it draws an accessory at ten times its size.
    person: Some(Person { height: 2.0, game: "MikuMikuDance, which enlarges an accessory ten times," }),
    has_plain_file_names: false,
};
