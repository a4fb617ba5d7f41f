//! Unpacks `DeclData` and `FVFData`.

use glam::{Vec3, Vec4};

/// `DeclData` or `FVFData`: the attributes of each vertex, interleaved.
#[derive(Clone, Debug)]
pub(crate) struct PackedData {
    pub layout: PackedLayout,
    pub words: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum PackedLayout {
    /// Each element is its type, method, usage and usage index.
    Declaration(Vec<[u32; 4]>),
    Fvf(u32),
}

impl PackedData {
    /// The sets that follow a mesh's first. Each has a value for every vertex.
    #[cfg(any(feature = "gltf", feature = "fbx"))]
    pub fn of_uv_sets(sets: &[Vec<glam::Vec2>]) -> Self {
        let vertices = sets.first().map_or(0, Vec::len);
        let floats = (0..vertices).flat_map(|vertex| sets.iter().flat_map(move |set| set[vertex].to_array()));
        let elements = (1..=sets.len() as u32).map(|index| [1, 0, 5, index]);
        Self { layout: PackedLayout::Declaration(elements.collect()), words: floats.map(f32::to_bits).collect() }
    }

    /// Changes the directions of `usage` that are stored as floats, given the number of each one's vertex.
    pub fn turn(&mut self, usage: Usage, turn: impl Fn(usize, Vec3) -> Vec3) {
        let Some(Layout { elements, stride: stride @ 1.. }) = Layout::of(self) else { return };
        for element in elements.iter().filter(|element| element.usage == usage && matches!(element.kind, 2 | 3)) {
            for (vertex, words) in self.words.chunks_exact_mut(stride).enumerate() {
                let floats: &mut [f32] = bytemuck::cast_slice_mut(&mut words[element.offset..][..3]);
                turn(vertex, Vec3::from_slice(floats)).write_to_slice(floats);
            }
        }
    }
}

/// `D3DDECLUSAGE`, as far as it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Normal,
    /// A tangent or a binormal.
    Tangent,
    /// With the number of its set.
    Uv(u32),
    Color,
    Other,
}

/// The `D3DDECLTYPE` values that `FVFData` can hold, beside floats.
const COLOR_TYPE: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Element {
    pub usage: Usage,
    /// A `D3DDECLTYPE`.
    kind: u32,
    /// In DWORDs from the start of a vertex.
    offset: usize,
}

pub(crate) struct Layout {
    pub elements: Vec<Element>,
    /// DWORDs in a vertex.
    pub stride: usize,
}

impl Layout {
    /// `None` if an element has no known size.
    pub fn of(data: &PackedData) -> Option<Self> {
        let fields: Vec<(Usage, u32)> = match data.layout {
            PackedLayout::Declaration(ref elements) => {
                let usage = |usage, index| match (usage, index) {
                    (3, 0) => Usage::Normal,
                    (5, 0..8) => Usage::Uv(index),
                    (6 | 7, _) => Usage::Tangent,
                    (10, 0) => Usage::Color,
                    _ => Usage::Other,
                };
                elements.iter().map(|&[kind, _, code, index]| (usage(code, index), kind)).collect()
            }
            PackedLayout::Fvf(code) => {
                let blend_weights = (((code & 0xe) >> 1).saturating_sub(2)) as usize;
                let fixed = [
                    (0x10, Usage::Normal, 2),
                    (0x20, Usage::Other, 0),
                    (0x40, Usage::Color, COLOR_TYPE),
                    (0x80, Usage::Other, COLOR_TYPE),
                ];
                let uv_type = |set: u32| [1, 2, 3, 0][(code >> (16 + 2 * set) & 3) as usize];
                std::iter::repeat_n((Usage::Other, 0), blend_weights)
                    .chain(fixed.into_iter().filter(|field| code & field.0 != 0).map(|(_, usage, kind)| (usage, kind)))
                    .chain((0..(code >> 8 & 0xf).min(8)).map(|set| (Usage::Uv(set), uv_type(set))))
                    .collect()
            }
        };
        let mut layout = Self { elements: Vec::new(), stride: 0 };
        for (usage, kind) in fields {
            let size = match kind {
                0..=3 => kind as usize + 1,
                4..=6 | 8 | 9 | 11 | 13..=15 => 1,
                7 | 10 | 12 | 16 => 2,
                17 => continue,
                _ => return None,
            };
            layout.elements.push(Element { usage, kind, offset: layout.stride });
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

fn unpack(kind: u32, words: &[u32]) -> Vec4 {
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
