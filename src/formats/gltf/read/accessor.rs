//! Typed views of a file's buffers.

use std::borrow::Cow;

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::{self, Index};

use super::{Source, item, known, within};
use crate::diagnostic::Result;
use crate::formats::import::malformed;

/// `bytes` hold all `count` elements.
pub(super) struct Accessor<'a> {
    pub count: usize,
    /// Numbers in an element.
    pub width: usize,
    component: ComponentType,
    normalized: bool,
    stride: usize,
    bytes: Cow<'a, [u8]>,
}

fn size(stated: u64) -> usize {
    usize::try_from(stated).unwrap_or(usize::MAX)
}

/// `count` elements of `length` bytes, `stride` apart.
fn elements(view: &[u8], offset: u64, count: usize, stride: usize, length: usize) -> Result<&[u8]> {
    let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(length));
    let bytes = view.get(size(offset)..).and_then(|rest| rest.get(..needed));
    bytes.ok_or_else(|| malformed(format!("its {count} elements reach past the end of their buffer view")))
}

impl<'a> Source<'a> {
    pub fn view(&self, index: Index<View>) -> Result<&'a [u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        item(&self.root.buffers, view.buffer, "buffer")?;
        let rest = self.buffers[view.buffer.value()].get(size(view.byte_offset.unwrap_or_default().0)..);
        let bytes = rest.and_then(|rest| rest.get(..size(view.byte_length.0)));
        bytes.ok_or_else(|| malformed(format!("buffer view {index} reaches past the end of its buffer")))
    }

    /// An accessor that must be of one of `types`.
    pub fn accessor(&self, index: Index<json::Accessor>, types: &[Type]) -> Result<Accessor<'a>> {
        let stated = item(&self.root.accessors, index, "accessor")?;
        self.checked(stated, types).map_err(within("accessor", index.value()))
    }

    fn checked(&self, stated: &json::Accessor, types: &[Type]) -> Result<Accessor<'a>> {
        let kind = known(&stated.type_, "type")?;
        if !types.contains(&kind) {
            return Err(malformed(format!("its type is {kind:?}, where {:?} is needed", types[0])));
        }
        let component = known(&stated.component_type, "componentType")?.0;
        let count = size(stated.count.0);
        let width = kind.multiplicity();
        let length = width * component.size();
        let mut stride = length;
        let bytes = match stated.buffer_view {
            Some(index) => {
                let view = self.view(index)?;
                stride =
                    self.root.buffer_views[index.value()].byte_stride.map_or(length, |stride| stride.0.max(length));
                Cow::Borrowed(elements(view, stated.byte_offset.unwrap_or_default().0, count, stride, length)?)
            }
            None => {
                self.budget.spend(count, width)?;
                Cow::Owned(vec![0; count * length])
            }
        };
        let mut accessor = Accessor { count, width, component, normalized: stated.normalized, stride, bytes };
        if let Some(sparse) = &stated.sparse {
            self.substitute(&mut accessor, sparse)?;
        }
        Ok(accessor)
    }

    fn substitute(&self, accessor: &mut Accessor<'_>, sparse: &Sparse) -> Result<()> {
        let count = size(sparse.count.0);
        let component = known(&sparse.indices.component_type, "componentType")?.0;
        let stride = component.size();
        let bytes =
            elements(self.view(sparse.indices.buffer_view)?, sparse.indices.byte_offset.0, count, stride, stride)?;
        let indices = Accessor { count, width: 1, component, normalized: false, stride, bytes: bytes.into() };
        let length = accessor.width * accessor.component.size();
        let values =
            elements(self.view(sparse.values.buffer_view)?, sparse.values.byte_offset.0, count, length, length)?;
        self.budget.spend(accessor.bytes.len() / 4 + count, 1)?;
        for (number, value) in values.chunks_exact(length).enumerate() {
            let index = indices.integer(number, 0) as usize;
            if index >= accessor.count {
                return Err(malformed(format!("a sparse index is {index}, and there are {} elements", accessor.count)));
            }
            accessor.bytes.to_mut()[index * accessor.stride..][..length].copy_from_slice(value);
        }
        Ok(())
    }
}

impl Accessor<'_> {
    #[inline(always)]
    fn raw<const SIZE: usize>(&self, element: usize, part: usize) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        bytes.copy_from_slice(&self.bytes[element * self.stride + part * SIZE..][..SIZE]);
        bytes
    }

    #[inline(always)]
    pub fn integer(&self, element: usize, part: usize) -> u32 {
        match self.component {
            ComponentType::I8 | ComponentType::U8 => self.raw::<1>(element, part)[0].into(),
            ComponentType::I16 | ComponentType::U16 => u16::from_le_bytes(self.raw(element, part)).into(),
            ComponentType::U32 => u32::from_le_bytes(self.raw(element, part)),
            ComponentType::F32 => f32::from_le_bytes(self.raw(element, part)) as u32,
        }
    }

    pub fn number(&self, element: usize, part: usize) -> f32 {
        let (value, full) = match self.component {
            ComponentType::F32 => return f32::from_le_bytes(self.raw(element, part)),
            ComponentType::I8 => (i8::from_le_bytes(self.raw(element, part)).into(), 127.0),
            ComponentType::I16 => (i16::from_le_bytes(self.raw(element, part)).into(), 32_767.0),
            ComponentType::U8 => (self.integer(element, part) as f32, 255.0),
            ComponentType::U16 => (self.integer(element, part) as f32, 65_535.0),
            ComponentType::U32 => (self.integer(element, part) as f32, u32::MAX as f32),
        };
        if self.normalized { (value / full).max(-1.0) } else { value }
    }

    /// Parts that the element lacks are 1, as the alpha of a colour is.
    #[inline(always)]
    pub fn get<const N: usize>(&self, element: usize) -> [f32; N] {
        if self.component == ComponentType::F32 && self.width >= N {
            let parts = self.bytes[element * self.stride..][..4 * N].as_chunks().0;
            return std::array::from_fn(|part| f32::from_le_bytes(parts[part]));
        }
        std::array::from_fn(|part| if part < self.width { self.number(element, part) } else { 1.0 })
    }
}
