//! The demo's rules: a file's first six subsets turn by its first rotation track, and the others move by its first
//! position track. They make an ordinary scene of two frames and two clips.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::{Playback, PlaybackOptions, View};
use crate::asset::repair::{Binding, repair_keys};
use crate::asset::{Animation, KeyKind};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};
use crate::edit::Edit;
use crate::formats::x::document::{AnimationSet, rotation_key};
use crate::formats::x::read::ReadBuffer;
use crate::formats::x::{parse, resolve::resolve};
use crate::load::Loader;
use crate::render::Picture;
use crate::scene::build::build_as_written;
use crate::scene::{Blend, Channels, Clip, ClipId, Frame, FrameId, Mesh, MeshId, Model, Scene, Subset, Track};
use crate::view::{Camera, Light};

const BUILT_IN: &[u8] = include_bytes!("../../../data/Cube_Men4.x");
const TICKS_PER_SECOND: f64 = 4000.0;
const TURNING_SUBSETS: usize = 6;
const TURNING: FrameId = FrameId::new(0);
const MOVING: FrameId = FrameId::new(1);

pub(super) fn show(options: &PlaybackOptions, path: Option<&Path>) -> Result<Playback> {
    let model = match path {
        Some(path) => {
            model(options.loader.open(path)?, Some(path), &options.loader).map_err(|error| error.in_file(path))?
        }
        None => model(ReadBuffer::of(BUILT_IN), None, &options.loader)?,
    };
    let mut player = options.player(&model)?;
    player.add_layer(options.time.motion(ClipId::new(1)), 1.0);
    options.time.rewind(&mut player);
    let camera = Camera::look_at([0.0, 1.0, -5.0], [0.0; 3], 1.0, 500.0).aimed(options.aim);
    let mut playback = Playback::new(player, View::Placed(camera), Picture::new([400, 400]).antialias(false));
    playback.light = Some(Light::single(0xf0f020, Vec3::new(50.0, -40.0, 100.0), 0x202020));
    playback.clips.truncate(1);
    Ok(playback)
}

fn model(file: ReadBuffer<'_>, path: Option<&Path>, loader: &Loader) -> Result<Model> {
    let (mut document, mut warnings) = loader.request(path, false, |request| parse(file, request))?;
    let rate = loader.edits.iter().fold(TICKS_PER_SECOND, |rate, edit| match edit {
        Edit::TicksPerSecond(chosen) => *chosen,
        _ => rate,
    });
    let clips = clips(&std::mem::take(&mut document.sets), rate, &mut warnings)?;
    for written in &mut document.meshes {
        written.mesh.bones.clear();
    }
    let mut asset = resolve(document, Binding::Own, &mut warnings)?;
    loader.find_textures(&mut asset, path, &mut warnings)?;
    asset.add_warnings(warnings);
    let slots = asset.meshes.iter().map(|mesh| mesh.materials.as_ref().map_or(1, |list| list.slots.len()));
    let first_subsets: Vec<usize> = slots.scan(0, |next, count| Some(std::mem::replace(next, *next + count))).collect();

    let mut written = build_as_written(asset);
    let frames = ["Box", "Tetrahedron"].map(|name| Frame::new(name.into(), None, Affine3A::IDENTITY)).into();
    let mut scene = Scene { frames, clips, origin: std::mem::take(&mut written.origin), ..Scene::default() };
    let worlds = written.rest_worlds();
    for instance in &written.instances {
        let (mesh, first) = (&written.meshes[instance.mesh.index()], first_subsets[instance.mesh.index()]);
        let world = instance.frame.map_or(Affine3A::IDENTITY, |frame| worlds[frame.index()]);
        let (turning, moving) =
            mesh.subsets.split_at(mesh.subsets.partition_point(|subset| first + subset.slot < TURNING_SUBSETS));
        for (frame, subsets) in [(TURNING, turning), (MOVING, moving)].into_iter().filter(|part| !part.1.is_empty()) {
            scene.place(MeshId::new(scene.meshes.len()), Some(frame), vec![Some(frame)]);
            scene.meshes.push(transformed(mesh, subsets, &world));
        }
    }
    // The original program draws with blending off.
    scene.textures = written.textures;
    scene.materials = written.materials;
    for material in &mut scene.materials {
        material.diffuse[3] = 1.0;
        material.blend = Blend::Opaque;
    }
    Ok(Model::new(scene))
}

/// Some neighbouring subsets of `mesh`, with `world` applied to their vertices.
fn transformed(mesh: &Mesh, subsets: &[Subset], world: &Affine3A) -> Mesh {
    let (start, end) = (subsets[0].triangles.start, subsets[subsets.len() - 1].triangles.end);
    let normal_matrix = world.matrix3.inverse().transpose();
    let position =
        |&position: &Vec3| Some(world.transform_point3(position)).filter(|moved| moved.is_finite()).unwrap_or_default();
    let moved_back =
        |subset: &Subset| Subset { triangles: subset.triangles.start - start..subset.triangles.end - start, ..*subset };
    Mesh {
        name: mesh.name.clone(),
        positions: mesh.positions.iter().map(position).collect(),
        normals: mesh
            .normals
            .iter()
            .map(|&normal| (normal_matrix * normal).normalize_or_zero() * normal.length().min(1e9))
            .collect(),
        uv_sets: mesh.uv_sets.clone(),
        colors: mesh.colors.iter().map(|&[red, green, blue, _]| [red, green, blue, 1.0]).collect(),
        triangles: mesh.triangles[start..end].to_vec(),
        subsets: subsets.iter().map(moved_back).collect(),
        ..Mesh::default()
    }
}

