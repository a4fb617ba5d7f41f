//! Whether a model's size suits an engine. A game may scale it, so this is advice and no fault.

use super::Engine;
use crate::asset::Asset;
use crate::asset::edit::space::size_at_rest;
use crate::diagnostic::{WarningCode, Warnings, limits};
use crate::formats::table::Format;

/// A creature may be so many times taller or shorter than a person.
const CREATURES: f32 = 5.0;
/// The longest side of any other thing, in people.
const THINGS: std::ops::RangeInclusive<f32> = 0.05..=1000.0;

#[derive(Clone, Copy)]
pub(super) struct Person {
    /// In the units of a model's file.
    pub height: f32,
    pub game: &'static str,
}

impl Engine {
    pub(crate) fn warn_of_size(self, asset: &Asset, format: Format, warnings: &mut Warnings) {
        let mut warn = |message| warnings.add_apart(WarningCode::UnusualSize, None, 1, message);
        if self == Self::Luanti && format == Format::Glb && asset.clips.is_empty() {
            warn("as a node's mesh in Luanti, glTF needs 10 units to a node where .x needs 1; if that is its use, add --scale 10. An entity always needs 10".into());
        }
        // Measuring so many instances would take longer than writing them.
        if asset.copied_mesh_values() > limits::COPIED_VALUES {
            return;
        }
        let (Some(Person { height, game }), size) = (self.profile().person, size_at_rest(asset)) else { return };
        let longest = size.max_element();
        if !longest.is_normal() {
            return;
        }
        let is_creature = asset.meshes.iter().any(|mesh| !mesh.bones.is_empty());
        let is_usual = match is_creature {
            true => longest * CREATURES >= height && size.y <= height * CREATURES,
            false => THINGS.contains(&(longest / height)),
        };
        if !is_usual {
            let own = two_figures(size.y);
            warn(format!(
                "the model is {own} units tall, and a person in {game} is about {height}; --height or --scale changes that"
            ));
        }
    }
}

fn two_figures(length: f32) -> String {
    let decimals = (1.0 - length.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{length:.decimals$}")
}
