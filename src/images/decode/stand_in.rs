//! A white pixel that stands for a texture that was not found, and holds its name. Blender keeps the bytes of an image
//! that was not painted on, and drops both a missing image and all else that a file says of one.

use std::io::Cursor;

use crate::images::ImageFile;

const KEYWORD: &str = "xplay missing texture";
/// Enough for the longest name.
const MOST_BYTES: usize = 2 * crate::diagnostic::limits::NAME_BYTES;

/// Starts the name that a stand-in has among a file's images.
pub(crate) const PREFIX: &str = "missing_";
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("/", "%2F"), ("\\", "%5C"), (":", "%3A")];

/// The texture's name as the name of one file, so that its folders lead no other program out of the model's reach.
pub(crate) fn to_file_name(name: &str) -> String {
    ESCAPES.iter().fold(name.to_owned(), |name, (sign, escape)| name.replace(sign, escape))
}

pub(crate) fn from_file_name(name: &str) -> String {
    ESCAPES.iter().rfold(name.to_owned(), |name, (sign, escape)| name.replace(escape, sign))
}

/// A PNG file.
#[cfg(feature = "export")]
pub(crate) fn encode_for(name: &str) -> crate::diagnostic::Result<Vec<u8>> {
    let encode = |bytes: &mut Vec<u8>| -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(bytes, 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_itxt_chunk(KEYWORD.into(), name.into())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&[u8::MAX; 3])?;
        writer.finish()
    };
    let mut bytes = Vec::new();
    encode(&mut bytes).map_err(super::damaged)?;
    Ok(bytes)
}

impl ImageFile {
    /// The name of the texture that this is a stand-in for.
    pub fn stands_in_for(&self) -> Option<String> {
        let (bytes, _) = self.bytes().filter(|(bytes, _)| self.size() == [1, 1] && bytes.len() <= MOST_BYTES)?;
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let text = reader.info().utf8_text.iter().find(|text| text.keyword == KEYWORD && !text.compressed)?;
        text.get_text().ok()
    }
}
