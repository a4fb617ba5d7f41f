//! The writer of binary FBX 7.4.

mod blender_workarounds;
mod curves;
mod document;
mod geometry;
mod header;
mod materials;
mod nodes;
mod takes;

use std::collections::HashMap;

use crate::asset::{Asset, MeshId};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::Spool;
use crate::formats::export::{self, Looks, Polygons, Rig};
use crate::formats::package::{Package, likely_size};
use crate::scene::Clip;
use curves::FrameRate;
use document::{Document, ObjectId, Written};
use nodes::BindPose;
use takes::AnimationStack;

const CHANNELS: usize = 300_000;

struct Contents<'a> {
    generator: String,
    rig: Rig,
    polygons: HashMap<MeshId, Polygons>,
    looks: Looks<'a>,
    takes: Vec<AnimationStack<'a>>,
}

pub(crate) fn write(asset: &Asset, package: &mut Package<'_>) -> Result<()> {
    let model = asset.to_model();
    let mut rig = Rig::new(&model);
    let skinned = rig.nodes.iter().filter_map(|node| node.skin.and(node.shape));
    Polygons::check_repeats(asset, skinned.map(|shape| rig.shapes[shape].mesh))?;
    let first_clip = model.clips().first();
    let rate = FrameRate::of(first_clip);
    let prepare_takes = || {
        let mut takes = export::takes(&model, &rig, CHANNELS)?;
        blender_workarounds::apply(&mut rig, &mut takes);
        takes::prepare(takes, &rig, rate)
    };
    let (takes, polygons) = rayon::join(prepare_takes, || Polygons::of_all(asset, &model));
    let generator = crate::formats::timeline::stating_rate(export::GENERATOR, asset);
    let contents = Contents { generator, rig, takes: takes?, polygons, looks: Looks::plain(&model)? };
    export::warn_of_losses(asset, &mut package.losses);
    export::warn_of_plain_materials(&contents.looks, &mut package.losses);

    let mut file = package.begin_main(likely_size(&asset.meshes, &asset.clips, 10));
    let written = contents.write(&mut file, first_clip, rate);
    written.map_err(|cause| Error::new(ErrorKind::Limit, format!("cannot write FBX: {cause}")))?;
    package.add_main(file)
}

impl Contents<'_> {
    fn write(&self, file: &mut Spool, first_clip: Option<&Clip>, rate: FrameRate) -> Written {
        let mut out = Document::new(file)?;
        header::write(&mut out, &self.generator, first_clip, rate, &self.counts())?;
        out.record("Objects", &[], |out| {
            let models = nodes::write(out, &self.rig)?;
            let materials = materials::write(out, &self.looks)?;
            self.write_meshes(out, &models, &materials)?;
            self.takes.iter().try_for_each(|take| takes::write(out, take, &models))
        })?;
        out.connections()?;
        takes::write_list(&mut out, &self.takes)?;
        out.finish()
    }

    fn counts(&self) -> Vec<(&'static str, usize)> {
        let Rig { nodes, shapes, skins, armature, .. } = &self.rig;
        let mut counts = vec![
            ("Model", nodes.len()),
            ("NodeAttribute", nodes.iter().filter(|node| node.shape.is_none()).count()),
            ("Geometry", shapes.iter().filter(|shape| shape.joints.is_empty()).count() + skins.len()),
            ("Deformer", skins.iter().map(|skin| 1 + skin.joints.len()).sum()),
            ("Pose", usize::from(armature.is_some())),
            ("Material", self.looks.list.len()),
            ("Texture", self.looks.pictures.len()),
            ("Video", self.looks.pictures.len()),
        ];
        counts.extend(takes::counts(&self.takes));
        counts
    }

    /// A skin belongs to its geometry, so only rigid instances share theirs.
    fn write_meshes(&self, out: &mut Document<'_>, models: &[ObjectId], materials: &[ObjectId]) -> Written {
        let bind_pose = BindPose::new(&self.rig, models);
        if self.rig.armature.is_some() {
            bind_pose.write(out)?;
        }
        let mut geometries = vec![None; self.rig.shapes.len()];
        for (node, &model) in self.rig.nodes.iter().zip(models) {
            let Some(index) = node.shape else { continue };
            let shape = &self.rig.shapes[index];
            let polygons = &self.polygons[&shape.mesh];
            let mut places = HashMap::new();
            let place = |&look: &usize| {
                let next = places.len() as i32;
                *places.entry(look).or_insert_with(|| {
                    out.connect(materials[look], model);
                    next
                })
            };
            let places: Vec<i32> = self.looks.of_subsets[shape.mesh.index()].iter().map(place).collect();
            let geometry = match geometries[index] {
                Some(geometry) if node.skin.is_none() => geometry,
                _ => geometry::write(out, shape, polygons, &places)?,
            };
            geometries[index] = Some(geometry);
            out.connect(geometry, model);
            if let Some(skin) = node.skin {
                let deformer = bind_pose.write_skin(out, &self.rig.skins[skin], shape, polygons)?;
                out.connect(deformer, geometry);
            }
        }
        Ok(())
    }
}
