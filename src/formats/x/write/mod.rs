//! Writes a repaired document in the strict grammar, for engines that forgive nothing.

mod clips;
mod mesh;
mod names;
mod sink;
mod templates;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::asset::repair::{Placement, Repaired};
use crate::asset::{Encoding, IDENTITY, MaterialId};
use crate::diagnostic::{Result, Warnings};
use crate::formats::x::read::mszip;
use crate::load::Source;
use names::Speller;
use sink::{BinarySink, Sink, TextSink};

struct Writer<'a, S> {
    sink: S,
    repaired: &'a Repaired,
    speller: Speller<'a>,
    node_names: Vec<Vec<u8>>,
    /// The texture that takes the place of every material's own.
    texture: Option<Vec<u8>>,
}

pub(crate) fn write(
    source: &Source,
    texture: Option<&Path>,
    encoding: Encoding,
    losses: &mut Warnings,
) -> Result<Vec<u8>> {
    let repaired = &source.repaired;
    let skipped: Vec<String> = repaired.document.skipped.iter().map(|kind| repaired.code_page.decode(kind)).collect();
    crate::export::warn_left_out(&skipped, losses);
    let mut speller = Speller { page: repaired.code_page, binary: encoding.is_binary(), losses };
    let node_names = speller.node_names(repaired);
    let texture = texture.and_then(Path::file_name).map(|name| speller.encode(&name.to_string_lossy()));
    let body = if encoding.is_binary() {
        Writer { sink: BinarySink::default(), repaired, speller, node_names, texture }.body()
    } else {
        Writer { sink: TextSink::default(), repaired, speller, node_names, texture }.body()
    };
    let mut file = format!("xof 0303{:4}0032", encoding.as_str()).into_bytes();
    if encoding.is_compressed() {
        mszip::deflate(&body, &mut file)?;
    } else {
        file.extend(body);
    }
    Ok(file)
}

impl<S: Sink> Writer<'_, S> {
    fn body(mut self) -> Vec<u8> {
        let Repaired { document, nodes, placements, sets, .. } = self.repaired;
        templates::needed(self.repaired).for_each(|template| self.sink.template(template));

        // Materials are written inside their meshes, so only those of no mesh stand at the top.
        let lists = document.meshes.iter().filter_map(|mesh| mesh.materials.as_ref());
        let listed: HashSet<MaterialId> =
            lists.flat_map(|list| &list.slots).filter_map(|slot| slot.material()).collect();
        let unlisted = (0..document.materials.len()).map(MaterialId::new).filter(|id| !listed.contains(id));
        unlisted.for_each(|id| self.material(Some(id)));

        let mut held: Vec<Vec<&Placement>> = vec![Vec::new(); nodes.len()];
        placements
            .iter()
            .for_each(|placement| placement.node.into_iter().for_each(|node| held[node.index()].push(placement)));
        for (index, (node, held)) in nodes.iter().zip(held).enumerate() {
            let name = self.node_names[index].clone();
            self.open_frame(&name, &document.frames[node.source.index()].matrix);
            held.into_iter().for_each(|placement| self.mesh(placement));
            let next_depth = nodes.get(index + 1).map_or(1, |next| next.depth);
            (next_depth..=node.depth).for_each(|_| self.sink.close());
        }
        placements.iter().filter(|placement| placement.node.is_none()).for_each(|placement| self.mesh(placement));

        // A file of clips alone gets a frame for each track, without which Direct3D would refuse it.
        let waited_for: BTreeSet<&[u8]> =
            sets.iter().flat_map(|set| &set.free_tracks).map(|(name, _)| &**name).collect();
        for name in waited_for {
            let name = self.speller.name(name);
            self.open_frame(&name, &IDENTITY);
            self.sink.close();
        }
        self.clips();
        self.sink.finish()
    }

    fn open_frame(&mut self, name: &[u8], matrix: &[f32; 16]) {
        self.sink.open("Frame", name);
        self.sink.open("FrameTransformMatrix", b"");
        self.sink.matrix(matrix);
        self.sink.close();
    }
}
