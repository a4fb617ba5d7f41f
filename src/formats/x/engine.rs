//! What each old engine needs of a .x file.

use crate::asset::edit::{flatten, join, keep_strongest, resample};
use crate::asset::{Asset, Clip, Encoding, SourceFormat};
use crate::diagnostic::{Direct3d, Result, Warning, WarningCode, Warnings, counted, quoted};
use crate::files::CodePage;
use crate::images::{Alpha, ImageFile};

/// The most vertices that 16-bit indices reach.
const SHORT_INDICES: usize = 65_535;
/// The most bones that the fixed pipeline blends for a vertex.
const BLENDED_BONES: usize = 4;
/// Above this, ticks are no frame numbers that a game's code could name.
const HIGHEST_FRAME_RATE: f64 = 120.0;
const USUAL_FRAME_RATE: f64 = 30.0;

/// For an engine that counts in frames.
pub(super) fn frame_rate(clip: &Clip) -> f64 {
    let own = clip.frame_rate.unwrap_or(clip.rate);
    if own <= HIGHEST_FRAME_RATE { own } else { USUAL_FRAME_RATE }
}

/// A program that reads .x files. `docs/into-x.md` says what each preset does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Engine {
    /// Direct3D 9's D3DX library
    D3dx,
    /// Luanti and Irrlicht
    #[cfg_attr(feature = "cli", value(alias = "irrlicht", alias = "minetest"))]
    Luanti,
    /// DarkBASIC and FPS Creator
    #[cfg_attr(feature = "cli", value(name = "darkbasic"))]
    DarkBasic,
    /// BVE Trainsim and OpenBVE
    #[cfg_attr(feature = "cli", value(alias = "openbve"))]
    Bve,
    /// MikuMikuDance
    Mmd,
    /// Panda3D
    Panda3d,
}

