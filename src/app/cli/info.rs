//! `xplay info`

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Outcome;
use super::flags::PoseArgs;
use super::report::{self, JsonWarning, shown};
use crate::anim::Pose;
use crate::app::playback::Subject;
use crate::diagnostic::{Printable, Warning, counted, or_no_name};
use crate::images::Purpose;
use crate::scene::{FrameId, Model};

/// Deeper frames are not indented further.
const MOST_INDENTS: usize = 40;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    /// A model
    pub file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pose: PoseArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    let mut options = args.pose.options(Subject::Model(args.file.clone()))?;
    options.loader.textures.purpose = Purpose::Checking;
    let model = options.loader.load(&args.file)?;
    let mut player = options.player(&model)?;
    let time = &options.time;
    if time.moment.is_none() && time.clip.is_none() && time.range.is_none() {
        player.stop();
    }
    let moment = player.clip().map_or("at rest".into(), |clip| {
        format!("at tick {} of {}", player.tick() as f32, Printable(model.clips()[clip.index()].name()))
    });
    let pose = player.pose();
    let warnings: Vec<Warning> = pose.with_props().flat_map(|pose| pose.model().warnings()).cloned().collect();
    report::bindings(&model);
    let note = report::namesake_note(&model.scene.origin);
    if args.json {
        if let Some(note) = note {
            report::message(note);
        }
        return Ok(report::result(&report::json_line(&Summary::new(pose, &warnings)))?);
    }
    let mut text = String::new();
    let _ = describe(&mut text, &args.file, pose, &moment);
    if !warnings.is_empty() {
        text += &format!("\n{}", report::warning_lines(&warnings));
    }
    if let Some(note) = note {
        text += &format!("\n{note}\n");
    }
    Ok(report::result(&text)?)
}

fn describe(out: &mut String, path: &Path, pose: &Pose, moment: &str) -> fmt::Result {
    let model = pose.model();
    let vertices: usize = model.meshes().iter().map(|mesh| mesh.positions.len()).sum();
    let skinned = model.meshes().iter().filter(|mesh| mesh.skin().is_some()).count();
    writeln!(out, "{}", shown(path))?;
    writeln!(out, "  format     {}", model.scene.origin.format.as_str())?;
    writeln!(out, "  encoding   {}, names in {}", model.encoding().as_str(), model.code_page())?;
    writeln!(out, "  meshes     {} ({skinned} skinned)", model.meshes().len())?;
    writeln!(out, "  triangles  {} over {vertices} vertices", model.triangle_count())?;
    writeln!(out, "  materials  {}", model.materials().len())?;
    writeln!(out, "  frames     {}", model.frames().len())?;
    if let Some(bounds) = pose.bounds() {
        writeln!(out, "  bounds     {:?} to {:?}, {moment}", bounds.min, bounds.max)?;
    }
    writeln!(out, "{}", if model.clips().is_empty() { "\nNo clips" } else { "\nClips" })?;
    for (index, clip) in model.clips().iter().enumerate() {
        let name = Printable(clip.name());
        let tracks = counted(clip.tracks.len(), "track", "tracks");
        writeln!(
            out,
            "  {index}  {name}: {:.3} s, {} ticks at {} a second, {tracks}",
            clip.seconds(),
            clip.ticks(),
            clip.ticks_per_second()
        )?;
    }
    writeln!(out, "{}", if model.textures().is_empty() { "\nNo textures" } else { "\nTextures" })?;
    for texture in model.textures() {
        let place = match texture.file.as_ref().map(|file| file.size()) {
            Some([width, height]) => format!("{}, {width}x{height}", texture.path().map_or("embedded".into(), shown)),
            None if texture.optional => "not found, and not needed".into(),
            None => "not found".into(),
        };
        writeln!(out, "  {}: {place}", Printable(texture.name()))?;
    }
    definition(out, model)?;
    tree(out, model)?;
    bone_maps(out, model)
}

/// In the form that `--bone-map` reads. Files that follow one another with the same match share it.
fn bone_maps(out: &mut String, model: &Model) -> fmt::Result {
    let retargeted: Vec<_> = model.added_clips().iter().filter(|added| !added.bone_map().is_empty()).collect();
    for files in retargeted.chunk_by(|a, b| a.bone_map() == b.bone_map()) {
        writeln!(out)?;
        for added in files {
            writeln!(out, "# Bones matched with {}", shown(added.path()))?;
        }
        for (source, target) in files[0].bone_map() {
            writeln!(out, "{}={}", Printable(source), Printable(target))?;
        }
    }
    Ok(())
}

fn definition(out: &mut String, model: &Model) -> fmt::Result {
    let Some(definition) = model.definition() else { return Ok(()) };
    if !definition.skins.is_empty() {
        writeln!(out, "\nThe game's skins, for --skin")?;
    }
    for (index, skin) in definition.skins.iter().enumerate() {
        let worn = if definition.worn == Some(index) { " (worn)" } else { "" };
        writeln!(out, "  {index}  {}{worn}, from {}", Printable(&skin.name), shown(&skin.source))?;
    }
    if let Some(source) = &definition.moves_source {
        writeln!(out, "\nThe game's moves, for --split-from {}", shown(source))?;
    }
    definition.moves.iter().try_for_each(|part| writeln!(out, "  {part}"))
}

