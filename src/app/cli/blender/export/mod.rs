//! `xplay blender save`: the scene that the extension describes, as a game's model.

mod clips;
mod looks;
mod meshes;
mod nodes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exchange::{self, Arrays};
use super::original::{self, Given};
use crate::app::cli::{Failure, Outcome, report, values};
use crate::asset::repair::mend_imported;
use crate::asset::{Asset, Encoding, Texture};
use crate::diagnostic::{Budget, Printable, Result, Warnings, quoted};
use crate::edit::Edit;
use crate::export::{Engine, Exporter, Format};
use crate::files::{self, has_extension};
use crate::formats::import::{allow_for_mirroring_clips, allow_for_mirrors};
use crate::images::Purpose;
use crate::like::{self, Known, Take};
use crate::load::Loader;

#[derive(clap::Args)]
pub(in crate::app::cli) struct Args {
    folder: PathBuf,
    #[arg(short)]
    output: PathBuf,
    #[arg(long)]
    to: Option<String>,
    #[arg(long = "for")]
    engine: Option<Engine>,
    #[arg(long)]
    like: Option<PathBuf>,
    #[arg(long, value_parser = values::positive)]
    scale: Option<f64>,
    #[arg(long, value_parser = values::code_page)]
    code_page: Option<String>,
}

type Scene = exchange::Scene<nodes::Node>;

pub(super) fn run(args: &Args) -> Outcome {
    let (scene, arrays) = exchange::read(&args.folder)?;
    let kept = args.folder.join("original.bin");
    let has_kept = kept.exists();
    let (asset, kept) = rayon::join(
        || read(&scene, &arrays, &args.folder, has_kept || args.like.is_some()),
        || has_kept.then(|| original::unpack(&files::disk().read(&kept)?)).transpose(),
    );
    let (mut asset, kept) = (asset?, kept?);
    let mut loader = Loader::new();
    loader.textures.purpose = Purpose::Exporting;
    let mut replaced = args.like.clone();
    match (&args.like, kept) {
        (Some(other), kept) => {
            if let Some((imported, notes)) = kept {
                lend_images(&mut asset, &imported.textures);
                loader.apply(&mut asset, &Edit::Scale(1.0 / notes.given.scale))?;
            }
            loader.apply(&mut asset, &Edit::Like { original: other.clone().into(), take: Take::All })?;
        }
        (None, Some((original, notes))) => {
            asset = like_imported(asset, original, &notes.given, &scene, &arrays, &loader)?;
            replaced = Some(notes.path);
        }
        (None, None) => {}
    }
    if let Some(scale) = args.scale {
        loader.apply(&mut asset, &Edit::Scale(scale as f32))?;
    }
    // The user has chosen the output in a dialog that warns of replacing a file.
    asset.origin.path = None;
    let mut exporter = Exporter::new(args.format(&asset)?);
    exporter.engine = args.engine;
    exporter.code_page.clone_from(&args.code_page);
    let written = exporter.save(&asset, &args.output)?;
    let is_at_home = |original: &Path| {
        original.exists() && files::is_same(files::folder_of(original), files::folder_of(&args.output))
    };
    if args.engine.is_none() && replaced.is_some_and(|original| !is_at_home(&original)) {
        put_textures_beside(&asset, &args.output)?;
    }
    report::warnings(asset.warnings().iter().chain(&written.warnings));
    for note in written.ranges.notes() {
        report::message(note);
    }
    for change in asset.changes() {
        report::message(change);
    }
    let sections = written.sections.iter().map(|section| format!("{}\n", Printable(&section.to_string())));
    Ok(report::result(&sections.collect::<String>())?)
}

impl Args {
    fn format(&self, asset: &Asset) -> Result<Format, Failure> {
        let fits = |format: &Format| has_extension(&self.output, &[format.extension()]);
        let chosen = Format::all().find(|format| self.to.as_deref() == Some(format.as_str()));
        let is_read = |encoding: &Encoding| self.engine.is_none_or(|engine| engine.reads(*encoding));
        let own = asset.x.encoding.filter(is_read).map(Format::X).filter(fits);
        match chosen {
            Some(format) if !fits(&format) => {
                Err(Failure::Usage(format!("that format's files end in .{}; rename the output", format.extension())))
            }
            _ => Ok(chosen.or(own).or_else(|| Format::all().find(fits)).unwrap_or(Format::X(Encoding::Text))),
        }
    }
}

