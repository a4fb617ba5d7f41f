//! The JSON of a `.gltf` or `.glb` file, and its buffers.

use std::borrow::Cow;
use std::rc::Rc;

use gltf::json::Root;
use serde_json::Value;

use super::census::Census;
use super::within;
use crate::diagnostic::{Budget, Error, ErrorKind, Location, Result, listed, quoted};
use crate::formats::import::{Neighbours, cut_off, malformed};

const READ_EXTENSIONS: [&str; 10] = [
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];
const HEADER_BYTES: usize = 12;

pub(super) fn is_read(extension: &str) -> bool {
    READ_EXTENSIONS.contains(&extension)
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().zip(b"glTF").all(|(own, magic)| own == magic)
}

/// The document, and the binary chunk of a `.glb` file.
pub(super) fn parse<'a>(bytes: &'a [u8], budget: &Budget) -> Result<(Root, Option<Cow<'a, [u8]>>)> {
    if !is_binary(bytes) {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        return Ok((document(&text, budget)?, None));
    }
    let Some(stated) = bytes.get(8..HEADER_BYTES).and_then(|length| length.try_into().ok()) else {
        return Err(cut_off("it ends inside its header"));
    };
    let length = (u32::from_le_bytes(stated) as usize).max(HEADER_BYTES);
    let whole = bytes.get(..length).ok_or_else(|| cut_off(&format!("it has {} of {length} bytes", bytes.len())))?;
    if length == HEADER_BYTES {
        return Err(malformed("its header states a length that leaves no room for data"));
    }
    let glb = gltf::Glb::from_slice(whole).map_err(|cause| match cause {
        gltf::Error::Binary(gltf::binary::Error::Version(version)) => other_version(&version.to_string()),
        cause => malformed(format!("the chunks of the .glb file are damaged: {cause}")),
    })?;
    let (text, ..) = encoding_rs::UTF_8.decode(&glb.json);
    Ok((document(text.trim_end_matches('\0'), budget)?, glb.bin))
}

fn document(text: &str, budget: &Budget) -> Result<Root> {
    let census = Census::of(text);
    census.spend(budget)?;
    let root = match Root::from_str(text) {
        Ok(root) => root,
        Err(cause) if cause.is_data() => {
            census.spend_on_tree(budget)?;
            leniently(text, &cause)?
        }
        Err(cause) => return Err(json_error(&cause)),
    };
    check_demands(&root.asset.version, root.extensions_required.iter().map(String::as_str))?;
    Ok(root)
}

/// The crate demands two fields that glTF does not: the nodes of a scene, and the node of a channel. It also
/// refuses an integer that is written `4.0`, and `extras` that are no object.
fn leniently(text: &str, first_cause: &serde_json::Error) -> Result<Root> {
    fn members<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
    }

    let mut tree: Value = serde_json::from_str(text).map_err(|cause| json_error(&cause))?;
    let required = tree["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    check_demands(tree["asset"]["version"].as_str().unwrap_or("2.0"), required)?;
    for scene in members(&mut tree, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in members(&mut tree, "animations") {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    simplify(&mut tree);
    serde_json::from_value(tree).map_err(|cause| {
        // Only the first cause has a line, and it may be one that was just mended.
        if first_cause.to_string().starts_with(&cause.to_string()) { json_error(first_cause) } else { invalid(&cause) }
    })
}

fn simplify(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(simplify),
        Value::Object(fields) => {
            fields.remove("extras");
            fields.values_mut().for_each(simplify);
        }
        Value::Number(number) => {
            let is_whole = |real: &f64| real.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(real);
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

fn invalid(cause: &serde_json::Error) -> Error {
    // The cause quotes a wrong value, however long that is.
    let cause = cause.to_string();
    malformed(format!("this is not valid glTF: {}", &cause[..cause.floor_char_boundary(300)]))
}

fn json_error(cause: &serde_json::Error) -> Error {
    let error = match cause.is_eof() {
        true => cut_off("it ends inside its JSON"),
        false => invalid(cause),
    };
    error.at(Location::Line(cause.line() as u32))
}

fn other_version(version: &str) -> Error {
    malformed(format!("this is glTF of version {}, and only version 2 is read", quoted(version)))
}

fn check_demands<'a>(version: &str, required: impl Iterator<Item = &'a str>) -> Result<()> {
    if version.split('.').next() != Some("2") {
        return Err(other_version(version));
    }
    match listed(required.filter(|name| !is_read(name)), 5) {
        unread if unread.is_empty() => Ok(()),
        unread => Err(malformed(format!(
            "the file requires the extension {unread}, which xplay does not read; \
             export it again without that, and without compression"
        ))),
    }
}

/// What a URI stands for.
pub(super) enum Resource {
    Data(Vec<u8>),
    File(String),
}

pub(super) fn resource(uri: &str) -> Result<Resource> {
    match data_url::DataUrl::process(uri) {
        Ok(url) => match url.decode_to_vec() {
            Ok((bytes, _)) => Ok(Resource::Data(bytes)),
            Err(cause) => Err(malformed(format!("its data is not valid base64: {cause}"))),
        },
        Err(_) => {
            let decoded = percent_encoding::percent_decode_str(uri).decode_utf8();
            Ok(Resource::File(decoded.map_or_else(|_| uri.to_owned(), Cow::into_owned)))
        }
    }
}

/// The bytes of each buffer that has a URI.
pub(super) fn outside_buffers(root: &Root, neighbours: &mut Neighbours<'_>) -> Result<Vec<Option<Rc<Vec<u8>>>>> {
    let mut load = |uri: &str| match resource(uri)? {
        Resource::Data(bytes) => Ok(Rc::new(bytes)),
        Resource::File(name) => neighbours.read(&name)?.ok_or_else(|| {
            Error::new(
                ErrorKind::Io,
                format!("the file {} is missing, or out of reach; put it beside the model", quoted(&name)),
            )
        }),
    };
    let each = root.buffers.iter().enumerate();
    each.map(|(index, buffer)| buffer.uri.as_deref().map(&mut load).transpose().map_err(within("buffer", index)))
        .collect()
}

pub(super) fn buffers<'a>(
    root: &Root,
    outside: &'a [Option<Rc<Vec<u8>>>],
    chunk: Option<&'a [u8]>,
) -> Result<Vec<&'a [u8]>> {
    let each = root.buffers.iter().zip(outside).enumerate().map(|(index, (buffer, outside))| {
        let bytes = match outside {
            Some(bytes) => bytes.as_slice(),
            None => chunk.filter(|_| index == 0).unwrap_or_default(),
        };
        if (bytes.len() as u64) < buffer.byte_length.0 {
            let file = buffer.uri.as_deref().map_or(String::new(), |uri| format!(", {},", quoted(uri)));
            let message =
                format!("buffer {index}{file} is cut off: it has {} of {} bytes", bytes.len(), buffer.byte_length.0);
            return Err(Error::new(ErrorKind::CutOff, message));
        }
        Ok(bytes)
    });
    each.collect()
}
