//! The one list of formats: what each is called, how it is told from the others, and who reads and writes it.

use std::path::Path;

use super::x::read::ReadBuffer;
use super::{ReadRequest, x};
#[cfg(feature = "export")]
use super::{WriteOptions, package::Package};
use crate::asset::{Asset, Encoding, SourceFormat};
use crate::diagnostic::{Error, ErrorKind, Result, Warnings};

/// So much of a file's start tells its format.
const TELLING_BYTES: usize = 4096;

type Reader = fn(ReadBuffer<'_>, &ReadRequest<'_>) -> Result<(Asset, Warnings)>;

struct Row {
    format: SourceFormat,
    /// The first is its name.
    extensions: &'static [&'static str],
    /// Given the start of a file, without a byte-order mark or blanks.
    starts_here: fn(&[u8]) -> bool,
    /// Or else the feature that this build lacks.
    read: Result<Reader, &'static str>,
    /// Each with its word after `--to`, and its extension.
    outputs: &'static [(Format, &'static str, &'static str)],
    #[cfg(feature = "export")]
    write: fn(&Asset, &WriteOptions, &mut Package<'_>) -> Result<()>,
}

/// A file is of the first format whose start it has.
const TABLE: &[Row] = &[
    Row {
        format: SourceFormat::X,
        extensions: &["x"],
        starts_here: x::starts_here,
        read: Ok(x::read),
        outputs: &[
            (Format::X(Encoding::Text), "txt", "x"),
            (Format::X(Encoding::Binary), "bin", "x"),
            (Format::X(Encoding::CompressedText), "tzip", "x"),
            (Format::X(Encoding::CompressedBinary), "bzip", "x"),
        ],
        #[cfg(feature = "export")]
        write: x::write::write,
    },
    Row {
        format: SourceFormat::B3d,
        extensions: &["b3d"],
        starts_here: |start| start.starts_with(b"BB3D"),
        read: Ok(super::b3d::read::read),
        outputs: &[(Format::B3d, "b3d", "b3d")],
        #[cfg(feature = "export")]
        write: super::b3d::write::write,
    },
    Row {
        format: SourceFormat::Gltf,
        extensions: &["gltf", "glb"],
        starts_here: |start| {
            let is_json = start.starts_with(b"{") && (has(start, b"\"asset\"") || has(start, b"\"accessors\""));
            start.starts_with(b"glTF") || is_json
        },
        read: cfg_select! {
            feature = "gltf" => Ok(|file, request| super::import::read(file, request, super::gltf::read::read)),
            _ => Err("gltf"),
        },
        outputs: &[(Format::Glb, "glb", "glb"), (Format::Gltf, "gltf", "gltf")],
        #[cfg(feature = "export")]
        write: super::gltf::write::write,
    },
    Row {
        format: SourceFormat::Fbx,
        extensions: &["fbx"],
        starts_here: |start| {
            start.starts_with(b"Kaydara FBX")
                || start.starts_with(b"; FBX")
                || starts_a_line(start, b"FBXHeaderExtension")
        },
        read: cfg_select! {
            feature = "fbx" => Ok(|file, request| super::import::read(file, request, super::fbx::read::read)),
            _ => Err("fbx"),
        },
        outputs: &[(Format::Fbx, "fbx", "fbx")],
        #[cfg(feature = "export")]
        write: |asset, _, package| super::fbx::write::write(asset, package),
    },
    Row {
        format: SourceFormat::Obj,
        extensions: &["obj"],
        starts_here: |start| (starts_a_line(start, b"v ") || starts_a_line(start, b"mtllib ")) && !start.contains(&0),
        read: cfg_select! {
            feature = "fbx" => Ok(|file, request| super::import::read(file, request, super::obj::read::read)),
            _ => Err("fbx"),
        },
        outputs: &[(Format::Obj, "obj", "obj")],
        #[cfg(feature = "export")]
        write: |asset, options, package| super::obj::write::write(asset, package, options.moment.as_ref()),
    },
];

fn has(start: &[u8], text: &[u8]) -> bool {
    memchr::memmem::find(start, text).is_some()
}

fn starts_a_line(start: &[u8], word: &[u8]) -> bool {
    start.split(|&byte| byte == b'\n').any(|line| line.starts_with(word))
}

/// The format is told by the content, or where that does not tell, by the extension.
pub(crate) fn read(mut file: ReadBuffer<'_>, request: &ReadRequest<'_>) -> Result<(Asset, Warnings)> {
    let start = file.start(TELLING_BYTES);
    let start = &start[..start.len().min(TELLING_BYTES)];
    let start = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start).trim_ascii_start();
    let by_name = || request.path.and_then(SourceFormat::of).unwrap_or_default().row();
    let row = TABLE.iter().find(|row| (row.starts_here)(start)).unwrap_or_else(by_name);
    let read = row.read.map_err(|feature| {
        let message = format!("{} is read only with the `{feature}` feature", row.format.as_str());
        Error::new(ErrorKind::UnknownFormat, message)
    })?;
    let (mut asset, warnings) = read(file, request)?;
    crate::asset::repair::check_long_names(&asset)?;
    asset.origin.format = row.format;
    Ok((asset, warnings))
}

#[cfg(feature = "export")]
pub(crate) fn write(asset: &Asset, options: &WriteOptions, package: &mut Package<'_>) -> Result<()> {
    (options.format.output().0.write)(asset, options, package)
}

impl SourceFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.format)
    }

    /// Its name after `--from`, such as `x` or `gltf`.
    pub fn as_str(self) -> &'static str {
        self.extensions()[0]
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// By the extension, in any letter case.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let own = path.extension()?;
        Self::all().find(|format| format.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)))
    }

    fn row(self) -> &'static Row {
        TABLE.iter().find(|row| row.format == self).expect("every format has a row")
    }
}

/// What is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF in one binary file, with its textures.
    Glb,
    /// glTF as JSON. For `a.gltf`, the data goes to `a.gltf.bin` and the textures to `a.gltf.0.png` and so on.
    Gltf,
    /// A repaired .x file.
    X(Encoding),
    /// Binary FBX, with its textures.
    Fbx,
    /// One pose as OBJ, with its MTL file and textures beside it.
    Obj,
    /// Blitz3D's .b3d, with all clips on one timeline.
    B3d,
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().flat_map(|row| row.outputs).map(|output| output.0)
    }

    /// The word after `--to`.
    pub fn as_str(self) -> &'static str {
        self.output().1
    }

    /// The extension of the main file, without its point.
    pub fn extension(self) -> &'static str {
        self.output().2
    }

    /// What such a file is read as.
    pub(crate) fn kind(self) -> SourceFormat {
        self.output().0.format
    }

    fn output(self) -> (&'static Row, &'static str, &'static str) {
        let mut outputs = TABLE.iter().flat_map(|row| row.outputs.iter().map(move |output| (row, output)));
        let (row, &(_, word, extension)) =
            outputs.find(|(_, output)| output.0 == self).expect("every format has a row");
        (row, word, extension)
    }
}