/// One clip for each track, so that each loops at its own last key.
fn clips(sets: &[AnimationSet], ticks_per_second: f64, warnings: &mut Warnings) -> Result<Vec<Clip>> {
    let mut first = |kind, what: &str| {
        let mut tracks = sets.iter().flat_map(|set| &set.animations);
        let repaired = tracks.find(|written| written.animation.has(kind)).map(|written| {
            let mut animation = match kind {
                KeyKind::Rotation => Animation { rotation: written.animation.rotation.clone(), ..Animation::default() },
                _ => Animation { position: written.animation.position.clone(), ..Animation::default() },
            };
            repair_keys(&mut animation, Some(&written.details), warnings);
            animation
        });
        repaired.filter(|animation| animation.has(kind)).ok_or_else(|| {
            let cause =
                format!("the demo needs a rotation track and a position track, and this file has no {what} track");
            Error::new(ErrorKind::NotFound, format!("{cause}; open it without --demo"))
        })
    };
    let turn = first(KeyKind::Rotation, "rotation")?.rotation;
    let fall = first(KeyKind::Position, "position")?.position;
    let clip = |name: &str, frame, ticks: &[u32], channels| Clip {
        name: name.into(),
        ticks: ticks[ticks.len() - 1],
        ticks_per_second,
        tracks: vec![Track { frame, channels: Arc::new(channels) }],
    };
    // Unlike D3DX, the original reads a key as x, y, z, w, and neither conjugates nor normalises it.
    let rotation = turn.map(|&key| Quat::from_array(rotation_key(key)));
    let position = fall.clone();
    Ok(vec![
        clip("Turn", TURNING, &turn.ticks, Channels { rotation, ..Channels::default() }),
        clip("Fall", MOVING, &fall.ticks, Channels { position, ..Channels::default() }),
    ])
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::app::playback::{Moment, Subject};

    fn assert_near(got: [f32; 16], want: &Value, what: &str) {
        let want: Vec<f32> = serde_json::from_value(want.clone()).unwrap();
        assert!(got.iter().zip(&want).all(|(got, want)| (got - want).abs() < 1e-4), "{what}: {got:?}, want {want:?}");
    }

    fn assert_moment(speed: f64, moment: Moment, want: &Value) {
        let mut options = PlaybackOptions::new(Subject::Demo(None));
        options.time.speed = speed;
        options.time.moment = Some(moment);
        let mut playback = options.open().unwrap();
        assert_near(playback.player.pose().world(TURNING), &want["box"], &format!("the box at {moment:?}"));
        assert_near(
            playback.player.pose().world(MOVING),
            &want["tetrahedron"],
            &format!("the tetrahedron at {moment:?}"),
        );
    }

    fn d3dx() -> Value {
        serde_json::from_str(include_str!("../../../tests/data/demo/matrices.json")).unwrap()
    }

    #[test]
    fn matrices_are_d3dx_s_on_between_and_past_the_keys() {
        let d3dx = d3dx();
        let ticks = d3dx["ticks"].as_object().unwrap();
        assert!(ticks.len() > 10);
        for (tick, want) in ticks.iter() {
            assert_moment(1.0, Moment::Tick(tick.parse().unwrap()), want);
        }
        let camera = PlaybackOptions::new(Subject::Demo(None)).open().unwrap().camera([400, 400]).unwrap();
        assert_near(camera.view_matrix(), &d3dx["view"], "view");
        assert_near(camera.projection_matrix([400, 400]), &d3dx["projection"], "projection");
    }

    #[test]
    fn time_stays_exact_for_months_and_runs_backwards() {
        // Both tracks are back at their start every 174 s.
        let ticks = &d3dx()["ticks"];
        assert_moment(1.0, Moment::Seconds(174.0 * 50_000.0 + 0.25), &ticks["1000"]);
        assert_moment(-2.0, Moment::Seconds((174.0 - 0.25) / 2.0), &ticks["1000"]);
        assert_moment(1.0, Moment::Seconds(8700.0 / 4000.0), &ticks["8700"]);
    }

    #[test]
    fn three_days_of_small_steps_do_not_drift() {
        let mut playback = PlaybackOptions::new(Subject::Demo(None)).open().unwrap();
        (0..174 * 1500 * 6).for_each(|_| playback.player.advance(1.0 / 6.0));
        playback.player.advance(0.25);
        assert_near(playback.player.pose().world(MOVING), &d3dx()["ticks"]["1000"]["tetrahedron"], "the tetrahedron");
    }
}
