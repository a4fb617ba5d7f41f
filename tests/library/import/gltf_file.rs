//! Puts glTF files together.

use serde_json::{Value, json};
use xplay::Model;

/// Anticlockwise from +z.
pub const CORNERS: [f32; 9] = [0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 2.0, 1.0];

#[derive(Clone)]
pub struct File {
    pub json: Value,
    pub data: Vec<u8>,
}

impl File {
    /// The node A, which holds one triangle.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "A", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
        });
        let mut file = Self { json, data: Vec::new() };
        file.attribute("POSITION", "VEC3", &CORNERS);
        file
    }

    /// One of everything.
    pub fn rich() -> Self {
        let mut file = Self::triangle();
        file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(3));
        file.attribute("TEXCOORD_0", "VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
        file.attribute("COLOR_0", "VEC3", &[0.5; 9]);
        file.primitive()["indices"] = file.bytes("SCALAR", &[0, 1, 2]).into();
        file.primitive()["material"] = 0.into();
        file.texture(&super::png(255));
        file.skin();
        file.animate(1, "rotation", "CUBICSPLINE", &[0.0, 1.0], &[0.0, 0.6, 0.0, 0.8].repeat(6));
        file.animate(1, "translation", "STEP", &[0.0, 1.0], &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        file.sparse(&[1], &[2.0, 0.0, 1.0]);
        file
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.data.len() }]);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, numbers: usize, bytes: &[u8]) -> usize {
        let width = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let count = numbers / width.iter().find(|width| width.0 == kind).unwrap().1;
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }))
    }

    pub fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        self.accessor(kind, 5126, values.len(), bytemuck::cast_slice(values))
    }

    pub fn bytes(&mut self, kind: &str, values: &[u8]) -> usize {
        self.accessor(kind, 5121, values.len(), values)
    }

    pub fn attribute(&mut self, name: &str, kind: &str, values: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, values).into();
    }

    /// Replaces some of the first positions.
    pub fn sparse(&mut self, indices: &[u8], values: &[f32]) {
        self.json["accessors"][0]["sparse"] = json!({
            "count": indices.len(),
            "indices": { "bufferView": self.view(indices), "componentType": 5121 },
            "values": { "bufferView": self.view(bytemuck::cast_slice(values)) },
        });
    }

    /// Gives the triangle a material with this image.
    pub fn texture(&mut self, image: &[u8]) {
        self.json["images"] = json!([{ "name": "skin", "bufferView": self.view(image), "mimeType": "image/png" }]);
        self.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        self.json["samplers"] = json!([{}]);
        self.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        self.primitive()["material"] = 0.into();
    }

    /// Node 1, which is in no scene, moves the whole triangle. It rests at y = 3, and was bound at y = 1.
    pub fn skin(&mut self) {
        self.push("nodes", json!({ "name": "Bone", "translation": [0, 3, 0] }));
        let bind = self.floats("MAT4", &glam::Mat4::from_translation(-glam::Vec3::Y).to_cols_array());
        self.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": bind }]);
        self.json["nodes"][0]["skin"] = 0.into();
        self.primitive()["attributes"]["JOINTS_0"] = self.bytes("VEC4", &[0; 12]).into();
        self.attribute("WEIGHTS_0", "VEC4", &[0.75, 0.25, 0.0, 0.0].repeat(3));
    }

    /// Adds a clip of one channel.
    pub fn animate(&mut self, node: usize, path: &str, interpolation: &str, times: &[f32], values: &[f32]) {
        let input = self.floats("SCALAR", times);
        let output = self.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
        let animation = json!({
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        });
        self.push("animations", animation);
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let number = |length: usize| (length as u32).to_le_bytes();
        let head = [*b"glTF", number(2), number(28 + json.len() + self.data.len()), number(json.len()), *b"JSON"];
        [head.as_flattened(), &json, &number(self.data.len()), b"BIN\0", &self.data].concat()
    }

    /// The text of a `.gltf` file whose data is at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        format!("{json:#}").into_bytes()
    }

    #[track_caller]
    pub fn model(&self) -> Model {
        Model::from_bytes(&self.glb()).unwrap()
    }
}
