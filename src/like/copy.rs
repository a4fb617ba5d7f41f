//! The steps in their order, and what they share.

use std::collections::HashSet;

use glam::Affine3A;

use super::account::Account;
use super::links::Links;
use super::outward::Outward;
use super::{Take, clips, fit, frames, materials, mesh, takes};
use crate::asset::edit::Section;
use crate::asset::repair::check_limits;
use crate::asset::{Asset, Frame, FrameId, IDENTITY, Label, SourceFormat};
use crate::diagnostic::{Result, WarningCode};

/// What a program that has held the copy all along can tell. Such a copy has lost nothing on its way.
pub(crate) struct Known {
    /// The copy's lengths are this many times the original's.
    pub scale: f32,
    /// For each material of the copy, the one of the original's model that it was.
    pub materials: Vec<Option<usize>>,
    /// The parts of the original's first clip that became clips of their own.
    pub sections: Vec<Section>,
    /// The names of its meshes in which a single normal that differs is an edit, and not the tool's rounding.
    pub reshaded_meshes: HashSet<String>,
    /// The clips whose keys are the very ones that it was given.
    pub untouched_clips: Vec<String>,
}

pub(super) struct Comparison<'a> {
    pub original: &'a Asset,
    pub outward: &'a Outward,
    pub edited: &'a Asset,
    /// Of the copy's frames at rest.
    pub worlds: Vec<Affine3A>,
    pub links: Links,
    pub take: Take,
    pub known: Option<&'a Known>,
}

impl Comparison<'_> {
    /// Programs that write FBX or OBJ thin out keys, and have their own ideas of highlights, glow and transparency.
    pub fn is_rough(&self) -> bool {
        matches!(self.edited.origin.format, SourceFormat::Fbx | SourceFormat::Obj)
    }
}

pub(crate) fn restore(mut edited: Asset, mut original: Asset, take: Take, known: Option<&Known>) -> Result<Asset> {
    original.give_frames_to_free_tracks();
    edited.give_frames_to_free_tracks();
    if known.is_none() {
        takes::join_by_object(&mut edited, &original);
    }
    let outward = Outward::new(&original);
    give_each_mesh_a_frame(&mut edited, &original, &outward);
    let links = Links::by_name(&edited, &original, &outward);
    let worlds = edited.rest_worlds();
    let mut comparison =
        Comparison { original: &original, outward: &outward, edited: &edited, worlds, links, take, known };
    let fit = fit::of_links(&comparison);
    comparison.link_renamed(fit)?;

    let mut result = original.clone();
    let mut account = Account::default();
    if known.is_none() && fit.scale != 1.0 {
        let times: f32 = format!("{:.3e}", fit.scale).parse().unwrap_or(fit.scale);
        account.say(format!("the copy was {times} times the original's size, and is scaled back"));
    }
    let spaces = fit::skin_spaces(&comparison, fit);
    let homes = frames::restore(&comparison, fit, &spaces, &mut result, &mut account);
    if take != Take::Clips {
        let materials = materials::restore(&comparison, &mut result, &mut account)?;
        mesh::restore(&comparison, &homes, &spaces, &materials, &mut result, &mut account);
    }
    if take != Take::Meshes {
        clips::restore(&comparison, &homes, &mut result, &mut account)?;
    }
    result.sort_frames();
    check_limits(&result)?;
    keep_the_games_ways(&mut result, &original);
    note_the_copy(&mut result, &edited, account);
    Ok(result)
}

/// As the original's meshes had when they were exported. A skin's frame is no more than its name.
fn give_each_mesh_a_frame(asset: &mut Asset, original: &Asset, outward: &Outward) {
    asset.placements.retain(|placement| !asset.meshes[placement.mesh.index()].faces.sizes.is_empty());
    let holders = outward.nodes.iter().filter(|node| node.frame.is_none()).filter_map(|node| node.shape.as_ref());
    let carriers = holders.filter_map(|shape| outward.of_frames[original.placements[shape.placement].frame?.index()]);
    let carriers = carriers.map(|node| &outward.nodes[node]).filter(|node| node.shape.is_none());
    let carriers: HashSet<&str> = carriers.map(|node| node.name.as_str()).collect();
    let mut is_taken: Vec<bool> = asset.frames.iter().map(|frame| carriers.contains(&*frame.label.name)).collect();
    let parents = asset.frames.iter().filter_map(|frame| frame.parent);
    let in_skeleton: HashSet<FrameId> =
        parents.chain(asset.placements.iter().flat_map(|own| own.bones.clone())).collect();
    for placement in &mut asset.placements {
        let is_unfit = |frame: FrameId| {
            std::mem::replace(&mut is_taken[frame.index()], true)
                || (!placement.bones.is_empty() && in_skeleton.contains(&frame))
        };
        if placement.frame.is_none_or(is_unfit) {
            let own = &asset.meshes[placement.mesh.index()].label.name;
            let carrier =
                placement.frame.filter(|_| own.is_empty()).map(|frame| &asset.frames[frame.index()].label.name);
            let label = Label::named(carrier.unwrap_or(own));
            asset.frames.push(Frame::new(label, placement.frame, IDENTITY));
            placement.frame = Some(FrameId::new(asset.frames.len() - 1));
        }
    }
}

fn keep_the_games_ways(result: &mut Asset, original: &Asset) {
    result.replaces_original = true;
    if original.x.encoding.is_some() && original.x.stated_rate.is_none() {
        result.x_mut().unstated_rate = original.clips.first().map(|clip| clip.rate);
    }
}

/// The original's faults are its game's concern, and what the copy's reader left out was never the original's.
fn note_the_copy(result: &mut Asset, edited: &Asset, account: Account) {
    let origin = &mut result.origin;
    origin.other_inputs.extend(edited.origin.inputs(&edited.textures).map(ToOwned::to_owned));
    origin.namesake_image = None;
    origin.warnings = edited.origin.warnings.clone();
    origin.warnings.retain(|warning| {
        matches!(warning.code(), WarningCode::NotImported | WarningCode::TextureUnreadable | WarningCode::Salvaged)
    });
    let (lines, warnings) = account.finish();
    origin.changes = lines;
    origin.warnings.extend(warnings.finish(edited.origin.path.as_deref()));
}

/// How much it stretches, at most.
pub(super) fn stretch(matrix: &Affine3A) -> f32 {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].into_iter().map(|axis| axis.length()).fold(0.0, f32::max)
}

/// Whether they turn and scale alike, but for what other programs lose.
pub(super) fn have_same_axes(a: &Affine3A, b: &Affine3A) -> bool {
    (0..3).all(|axis| {
        let (a, b) = (a.matrix3.col(axis), b.matrix3.col(axis));
        a.distance(b) <= 3e-3 * a.length().max(b.length()) + 2e-5
    })
}

pub(super) fn is_near(a: &Affine3A, b: &Affine3A, distance: f32) -> bool {
    have_same_axes(a, b) && a.translation.distance(b.translation) <= distance
}
