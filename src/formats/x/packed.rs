//! The layout and the number types of `DeclData` and `FVFData`, and which of a mesh's values each element holds.

use glam::{Vec3, Vec4};

use crate::asset::{Direction, MeshDetails, PackedData, PackedLayout, VertexColor};

/// The most sets of texture coordinates in Direct3D 9.
pub(super) const UV_SETS: usize = 8;
/// The `D3DDECLTYPE` of a colour. Those below it are one to four floats.
pub(super) const COLOR_TYPE: u32 = 4;

/// `D3DDECLUSAGE`
pub(crate) mod usage {
    pub const BLEND_WEIGHT: u32 = 1;
    pub const NORMAL: u32 = 3;
    pub const POINT_SIZE: u32 = 4;
    pub const UV: u32 = 5;
    pub const TANGENT: u32 = 6;
    pub const BINORMAL: u32 = 7;
    pub const COLOR: u32 = 10;
}

/// Where a mesh keeps the values of an element.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    UvSet(usize),
    Colors,
    /// By their place among the mesh's.
    Directions(usize, Direction),
    Unread,
}

/// For each packed object of a mesh, its layout and the role of each element. The usage index, not the order, numbers
/// a UV set, and `MeshTextureCoords` come first.
pub(super) fn roles(details: &MeshDetails) -> Vec<(Layout, Vec<Role>)> {
    let mut objects = Vec::new();
    let mut uv_elements = Vec::new();
    let mut has_colors = details.colors.is_some();
    let mut directions = 0..;
    for (object, data) in details.packed.iter().enumerate() {
        let layout = Layout::of(&data.value).unwrap_or_default();
        let mut roles = vec![Role::Unread; layout.elements.len()];
        for (place, (element, role)) in layout.elements.iter().zip(&mut roles).enumerate() {
            let mut next = |kind| Role::Directions(directions.next().unwrap_or_default(), kind);
            match (element.usage, element.index) {
                (usage::NORMAL, 0) => *role = next(Direction::Normal),
                (usage::TANGENT | usage::BINORMAL, _) => *role = next(Direction::Tangent),
                (usage::UV, 0..8) => uv_elements.push((element.index, object, place)),
                (usage::COLOR, 0) if !has_colors => {
                    has_colors = true;
                    *role = Role::Colors;
                }
                _ => {}
            }
        }
        objects.push((layout, roles));
    }
    uv_elements.sort_unstable();
    for (set, (_, object, place)) in (usize::from(details.uvs.is_some())..UV_SETS).zip(uv_elements) {
        objects[object].1[place] = Role::UvSet(set);
    }
    objects
}

/// White where the list is silent. Its indices must be in range.
pub(super) fn color_of_each_vertex(list: &[VertexColor], vertices: usize) -> Vec<[f32; 4]> {
    let mut colors = vec![[1.0; 4]; vertices];
    for color in list {
        colors[color.vertex as usize] = color.rgba;
    }
    colors
}

#[derive(Clone, Copy)]
pub(super) struct Element {
    /// A `D3DDECLTYPE`.
    pub kind: u32,
    pub method: u32,
    pub usage: u32,
    pub index: u32,
    /// In DWORDs from the start of a vertex.
    pub offset: usize,
    /// In DWORDs.
    pub size: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    pub elements: Vec<Element>,
    /// DWORDs in a vertex.
    pub stride: usize,
}

/// The elements that an FVF code stands for.
fn declaration_of(code: u32) -> Vec<[u32; 4]> {
    let blend_weights = (0..((code & 0xe) >> 1).saturating_sub(2)).map(|index| [0, 0, usage::BLEND_WEIGHT, index]);
    let fixed = [
        (0x10, [2, 0, usage::NORMAL, 0]),
        (0x20, [0, 0, usage::POINT_SIZE, 0]),
        (0x40, [COLOR_TYPE, 0, usage::COLOR, 0]),
        (0x80, [COLOR_TYPE, 0, usage::COLOR, 1]),
    ];
    let fixed = fixed.into_iter().filter(|(flag, _)| code & flag != 0).map(|(_, element)| element);
    let uv_type = |set: u32| [1, 2, 3, 0][(code >> (16 + 2 * set) & 3) as usize];
    let uv_sets = (0..(code >> 8 & 0xf).min(8)).map(|set| [uv_type(set), 0, usage::UV, set]);
    blend_weights.chain(fixed).chain(uv_sets).collect()
}

