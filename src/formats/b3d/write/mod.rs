//! The .b3d writer. The asset's clips must be on one timeline.

mod brushes;
mod mesh;
mod nodes;
mod sink;
mod skin;
mod timeline;

use std::collections::HashMap;

pub(crate) use timeline::make_one_timeline;

use crate::asset::{Asset, Clip, FrameId, MaterialId, MeshId};
use crate::diagnostic::{Budget, Result, Warnings};
use crate::formats::b3d::brush::Brush;
use crate::formats::export::{warn_of, warn_of_objects};
use crate::formats::package::{Package, check_size, likely_size};
use crate::formats::{WriteOptions, texture_copies};
use crate::scene::Scene;
use crate::scene::build::build_as_written;
use brushes::Brushes;
use mesh::{MOST_UV_SETS, Runs};
use nodes::Node;
use sink::Sink;

const VERSION: i32 = 1;
/// Blitz3D numbers a mesh's bones in a byte.
pub(crate) const MOST_BONES: usize = 254;
/// About what a corner of a mesh takes in a file.
const NUMBERS_FOR_A_CORNER: usize = 4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    /// Makes a skin of meshes that their nodes move, for an engine that animates nothing else.
    pub skins_moving_parts: bool,
}

/// Whether a .b3d file has held the model, so that a game knows the names of its textures.
pub(crate) fn is_known(asset: &Asset) -> bool {
    asset.materials.iter().any(|material| material.native::<Brush>().is_some())
}

pub(in crate::formats) fn write(asset: &Asset, options: &WriteOptions, package: &mut Package<'_>) -> Result<()> {
    let budget = &options.budget;
    let mut asset = asset.clone();
    warn_of_losses(&asset, &mut package.losses);
    for material in &mut asset.materials {
        material.surface.color_map = material.shown_color_map();
        material.surface.normal_map = None;
    }
    texture_copies::settle(&mut asset, options, package)?;
    let has_skin = asset.placements.iter().any(|placement| !placement.bones.is_empty());
    let needs_skin = options.b3d.skins_moving_parts && !asset.clips.is_empty() && !asset.placements.is_empty();
    let is_skinned = has_skin || needs_skin;
    let holder = if is_skinned { skin::make_one(&mut asset, budget)? } else { None };
    budget.spend(asset.copied_mesh_values(), NUMBERS_FOR_A_CORNER)?;

    let scene = build_as_written(Asset { clips: Vec::new(), ..asset.clone() });
    let place = |frame: Option<FrameId>| if is_skinned { holder } else { frame };
    let meshes: Vec<(Option<FrameId>, MeshId)> =
        scene.instances.iter().map(|own| (place(own.frame), own.mesh)).collect();
    let has_root = nodes::only_root(&asset).is_some() && meshes.iter().all(|(frame, _)| frame.is_some());
    let nodes = nodes::nodes(&asset, has_root, &meshes);

    let brushes = Brushes::for_meshes(&scene.meshes, &asset);
    let mut sink = Sink::new(package.begin_main(likely_size(&asset.meshes, &asset.clips, 4)), options.x.code_page);
    sink.open(b"BB3D");
    sink.int(VERSION);
    brushes.write(&asset, &mut sink);
    let mut writer = Writer { sink, scene: &scene, brushes, weights: HashMap::new(), slots: Vec::new(), budget };
    let bones = is_skinned.then_some(if nodes.len() <= MOST_BONES { Bones::All } else { Bones::Needed });
    for node in &nodes {
        writer.node(node, bones, asset.clips.first())?;
    }
    let image = |id: &MaterialId| Some(&asset.textures[asset.materials.get(id.index())?.surface.color_map?.index()]);
    package.texture_slots = writer.slots.iter().map(|id| Some(image(id)?.file_name().to_owned())).collect();
    package.add_main(writer.sink.finish())
}

/// Which nodes below a skinned mesh are bones. Blitz3D animates no others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bones {
    All,
    Needed,
}

struct Writer<'a> {
    sink: Sink,
    scene: &'a Scene,
    brushes: Brushes,
    /// Of the skinned mesh, once that is written.
    weights: HashMap<FrameId, Vec<(u32, f32)>>,
    /// The material of each run of triangles.
    slots: Vec<MaterialId>,
    budget: &'a Budget,
}

impl Writer<'_> {
    /// Leaves the node's chunk open for its children.
    fn node(&mut self, node: &Node, bones: Option<Bones>, clip: Option<&Clip>) -> Result<()> {
        self.sink.close_to(node.depth + 1);
        node.write_head(&mut self.sink);
        match (node.mesh, bones) {
            (Some(mesh), _) => self.mesh(mesh),
            (None, Some(bones)) if node.depth > 0 => self.bone(node, bones),
            _ => {}
        }
        if let (0, Some(clip)) = (node.depth, clip) {
            self.sink.open(b"ANIM");
            self.sink.int(0);
            self.sink.index(clip.ticks + 1);
            self.sink.floats([clip.rate as f32]);
            self.sink.close();
        }
        node.write_keys(&mut self.sink, self.budget)?;
        check_size(self.sink.len())
    }

    fn mesh(&mut self, id: MeshId) {
        let runs = Runs::of(&self.scene.meshes[id.index()]);
        runs.write(&self.brushes, &mut self.sink);
        self.slots.extend(runs.runs.iter().map(|run| run.0));
        // A model with a skin has only this instance.
        for (joint, weights) in self.scene.instances[0].joints.iter().zip(runs.weights()) {
            if let Some(frame) = joint {
                self.weights.entry(*frame).or_default().extend(weights);
            }
        }
    }

    fn bone(&mut self, node: &Node, bones: Bones) {
        let weights = node.frame.and_then(|frame| self.weights.remove(&frame)).unwrap_or_default();
        if bones == Bones::Needed && weights.is_empty() && node.keys.is_none() {
            return;
        }
        self.sink.open(b"BONE");
        for (vertex, weight) in weights {
            self.sink.index(vertex);
            self.sink.floats([weight]);
        }
        self.sink.close();
    }
}

fn warn_of_losses(asset: &Asset, losses: &mut Warnings) {
    warn_of_objects(asset, losses);
    let made_here = asset.materials.iter().filter(|material| material.native::<Brush>().is_none());
    let normal_maps =
        made_here.filter_map(|material| Some(asset.textures[material.surface.normal_map?.index()].name()));
    warn_of(normal_maps.collect(), losses, |names| format!("the normal maps {names} are not carried over"));
    let many_sets = asset.meshes.iter().filter(|mesh| mesh.uv_sets.len() > MOST_UV_SETS);
    warn_of(many_sets.map(|mesh| &*mesh.label.name).collect(), losses, |names| {
        format!("the meshes {names} keep only their first {MOST_UV_SETS} UV sets")
    });
}
