//! Clips and garments from other files.

mod actor;
mod humanoids;
mod rigs;
mod same_skeleton;

use glam::Vec3;
use xplay::{Asset, Edit, Model};

use self::actor::{Actor, TICKS};
use crate::common::{pose_at, triangles};

fn edited(mut asset: Asset, edit: &Edit) -> Model {
    asset.apply(edit).unwrap();
    asset.to_model()
}

fn vertices(model: &Model, clip: usize, tick: u32) -> Vec<Vec3> {
    triangles(&pose_at(model, clip, tick.into())).as_flattened().iter().copied().map(Vec3::from).collect()
}

fn joint(model: &Model, clip: usize, tick: u32, name: &str) -> Vec3 {
    Vec3::from_slice(&pose_at(model, clip, tick.into()).world(model.frame(name).unwrap())[12..])
}

/// In metres, the furthest that a vertex in the added clip is from where the actor's own clip has it.
fn furthest_off(actor: &Actor, model: &Model) -> f32 {
    let pairs =
        (0..TICKS).step_by(2).flat_map(|tick| vertices(model, 0, tick).into_iter().zip(vertices(model, 1, tick)));
    pairs.map(|(own, added)| own.distance(added)).fold(0.0, f32::max) / actor.space.x_axis.length()
}
