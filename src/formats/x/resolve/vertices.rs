//! Gives a mesh the colours, UV sets and directions that its child objects hold.

use glam::Vec4;

use crate::asset::repair::{all_below, replace_not_finite};
use crate::asset::{Directions, Labelled, Mesh, MeshDetails};
use crate::diagnostic::{WarningCode, Warnings, counted};
use crate::formats::x::document::WrittenMesh;
use crate::formats::x::packed::{Layout, Role, color_of_each_vertex, roles};

pub(super) fn unpack(WrittenMesh { mesh, details, .. }: &mut WrittenMesh, warnings: &mut Warnings) {
    let vertices = mesh.positions.len();
    if mesh.uv_sets.iter().all(Vec::is_empty) {
        mesh.uv_sets.clear();
        details.uvs = None;
    }
    colors(mesh, details, warnings);
    drop_unfit_packed_data(details, vertices, warnings);
    packed(mesh, details);
    details
        .duplication
        .take_if(|table| table.value.indices.len() != vertices || !all_below(&table.value.indices, vertices));
}

fn colors(mesh: &mut Mesh, details: &mut MeshDetails, warnings: &mut Warnings) {
    let Some(Labelled { label, value: colors }) = &mut details.colors else { return };
    let (written, vertices) = (colors.len(), mesh.positions.len());
    colors.retain(|color| (color.vertex as usize) < vertices);
    let outside = written - colors.len();
    warnings.add(WarningCode::ColorIndexOutOfRange, label.at, outside, || {
        format!("the mesh ({vertices} vertices) lacks the vertex of {}; ignored", counted(outside, "colour", "colours"))
    });
    let spoiled = colors.iter_mut().map(|color| replace_not_finite(&mut color.rgba, 1.0)).sum();
    warnings
        .add(WarningCode::NotFinite, label.at, spoiled, || "NaN or infinity spoils vertex colours; set to 1".into());
    if colors.is_empty() {
        details.colors = None;
        return;
    }
    mesh.colors = color_of_each_vertex(colors, vertices);
    if colors.iter().map(|color| color.vertex as usize).eq(0..vertices) {
        *colors = Vec::new();
    }
}

fn drop_unfit_packed_data(details: &mut MeshDetails, vertices: usize, warnings: &mut Warnings) {
    details.packed.retain_mut(|Labelled { label, value: data }| {
        let Some(layout) = Layout::of(data).filter(|layout| layout.stride * vertices == data.words.len()) else {
            warnings.add(WarningCode::CountMismatch, label.at, 1, || {
                format!("{} packed values do not fit their layout and {vertices} vertices; ignored", data.words.len())
            });
            return false;
        };
        let spoiled = layout.zero_not_finite(&mut data.words);
        warnings
            .add(WarningCode::NotFinite, label.at, spoiled, || "NaN or infinity spoils packed values; set to 0".into());
        true
    });
}

fn packed(mesh: &mut Mesh, details: &MeshDetails) {
    for (data, (layout, roles)) in details.packed.iter().zip(roles(details)) {
        for (&element, role) in layout.elements.iter().zip(roles) {
            let values = layout.column(element, &data.value.words);
            match role {
                Role::UvSet(set) => {
                    if mesh.uv_sets.len() <= set {
                        mesh.uv_sets.resize(set + 1, Vec::new());
                    }
                    mesh.uv_sets[set] = values.map(|value| value.truncate().truncate()).collect();
                }
                Role::Colors => mesh.colors = values.map(Vec4::into).collect(),
                Role::Directions(_, kind) => {
                    mesh.directions.push(Directions { kind, vectors: values.map(Vec4::truncate).collect() });
                }
                Role::Unread => {}
            }
        }
    }
}
