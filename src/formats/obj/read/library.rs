//! The .mtl files of a model, as one text in the spelling that `ufbx` knows.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::lines::{Line, Rewrite, lines, protected, with_line_feeds};
use crate::diagnostic::{Budget, Result, WarningCode, Warnings, quoted};
use crate::files::has_extension;
use crate::formats::fbx::read::census::{MATERIAL_BYTES, TEXTURE_BYTES};
use crate::formats::fbx::read::{NOT_A_COMMENT, Writer};
use crate::formats::import::Neighbours;

/// Each is a search through folders.
pub(super) const MOST_FILES: usize = 256;
/// What is set by a statement of that name, and mapped by one with `map_` before it.
const PROPERTIES: [&str; 19] = [
    "Ka", "Kd", "Ks", "Ke", "Ns", "Ni", "d", "Tr", "Tf", "Pr", "Pm", "Ps", "Pc", "Pcr", "illum", "bump", "disp",
    "norm", "newmtl",
];
/// Maps whose statements need no `map_`.
const BARE_MAPS: [&str; 3] = ["bump", "disp", "norm"];

pub(super) struct Library {
    pub text: String,
    pub writer: Writer,
    pub was_found: bool,
    names: HashSet<String>,
    /// The names that have a `#`, by what comes before it.
    by_start: HashMap<String, String>,
}

impl Library {
    /// `statements` are the model's `mtllib` lines. The materials that it has `used` are paid for already.
    pub fn read(
        statements: &[Line<'_>],
        used: &HashSet<&str>,
        neighbours: &mut Neighbours<'_>,
        budget: &Budget,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let files = find(statements, neighbours, warnings)?;
        let text: String =
            files.iter().map(|file| with_line_feeds(neighbours.decode(file)).into_owned() + "\n").collect();
        budget.add_input(text.len());
        let writer = Writer::named_in(text.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default());
        let mut names = HashSet::new();
        let mut by_start = HashMap::new();
        let mut rewrite = Rewrite::of(&text);
        for line in lines(&text) {
            let keyword = usual_spelling(line.keyword);
            if keyword.starts_with('#') {
                rewrite.replace(&line, "#", "");
            } else if keyword == "newmtl" {
                let name = line.name();
                let is_paid = names.insert(name.to_owned()) && used.contains(name);
                budget.spend_on_objects((!is_paid).into(), MATERIAL_BYTES)?;
                if !line.numbers().is_empty() && line.numbers() != name {
                    by_start.insert(line.numbers().to_owned(), name.to_owned());
                }
                rewrite.replace(&line, &keyword, &material_name(name));
            } else if keyword.starts_with("map_") || BARE_MAPS.contains(&&*keyword) {
                budget.spend_on_objects(1, TEXTURE_BYTES)?;
                rewrite.replace(&line, &keyword, &protected(&with_points_in_options(line.file_name())));
            } else {
                rewrite.replace(&line, &keyword, &with_points(line.numbers()));
            }
        }
        Ok(Self { text: rewrite.finish().into_owned(), writer, was_found: !files.is_empty(), names, by_start })
    }

    /// The material of a `usemtl` line. Either file may have a comment that looks like a part of the name.
    pub fn material(&self, line: &Line<'_>) -> Option<&str> {
        let found = self.names.get(line.name()).or_else(|| self.names.get(line.numbers()));
        found.or_else(|| self.by_start.get(line.name())).map(String::as_str)
    }
}

/// As `ufbx` must be given it. A material without a name has the mark alone.
pub(super) fn material_name(name: &str) -> String {
    if name.is_empty() { NOT_A_COMMENT.into() } else { protected(name) }
}

fn find(statements: &[Line<'_>], neighbours: &mut Neighbours<'_>, warnings: &mut Warnings) -> Result<Vec<Rc<Vec<u8>>>> {
    let mut files: Vec<Rc<Vec<u8>>> = Vec::new();
    for line in statements {
        let mut found = Vec::new();
        for name in file_names(line.file_name()).take(MOST_FILES) {
            found.extend(neighbours.read(name)?);
        }
        // Renaming the two files leaves the old name inside.
        if found.is_empty() {
            found.extend(neighbours.read_namesake("mtl")?);
        }
        warnings.add(WarningCode::MissingReference, line.location, found.is_empty().into(), || {
            format!("the materials {} are not beside the model; they are drawn white", quoted(line.file_name()))
        });
        for file in found {
            if !files.iter().any(|earlier| Rc::ptr_eq(earlier, &file)) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

/// Blanks part several names by the standard, but more often lie inside one.
fn file_names(names: &str) -> impl Iterator<Item = &str> {
    let are_several = names.split_whitespace().all(|name| has_extension(name.as_ref(), &["mtl"]));
    names.trim_matches('"').split(move |letter: char| are_several && letter.is_whitespace())
}

fn usual_spelling(keyword: &str) -> String {
    let (prefix, property) = match keyword.split_at_checked(4) {
        Some((start, property)) if start.eq_ignore_ascii_case("map_") => ("map_", property),
        _ => ("", keyword),
    };
    let known = PROPERTIES.into_iter().find(|known| known.eq_ignore_ascii_case(property));
    [prefix, known.unwrap_or(property)].concat()
}

/// `0,8 0,25 0,5` has decimal commas, and `0.8, 0.25, 0.5` and `1,0,0` are lists.
fn with_points(numbers: &str) -> String {
    let words = numbers.split_whitespace().map(|word| word.trim_end_matches(','));
    let words = words.map(|word| with_point(word).unwrap_or_else(|| word.replace(',', " ")));
    words.collect::<Vec<_>>().join(" ")
}

/// The name that ends the statement may have commas of its own.
fn with_points_in_options(statement: &str) -> String {
    if !statement.starts_with('-') {
        return statement.into();
    }
    let words = statement.split(' ').map(|word| with_point(word).unwrap_or_else(|| word.into()));
    words.collect::<Vec<_>>().join(" ")
}

/// `None` if the word is no number.
fn with_point(word: &str) -> Option<String> {
    Some(word.replacen(',', ".", 1)).filter(|number| number.parse::<f64>().is_ok())
}
