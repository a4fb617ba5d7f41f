//! Rules for which objects a .x file has, and where.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{called, meshes_of};
use crate::asset::{Asset, Item, MaterialId, Mesh, MeshDetails, PackedLayout, UnknownObject};
use crate::diagnostic::{Direct3d, Result, counted, listed};
use crate::engines::rule::{Draft, File, Rule, fault_if, of_first};
use crate::formats::x::packed::usage;
use crate::formats::x::write::MaterialPlaces;
use crate::unique::UniqueNames;

/// The writer makes no file that D3DX refuses.
pub(in crate::engines) struct D3dxGrammar;

impl Rule for D3dxGrammar {
    fn faults(&self, _: &Asset, file: &File<'_>) -> Vec<String> {
        let refused = file.repairs.iter().filter(|repair| repair.code().direct3d() == Some(Direct3d::Refuses));
        refused
            .map(|repair| format!("may refuse the file for its fault [{}], as Direct3D does", repair.code()))
            .collect()
    }

    fn mend(&self, _: &mut Draft<'_>) -> Result<()> {
        Ok(())
    }
}

/// The writer declares every template that is not Retained Mode's.
pub(in crate::engines) struct SkinTemplates;

impl Rule for SkinTemplates {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_declared =
            asset.x.unknown.templates.iter().any(|own| own.label.name.eq_ignore_ascii_case("SkinWeights"));
        let is_skinned = asset.meshes.iter().any(|mesh| !mesh.bones.is_empty());
        fault_if(is_skinned && !is_declared, || "needs the skin's templates declared, under Wine at least".into())
    }

    fn mend(&self, _: &mut Draft<'_>) -> Result<()> {
        Ok(())
    }
}

/// The type, method, usage and index of each element in a mesh's `DeclData`.
fn declared(details: &MeshDetails) -> impl Iterator<Item = [u32; 4]> {
    details.packed.iter().flat_map(|data| {
        match &data.value.layout {
            PackedLayout::Declaration(elements) => elements.as_slice(),
            PackedLayout::Fvf(_) => &[],
        }
        .iter()
        .copied()
    })
}

fn has_details(asset: &Asset, mesh: &Mesh, test: impl Fn(&MeshDetails) -> bool) -> bool {
    asset.x.meshes.get(&mesh.label.order).is_some_and(test)
}

/// Leaves the writer nothing to put in `DeclData`: normals, colours and the first UV set have objects of their own.
fn unpack(draft: &mut Draft<'_>, is_chosen: impl Fn(&MeshDetails) -> bool, uv_sets: usize) {
    let asset = &mut *draft.asset;
    let chosen: Vec<bool> = meshes_of(asset).map(|mesh| has_details(asset, mesh, &is_chosen)).collect();
    let mut lost = 0;
    for (mesh, is_chosen) in asset.meshes.iter_mut().zip(chosen) {
        if is_chosen || mesh.uv_sets.len() > uv_sets {
            let mesh = Arc::make_mut(mesh);
            lost += usize::from(mesh.uv_sets.len() > uv_sets);
            mesh.uv_sets.truncate(uv_sets);
            mesh.directions.clear();
        }
    }
    for details in asset.x_mut().meshes.values_mut().filter(|details| is_chosen(details)) {
        details.packed.clear();
    }
    draft.lose(lost, || {
        let (sets, meshes) = (counted(uv_sets, "UV set", "UV sets"), counted(lost, "mesh", "meshes"));
        format!("reads {sets}; the others of {meshes} are dropped")
    });
}

pub(in crate::engines) struct NoDeclData {
    /// `None` if it does no harm.
    harm: Option<&'static str>,
}

impl NoDeclData {
    pub const REFUSED: Self = Self { harm: Some("may refuse the file for") };
    pub const UNREAD: Self = Self { harm: Some("does not read") };
    pub const IGNORED: Self = Self { harm: None };
}

impl Rule for NoDeclData {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let Some(harm) = self.harm else { return Vec::new() };
        let meshes = meshes_of(asset).filter(|mesh| has_details(asset, mesh, |own| declared(own).next().is_some()));
        of_first(meshes, |mesh| format!("{harm} the DeclData of {}", called(mesh)))
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        unpack(draft, |details| !details.packed.is_empty(), 1);
        Ok(())
    }
}

/// DarkBASIC takes any UV set in `DeclData` for the first, and misjudges the size of colours and short tangents. Its
/// second UV set is in `FVFData`.
pub(in crate::engines) struct SimpleDeclData;

fn is_misread(details: &MeshDetails) -> bool {
    const FOUR_FLOATS: u32 = 3;
    declared(details).any(|[kind, _, purpose, index]| match purpose {
        usage::UV => index > 0 || details.uvs.is_some(),
        usage::TANGENT | usage::BINORMAL => kind != FOUR_FLOATS,
        other => other == usage::COLOR,
    })
}

