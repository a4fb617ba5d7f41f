//! The original's materials and textures with what differs in the copy, and the new ones.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::account::Account;
use super::copy::Comparison;
use super::links::{Pairing, plain};
use crate::asset::{Asset, Blend, Label, Material, MaterialId, TextureId};
use crate::diagnostic::Result;
use crate::formats::export::{ExportedImage, Looks};
use crate::images::ImageFile;
use crate::scene;

const SAME_COLOR: f32 = 0.006;
/// What a glTF reader makes of the highlight that is glTF's default, and so is left unsaid.
const DEFAULT_SPECULAR: f32 = 0.221;

/// A material of the original as it was exported.
#[derive(Clone)]
struct Shown {
    /// One of the model's, which may be the white one for faces without any.
    material: usize,
    /// Then its colour was white, since those stood in for it.
    has_vertex_colors: bool,
    /// The images that stood for its textures.
    pictures: Vec<Arc<ImageFile>>,
}

pub(super) struct Restorer<'a> {
    pub comparison: &'a Comparison<'a>,
    pub result: &'a mut Asset,
    pub account: &'a mut Account,
    /// For a texture of the copy in the place of one that was shown.
    pub textures: HashMap<(TextureId, Option<TextureId>), Option<TextureId>>,
    pub added: HashMap<TextureId, TextureId>,
}

/// For each material of the copy, the result's. `None` is plain white.
pub(super) fn restore<'a>(
    comparison: &'a Comparison<'a>,
    result: &'a mut Asset,
    account: &'a mut Account,
) -> Result<Vec<Option<MaterialId>>> {
    let edited = comparison.edited;
    let mut is_used = vec![false; edited.materials.len()];
    for list in edited.meshes.iter().filter_map(|mesh| mesh.materials.as_ref()) {
        for id in list.face_slots.iter().filter_map(|&slot| list.slots[slot as usize]) {
            is_used[id.index()] = true;
        }
    }
    let mut restorer = Restorer { comparison, result, account, textures: HashMap::new(), added: HashMap::new() };
    let each = edited.materials.iter().zip(shown_as(comparison)?).zip(is_used);
    each.map(|((copy, shown), is_used)| if is_used { restorer.material(copy, shown) } else { Ok(None) }).collect()
}

/// For each material of the copy, the one that it was.
fn shown_as(comparison: &Comparison<'_>) -> Result<Vec<Option<Shown>>> {
    let (model, copies) = (&comparison.outward.model, &comparison.edited.materials);
    let colored = model.meshes().iter().filter(|mesh| !mesh.colors.is_empty()).flat_map(|mesh| &mesh.subsets);
    let colored: HashSet<usize> = colored.map(|subset| subset.material.index()).collect();
    let plainly =
        |material: usize| Shown { material, has_vertex_colors: colored.contains(&material), pictures: Vec::new() };
    if let Some(known) = comparison.known {
        let shown = |own: &Option<usize>| own.filter(|&own| own < model.materials().len()).map(plainly);
        return Ok(known.materials.iter().map(shown).collect());
    }
    // The model may have left in one format and come back in another.
    let ways = [Looks::all(model)?, Looks::plain(model)?];
    let numbers: HashMap<*const scene::Material, usize> =
        model.materials().iter().map(std::ptr::from_ref).zip(0..).collect();
    let mut shown: Vec<Shown> = (0..numbers.len()).map(plainly).collect();
    let mut names = Vec::new();
    let file = |picture: &ExportedImage<'_>| ImageFile::new(picture.bytes.to_vec()).ok().map(Arc::new);
    let pictures = ways.each_ref().map(|looks| looks.pictures.iter().map(file).collect::<Vec<_>>());
    for (look, pictures) in
        ways.iter().zip(&pictures).flat_map(|(looks, own)| looks.list.iter().map(move |look| (look, own)))
    {
        let own = &mut shown[numbers[&std::ptr::from_ref(look.material)]];
        let maps = look.color_map.iter().chain(&look.normal_map);
        own.pictures.extend(maps.filter_map(|map| pictures[map.picture].clone()));
        names.push((look.name.as_str(), own.material));
    }
    let mut seen = HashSet::new();
    names.retain(|(name, _)| seen.insert(*name));
    names.sort_by_key(|&(_, material)| material);
    let mut pairing = Pairing::new(copies.len(), names.len());
    pairing.by(|copy| Some(&*copies[copy].label.name), |look| Some(names[look].0));
    let is_first = |look: usize| look == 0 || names[look - 1].1 != names[look].1;
    pairing.by(
        |copy| Some(&*copies[copy].label.name),
        |look| is_first(look).then(|| model.materials()[names[look].1].name()),
    );
    pairing.by(|copy| plain(&copies[copy].label.name), |look| plain(names[look].0));
    Ok(pairing.originals.into_iter().map(|look| Some(shown[names[look?].1].clone())).collect())
}

