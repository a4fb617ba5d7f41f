//! A repainted image, in the format that the game expects under its name.

use std::io::Cursor;

use dds::header::Header;
use dds::{ColorFormat, Format};

use crate::diagnostic::{Error, ErrorKind, Result};
use crate::images::{Alpha, Image, ImageFile};

const JPEG_QUALITY: u8 = 95;

/// The format is that of the file that it replaces, or else the one that `extension` names.
pub(super) fn in_format_of(painted: &ImageFile, replaced: Option<&ImageFile>, extension: &str) -> Result<ImageFile> {
    let before = replaced.map(ImageFile::for_copy).transpose()?;
    let wanted = before.as_ref().map_or(extension, |before| before.extension).to_ascii_lowercase();
    let wanted = if wanted == "jpeg" { "jpg" } else { &wanted };
    let own = painted.for_copy()?;
    ImageFile::new(match wanted {
        _ if wanted == own.extension => own.bytes.into_owned(),
        "dds" => to_dds(painted.pixels()?, before.as_ref().map(|before| &*before.bytes)).map_err(failed)?,
        "jpg" => to_jpeg(painted.pixels()?).map_err(failed)?,
        other => painted.encode_as(other)?.bytes.into_owned(),
    })
}

/// Compressed and with mipmaps if `before` is, in the formats that Direct3D 9 reads.
fn to_dds(image: &Image, before: Option<&[u8]>) -> Result<Vec<u8>, dds::EncodingError> {
    let before = before.and_then(|bytes| dds::Decoder::new(Cursor::new(bytes)).ok());
    let is_in_blocks = image.width.is_multiple_of(4) && image.height.is_multiple_of(4);
    let format = match before.as_ref().map(dds::Decoder::format) {
        _ if !is_in_blocks => Format::B8G8R8A8_UNORM,
        None | Some(Format::BC1_UNORM) if image.alpha != Alpha::Translucent => Format::BC1_UNORM,
        None | Some(Format::BC1_UNORM | Format::BC3_UNORM | Format::BC7_UNORM) => Format::BC3_UNORM,
        Some(Format::BC2_UNORM) => Format::BC2_UNORM,
        Some(_) => Format::B8G8R8A8_UNORM,
    };
    let mut header = Header::new_image(image.width, image.height, format);
    if before.is_none_or(|before| before.header().mipmap_count().get() > 1) {
        header = header.with_mipmaps();
    }
    let header = header.to_dx9().map_or(header, Header::Dx9);
    let mut bytes = Vec::new();
    let mut encoder = dds::Encoder::new(&mut bytes, format, &header)?;
    encoder.mipmaps.generate = true;
    let size = dds::Size::new(image.width, image.height);
    let view = dds::ImageView::new(image.pixels.as_flattened(), size, ColorFormat::RGBA_U8);
    encoder.write_surface(view.ok_or(dds::EncodingError::UnexpectedSurfaceSize)?)?;
    encoder.finish()?;
    Ok(bytes)
}

fn to_jpeg(image: &Image) -> image::ImageResult<Vec<u8>> {
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.encode(&rgb, image.width, image.height, image::ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot encode the repainted image: {cause}"))
}
