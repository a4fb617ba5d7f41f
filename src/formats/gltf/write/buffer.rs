//! The binary buffer, with its views and accessors.

use serde_json::{Value, json};

/// The number of an accessor.
pub(super) type Accessor = usize;

#[derive(Clone, Copy)]
pub(super) enum Target {
    Vertices = 34962,
    Indices = 34963,
}

pub(super) trait Component: bytemuck::Pod {
    const TYPE: u32;
}

impl Component for u16 {
    const TYPE: u32 = 5123;
}

impl Component for u32 {
    const TYPE: u32 = 5125;
}

impl Component for f32 {
    const TYPE: u32 = 5126;
}

#[derive(Default)]
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
}

impl Buffer {
    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.push(view);
        self.views.len() - 1
    }

    pub fn accessor<T: Component, const N: usize>(
        &mut self,
        items: impl IntoIterator<Item = [T; N]>,
        target: Option<Target>,
    ) -> Accessor {
        let items: Vec<[T; N]> = items.into_iter().collect();
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let view = self.view(bytemuck::cast_slice(items.as_flattened()), target);
        self.accessors
            .push(json!({ "bufferView": view, "componentType": T::TYPE, "count": items.len(), "type": kind }));
        self.accessors.len() - 1
    }

    /// An accessor that states its range, as positions and key times must.
    pub fn bounded<const N: usize>(&mut self, items: &[[f32; N]], target: Option<Target>) -> Accessor {
        let accessor = self.accessor(items.iter().copied(), target);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let extreme = |axis| items.iter().map(|item| item[axis]).reduce(pick);
            self.accessors[accessor][key] = (0..N).map(extreme).collect();
        }
        accessor
    }
}
