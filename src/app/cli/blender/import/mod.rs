//! `xplay blender open`: a model as the objects, bones, meshes and actions that the extension builds.

mod bones;
mod clips;
mod looks;
mod meshes;
mod nodes;

use std::collections::HashMap;
use std::path::PathBuf;

use super::exchange::{self, Arrays, Scene};
use super::original;
use crate::app::cli::flags::LoadArgs;
use crate::app::cli::{Failure, Outcome, edits, report, values};
use crate::asset::Asset;
use crate::asset::edit::Section;
use crate::edit::Edit;
use crate::formats::export::{Looks, Polygons, Rig, size_of};
use crate::images::Purpose;

#[derive(clap::Args)]
pub(in crate::app::cli) struct Args {
    model: PathBuf,
    folder: PathBuf,
    #[arg(long, value_parser = values::positive)]
    scale: Option<f64>,
    #[arg(long, value_parser = values::positive)]
    height: Option<f64>,
    #[arg(long)]
    ranges: Option<String>,
    #[arg(long)]
    split_from: Option<PathBuf>,
    #[arg(long)]
    own_axes: bool,
    #[arg(long)]
    split_vertices: bool,
    #[command(flatten)]
    loading: LoadArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut loader = args.loading.loader()?;
    loader.textures.purpose = Purpose::Exporting;
    let mut asset = loader.load_asset(&args.model)?;
    let scale = match args.height {
        Some(height) => {
            let mut scaled = asset.clone();
            loader.apply(&mut scaled, &Edit::Height(height as f32))?;
            size_of(&scaled.into_model()) / size_of(&asset.to_model())
        }
        None => args.scale.unwrap_or(1.0) as f32,
    };
    let sections = args.sections(&mut asset)?;
    if scale != 1.0 {
        loader.apply(&mut asset, &Edit::Scale(scale))?;
    }
    let rate = clips::frame_rate(&asset.clips);
    if !sections.is_empty() {
        loader.apply(&mut asset, &Edit::Split { clip: None, parts: sections.clone() })?;
    }
    asset.give_frames_to_free_tracks();

    let model = asset.to_model();
    let rig = Rig::new(&model);
    let looks = Looks::all(&model)?;
    let mut arrays = Arrays::default();
    let mut palette = looks::Palette::new(&model, &looks, &args.folder);
    let bones = bones::Bones::new(&model, &rig, !args.own_axes);
    let (mut nodes, bases) = nodes::describe(&model, &rig, &bones);
    let skinned = rig.nodes.iter().filter(|node| node.skin.is_some()).filter_map(|node| node.shape);
    Polygons::check_repeats(&asset, skinned.map(|shape| rig.shapes[shape].mesh))?;
    let polygons = Polygons::of_all(&asset, &model);
    let mut meshes = Vec::new();
    let mut numbers = HashMap::new();
    for (own, node) in rig.nodes.iter().zip(&mut nodes) {
        let Some(shape) = own.shape else { continue };
        let number = *numbers.entry((shape, own.skin)).or_insert(meshes.len());
        if number == meshes.len() {
            let (shape, skin) = (&rig.shapes[shape], own.skin.map(|skin| &rig.skins[skin]));
            let mut mesh = meshes::describe(&polygons[&shape.mesh], shape, skin, !args.split_vertices, &mut arrays);
            mesh.materials = palette.of_mesh(shape.mesh)?;
            meshes.push(mesh);
        }
        node.mesh = Some(number);
    }
    let clips = clips::describe(&model, &rig, &bases, rate, &mut arrays).map_err(|error| asset.origin.blame(error))?;
    let node_id = |node: usize| Some(rig.nodes[node].name.as_str());
    let checksums = clips.iter().filter_map(|clip| clip.identity.id.clone().zip(clip.checksum(&arrays, node_id)));
    let given = original::Given { scale, sections, checksums: checksums.collect() };
    exchange::write_file(&args.folder.join("original.bin"), &original::pack(&asset, &args.model, given)?)?;
    let scene = Scene { nodes, meshes, materials: palette.materials, images: palette.images, clips };
    exchange::write(&args.folder, &scene, &arrays)?;
    report::bindings(&model);
    report::warnings(asset.warnings());
    Ok(())
}

impl Args {
    fn sections(&self, asset: &mut Asset) -> Result<Vec<Section>, Failure> {
        if let Some(file) = &self.split_from {
            return Ok(crate::games::ranges_for(asset, None, &*crate::files::disk(), file)?);
        }
        let ranges =
            self.ranges.iter().flat_map(|text| text.split([',', ';'])).filter(|range| !range.trim().is_empty());
        ranges
            .map(|range| edits::section(range.trim()).map_err(|advice| Failure::Usage(format!("{range}: {advice}"))))
            .collect()
    }
}
