//! Writes an asset in the strict grammar, for engines that forgive nothing.

mod clips;
mod looks;
mod material;
mod mesh;
mod names;
mod options;
mod prepare;
mod sharing;
mod sink;
pub(crate) mod templates;
mod unknown_objects;
mod vertices;

use std::collections::{BTreeSet, HashSet};

use super::read::mszip;
use crate::asset::{Asset, Guid, Label, MaterialId, Order, Placement, UnknownObject};
use crate::asset::{MaterialDetails, MeshDetails};
use crate::diagnostic::{Error, Result, WarningCode, limits, listed};
use crate::files::Spool;
use crate::formats::package::{Package, check_size, likely_size};
use crate::formats::text_queue::TextQueue;
use crate::formats::{self, texture_copies};
pub(crate) use looks::spell_out_looks;
use names::{Speller, Spelling};
pub(crate) use options::{Alphabet, MaterialPlaces, Names, WriteOptions};
pub(crate) use prepare::spell_out_repairs;
use sharing::Sharing;
use sink::{BinarySink, Sink, TextSink};
use templates::Templates;

/// The details of each mesh and material, by their ids, brought into line with their values.
struct Details {
    meshes: Vec<MeshDetails>,
    materials: Vec<MaterialDetails>,
}

struct Writer<'a, S> {
    sink: S,
    asset: &'a Asset,
    details: &'a Details,
    templates: &'a Templates,
    speller: Speller<'a>,
    frame_names: Vec<Spelling>,
    sharing: Sharing,
    /// A GUID may stand only once in a file, so a copy goes without.
    guids: HashSet<Guid>,
    /// The objects whose unknown children have been written.
    owners: HashSet<Order>,
    /// The types of the unknown objects that change between text and binary without a template to go by.
    untyped: BTreeSet<String>,
    objects: usize,
    texture_slots: Vec<Option<String>>,
}

/// What a frame or the top level holds, besides frames.
#[derive(Clone, Copy)]
enum Content<'a> {
    Material(MaterialId),
    Mesh(&'a Placement),
    Unknown(&'a UnknownObject),
}

/// The last in the file comes first.
type Contents<'a> = Vec<(Order, Content<'a>)>;

pub(crate) fn write(asset: &Asset, all_options: &formats::WriteOptions, package: &mut Package<'_>) -> Result<()> {
    let options = all_options.x;
    let encoding = options.encoding;
    let mut asset = asset.clone();
    spell_out_looks(&mut asset, &mut package.losses)?;
    texture_copies::settle(&mut asset, all_options, package)?;
    prepare::prepare(&mut asset, options, &all_options.budget)?;
    let details = &Details {
        meshes: (asset.meshes.iter())
            .map(|mesh| vertices::up_to_date(mesh, asset.x.meshes.get(&mesh.label.order), options))
            .collect(),
        materials: material::up_to_date(&asset, options.names_every_texture),
    };
    if all_options.images.are_copied {
        material::name_uncopied_effect_files(&asset, &details.materials, package);
    }
    let templates = &Templates::new(&asset, details);
    let sharing = Sharing::new(&asset, options)?;
    let header = format!("xof 0303{:4}0032", encoding.as_str());
    let size = likely_size(&asset.meshes, &asset.clips, if encoding.is_binary() { 5 } else { 12 });
    let mut file = if encoding.is_compressed() { Spool::in_memory(size) } else { package.begin_main(size) };
    file.append(header.as_bytes());
    let speller = Speller::new(&asset, options, &mut package.losses);
    package.texture_slots = if encoding.is_binary() {
        Writer::new(BinarySink::new(&mut file), &asset, details, templates, speller, sharing).file()?
    } else {
        TextQueue::fill(&mut file, |text| {
            Writer::new(TextSink::new(text), &asset, details, templates, speller, sharing).file()
        })?
    };
    if encoding.is_compressed() {
        check_size(file.len())?;
        let plain = std::mem::replace(&mut file.tail, header.clone().into_bytes());
        mszip::deflate(&plain[header.len()..], &mut file.tail)?;
    }
    if options.is_padded {
        file.append(&[0; 2]);
    }
    package.add_main(file)
}