fn is_same(own: &[f32], edited: &[f32]) -> bool {
    own.iter().zip(edited).all(|(own, edited)| (own.clamp(0.0, 1.0) - edited.clamp(0.0, 1.0)).abs() <= SAME_COLOR)
}

fn has_same_highlight(own: &scene::Material, copy: &Material) -> bool {
    let is_default = is_same(&own.specular, &[1.0; 3]) && is_same(&copy.specular, &[DEFAULT_SPECULAR; 3]);
    let power = if is_default { own.power.min(copy.power.max(128.0)) } else { own.power };
    let is_dull = |power: f32, specular: &[f32; 3]| power < 0.05 || is_same(specular, &[0.0; 3]);
    let is_as_sharp = ((copy.power + 2.0) / (power + 2.0) - 1.0).abs() < 0.03;
    (is_dull(power, &own.specular) && is_dull(copy.power, &copy.specular))
        || (is_as_sharp && (is_default || is_same(&own.specular, &copy.specular)))
}

impl Restorer<'_> {
    fn material(&mut self, copy: &Material, shown: Option<Shown>) -> Result<Option<MaterialId>> {
        let Some(shown) = shown else { return self.new_material(copy) };
        let mut copy = Material { diffuse: copy.guessed_diffuse.unwrap_or(copy.diffuse), ..copy.clone() };
        copy.surface.color_map = copy.shown_color_map();
        let Comparison { original, outward, known, .. } = *self.comparison;
        let before = &outward.model.materials()[shown.material];
        let own = original.materials.get(shown.material);
        let mut material = own.cloned().unwrap_or_else(|| Material::white(Label::named(&copy.label.name)));
        let is_faithful = !self.comparison.is_rough();
        let has_stand_in = shown.has_vertex_colors || (!is_faithful && before.texture.is_some());
        let is_left_out = (has_stand_in && is_same(&copy.diffuse[..3], &[1.0; 3])) || (before.unlit && !is_faithful);
        let diffuse = if before.texture.is_none() { before.blend.plain_color(before.diffuse) } else { before.diffuse };
        let mut is_changed = false;
        if !(is_same(&diffuse[..3], &copy.diffuse[..3]) || is_left_out) {
            material.diffuse = [copy.diffuse[0], copy.diffuse[1], copy.diffuse[2], material.diffuse[3]];
            material.guessed_diffuse = None;
            is_changed = true;
        }
        let may_be_dropped = !is_faithful || shown.has_vertex_colors || before.blend != Blend::ByAlpha;
        if !(is_same(&diffuse[3..], &copy.diffuse[3..]) || (may_be_dropped && copy.diffuse[3] == 1.0)) {
            material.diffuse[3] = copy.diffuse[3];
            is_changed = true;
        }
        if is_faithful && !before.unlit && !is_same(&before.emissive, &copy.emissive) {
            material.emissive = copy.emissive;
            is_changed = true;
        }
        if is_faithful && !before.unlit && !has_same_highlight(before, &copy) {
            (material.power, material.specular) = (copy.power, copy.specular);
            is_changed = true;
        }
        if known.is_some() && before.two_sided != copy.surface.two_sided {
            material.surface.two_sided = copy.surface.two_sided;
            is_changed = true;
        }
        let color_map = self.texture(copy.surface.color_map, before.texture, &shown.pictures)?;
        let is_repainted = color_map.is_some_and(|id| self.result.textures[id.index()].is_repainted);
        if color_map != before.texture || is_repainted {
            is_changed |= color_map != before.texture;
            (material.surface.color_map, material.guessed_color_map) = (color_map, None);
        }
        material.surface.normal_map = self.texture(copy.surface.normal_map, before.normal_map, &shown.pictures)?;
        if is_changed {
            self.account.note("changed materials", &copy.label.name);
        }
        if own.is_some() {
            self.result.materials[shown.material] = material;
            return Ok(Some(MaterialId::new(shown.material)));
        }
        Ok(is_changed.then(|| self.add(material)))
    }

    fn new_material(&mut self, copy: &Material) -> Result<Option<MaterialId>> {
        if copy.label.name.is_empty() && copy.surface.color_map.is_none() && copy.diffuse == [1.0; 4] {
            return Ok(None);
        }
        let mut material = Material { label: Label::named(&copy.label.name), ..copy.clone() };
        for id in material.textures_mut() {
            *id = match self.texture(Some(*id), None, &[])? {
                Some(found) => found,
                None => self.new_texture(*id),
            };
        }
        self.account.note("new materials", &copy.label.name);
        Ok(Some(self.add(material)))
    }

    fn add(&mut self, material: Material) -> MaterialId {
        self.result.materials.push(material);
        MaterialId::new(self.result.materials.len() - 1)
    }
}
