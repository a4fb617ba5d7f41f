//! Says what keeps plain lists from being an asset.

use std::collections::HashSet;

use super::{RawAsset, RawClip, RawFrame, RawInstance, RawMaterial, RawMesh, RawTrack};
use crate::diagnostic::{Error, Result, limits};

/// The error says what is wrong with an item.
type Verdict = std::result::Result<(), String>;

impl RawAsset {
    /// Checks that every index is in range, every list of the right length and every number finite. The error names
    /// the first item that is not.
    pub fn validate(&self) -> Result<()> {
        let frames = self.frames.len();
        let mut earlier_frames = 0..;
        let verdict = each("frame", &self.frames, |raw| frame(raw, earlier_frames.next().unwrap_or_default()))
            .and_then(|()| each("mesh", &self.meshes, |raw| mesh(raw, self.materials.len())))
            .and_then(|()| each("instance", &self.instances, |raw| instance(raw, &self.meshes, frames)))
            .and_then(|()| each("material", &self.materials, |raw| material(raw, self.textures.len())))
            .and_then(|()| each("texture", &self.textures, |texture| name(texture.name())))
            .and_then(|()| each("clip", &self.clips, |raw| clip(raw, frames)));
        verdict.map_err(Error::argument)
    }
}

fn each<T>(noun: &str, items: &[T], mut check: impl FnMut(&T) -> Verdict) -> Verdict {
    for (number, item) in items.iter().enumerate() {
        check(item).map_err(|fault| format!("{noun} {number}: {fault}"))?;
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn name(name: &str) -> Verdict {
    if name.len() > limits::NAME_BYTES {
        return Err(format!("its name is longer than {} bytes", limits::NAME_BYTES));
    }
    Ok(())
}

fn finite(what: &str, values: &[f32]) -> Verdict {
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(format!("there is {value} in its {what}")),
        None => Ok(()),
    }
}

fn in_range(noun: &str, indices: impl IntoIterator<Item = usize>, count: usize) -> Verdict {
    match indices.into_iter().find(|&index| index >= count) {
        Some(index) => Err(format!("it names {noun} {index}, and there are {count}")),
        None => Ok(()),
    }
}

fn one_each(what: &str, given: usize, wanted: usize, per: &str) -> Verdict {
    if given == wanted { Ok(()) } else { Err(format!("it has {given} {what} for {wanted} {per}")) }
}

fn widened(indices: &[u32]) -> impl Iterator<Item = usize> {
    indices.iter().map(|&index| index as usize)
}

fn frame(raw: &RawFrame, earlier: usize) -> Verdict {
    name(&raw.name)?;
    require(raw.parent.is_none_or(|parent| parent < earlier), "its parent must come before it")?;
    finite("matrix", &raw.matrix)
}

fn mesh(raw: &RawMesh, materials: usize) -> Verdict {
    let vertices = raw.positions.len();
    name(&raw.name)?;
    finite("positions", raw.positions.as_flattened())?;
    each("face", &raw.faces, |face| {
        require(face.len() >= 3, "it has fewer than three corners")?;
        in_range("vertex", widened(face), vertices)
    })?;
    normals(raw)?;
    each("UV set", &raw.uv_sets, |set| {
        one_each("values", set.len(), vertices, "vertices")?;
        finite("values", set.as_flattened())
    })?;
    if !raw.colors.is_empty() {
        one_each("colours", raw.colors.len(), vertices, "vertices")?;
        finite("colours", raw.colors.as_flattened())?;
    }
    in_range("material", raw.materials.iter().flatten().copied(), materials)?;
    if !raw.face_slots.is_empty() {
        one_each("slots", raw.face_slots.len(), raw.faces.len(), "faces")?;
        in_range("slot", widened(&raw.face_slots), raw.materials.len())?;
    }
    each("bone", &raw.bones, |bone| {
        in_range("vertex", bone.weights.iter().map(|&(vertex, _)| vertex as usize), vertices)?;
        let is_usable = |&(_, weight): &(u32, f32)| (0.0..=f32::MAX).contains(&weight);
        require(bone.weights.iter().all(is_usable), "a weight is negative or not finite")?;
        finite("offset", &bone.offset)
    })
}

fn normals(raw: &RawMesh) -> Verdict {
    finite("normals", raw.normals.as_flattened())?;
    if raw.normal_faces.is_empty() {
        if raw.normals.is_empty() {
            return Ok(());
        }
        let corners = raw.faces.iter().flat_map(|face| widened(face));
        return in_range("normal", corners, raw.normals.len());
    }
    let has_same_corners = raw.normal_faces.iter().map(Vec::len).eq(raw.faces.iter().map(Vec::len));
    require(has_same_corners, "its normal faces must have the corners of its faces")?;
    each("normal face", &raw.normal_faces, |face| in_range("normal", widened(face), raw.normals.len()))
}

fn instance(raw: &RawInstance, meshes: &[RawMesh], frames: usize) -> Verdict {
    in_range("mesh", [raw.mesh], meshes.len())?;
    one_each("frames", raw.bones.len(), meshes[raw.mesh].bones.len(), "bones")?;
    in_range("frame", raw.frame.iter().chain(&raw.bones).copied(), frames)
}

fn material(raw: &RawMaterial, textures: usize) -> Verdict {
    name(&raw.name)?;
    finite("colours", &[&raw.diffuse[..], &raw.specular, &raw.emissive, &[raw.power]].concat())?;
    in_range("texture", raw.texture.into_iter().chain(raw.normal_map), textures)
}

fn clip(raw: &RawClip, frames: usize) -> Verdict {
    name(&raw.name)?;
    require(raw.ticks_per_second.is_normal() && raw.ticks_per_second > 0.0, "its rate must be above 0")?;
    require(i32::try_from(raw.ticks).is_ok(), "it is longer than 2147483647 ticks")?;
    let mut moved = HashSet::new();
    each("track", &raw.tracks, |raw| {
        in_range("frame", [raw.frame], frames)?;
        require(moved.insert(raw.frame), "an earlier track moves the same frame")?;
        track(raw)
    })
}

fn track(raw: &RawTrack) -> Verdict {
    keys("rotations", &raw.rotations)?;
    require(raw.rotations.iter().all(|key| key.1 != [0.0; 4]), "a rotation is all zeros")?;
    keys("scales", &raw.scales)?;
    keys("positions", &raw.positions)?;
    keys("matrices", &raw.matrices)
}

fn keys<const WIDTH: usize>(what: &str, keys: &[(u32, [f32; WIDTH])]) -> Verdict {
    if !keys.is_sorted_by(|a, b| a.0 < b.0) || keys.last().is_some_and(|key| i32::try_from(key.0).is_err()) {
        return Err(format!("the ticks of its {what} must rise, to 2147483647 at most"));
    }
    keys.iter().try_for_each(|key| finite(what, &key.1))
}
