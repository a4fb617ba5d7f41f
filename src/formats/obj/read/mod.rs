//! The OBJ reader. It finds the material libraries, and leaves the rest to `ufbx` and the FBX reader.

use std::borrow::Cow;
use std::collections::HashSet;
use std::rc::Rc;

use crate::asset::Asset;
use crate::diagnostic::{Location, Result, WarningCode, Warnings, quoted};
use crate::files::has_extension;
use crate::formats::fbx::read::{Writer, load, to_asset};
use crate::formats::import::{Neighbours, malformed};

/// Each is a search through folders.
const MOST_LIBRARIES: usize = 256;

pub(crate) fn read(bytes: &[u8], neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<Asset> {
    let text = with_line_feeds(neighbours.decode(bytes));
    if statements(&text, "v").next().is_none() {
        return Err(malformed("this is not a Wavefront OBJ model: it has no vertices"));
    }
    if let Some((line, _)) = statements(&text, "v").find(|(_, numbers)| numbers.contains(',')) {
        return Err(malformed("a vertex is written with a decimal comma; OBJ needs a point").at(line));
    }
    let materials = libraries(&text, neighbours, warnings)?;
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Obj,
        obj_mtl_data: materials.as_bytes().into(),
        ..ufbx::LoadOpts::default()
    };
    let scene = load(text.as_bytes(), options, "OBJ")?;
    let writer = Writer::named_in(materials.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default());
    to_asset(&scene, writer, bytes.len(), neighbours, warnings)
}

/// What follows `keyword` on each line that starts with it.
fn statements<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = (Location, &'a str)> {
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let rest = line.trim_start().strip_prefix(keyword)?.strip_prefix([' ', '\t'])?;
        Some((Location::Line(number), rest.split(" #").next()?.trim()))
    })
}

/// The text of all the .mtl files that the model names.
fn libraries(text: &str, neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<String> {
    let mut files: Vec<Rc<Vec<u8>>> = Vec::new();
    let mut sought = HashSet::new();
    for (line, names) in statements(text, "mtllib").filter(|(_, names)| sought.insert(*names)).take(MOST_LIBRARIES) {
        let mut found = Vec::new();
        for name in file_names(names).take(MOST_LIBRARIES) {
            found.extend(neighbours.read(name)?);
        }
        // Renaming the two files leaves the old name inside.
        if found.is_empty() {
            found.extend(neighbours.read_namesake("mtl")?);
        }
        warnings.add(WarningCode::MissingReference, line, found.is_empty().into(), || {
            format!("the materials {} are not beside the model; they are drawn white", quoted(names))
        });
        for file in found {
            if !files.iter().any(|earlier| Rc::ptr_eq(earlier, &file)) {
                files.push(file);
            }
        }
    }
    let materials: String =
        files.iter().map(|file| with_line_feeds(neighbours.decode(file)).into_owned() + "\n").collect();
    if !files.is_empty() {
        warn_of_undefined(text, &materials, warnings);
    }
    Ok(materials)
}

fn warn_of_undefined(text: &str, materials: &str, warnings: &mut Warnings) {
    // Blender writes these two for faces without a material.
    let mut known = HashSet::from(["(null)", "None"]);
    known.extend(statements(materials, "newmtl").map(|(_, name)| name));
    for (line, name) in statements(text, "usemtl").filter(|(_, name)| known.insert(name)) {
        warnings.add(WarningCode::MissingReference, line, 1, || {
            format!("the material {} is in none of the model's .mtl files; it is drawn white", quoted(name))
        });
    }
}

/// Old Macs end a line with a carriage return alone.
fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let has_lone_return = text.split('\r').skip(1).any(|rest| !rest.starts_with('\n'));
    if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Blanks part several names by the standard, but more often lie inside one.
fn file_names(names: &str) -> impl Iterator<Item = &str> {
    let are_several = names.split_whitespace().all(|name| has_extension(name.as_ref(), &["mtl"]));
    names.trim_matches('"').split(move |letter: char| are_several && letter.is_whitespace())
}
