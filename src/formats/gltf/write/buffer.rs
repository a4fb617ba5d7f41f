//! The binary buffer, with its views and accessors.

use serde::Serialize;

use super::is_zero;
use crate::files::Spool;

#[derive(Clone, Copy, Serialize)]
pub(super) struct AccessorId(u32);

/// Accessors that are used in one way share a view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Vertices,
    Indices,
    Binds,
    Keys,
}

pub(super) trait Component: bytemuck::Pod {
    const TYPE: u16;
}

impl Component for u16 {
    const TYPE: u16 = 5123;
}

impl Component for u32 {
    const TYPE: u16 = 5125;
}

impl Component for f32 {
    const TYPE: u16 = 5126;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    buffer_view: usize,
    #[serde(skip_serializing_if = "is_zero")]
    byte_offset: usize,
    component_type: u16,
    count: usize,
    r#type: &'static str,
    #[serde(skip_serializing_if = "<[f32]>::is_empty")]
    min: Box<[f32]>,
    #[serde(skip_serializing_if = "<[f32]>::is_empty")]
    max: Box<[f32]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    buffer: u8,
    byte_offset: usize,
    byte_length: usize,
    #[serde(skip_serializing_if = "is_zero")]
    byte_stride: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u16>,
}

struct Section {
    usage: Usage,
    /// 0 except for vertices.
    stride: usize,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Buffer {
    sections: Vec<Section>,
    pub accessors: Vec<Accessor>,
}

impl Buffer {
    pub fn add<T: Component, const N: usize>(
        &mut self,
        usage: Usage,
        items: impl IntoIterator<Item = [T; N]>,
    ) -> AccessorId {
        crate::turns::offer();
        let stride = if usage == Usage::Vertices { size_of::<[T; N]>() } else { 0 };
        let known = self.sections.iter().position(|section| section.usage == usage && section.stride == stride);
        let view = known.unwrap_or_else(|| {
            self.sections.push(Section { usage, stride, bytes: Vec::new() });
            self.sections.len() - 1
        });
        let bytes = &mut self.sections[view].bytes;
        let start = bytes.len().next_multiple_of(4);
        bytes.resize(start, 0);
        let items = items.into_iter();
        bytes.reserve(items.size_hint().0 * size_of::<[T; N]>());
        items.for_each(|item| bytes.extend_from_slice(bytemuck::cast_slice(&item)));
        self.accessors.push(Accessor {
            buffer_view: view,
            byte_offset: start,
            component_type: T::TYPE,
            count: (bytes.len() - start) / size_of::<[T; N]>(),
            r#type: ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4"),
            min: Box::default(),
            max: Box::default(),
        });
        AccessorId(self.accessors.len() as u32 - 1)
    }

    /// An accessor that states its range, as positions and key times must.
    pub fn add_bounded<const N: usize>(&mut self, usage: Usage, items: impl Iterator<Item = [f32; N]>) -> AccessorId {
        let mut min = [f32::MAX; N];
        let mut max = [f32::MIN; N];
        let widen = |item: &[f32; N]| {
            for axis in 0..N {
                min[axis] = min[axis].min(item[axis]);
                max[axis] = max[axis].max(item[axis]);
            }
        };
        let id = self.add(usage, items.inspect(widen));
        self.accessors[id.0 as usize].min = min.into();
        self.accessors[id.0 as usize].max = max.into();
        id
    }

    /// The number of the view that the first embedded image gets.
    pub fn first_image_view(&self) -> usize {
        self.sections.len()
    }

    /// Everything in the buffer, with `images` at its end.
    pub fn lay_out<'a>(&'a self, images: impl Iterator<Item = &'a [u8]>) -> Layout<'a> {
        let mut layout = Layout::default();
        for section in &self.sections {
            let target = match section.usage {
                Usage::Vertices => Some(34962),
                Usage::Indices => Some(34963),
                Usage::Binds | Usage::Keys => None,
            };
            layout.push(&section.bytes, section.stride, target);
        }
        for image in images {
            layout.push(image, 0, None);
        }
        layout
    }
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub views: Vec<View>,
    /// A multiple of 4.
    pub length: usize,
    contents: Vec<&'a [u8]>,
}

impl<'a> Layout<'a> {
    fn push(&mut self, bytes: &'a [u8], byte_stride: usize, target: Option<u16>) {
        self.views.push(View { buffer: 0, byte_offset: self.length, byte_length: bytes.len(), byte_stride, target });
        self.length += bytes.len().next_multiple_of(4);
        self.contents.push(bytes);
    }

    pub fn append_to(&self, file: &mut Spool) {
        for bytes in &self.contents {
            file.append(bytes);
            file.append(&[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()]);
        }
    }
}