impl Rule for SimpleDeclData {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        of_first(meshes_of(asset).filter(|mesh| has_details(asset, mesh, is_misread)), |mesh| {
            format!("misreads a second UV set, a tangent or a colour in the DeclData of {}", called(mesh))
        })
    }

    fn mend(&self, draft: &mut Draft<'_>) -> Result<()> {
        unpack(draft, is_misread, 2);
        draft.options.x.has_second_uvs_in_fvf = true;
        Ok(())
    }
}

/// No skin, effect or object of another game's.
pub(in crate::engines) struct OnlyStandardObjects;

fn is_standard(object: &UnknownObject) -> bool {
    ["Header", "MeshFaceWraps"].iter().any(|kind| object.kind.eq_ignore_ascii_case(kind))
}

/// The types of those that are not.
fn other_objects(asset: &Asset) -> BTreeSet<String> {
    let unknown = asset.x.unknown.objects().filter(|object| !is_standard(object) && !object.kind.is_empty());
    let mut kinds: BTreeSet<String> = unknown.map(|object| object.kind.to_string()).collect();
    for (kind, is_there) in [
        ("EffectInstance", asset.x.materials.values().any(|details| !details.effects.is_empty())),
        ("SkinWeights", asset.meshes.iter().any(|mesh| !mesh.bones.is_empty())),
    ] {
        if is_there {
            kinds.insert(kind.into());
        }
    }
    kinds
}

impl Rule for OnlyStandardObjects {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let kinds = other_objects(asset);
        fault_if(!kinds.is_empty(), || format!("may refuse the file for its objects of type {}", listed(&kinds, 10)))
    }

    fn mend(&self, Draft { asset, .. }: &mut Draft<'_>) -> Result<()> {
        let kinds = other_objects(asset);
        let x = asset.x_mut();
        x.unknown.dropped.extend(kinds);
        for objects in x.unknown.inside.values_mut().chain([&mut x.unknown.top_level]) {
            objects.retain(is_standard);
        }
        for details in x.materials.values_mut() {
            details.effects.clear();
        }
        Ok(())
    }
}

/// The last value of a `Header` is 0 in a binary file, and not 0 in text.
pub(in crate::engines) struct HeaderFlag;

fn has_wrong_flag(object: &UnknownObject, is_binary: bool) -> bool {
    let flag =
        object.items.iter().filter_map(|item| if let Item::Int(value) = item { Some(*value) } else { None }).nth(2);
    object.kind.eq_ignore_ascii_case("Header") && flag.is_none_or(|flag| (flag == 0) != is_binary)
}

impl Rule for HeaderFlag {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        let is_wrong = asset.x.unknown.top_level.iter().any(|own| has_wrong_flag(own, file.encoding.is_binary()));
        fault_if(is_wrong, || "may refuse the file, since its Header names the other encoding".into())
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let is_binary = options.x.encoding.is_binary();
        for header in asset.x_mut().unknown.top_level.iter_mut().filter(|own| has_wrong_flag(own, is_binary)) {
            header.items = [1, 0, i64::from(!is_binary)].map(Item::Int).into();
        }
        Ok(())
    }
}

/// Luanti 5.17 counts a material that stands in a list twice, so that later meshes take the wrong textures.
pub(in crate::engines) struct MaterialsAtTopLevel;

impl Rule for MaterialsAtTopLevel {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_inline = |id: &MaterialId| {
            asset.x.materials.get(&asset.materials[id.index()].label.order).is_some_and(|own| !own.stands_alone)
        };
        let earlier = meshes_of(asset).take(asset.meshes.len().saturating_sub(1));
        let has_inline = |mesh: &&Mesh| mesh.materials.iter().flat_map(|list| &list.slots).flatten().any(is_inline);
        of_first(earlier.filter(has_inline), |mesh| {
            format!("5.17 gives later meshes the wrong textures, since materials stand inside {}", called(mesh))
        })
    }

    fn mend(&self, Draft { asset, options, .. }: &mut Draft<'_>) -> Result<()> {
        let mut names = UniqueNames::default();
        for label in asset.labels() {
            names.reserve(&*label.name);
        }
        for label in asset.materials.iter_mut().map(|material| &mut material.label) {
            let name = if label.name.is_empty() { names.invent("Surface") } else { names.claim(&label.name) };
            if name != *label.name {
                label.name = name.as_str().into();
            }
        }
        options.x.materials = MaterialPlaces::AtTopLevel;
        Ok(())
    }
}

/// Luanti 5.17 refuses a binary file that ends with its last token.
pub(in crate::engines) struct BytesAfterLastToken;

impl Rule for BytesAfterLastToken {
    fn faults(&self, _: &Asset, file: &File<'_>) -> Vec<String> {
        const CLOSING_BRACE: &[u8] = &[11, 0];
        let ends_there = file.encoding.is_binary() && file.bytes.is_some_and(|bytes| bytes.ends_with(CLOSING_BRACE));
        fault_if(ends_there, || "5.17 refuses a binary file that has nothing after its last token".into())
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.x.is_padded = options.x.encoding.is_binary();
        Ok(())
    }
}
