//! Fits one humanoid's clips to another.
//!
//! Each skeleton is searched for the parts of a body, and measured against a T pose. A pose of the source then turns the
//! target's parts, its feet are set on the floor, and the result becomes keys for the target's own frames.

mod bake;
mod body;
mod bone_map;
mod feet;
mod figure;
mod fingers;
mod flesh;
mod followers;
mod limbs;
mod links;
mod pairing;
mod puppet;
mod skeleton;
mod t_pose;
mod trunk;
mod turns;
mod words;

use std::path::Path;

pub(crate) use bone_map::read_bone_map;
use glam::Vec3;

use self::bake::Baker;
use self::body::{Body, SIDES};
use self::bone_map::BoneNames;
use self::figure::Figure;
use self::pairing::Pairing;
use self::puppet::Puppet;
use self::skeleton::{Skeleton, origin};
use crate::asset::edit::add_clips;
use crate::asset::edit::same_skeleton::{Fit, SameSkeleton};
use crate::asset::{AddedClips, Asset, Clip, FrameId, Poser, affine, repair};
use crate::diagnostic::{Error, ErrorKind, Result};

/// `source` was read from `path`, and `bone_map` has pairs of its bones and the asset's. An error of the kind `NotFound`
/// means that the file has nothing to give, so that it is passed over in a folder.
pub(crate) fn add_clips(
    asset: &mut Asset,
    source: &Asset,
    path: &Path,
    bone_map: &[(String, String)],
    in_place: bool,
) -> Result<()> {
    if source.clips.is_empty() {
        return Err(Error::new(ErrorKind::NotFound, "the file holds no clips"));
    }
    if source.frames.is_empty() {
        let cause = "the file holds clips but no skeleton; first add them to their own model with convert --anim";
        return Err(Error::new(ErrorKind::NotFound, cause));
    }
    let (from_names, to_names) = (BoneNames::new(source), BoneNames::new(asset));
    let lines = bone_map.iter().map(|(from, to)| Ok((from_names.find(from)?, to_names.find(to)?)));
    let lines = lines.collect::<Result<Vec<_>>>()?;
    let ((from, from_body), (to, to_body)) = (study(source), study(asset));
    if !lines.iter().any(|(from, to)| from.is_some() && to.is_some()) {
        let cause = "no humanoid was found in it: no two legs below a trunk with two arms; name the bones that belong \
                     together with --bone-map, in lines of SOURCE=TARGET";
        if to_body.is_none() {
            return Err(asset.origin.blame(Error::argument(cause)));
        }
        if from_body.is_none() {
            return Err(Error::new(ErrorKind::NotFound, cause));
        }
    }
    let mut pairing = Pairing::new(from_body.unwrap_or_default(), to_body.unwrap_or_default());
    pairing.correct(&lines);
    transfer(asset, source, path, puppet(&pairing, &from, &to), in_place)
}

/// Adds clips by the names of their bones. Where a humanoid has those names but another build, they are retargeted.
pub(crate) fn add_clips_by_name(asset: &mut Asset, source: &Asset, path: &Path) -> Result<()> {
    let same = SameSkeleton::new(asset, source);
    if same.fit != Fit::Same
        && !source.clips.is_empty()
        && let (from, Some(from_body)) = study(source)
        && let (to, Some(to_body)) = study(asset)
    {
        if same.fit == Fit::OtherNames {
            let cause = "its clips are for another skeleton; --retarget fits them to this one";
            return Err(Error::new(ErrorKind::NotFound, cause));
        }
        let mut pairing = Pairing::new(from_body, to_body);
        pairing.add_namesakes(same.pairs().filter(|(_, bone)| to.bones[*bone].is_skinned));
        return transfer(asset, source, path, puppet(&pairing, &from, &to), false);
    }
    add_clips::add_clips(asset, source, path, &same)
}