impl Layout {
    /// `None` if an element has no known size.
    pub fn of(data: &PackedData) -> Option<Self> {
        let declared = match &data.layout {
            PackedLayout::Declaration(elements) => elements.clone(),
            PackedLayout::Fvf(code) => declaration_of(*code),
        };
        let mut layout = Self::default();
        for [kind, method, usage, index] in declared {
            let size = match kind {
                0..=3 => kind as usize + 1,
                4..=6 | 8 | 9 | 11 | 13..=15 => 1,
                7 | 10 | 12 | 16 => 2,
                17 => continue,
                _ => return None,
            };
            layout.elements.push(Element { kind, method, usage, index, offset: layout.stride, size });
            layout.stride += size;
        }
        Some(layout)
    }

    /// Sets floats that are not finite to 0, and counts them.
    pub fn zero_not_finite(&self, words: &mut [u32]) -> usize {
        let mut count = 0;
        for vertex in words.chunks_exact_mut(self.stride.max(1)) {
            for element in self.elements.iter().filter(|element| element.kind < COLOR_TYPE) {
                let floats = &mut vertex[element.offset..][..=element.kind as usize];
                count +=
                    floats.iter_mut().filter(|bits| !f32::from_bits(**bits).is_finite()).map(|bits| *bits = 0).count();
            }
        }
        count
    }

    /// The values of `element` for each vertex.
    pub fn column(&self, element: Element, words: &[u32]) -> impl Iterator<Item = Vec4> {
        words.chunks_exact(self.stride.max(1)).map(move |vertex| unpack(element.kind, &vertex[element.offset..]))
    }
}

pub(super) fn unpack(kind: u32, words: &[u32]) -> Vec4 {
    let bytes = || Vec4::from(words[0].to_le_bytes().map(f32::from));
    let halves = |count: usize, convert: fn(u16) -> f32| {
        let mut value = Vec4::W;
        (0..count).for_each(|part| value[part] = convert((words[part / 2] >> (16 * (part % 2))) as u16));
        value
    };
    let tens = |convert: fn(u32) -> f32| Vec3::from([0, 10, 20].map(|shift| convert(words[0] >> shift))).extend(1.0);
    match kind {
        0..=3 => {
            let mut value = Vec4::W;
            (0..=kind as usize).for_each(|part| value[part] = f32::from_bits(words[part]));
            value
        }
        COLOR_TYPE => {
            let [blue, green, red, alpha] = (bytes() / 255.0).into();
            Vec4::new(red, green, blue, alpha)
        }
        5 => bytes(),
        8 => bytes() / 255.0,
        6 | 7 => halves(2 * (kind as usize - 5), |half| f32::from(half as i16)),
        9 | 10 => halves(2 * (kind as usize - 8), |half| f32::from(half as i16) / 32767.0),
        11 | 12 => halves(2 * (kind as usize - 10), |half| f32::from(half) / 65535.0),
        13 => tens(|bits| (bits & 0x3ff) as f32),
        14 => tens(|bits| ((bits << 22) as i32 >> 22) as f32 / 511.0),
        15 | 16 => halves(2 * (kind as usize - 14), half_float),
        _ => Vec4::W,
    }
}

/// Direct3D's 16-bit floats have no infinity, so moving the bits and correcting the exponent's bias is all it takes.
fn half_float(half: u16) -> f32 {
    let bits = u32::from(half);
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 2f32.powi(112)
}
