//! The fields of the JSON, as they are read and written.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rectangle {
    #[serde(deserialize_with = "whole")]
    pub x: u32,
    #[serde(deserialize_with = "whole")]
    pub y: u32,
    #[serde(deserialize_with = "whole")]
    pub w: u32,
    #[serde(deserialize_with = "whole")]
    pub h: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Size {
    #[serde(deserialize_with = "whole")]
    pub w: u32,
    #[serde(deserialize_with = "whole")]
    pub h: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Rectangle,
    /// Stored turned a quarter clockwise, as sheet packers may do.
    #[serde(default)]
    pub rotated: bool,
    #[serde(default)]
    pub trimmed: bool,
    pub sprite_source_size: Option<Rectangle>,
    pub source_size: Option<Size>,
    /// Milliseconds.
    pub duration: Option<f64>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub from: u32,
    #[serde(deserialize_with = "whole")]
    pub to: u32,
    #[serde(default)]
    pub direction: Direction,
    /// How often it plays before it stops, where each way of a ping-pong counts. 0 is for ever.
    #[serde(default, deserialize_with = "whole", skip_serializing)]
    pub repeat: u32,
}

impl Tag {
    pub fn new(name: String, from: u32, to: u32) -> Self {
        Self { name, from, to, direction: Direction::Forward, repeat: 0 }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Meta {
    pub image: Option<String>,
    pub frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
pub struct Sheet {
    pub frames: Value,
    #[serde(default)]
    pub meta: Meta,
}

/// Takes `12`, `12.0`, and `"12"` as Aseprite writes a tag's `repeat`.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match number {
        Some(number) if f64::from(number as u32) == number => Ok(number as u32),
        _ => Err(D::Error::custom(format!("{value} is not a whole number from 0"))),
    }
}