impl<'a, S: Sink<'a>> Writer<'a, S> {
    fn new(
        sink: S,
        asset: &'a Asset,
        details: &'a Details,
        templates: &'a Templates,
        mut speller: Speller<'a>,
        sharing: Sharing,
    ) -> Self {
        let frame_names = speller.frame_names(asset);
        let (guids, owners, untyped, objects, texture_slots) = Default::default();
        Self {
            sink,
            asset,
            details,
            templates,
            speller,
            frame_names,
            sharing,
            guids,
            owners,
            untyped,
            objects,
            texture_slots,
        }
    }

    /// Returns the texture slots.
    fn file(mut self) -> Result<Vec<Option<String>>> {
        for template in &self.templates.declared {
            self.sink.template(template, &mut |text| self.speller.string(text));
            self.objects += 1;
        }
        let mut top = self.frames();
        let clips = self.asset.clips.iter().map(|clip| clip.label.order).filter(|&order| order != Order::default());
        let first_clip = clips.min();
        let is_after_clips = |(order, content): &(Order, Content<'_>)| {
            matches!(content, Content::Unknown(_)) && first_clip.is_some_and(|first| *order > first)
        };
        let mut after_clips: Contents<'a> = top.extract_if(.., |content| is_after_clips(content)).collect();
        self.contents(&mut top, None);
        self.clips();
        self.contents(&mut after_clips, None);
        self.name_what_is_left_out();
        if self.objects > limits::OBJECTS {
            return Err(Error::limit(limits::OBJECTS, "objects in a .x file, so nothing is written"));
        }
        Ok(self.texture_slots)
    }

    /// Writes the hierarchy, and returns what the top level holds after its last frame.
    fn frames(&mut self) -> Contents<'a> {
        let asset = self.asset;
        let mut held: Vec<Contents<'a>> = vec![Vec::new(); asset.frames.len()];
        let mut top: Contents<'a> = Vec::new();
        let (headers, others): (Vec<_>, Vec<_>) =
            asset.x.unknown.top_level.iter().partition(|object| object.kind.eq_ignore_ascii_case("Header"));
        top.extend(headers.into_iter().map(|header| (Order::default(), Content::Unknown(header))));
        top.extend(self.sharing.top_level_materials().map(|id| (Order::default(), Content::Material(id))));
        top.extend(others.into_iter().map(|object| (object.label.order, Content::Unknown(object))));
        for placement in &asset.placements {
            let owner = placement.frame.map_or(&mut top, |frame| &mut held[frame.index()]);
            owner.push((asset.meshes[placement.mesh.index()].label.order, Content::Mesh(placement)));
        }
        let mut open = vec![(None, in_file_order(top))];
        for (index, (frame, mut contents)) in asset.frames.iter().zip(held).enumerate() {
            let parent = frame.parent.map(|parent| parent.index());
            while let Some((_, mut rest)) = open.pop_if(|(open, _)| *open != parent) {
                self.contents(&mut rest, None);
                self.sink.close();
            }
            if let Some((_, around)) = open.last_mut() {
                self.contents(around, Some(frame.label.order));
            }
            self.open_as(b"Frame", &self.frame_names[index].clone(), frame.label.guid);
            let matrix_label = asset.x.matrix_labels.get(&frame.label.order).cloned().unwrap_or_default();
            self.open("FrameTransformMatrix", &matrix_label);
            self.sink.matrix(&frame.matrix);
            self.close(&matrix_label);
            self.owners.insert(frame.label.order);
            contents.extend(
                asset.x.unknown.of(&frame.label).iter().map(|object| (object.label.order, Content::Unknown(object))),
            );
            open.push((Some(index), in_file_order(contents)));
        }
        while let Some((_, mut rest)) = open.pop_if(|(frame, _)| frame.is_some()) {
            self.contents(&mut rest, None);
            self.sink.close();
        }
        open.pop().map(|top| top.1).unwrap_or_default()
    }

    /// Writes those that do not come after `until`.
    fn contents(&mut self, contents: &mut Contents<'a>, until: Option<Order>) {
        while let Some((_, content)) = contents.pop_if(|(order, _)| until.is_none_or(|until| *order <= until)) {
            match content {
                Content::Material(id) => self.material(Some(id)),
                Content::Mesh(placement) => self.mesh(placement),
                Content::Unknown(object) => self.unknown(object),
            }
        }
    }

    fn open(&mut self, kind: &str, label: &Label) {
        let name = self.speller.name(&label.name);
        self.open_as(kind.as_bytes(), &name, label.guid);
    }

    fn open_as(&mut self, kind: &[u8], name: &[u8], guid: Option<Guid>) {
        self.objects += 1;
        self.sink.open(kind, name);
        if let Some(guid) = guid.filter(|guid| self.guids.insert(*guid)) {
            self.sink.guid(guid);
            self.sink.end_line();
        }
    }

    /// Ends an object, after the unknown ones that it holds.
    fn close(&mut self, label: &Label) {
        for object in self.asset.x.unknown.of(label) {
            self.owners.insert(label.order);
            self.unknown(object);
        }
        self.sink.close();
    }

    fn reference(&mut self, label: &Label) {
        let name = self.speller.name(&label.name);
        self.refer_to(&name, label.guid);
    }

    fn refer_to(&mut self, name: &[u8], guid: Option<Guid>) {
        self.objects += 1;
        self.sink.reference(name, guid);
    }

    fn name_what_is_left_out(&mut self) {
        let unknown = &self.asset.x.unknown;
        let orphans = unknown.inside.iter().filter(|(owner, _)| !self.owners.contains(owner)).flat_map(|held| held.1);
        let kinds = orphans.map(|object| &*object.kind).filter(|kind| !kind.is_empty());
        let kinds: BTreeSet<&str> = kinds.chain(unknown.dropped.iter().map(String::as_str)).collect();
        let malformed: BTreeSet<&str> = self.templates.malformed.iter().map(|name| &**name).collect();
        let untyped = self.untyped.iter().map(String::as_str).collect();
        let guessed = "have no template that fits, so the types and separators of their values are guessed";
        for (names, before, after) in [
            (kinds, "objects of type", "are not carried over"),
            (malformed, "the malformed templates", "are not carried over"),
            (untyped, "objects of type", guessed),
        ] {
            if !names.is_empty() {
                let message = format!("{before} {} {after}", listed(&names, 50));
                self.speller.losses.add_apart(WarningCode::NotExported, None, names.len(), message);
            }
        }
    }
}

fn in_file_order(mut contents: Contents<'_>) -> Contents<'_> {
    contents.sort_by_key(|content| content.0);
    contents.reverse();
    contents
}