impl Engine {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::D3dx, Self::Luanti, Self::DarkBasic, Self::Bve, Self::Mmd, Self::Panda3d];

    /// The word after `--for`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::D3dx => "d3dx",
            Self::Luanti => "luanti",
            Self::DarkBasic => "darkbasic",
            Self::Bve => "bve",
            Self::Mmd => "mmd",
            Self::Panda3d => "panda3d",
        }
    }

    /// The program's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::D3dx => "Direct3D 9",
            Self::Luanti => "Luanti",
            Self::DarkBasic => "DarkBASIC",
            Self::Bve => "BVE",
            Self::Mmd => "MikuMikuDance",
            Self::Panda3d => "Panda3D",
        }
    }

    /// Whether it reads files in this form. All of them read text.
    pub fn reads(self, encoding: Encoding) -> bool {
        match self {
            Self::Luanti => !encoding.is_compressed(),
            Self::Panda3d => encoding == Encoding::Text,
            _ => true,
        }
    }

    fn has_one_timeline(self) -> bool {
        matches!(self, Self::Luanti | Self::DarkBasic)
    }

    fn is_static(self) -> bool {
        matches!(self, Self::Bve | Self::Mmd)
    }

    fn loads_with_d3dx(self) -> bool {
        !matches!(self, Self::Luanti | Self::Panda3d)
    }

    pub(crate) fn code_page(self) -> Option<CodePage> {
        self.is_static().then_some(CodePage::SHIFT_JIS)
    }

    pub(super) fn needs_every_template(self) -> bool {
        self == Self::DarkBasic
    }

    pub(super) fn needs_plain_file_names(self) -> bool {
        self == Self::Luanti
    }

    /// The format to write an image in, if the engine does not read the one that it has.
    pub(super) fn other_image_format(self, extension: &str, image: &ImageFile) -> Option<&'static str> {
        match (self, extension) {
            (Self::Mmd, "png" | "gif") => Some(if image.alpha() == Alpha::Opaque { "bmp" } else { "tga" }),
            (Self::Luanti, "dds" | "bmp") | (Self::Bve, "dds" | "tga") | (_, "gif") => Some("png"),
            _ => None,
        }
    }

    /// Makes the edits that the engine needs.
    pub(crate) fn prepare(self, asset: &mut Asset, losses: &mut Warnings) -> Result<()> {
        if self.is_static() {
            losses.add(WarningCode::NotExported, None, asset.clips.len(), || {
                format!("{} plays no animation; the rest pose is written", self.name())
            });
            flatten(asset)?;
        }
        if self.has_one_timeline() && !asset.clips.is_empty() && asset.sections.is_empty() {
            for clip in
                asset.clips.iter_mut().filter(|clip| clip.frame_rate.is_some() && clip.rate > HIGHEST_FRAME_RATE)
            {
                resample(clip, frame_rate(clip));
            }
            join(asset)?;
        }
        if self == Self::DarkBasic {
            keep_strongest(asset, BLENDED_BONES)?;
        }
        asset.give_default_materials();
        if let Some(fault) = self.size_fault(asset) {
            losses.add_apart(WarningCode::NotForEngine, None, 1, fault);
        }
        Ok(())
    }

    fn size_fault(self, asset: &Asset) -> Option<String> {
        let placed = asset.placements.iter().map(|placement| asset.meshes[placement.mesh.index()].positions.len());
        let (vertices, whose, since) = match self {
            Self::Mmd => (placed.sum(), "the model", " before version 6"),
            Self::Luanti => (placed.max()?, "a mesh", " for one material"),
            _ => return None,
        };
        (vertices > SHORT_INDICES).then(|| {
            let engine = self.name();
            format!("{whose} has {vertices} vertices, and {engine} takes {SHORT_INDICES}{since}; divide or simplify it")
        })
    }

    /// What the engine would refuse or get wrong in the file that `asset` was loaded from, and how to mend that.
    pub fn faults(self, asset: &Asset) -> Vec<Warning> {
        let mut warnings = Warnings::default();
        for fault in self.mendable_faults(asset) {
            let message = format!("{} {fault}; convert --for {} mends that", self.name(), self.as_str());
            warnings.add_apart(WarningCode::NotForEngine, None, 1, message);
        }
        if let Some(fault) = self.size_fault(asset) {
            warnings.add_apart(WarningCode::NotForEngine, None, 1, fault);
        }
        warnings.finish(asset.origin.path.as_deref())
    }

    /// Each follows the engine's name.
    fn mendable_faults(self, asset: &Asset) -> Vec<String> {
        let origin = &asset.origin;
        if origin.format != SourceFormat::X {
            return vec![format!("needs a .x file, and this is {}", origin.format.as_str())];
        }
        let mut faults = Vec::new();
        if !self.reads(origin.encoding) {
            faults.push(format!("does not read the encoding {}", origin.encoding.as_str()));
        }
        let refused = origin.warnings.iter().filter(|warning| warning.code().direct3d() == Some(Direct3d::Refuses));
        for warning in refused.filter(|_| self.loads_with_d3dx()) {
            faults.push(format!("may refuse the file for its fault [{}], as Direct3D does", warning.code()));
        }
        if self.has_one_timeline() && asset.clips.len() > 1 {
            faults.push(format!("plays one timeline, and there are {} clips", asset.clips.len()));
        }
        if self.is_static() && !asset.clips.is_empty() {
            faults
                .push(format!("plays no animation, and the model has {}", counted(asset.clips.len(), "clip", "clips")));
        }
        if self == Self::Mmd && !asset.frames.is_empty() {
            faults.push("takes no frames".into());
        }
        let declared =
            |name: &str| asset.x.unknown.templates.iter().any(|own| own.label.name.eq_ignore_ascii_case(name));
        if self.needs_every_template() && !asset.meshes.is_empty() && !declared("Mesh") {
            faults.push("needs every template declared".into());
        }
        let is_skinned = asset.meshes.iter().any(|mesh| !mesh.bones.is_empty());
        if self.loads_with_d3dx() && is_skinned && !declared("SkinWeights") {
            faults.push("needs the skin's templates declared, under Wine at least".into());
        }
        for texture in &asset.textures {
            let name = quoted(&texture.name);
            if self.code_page().is_some_and(|page| page != origin.code_page) && !texture.name.is_ascii() {
                faults.push(format!("reads names as Shift_JIS, and {name} is in {}", origin.code_page.name()));
            }
            if self == Self::Bve && texture.name.contains(['\\', '/']) {
                faults.push(format!("5 looks for textures only in the model's folder, and {name} names another"));
            }
            let extension = texture.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            if texture.file.as_ref().is_some_and(|file| self.other_image_format(&extension, file).is_some()) {
                faults.push(format!("does not read the format of {name} in every version"));
            }
        }
        faults
    }
}
