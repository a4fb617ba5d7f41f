//! Spreads a mesh's UV sets, colours and directions over the child objects in which its file had them.

use glam::Vec4;

use super::WriteOptions;
use crate::asset::{Label, Labelled, Mesh, MeshDetails, PackedData, PackedLayout, VertexColor};
use crate::formats::x::packed::{
    COLOR_TYPE, Element, Layout, Role, UV_SETS, color_of_each_vertex, roles, unpack, usage,
};

/// The FVF code of a position and one UV set.
const POSITION_AND_UVS: u32 = 0x102;

/// One element, with its words for each vertex in turn.
struct Column {
    declared: [u32; 4],
    size: usize,
    words: Vec<u32>,
}

/// The details that spell `mesh` as it is now. Values that are as they were read keep their bits.
pub(super) fn up_to_date(mesh: &Mesh, written: Option<&MeshDetails>, options: WriteOptions) -> MeshDetails {
    let mut details = written.cloned().unwrap_or_default();
    let vertices = mesh.positions.len();
    let has_own_vertices = mesh.source_vertices.is_none();
    details.duplication.take_if(|table| !has_own_vertices || table.value.indices.len() != vertices);
    details.packed.retain(|data| fits(&data.value, mesh));

    let roles = roles(&details);
    let all_roles = || roles.iter().flat_map(|(_, roles)| roles);
    let packed_sets = all_roles().filter(|role| matches!(role, Role::UvSet(_))).count();
    if mesh.uv_sets.is_empty() {
        details.uvs = None;
    } else if packed_sets == 0 {
        details.uvs.get_or_insert_default();
    }
    details.colors = match mesh.colors.is_empty() || all_roles().any(|role| *role == Role::Colors) {
        true => None,
        false => Some(color_list(mesh, details.colors.take().unwrap_or_default())),
    };

    let mut further = further_uv_sets(mesh, packed_sets + usize::from(details.uvs.is_some()), &roles);
    let mut second_uvs = None;
    if options.has_second_uvs_in_fvf {
        let in_fvf = |column: Column| PackedData { layout: PackedLayout::Fvf(POSITION_AND_UVS), words: column.words };
        second_uvs = further.drain(..).next().map(in_fvf);
    }
    let mut packed = Vec::new();
    for (Labelled { label, value: data }, (layout, roles)) in std::mem::take(&mut details.packed).into_iter().zip(roles)
    {
        let elements = layout.elements.iter().zip(roles);
        let mut columns: Vec<Column> =
            elements.filter_map(|(&element, role)| column(mesh, &data, &layout, element, role)).collect();
        columns.append(&mut further);
        let is_as_written = columns.iter().map(|column| column.declared).eq(layout.elements.iter().map(declared));
        let mut value = interleaved(&columns, vertices);
        if is_as_written {
            value.layout = data.layout;
        } else if columns.is_empty() {
            continue;
        }
        packed.push(Labelled { label, value });
    }
    if !further.is_empty() {
        packed.push(Labelled { label: Label::default(), value: interleaved(&further, vertices) });
    }
    packed.extend(second_uvs.map(Labelled::from));
    details.packed = packed;
    details
}

fn declared(element: &Element) -> [u32; 4] {
    [element.kind, element.method, element.usage, element.index]
}

/// Whether it has words for each vertex that the mesh's come from.
fn fits(data: &PackedData, mesh: &Mesh) -> bool {
    let Some(Layout { stride, .. }) = Layout::of(data) else { return false };
    match &mesh.source_vertices {
        None => data.words.len() == stride * mesh.positions.len(),
        Some(sources) => {
            sources.len() == mesh.positions.len()
                && sources.iter().all(|&source| (source as usize + 1) * stride <= data.words.len())
        }
    }
}

fn color_list(mesh: &Mesh, mut list: Labelled<Vec<VertexColor>>) -> Labelled<Vec<VertexColor>> {
    let vertices = mesh.positions.len();
    let in_range = !list.value.is_empty() && list.value.iter().all(|color| (color.vertex as usize) < vertices);
    if !(in_range && color_of_each_vertex(&list.value, vertices) == mesh.colors) {
        list.value = (0..).zip(&mesh.colors).map(|(vertex, &rgba)| VertexColor { vertex, rgba }).collect();
    }
    list
}

/// The sets from `first` on, for which the file had no place.
fn further_uv_sets(mesh: &Mesh, first: usize, roles: &[(Layout, Vec<Role>)]) -> Vec<Column> {
    let uv_elements = roles.iter().flat_map(|(layout, _)| &layout.elements).filter(|own| own.usage == usage::UV);
    let first_index = uv_elements.map(|own| own.index.saturating_add(1)).fold(first as u32, u32::max);
    let numbered = (first_index..UV_SETS as u32).zip(mesh.uv_sets.iter().skip(first));
    let column = |(index, set): (u32, &Vec<glam::Vec2>)| Column {
        declared: [1, 0, usage::UV, index],
        size: 2,
        words: bytemuck::cast_slice(set).to_vec(),
    };
    numbered.map(column).collect()
}

/// `None` if the mesh no longer has the element's values.
fn column(mesh: &Mesh, data: &PackedData, layout: &Layout, element: Element, role: Role) -> Option<Column> {
    let (values, width): (&[f32], usize) = match role {
        Role::UvSet(set) => (bytemuck::cast_slice(mesh.uv_sets.get(set)?), 2),
        Role::Colors if mesh.colors.is_empty() => return None,
        Role::Colors => (mesh.colors.as_flattened(), 4),
        Role::Directions(place, _) => (bytemuck::cast_slice(&mesh.directions.get(place)?.vectors), 3),
        Role::Unread => (&[], 1),
    };
    let source = |vertex: usize| mesh.source_vertices.as_ref().map_or(vertex, |sources| sources[vertex] as usize);
    let words_of = |vertex| &data.words[source(vertex) * layout.stride + element.offset..][..element.size];
    let words: Vec<u32> = (0..mesh.positions.len()).flat_map(words_of).copied().collect();
    let mut column = Column { declared: declared(&element), size: element.size, words };
    let is_kept = |(words, value): (&[u32], &[f32])| unpack(element.kind, words).to_array()[..width] == *value;
    if column.words.chunks(element.size).zip(values.chunks(width)).all(is_kept) {
        return Some(column);
    }
    if element.kind == COLOR_TYPE && role == Role::Colors {
        column.words = mesh.colors.iter().map(|&color| packed_color(color)).collect();
    } else if element.kind < COLOR_TYPE && element.size >= width {
        for (words, value) in column.words.chunks_mut(element.size).zip(values.chunks(width)) {
            words[..width].copy_from_slice(bytemuck::cast_slice(value));
        }
    } else {
        column.declared[0] = width as u32 - 1;
        column.size = width;
        column.words = bytemuck::cast_slice(values).to_vec();
    }
    Some(column)
}

fn packed_color(color: [f32; 4]) -> u32 {
    let [red, green, blue, alpha] = (Vec4::from(color) * 255.0).round().to_array().map(|level| level as u8);
    u32::from_le_bytes([blue, green, red, alpha])
}

fn interleaved(columns: &[Column], vertices: usize) -> PackedData {
    let of_vertex =
        |vertex: usize| columns.iter().flat_map(move |column| &column.words[vertex * column.size..][..column.size]);
    PackedData {
        layout: PackedLayout::Declaration(columns.iter().map(|column| column.declared).collect()),
        words: (0..vertices).flat_map(of_vertex).copied().collect(),
    }
}
