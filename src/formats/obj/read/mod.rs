//! The OBJ reader. It finds the material libraries and mends what `ufbx` would misread, and leaves the rest to that
//! and the FBX reader.

mod library;
mod lines;

use std::borrow::Cow;
use std::collections::HashSet;

use crate::asset::{Asset, Encoding};
use crate::diagnostic::{Budget, Result, WarningCode, Warnings, quoted};
use crate::formats::fbx::read::census::{MATERIAL_BYTES, MESH_BYTES, NODE_BYTES};
use crate::formats::fbx::read::{load, memory_limit, to_asset};
use crate::formats::import::{Neighbours, malformed};
use library::{Library, material_name};
use lines::{Line, Rewrite, lines, protected, with_line_feeds};

/// No name, and what Blender writes for faces without a material.
const NO_MATERIAL: [&str; 3] = ["", "(null)", "None"];

pub(crate) fn read(bytes: &[u8], neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<Asset> {
    let budget = Budget::for_input(bytes.len());
    let text = with_line_feeds(neighbours.decode(bytes));
    let outline = Outline::of(&text, &budget)?;
    let library = Library::read(&outline.libraries, &outline.materials, neighbours, &budget, warnings)?;
    let text = outline.mend(&text, &library, warnings);
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Obj,
        obj_mtl_data: library.text.as_bytes().into(),
        ..ufbx::LoadOpts::default()
    };
    let scene = load(text.as_bytes(), options, memory_limit(bytes.len() + library.text.len(), Encoding::Text), "OBJ")?;
    to_asset(&scene, &[], library.writer, bytes.len(), &budget, neighbours, warnings)
}

/// The few lines that need more than `ufbx` does for them.
#[derive(Default)]
struct Outline<'a> {
    /// Each `mtllib` once.
    libraries: Vec<Line<'a>>,
    /// In the file's order.
    to_mend: Vec<Line<'a>>,
    /// Each name that a `usemtl` has.
    materials: HashSet<&'a str>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str, budget: &Budget) -> Result<Self> {
        let mut outline = Self::default();
        let mut materials = HashSet::new();
        let mut has_vertices = false;
        let mut has_faces = false;
        let mut has_objects = false;
        let mut starts_object = false;
        for line in lines(text) {
            let mut needs_mending = line.has_comment_that_ends_in_backslash();
            match line.keyword {
                "v" | "vt" | "vn" if line.rest.contains(',') && line.numbers().contains(',') => {
                    return Err(
                        malformed("a vertex is written with a decimal comma; OBJ needs a point").at(line.location)
                    );
                }
                "v" => has_vertices |= !line.rest.is_empty(),
                "f" | "l" | "p" => {
                    budget.spend_on_objects(starts_object.into(), NODE_BYTES + MESH_BYTES)?;
                    starts_object = false;
                    needs_mending |= !has_faces && materials.is_empty();
                    has_faces = true;
                }
                "o" | "g" => {
                    has_objects |= line.keyword == "o" && !line.rest.is_empty();
                    // Inside an object, a group is only a label.
                    starts_object |= line.keyword == "o" || !has_objects;
                    needs_mending |= line.rest.contains('#');
                }
                "usemtl" => {
                    budget.spend_on_objects(materials.insert(line.rest).into(), MATERIAL_BYTES)?;
                    needs_mending = true;
                }
                "mtllib" => {
                    outline.add_library(line.clone());
                    needs_mending |= line.rest.is_empty() || line.rest.starts_with('#');
                }
                _ => {}
            }
            if needs_mending {
                budget.spend_on_objects(1, 2 * size_of::<Line<'_>>())?;
                outline.to_mend.push(line);
            }
        }
        if !has_vertices {
            return Err(malformed("this is not a Wavefront OBJ model: it has no vertices"));
        }
        outline.materials = materials;
        Ok(outline)
    }

    fn add_library(&mut self, line: Line<'a>) {
        let is_new = || self.libraries.iter().all(|earlier| earlier.rest != line.rest);
        if self.libraries.len() < library::MOST_FILES && !line.file_name().is_empty() && is_new() {
            self.libraries.push(line);
        }
    }

    fn mend(&self, text: &'a str, library: &Library, warnings: &mut Warnings) -> Cow<'a, str> {
        let mut rewrite = Rewrite::of(text);
        let mut undefined = HashSet::from(NO_MATERIAL);
        let mut lacks_material = !self.materials.is_empty();
        for line in &self.to_mend {
            match line.keyword {
                "usemtl" => {
                    lacks_material = false;
                    let defined = library.material(line);
                    let is_news = defined.is_none() && library.was_found && undefined.insert(line.name());
                    warnings.add(WarningCode::MissingReference, line.location, is_news.into(), || {
                        let name = quoted(line.name());
                        format!("the material {name} is in none of the model's .mtl files; it is drawn white")
                    });
                    rewrite.replace(line, "usemtl", &material_name(defined.unwrap_or(line.name())));
                }
                // These faces would be given the first material that follows.
                "f" | "l" | "p" if lacks_material => {
                    lacks_material = false;
                    rewrite.replace(line, &format!("usemtl {}\n{}", material_name(""), line.keyword), line.numbers());
                }
                "o" | "g" => rewrite.replace(line, line.keyword, &protected(line.name())),
                "mtllib" => rewrite.replace(line, "#", ""),
                _ if line.has_comment_that_ends_in_backslash() => rewrite.end_comment(line),
                _ => {}
            }
        }
        rewrite.finish()
    }
}
