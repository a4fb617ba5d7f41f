//! The Wavefront OBJ writer: one pose, in the world's space.

mod library;
mod objects;

use std::path::Path;

use crate::anim::{Player, Pose};
use crate::asset::Asset;
use crate::diagnostic::Result;
use crate::formats::export::{self, GENERATOR, Looks, Polygons, portable_name, warn_of};
use crate::formats::package::{ClipTime, Package, likely_size};
use crate::scene::{Clip, Instance, Model};
use library::Library;

pub(crate) fn write(asset: &Asset, package: &mut Package<'_>, moment: Option<&ClipTime>) -> Result<()> {
    let model = asset.to_model();
    let pose = pose(&model, moment)?;
    Polygons::check_repeats(asset, model.instances().iter().map(Instance::mesh))?;
    let looks = Looks::plain(&model)?;
    export::warn_of_losses(asset, &mut package.losses);
    export::warn_of_plain_materials(&looks, &mut package.losses);
    if moment.is_none() {
        let clips = model.clips().iter().map(Clip::name).collect();
        warn_of(clips, &mut package.losses, |names| {
            format!("OBJ holds no clips, so the model is at rest; --clip and --time choose a pose from {names}")
        });
    }

    let library = Library::new(&looks, package)?;
    let mut file = package.begin_main(likely_size(&asset.meshes, &[], 12));
    file.append(format!("# {GENERATOR}\n").as_bytes());
    if !looks.list.is_empty() {
        let name = package.add_beside(&library_name(package.path), library.text(&looks));
        file.append(format!("mtllib {name}\n").as_bytes());
    }
    objects::write(&mut file, &pose, &Polygons::of_all(asset, &model), &looks, &library.names);
    package.add_main(file)
}

fn pose(model: &Model, moment: Option<&ClipTime>) -> Result<Pose> {
    let Some(moment) = moment else { return Ok(Pose::rest(model)) };
    let mut player = Player::new(model);
    player.play(moment.clip);
    player.seek(moment.seconds);
    Ok(player.pose().clone())
}

/// `a.mtl` for `a.obj`. A blank would part two names, and `#` begin a comment.
fn library_name(path: &Path) -> String {
    let is_obj = path.extension().is_some_and(|extension| extension == "obj");
    let stem = if is_obj { path.file_stem() } else { path.file_name() };
    format!("{}.mtl", portable_name(stem.unwrap_or_default(), &[' ', '#', '\\', '%']))
}
