//! Animations, with their three kinds of interpolation.

use std::collections::BTreeMap;

use glam::{Quat, Vec3, Vec4};
use gltf::json::Animation;
use gltf::json::accessor::Type;
use gltf::json::animation::{Interpolation, Property, Sampler};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::{Source, item, known, name_of, within};
use crate::asset::FrameId;
use crate::diagnostic::{Result, WarningCode, Warnings, quoted};
use crate::formats::import::{ImportedClip, ImportedCurve, ImportedTrack, malformed, space};

pub(super) fn read<'a>(
    source: &Source<'a>,
    frames: &[Option<FrameId>],
    warnings: &mut Warnings,
) -> Result<Vec<ImportedClip<'a>>> {
    let each = source.root.animations.iter().enumerate();
    each.map(|(index, stated)| take(source, stated, frames, warnings).map_err(within("animation", index))).collect()
}

fn take<'a>(
    source: &Source<'a>,
    stated: &'a Animation,
    frames: &[Option<FrameId>],
    warnings: &mut Warnings,
) -> Result<ImportedClip<'a>> {
    let name = name_of(&stated.name);
    let mut motions: BTreeMap<FrameId, ImportedTrack<'a>> = BTreeMap::new();
    let mut seconds = 0.0_f64;
    for channel in &stated.channels {
        let sampler = item(&stated.samplers, channel.sampler, "sampler")?;
        item(&source.root.nodes, channel.target.node, "node")?;
        let (times, out_of_order) = times(source, sampler)?;
        warnings.add(WarningCode::KeyOrder, None, out_of_order, || {
            format!("clip {} has keys that are earlier than the ones before; they are moved up to those", quoted(name))
        });
        seconds = seconds.max(times.last().copied().unwrap_or(0.0));
        let (Some(frame), Checked::Valid(property)) = (frames[channel.target.node.value()], channel.target.path) else {
            continue;
        };
        match property {
            Property::Translation => {
                let position = curve(source, sampler, times, Type::Vec3, |value| space::vector(value.truncate()))?;
                motions.entry(frame).or_default().position = position;
            }
            Property::Rotation => {
                let rotation =
                    curve(source, sampler, times, Type::Vec4, |value| space::rotation(Quat::from_vec4(value)))?;
                motions.entry(frame).or_default().rotation = rotation;
            }
            Property::Scale => {
                motions.entry(frame).or_default().scale =
                    curve::<Vec3>(source, sampler, times, Type::Vec3, Vec4::truncate)?;
            }
            Property::MorphTargetWeights => {}
        }
    }
    Ok(ImportedClip { name, seconds, motions: motions.into_iter().collect() })
}

/// Never falling, with the count of those that had to be raised for that.
fn times(source: &Source<'_>, sampler: &Sampler) -> Result<(Vec<f64>, usize)> {
    let input = source.accessor(sampler.input, &[Type::Scalar])?;
    source.budget.spend(input.count + 8, 8)?;
    let mut times = Vec::with_capacity(input.count);
    let mut latest = 0.0_f64;
    let mut raised = 0;
    for key in 0..input.count {
        let time = f64::from(input.number(key, 0));
        if !time.is_finite() {
            return Err(malformed(format!("accessor {} holds a time that is no number", sampler.input)));
        }
        raised += usize::from(time < latest);
        latest = latest.max(time);
        times.push(latest);
    }
    Ok((times, raised))
}

fn curve<'a, T: Copy + 'a>(
    source: &Source<'a>,
    sampler: &Sampler,
    times: Vec<f64>,
    kind: Type,
    convert: fn(Vec4) -> T,
) -> Result<ImportedCurve<'a, T>> {
    let output = source.accessor(sampler.output, &[kind])?;
    let interpolation = known(&sampler.interpolation, "interpolation")?;
    let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    if output.count < each * times.len() {
        return Err(malformed(format!("accessor {} has too few values for {} keys", sampler.output, times.len())));
    }
    let value = |key: usize| convert(output.get(each * key + each / 2).into());
    let mut keys = Vec::with_capacity(times.len());
    for (key, &time) in times.iter().enumerate() {
        if interpolation == Interpolation::Step && key > 0 {
            keys.push((time, value(key - 1)));
        }
        keys.push((time, value(key)));
    }
    if interpolation != Interpolation::CubicSpline {
        return Ok(ImportedCurve { keys, between: None });
    }
    let between = move |key: usize, time: f64| Some(convert(hermite(&output, &times, key, time)));
    Ok(ImportedCurve { keys, between: Some(Box::new(between)) })
}

/// Each key has three elements: the tangent that leads to it, its value, and the tangent that leaves it.
fn hermite(output: &Accessor<'_>, times: &[f64], key: usize, time: f64) -> Vec4 {
    let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|element| Vec4::from(output.get(3 * key + element)));
    let span = times[key + 1] - times[key];
    let done = ((time - times[key]) / span).clamp(0.0, 1.0) as f32;
    let left = 1.0 - done;
    from.lerp(to, done * done * (3.0 - 2.0 * done)) + (leaving * left - arriving * done) * (span as f32 * done * left)
}