fn tree(out: &mut String, model: &Model) -> fmt::Result {
    let name = |name| Printable(or_no_name(name));
    let mut held = vec![String::new(); model.frames().len() + 1];
    let mut is_bone = vec![false; model.frames().len()];
    for instance in model.instances() {
        let mesh = &model.meshes()[instance.mesh.index()];
        let bones = if mesh.skin().is_some() {
            format!(", {}", counted(instance.joints.len(), "bone", "bones"))
        } else {
            String::new()
        };
        let line = &mut held[instance.frame.map_or(model.frames().len(), FrameId::index)];
        write!(
            line,
            "  [mesh {}: {}{bones}]",
            name(mesh.name()),
            counted(mesh.triangles.len(), "triangle", "triangles")
        )?;
        for joint in instance.joints.iter().flatten() {
            is_bone[joint.index()] |= mesh.skin().is_some();
        }
    }
    writeln!(out, "{}", if model.frames().is_empty() { "\nNo frames" } else { "\nFrames" })?;
    for (index, (frame, depth)) in model.frames().iter().zip(model.scene.depths()).enumerate() {
        let indent = "  ".repeat(1 + depth.min(MOST_INDENTS));
        let bone = if is_bone[index] { "  [bone]" } else { "" };
        writeln!(out, "{indent}{}{bone}{}", name(frame.name()), held[index])?;
    }
    match &held[model.frames().len()] {
        loose if loose.is_empty() => Ok(()),
        loose => writeln!(out, "\nIn no frame\n{}", loose.replace("]  [mesh", "]\n  [mesh")),
    }
}

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    format: &'static str,
    encoding: &'static str,
    code_page: &'static str,
    pub meshes: usize,
    pub triangles: usize,
    pub materials: usize,
    pub frames: Vec<Frame<'a>>,
    pub clips: Vec<Clip<'a>>,
    pub textures: Vec<Texture<'a>>,
    pub bounds: Option<Bounds>,
    pub warnings: Vec<JsonWarning<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    retargeted: Vec<Retargeted<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skins: Vec<GameSkin<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
}

#[derive(Serialize)]
struct GameSkin<'a> {
    name: &'a str,
    path: Cow<'a, str>,
}

#[derive(Serialize)]
struct Retargeted<'a> {
    path: Cow<'a, str>,
    bone_map: &'a [(String, String)],
}

#[derive(Serialize)]
pub(super) struct Frame<'a> {
    name: &'a str,
    parent: Option<usize>,
    world: [f32; 16],
}

#[derive(Serialize)]
pub(super) struct Clip<'a> {
    name: &'a str,
    ticks: u32,
    ticks_per_second: serde_json::Value,
    seconds: f64,
}

#[derive(Serialize)]
pub(super) struct Texture<'a> {
    name: &'a str,
    path: Option<Cow<'a, str>>,
    /// Also for an image inside the model's file, which has no path.
    size: Option<[u32; 2]>,
}

#[derive(Serialize)]
pub(super) struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
}

impl<'a> Summary<'a> {
    pub fn new(pose: &'a Pose, warnings: &'a [Warning]) -> Self {
        let model = pose.model();
        let frames = model.frames().iter().enumerate().map(|(index, frame)| Frame {
            name: frame.name(),
            parent: frame.parent().map(FrameId::index),
            world: pose.world(FrameId::new(index)),
        });
        let clips = model.clips().iter().map(|clip| {
            let rate = clip.ticks_per_second;
            let ticks_per_second = if f64::from(rate as u32) == rate { (rate as u32).into() } else { rate.into() };
            Clip { name: clip.name(), ticks: clip.ticks, ticks_per_second, seconds: clip.seconds() }
        });
        let textures = model.textures().iter().map(|texture| Texture {
            name: texture.name(),
            path: texture.path().map(Path::to_string_lossy),
            size: texture.file.as_ref().map(|file| file.size()),
        });
        let retargeted = model.added_clips().iter().filter(|added| !added.bone_map().is_empty());
        let skins = model.definition().into_iter().flat_map(|definition| &definition.skins);
        let moves = model.definition().into_iter().flat_map(|definition| &definition.moves);
        Self {
            skins: skins.map(|skin| GameSkin { name: &skin.name, path: skin.image.to_string_lossy() }).collect(),
            moves: moves.map(ToString::to_string).collect(),
            retargeted: retargeted
                .map(|added| Retargeted { path: added.path().to_string_lossy(), bone_map: added.bone_map() })
                .collect(),
            format: model.scene.origin.format.as_str(),
            encoding: model.encoding().as_str(),
            code_page: model.code_page(),
            meshes: model.meshes().len(),
            triangles: model.triangle_count(),
            materials: model.materials().len(),
            frames: frames.collect(),
            clips: clips.collect(),
            textures: textures.collect(),
            bounds: pose.bounds().map(|bounds| Bounds { min: bounds.min, max: bounds.max }),
            warnings: warnings.iter().map(JsonWarning::from).collect(),
        }
    }
}
