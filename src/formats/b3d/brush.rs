//! What a brush says beyond its colour. A material that was read from one keeps it, so that it is written back.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use crate::asset::{Blend, LightEffect};

/// A highlight of full shininess is this sharp.
pub(super) const FULL_POWER: f32 = 128.0;

/// How a brush or a layer goes together with what lies under it.
pub(super) mod blend {
    pub const OFF: i32 = 0;
    pub const ALPHA: i32 = 1;
    pub const MULTIPLY: i32 = 2;
    pub const ADD: i32 = 3;
    pub const BUMPS: i32 = 4;
    pub const MULTIPLY_TWICE: i32 = 5;
}

/// Of a brush.
pub(super) mod effect {
    pub const FULL_BRIGHT: i32 = 1;
    pub const VERTEX_COLORS: i32 = 2;
    pub const TWO_SIDED: i32 = 16;
    pub const VERTEX_ALPHA: i32 = 32;
}

/// Of a layer.
pub(super) mod flag {
    pub const COLOR: i32 = 1;
    pub const ALPHA: i32 = 2;
    pub const MASKED: i32 = 4;
    pub const MIPMAPS: i32 = 8;
    pub const SPHERE: i32 = 64;
    pub const CUBE: i32 = 128;
    pub const SECOND_UVS: i32 = 1 << 16;
}

/// An entry of `TEXS`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer {
    pub name: String,
    pub flags: i32,
    pub blend: i32,
    /// The offsets and the scales along u and v, and an angle in radians.
    pub placing: [f32; 5],
}

impl Layer {
    pub const UNMOVED: [f32; 5] = [0.0, 0.0, 1.0, 1.0, 0.0];

    pub fn has(&self, flags: i32) -> bool {
        self.flags & flags != 0
    }

    /// Turns the coordinates, then scales them, then moves them.
    pub fn transform(&self) -> Affine2 {
        let [u, v, width, height, angle] = self.placing;
        let matrix = Mat2::from_diagonal(Vec2::new(width, height)) * Mat2::from_angle(-angle);
        let transform = Affine2::from_mat2_translation(matrix, Vec2::new(u, v));
        // Exporters that leave the scale at 0 mean no change.
        if transform.is_finite() && (width, height) != (0.0, 0.0) { transform } else { Affine2::IDENTITY }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Brush {
    pub blend: i32,
    pub effects: i32,
    pub layers: Vec<Option<Arc<Layer>>>,
}

/// Which of a brush's layers does what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Roles {
    pub color: Option<usize>,
    pub light: Option<usize>,
    pub sphere: Option<usize>,
    pub bumps: Option<usize>,
}

impl Brush {
    pub fn has(&self, effects: i32) -> bool {
        self.effects & effects != 0
    }

    pub fn layer(&self, number: Option<usize>) -> Option<&Layer> {
        self.layers.get(number?)?.as_deref()
    }

    /// The light map is the layer on the second UV set, or else the second layer.
    pub fn roles(&self) -> Roles {
        let shown = || {
            let layers = self.layers.iter().enumerate().filter_map(|(number, layer)| Some((number, layer.as_deref()?)));
            layers.filter(|(_, layer)| !layer.name.is_empty() && !layer.has(flag::CUBE))
        };
        let first = |test: &dyn Fn(&Layer) -> bool| shown().find(|(_, layer)| test(layer)).map(|(number, _)| number);
        let is_flat = |layer: &Layer| !layer.has(flag::SPHERE) && layer.blend != blend::BUMPS;
        let color = first(&|layer| is_flat(layer) && !layer.has(flag::SECOND_UVS));
        let further =
            shown().find(|&(number, layer)| Some(number) != color && is_flat(layer) && layer.blend != blend::OFF);
        Roles {
            color,
            light: first(&|layer| is_flat(layer) && layer.has(flag::SECOND_UVS)).or(further.map(|layer| layer.0)),
            sphere: first(&|layer| layer.has(flag::SPHERE)),
            bumps: first(&|layer| layer.blend == blend::BUMPS),
        }
    }

    /// The upper of the two layers decides.
    pub fn light_effect(&self, roles: Roles) -> LightEffect {
        match self.layer(roles.color.max(roles.light)).map(|upper| upper.blend) {
            Some(blend::MULTIPLY_TWICE) => LightEffect::MultipliesTwice,
            Some(blend::ADD) => LightEffect::Adds,
            _ => LightEffect::Multiplies,
        }
    }

    pub fn is_masked(&self, roles: Roles) -> bool {
        self.layer(roles.color).is_some_and(|layer| layer.has(flag::MASKED))
    }

    pub fn shown_blend(&self, roles: Roles) -> Blend {
        match self.blend {
            blend::ADD => Blend::Additive,
            _ if self.is_masked(roles) => Blend::HALF_MASKED,
            _ => Blend::ByAlpha,
        }
    }
}
