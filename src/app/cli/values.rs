//! Parsers for the values of flags. Each error says what to write instead.

use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use glam::DVec2;

use crate::asset::SourceFormat;
use crate::asset::edit::ClipRef;
use crate::files::{CodePage, disk, os_string};
use crate::like::Take;
use crate::render::Capture;
use crate::view::{Shading, Up};

type Parsed<T> = Result<T, String>;

pub(super) fn finite(text: &str) -> Parsed<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| "use a finite number, such as 1.5".into())
}

pub(super) fn positive(text: &str) -> Parsed<f64> {
    finite(text)
        .ok()
        .filter(|number| (1e-30..=1e30).contains(number))
        .ok_or_else(|| "use a number above 0, such as 0.5 or 30".into())
}

pub(super) fn fps(text: &str) -> Parsed<f64> {
    finite(text).ok().filter(|fps| (0.02..=1000.0).contains(fps)).ok_or_else(|| "use a rate from 0.02 to 1000".into())
}

pub(super) fn grid(text: &str) -> Parsed<[u32; 2]> {
    let side = |side: &str| side.trim().parse().ok().filter(|&side: &u32| side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(across, down)| Some([side(across)?, side(down)?]));
    sides.ok_or_else(|| "use two whole numbers above 0 with an x between them, such as 640x480 or 4x2".into())
}

pub(super) fn size(text: &str) -> Parsed<[u32; 2]> {
    let size = grid(text)?;
    Capture::check_size(size).map(|()| size).map_err(|error| error.message().into())
}

pub(super) fn samples(text: &str) -> Parsed<u32> {
    text.parse().ok().filter(|samples| matches!(samples, 1 | 4)).ok_or_else(|| "use 1 or 4".into())
}

pub(super) fn color(text: &str) -> Parsed<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let well_formed = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| well_formed)
        .ok_or("use six hex digits, such as ff00ff")?
        .to_be_bytes();
    Ok(rgb)
}

pub(super) fn background(text: &str) -> Parsed<[u8; 4]> {
    if text.eq_ignore_ascii_case("transparent") {
        return Ok([0; 4]);
    }
    color(text).map(|[red, green, blue]| [red, green, blue, 255]).map_err(|advice| format!("{advice}, or transparent"))
}

pub(super) fn point(text: &str) -> Parsed<DVec2> {
    let point = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(finite(x).ok()?, finite(y).ok()?)));
    point
        .filter(|point| point.abs().max_element() <= 1e9)
        .ok_or_else(|| "use two numbers with a comma between them, such as 16,32".into())
}

pub(super) fn scale(text: &str) -> Parsed<DVec2> {
    let scale = finite(text).map(DVec2::splat).or_else(|_| point(text)).ok();
    let usable = |scale: &DVec2| scale.abs().min_element() >= 1e-6 && scale.abs().max_element() <= 1e6;
    scale.filter(usable).ok_or_else(|| "use a number other than 0, or two such as 2,1; below 0 flips".into())
}

pub(super) fn range(text: &str) -> Parsed<Range<f64>> {
    let ends = text.split_once("..").or_else(|| text.split_once([':', '-']));
    let range = ends.and_then(|(start, end)| Some(finite(start).ok()?..finite(end).ok()?));
    range
        .filter(|range| 0.0 <= range.start && range.start <= range.end)
        .ok_or_else(|| "use a first and a last tick, such as 168..187".into())
}

pub(super) fn attachment() -> impl TypedValueParser<Value = (PathBuf, String)> {
    OsStringValueParser::new().try_map(|text| {
        // Either half may hold an @, so the file decides.
        let splits: Vec<(PathBuf, String)> = splits(&text, b'@')
            .rev()
            .filter_map(|(path, bone)| Some((path.into(), bone.into_string().ok()?)))
            .collect();
        let existing = splits.iter().find(|(path, _)| disk().is_file(path));
        existing.or(splits.first()).cloned().ok_or("use FILE@BONE, such as sword.x@R_Hand")
    })
}

pub(super) fn relink() -> impl TypedValueParser<Value = (String, PathBuf)> {
    OsStringValueParser::new().try_map(|text| {
        let splits: Vec<(String, PathBuf)> =
            splits(&text, b'=').filter_map(|(old, new)| Some((old.into_string().ok()?, new.into()))).collect();
        let existing = splits.iter().find(|(_, path)| disk().is_file(path));
        existing.or(splits.first()).cloned().ok_or("use OLD=NEW, such as body.tga=skins/red.png")
    })
}

/// The two halves at each `separator` that has something on both sides.
fn splits(text: &OsStr, separator: u8) -> impl DoubleEndedIterator<Item = (OsString, OsString)> {
    let bytes = text.as_encoded_bytes();
    let places = (1..bytes.len().saturating_sub(1)).filter(move |&at| bytes[at] == separator);
    places.map(|at| (os_string(&bytes[..at]), os_string(&bytes[at + 1..])))
}

pub(super) fn source_format() -> impl TypedValueParser<Value = SourceFormat> {
    let names =
        SourceFormat::all().map(|format| PossibleValue::new(format.as_str()).aliases(&format.extensions()[1..]));
    PossibleValuesParser::new(names)
        .try_map(|name| SourceFormat::of(format!("model.{name}").as_ref()).ok_or("there is no such format"))
}

pub(super) fn clip(text: &str) -> Parsed<ClipRef> {
    Ok(ClipRef::typed(text))
}

pub(super) fn code_page(text: &str) -> Parsed<String> {
    CodePage::named(text).map(|_| text.into()).map_err(|error| error.message().into())
}

impl ValueEnum for Up {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Y, Self::Z, Self::MinusY, Self::MinusZ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (word, help) = match self {
            Self::Y => ("y", "As in most .x files"),
            Self::Z => ("z", "As in 3ds Max and Blender"),
            Self::MinusY => ("-y", "Upside down"),
            Self::MinusZ => ("-z", "As in 3ds Max files whose z was negated"),
        };
        Some(PossibleValue::new(word).help(help))
    }
}

impl ValueEnum for Shading {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Lit => "lit",
            Self::Unlit => "unlit",
            Self::Untextured => "untextured",
        }))
    }
}

impl ValueEnum for Take {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Meshes, Self::Clips, Self::All]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Meshes => "meshes",
            Self::Clips => "clips",
            Self::All => "all",
        }))
    }
}