/// With an original, things go by their ids, and vertices without weights are left to it.
fn read(scene: &Scene, arrays: &Arrays, folder: &Path, has_original: bool) -> Result<Asset> {
    let budget = Budget::for_input(crate::diagnostic::limits::FILE_BYTES as usize);
    let mut warnings = Warnings::default();
    let mut asset = Asset::default();
    looks::read(scene, arrays, folder, &mut asset, &mut warnings)?;
    let places = nodes::read(&scene.nodes, &mut asset)?;
    meshes::read(scene, arrays, &places, &mut asset)?;
    allow_for_mirrors(&mut asset, &budget)?;
    clips::read(scene, arrays, &places, &mut asset, &budget)?;
    if !has_original {
        allow_for_mirroring_clips(&mut asset);
        for placements in asset.placements.chunk_by_mut(|a, b| a.mesh == b.mesh) {
            let mesh = Arc::make_mut(&mut asset.meshes[placements[0].mesh.index()]);
            like::give_weights_of_neighbours(mesh, &mut warnings);
            for placement in placements {
                let mut bones = mesh.bones.iter();
                placement.bones.retain(|_| bones.next().is_some_and(|bone| !bone.vertices.is_empty()));
            }
            mesh.bones.retain(|bone| !bone.vertices.is_empty());
        }
    }
    mend_imported(&mut asset, &mut warnings)?;
    asset.add_warnings(warnings);
    Ok(asset)
}

fn like_imported(
    edited: Asset,
    original: Asset,
    given: &Given,
    scene: &Scene,
    arrays: &Arrays,
    loader: &Loader,
) -> Result<Asset> {
    let source = |material: &exchange::Material| material.identity.id.as_ref()?.split('/').next()?.parse().ok();
    let node_id = |node: usize| scene.nodes.get(node)?.identity.id.as_deref();
    let untouched = |clip: &exchange::Clip| {
        let id = clip.identity.id.as_ref()?;
        (clip.checksum(arrays, node_id)? == *given.checksums.get(id)?).then(|| id.clone())
    };
    let known = Known {
        scale: given.scale,
        materials: scene.materials.iter().map(source).collect(),
        sections: given.sections.clone(),
        reshaded_meshes: scene
            .meshes
            .iter()
            .filter(|own| own.is_reshaded)
            .map(|own| own.identity.name.clone())
            .collect(),
        untouched_clips: scene.clips.iter().filter_map(untouched).collect(),
    };
    let has_one_timeline = !known.sections.is_empty() && original.clips.len() == 1;
    let mut asset = like::restore(edited, original, Take::All, Some(&known))?;
    let renamed = scene.clips.iter().filter_map(|clip| Some((clip.identity.id.as_ref()?, &clip.identity.name)));
    for (old, new) in renamed.filter(|(old, new)| old != new) {
        if asset.clips.iter().any(|clip| *clip.label.name == **old) {
            loader.apply(&mut asset, &Edit::RenameClip { old: old.as_str().into(), new: new.clone() })?;
            asset.origin.changes.retain(|line| line != like::NO_CHANGES);
            asset.origin.changes.push(format!("renamed clips: {}", Printable(&quoted(new))));
        }
    }
    if has_one_timeline && asset.clips.len() > 1 {
        let label = asset.clips[0].label.clone();
        loader.apply(&mut asset, &Edit::JoinClips)?;
        asset.clips[0].label = label;
    }
    Ok(asset)
}

/// Images that are as they were imported come without their files.
fn lend_images(asset: &mut Asset, imported: &[Texture]) {
    for texture in asset.textures.iter_mut().filter(|texture| texture.file.is_none()) {
        texture.file = imported.iter().find(|own| own.name == texture.name).and_then(|own| own.file.clone());
    }
}

/// The original's own images, unchanged and under their own names, where nothing has those names yet.
fn put_textures_beside(asset: &Asset, output: &Path) -> Result<()> {
    let folder = files::folder_of(output);
    for texture in &asset.textures {
        let (Some(file), Some(found)) = (&texture.file, &texture.path) else { continue };
        let name = files::safe_name(files::without_folders(&found.to_string_lossy()));
        let is_there = |name: &str| folder.join(name).symlink_metadata().is_ok();
        if !is_there(&name)
            && !is_there(&texture.name.replace('\\', "/"))
            && has_extension(Path::new(&name), crate::images::EXTENSIONS)
        {
            files::write(&folder.join(name), &file.for_copy()?.bytes)?;
        }
    }
    Ok(())
}