/// The skeleton and its body, which is sought in the bind pose and at rest. Some files have no pose outside their clips.
fn study(asset: &Asset) -> (Skeleton, Option<Body>) {
    let find = |skeleton: &Skeleton| {
        let worlds = skeleton.bind_pose(|_| true);
        let mut body = limbs::find(skeleton, &worlds)?;
        trunk::complete(skeleton, &worlds, &mut body)?;
        for side in SIDES {
            fingers::complete(skeleton, &worlds, side, &mut body);
        }
        Some(body)
    };
    let mut skeleton = Skeleton::new(asset, |frame| affine(&asset.frames[frame.index()].matrix));
    let first_clip = asset.clips.first().map(|clip| (clip, Poser::new(asset, clip)));
    let mut body = None;
    if !first_clip.as_ref().is_some_and(|(clip, poser)| is_heaped(&skeleton, clip, poser)) {
        body = find(&skeleton);
    }
    if body.is_none()
        && let Some((_, poser)) = first_clip
    {
        let posed = Skeleton::new(asset, |frame| poser.local(frame, 0.0));
        if let Some(body) = find(&posed) {
            return (posed, Some(body));
        }
    }
    if body.is_none() {
        skeleton.forget_bind_pose();
        body = find(&skeleton);
    }
    (skeleton, body)
}

/// Whether most bones have no length until a clip gives them one.
fn is_heaped(skeleton: &Skeleton, clip: &Clip, poser: &Poser<'_>) -> bool {
    let is_unplaced = |frame: FrameId| {
        skeleton.bones[frame.index()].local.translation.length() < 0.01 * poser.local(frame, 0.0).translation.length()
    };
    clip.tracks.iter().filter(|track| is_unplaced(track.frame)).count() * 4 > clip.tracks.len()
}

/// Skeletons that lack legs are joined bone by bone.
fn puppet<'a>(pairing: &Pairing, from: &'a Skeleton, to: &'a Skeleton) -> Puppet<'a> {
    let pairs = pairing.pairs();
    let leads_to_a_part = to.leading_to(pairing.target.bones.values().copied());
    let source = Figure::humanoid(from, &pairing.source, |_| true);
    let target = Figure::humanoid(to, &pairing.target, |bone| pairs.contains_key(&bone) || !leads_to_a_part[bone]);
    if let (Some(source), Some(target)) = (source, target) {
        return Puppet::new(pairing, source, target);
    }
    let sizes = [size(from, pairs.values().copied()), size(to, pairs.keys().copied())];
    let sizes = if sizes.iter().all(|size| size.is_normal()) { sizes } else { [1.0; 2] };
    Puppet::new(&pairing.without_parts(), Figure::plain(from, sizes[0]), Figure::plain(to, sizes[1]))
}

fn size(skeleton: &Skeleton, bones: impl Iterator<Item = usize>) -> f32 {
    let places = bones.map(|bone| origin(&skeleton.rest[bone]));
    let (low, high) = places.fold((Vec3::MAX, Vec3::MIN), |(low, high), place| (low.min(place), high.max(place)));
    low.distance(high)
}

fn transfer(asset: &mut Asset, source: &Asset, path: &Path, puppet: Puppet<'_>, in_place: bool) -> Result<()> {
    let (from_names, to_names) = (BoneNames::new(source), BoneNames::new(asset));
    let bone_map: Vec<_> = puppet.pairs.iter().map(|(to, from)| (from_names.name(*from), to_names.name(*to))).collect();
    if bone_map.is_empty() {
        return Err(Error::argument("the bone map leaves no bone with a partner"));
    }
    let mut clips = Baker::new(&puppet, asset, in_place).clips(source)?;
    repair::name_added_clips(&asset.clips, clips.iter_mut().map(|clip| &mut clip.label).collect(), path);
    let tracks = clips.iter().map(|clip| clip.tracks.len()).sum();
    let added = AddedClips { path: path.to_owned(), clips: clips.len(), tracks, bound: tracks, bone_map };
    asset.clips.extend(clips);
    asset.origin.added_clips.push(added);
    asset.origin.warnings.extend_from_slice(source.warnings());
    repair::check_limits(asset)
}
