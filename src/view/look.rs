//! The choices of how a picture looks, apart from what it shows.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Look {
    /// Light that never burns out, solid bones and a grid that fades. Without it, Direct3D 9's light and plain lines.
    pub studio: bool,
    pub backdrop: Backdrop,
    /// A soft shadow on the floor.
    pub shadow: bool,
    pub shading: Shading,
}

impl Look {
    pub const STUDIO: Self = Self { studio: true, backdrop: Backdrop::Dark, shadow: true, shading: Shading::Lit };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Backdrop {
    /// The picture's background colour.
    #[default]
    Plain,
    Dark,
    Grey,
    Light,
}

impl Backdrop {
    pub const ALL: [Self; 4] = [Self::Dark, Self::Grey, Self::Light, Self::Plain];

    pub fn label(self) -> &'static str {
        match self {
            Self::Plain => "One colour",
            Self::Dark => "Dark",
            Self::Grey => "Grey",
            Self::Light => "Light",
        }
    }

    /// The colours at the top and at the bottom.
    pub(super) fn gradient(self) -> Option<[[u8; 4]; 2]> {
        match self {
            Self::Plain => None,
            Self::Dark => Some([[30, 33, 40, 255], [62, 67, 77, 255]]),
            Self::Grey => Some([[92, 95, 101, 255], [128, 131, 136, 255]]),
            Self::Light => Some([[196, 203, 214, 255], [240, 241, 243, 255]]),
        }
    }

    /// Whether dark marks show better on it than light ones. `background` is the picture's.
    pub fn is_light(self, background: [u8; 4]) -> bool {
        let [red, green, blue, _] = self.gradient().map_or(background, |[_, bottom]| bottom).map(u32::from);
        3 * red + 6 * green + blue > 1500
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shading {
    #[default]
    Lit,
    // Colours and textures as they are stored.
    Unlit,
    Untextured,
}

impl Shading {
    pub const ALL: [Self; 3] = [Self::Lit, Self::Unlit, Self::Untextured];

    pub fn label(self) -> &'static str {
        match self {
            Self::Lit => "Lit",
            Self::Unlit => "Unlit",
            Self::Untextured => "Untextured",
        }
    }
}

/// The colour of a bone's weight from 0 to 1, as `heat` in the mesh shader gives it.
pub(crate) fn weight_color(weight: f32) -> [u8; 3] {
    let from_middle = 4.0 * weight - 2.0;
    [from_middle, 2.0 - from_middle.abs(), -from_middle]
        .map(|channel| (255.0 * (channel.clamp(0.0, 1.0) * 0.85 + 0.1)).round() as u8)
}
