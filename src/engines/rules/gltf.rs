//! Rules for glTF. An asset has forgotten most of what they are about, so they read the file's JSON.

use serde_json::Value;

use crate::asset::Asset;
use crate::diagnostic::Result;
use crate::engines::rule::{Draft, File, Rule, fault_if};

const MOST_VERTICES: u64 = 65_534;

/// `Null` if it cannot be had.
fn document(file: &File<'_>) -> Value {
    const GLB_HEADER: usize = 20;
    let bytes = file.bytes.unwrap_or_default();
    let json = if bytes.starts_with(b"glTF") { bytes.get(GLB_HEADER..).unwrap_or_default() } else { bytes };
    let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
    serde_json::Deserializer::from_slice(json).into_iter().next().and_then(Result::ok).unwrap_or_default()
}

fn list<'a>(owner: &'a Value, name: &'static str) -> impl Iterator<Item = &'a Value> + Clone {
    owner[name].as_array().into_iter().flatten()
}

fn item<'a>(document: &'a Value, list: &str, index: &Value) -> &'a Value {
    &document[list][index.as_u64().map_or(usize::MAX, |index| index as usize)]
}

fn parts(document: &Value) -> impl Iterator<Item = &Value> {
    list(document, "meshes").flat_map(|mesh| list(mesh, "primitives"))
}

/// The writer uses none of what Luanti refuses.
pub(in crate::engines) struct Plain;

impl Rule for Plain {
    fn faults(&self, _: &Asset, file: &File<'_>) -> Vec<String> {
        let document = &document(file);
        let within_animations = |name| list(document, "animations").flat_map(move |animation| list(animation, name));
        let targets = || within_animations("channels").map(|channel| &channel["target"]);
        let lies_outside = |buffer: &Value| buffer["uri"].as_str().is_some_and(|uri| !uri.starts_with("data:"));
        let vertices = |part: &Value| item(document, "accessors", &part["attributes"]["POSITION"])["count"].as_u64();
        let faults = [
            (list(document, "extensionsRequired").count() > 0, "refuses a file that requires an extension"),
            (list(document, "buffers").any(lies_outside), "refuses a buffer that lies in another file"),
            (within_animations("samplers").any(|own| own["interpolation"] == "CUBICSPLINE"), "refuses cubic keys"),
            (targets().any(|target| target["path"] == "weights"), "refuses an animation of morph targets"),
            (parts(document).any(|part| vertices(part) > Some(MOST_VERTICES)), "refuses a part of over 65534 vertices"),
            (
                targets().any(|target| !item(document, "nodes", &target["node"])["matrix"].is_null()),
                "skips the animation of a node that has a matrix",
            ),
        ];
        faults.into_iter().filter(|fault| fault.0).map(|fault| fault.1.to_owned()).collect()
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        // To Luanti's `set_animation`, a second of glTF is one frame.
        options.gltf.has_a_tick_each_second = true;
        Ok(())
    }
}

/// The number of a part's base colour texture is its place in the entity's list of textures.
pub(in crate::engines) struct TextureSlots;

impl Rule for TextureSlots {
    fn faults(&self, _: &Asset, file: &File<'_>) -> Vec<String> {
        let document = &document(file);
        let has_slot = |part: &Value| {
            !item(document, "materials", &part["material"])["pbrMetallicRoughness"]["baseColorTexture"].is_null()
        };
        let lacks_slot = parts(document).count() > 1 && !parts(document).all(has_slot);
        let has_image_inside =
            list(document, "images").any(|image| image["uri"].as_str().is_none_or(|uri| uri.starts_with("data:")));
        [
            fault_if(lacks_slot, || "gives a part without a base colour texture another part's".into()),
            fault_if(has_image_inside, || "does not use the images that lie inside the file".into()),
        ]
        .concat()
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.gltf.has_texture_slots = true;
        Ok(())
    }
}
