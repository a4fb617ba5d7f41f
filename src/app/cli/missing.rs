//! The list, by texture, of what the models of a tree lack.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::report::{Verbosity, shown};
use crate::diagnostic::{Printable, counted, differing_parts, file_names, grouped, last_part, shortened};

const MOST_LISTED: usize = 10;
const MOST_NAMED: usize = 2;
const LONGEST_PATH: usize = 70;

pub(super) struct MissingTexture {
    pub name: String,
    /// The likeliest first.
    pub near_matches: Vec<PathBuf>,
}

/// One image, in whichever folders the models name it.
pub(super) struct Wanted<'a> {
    pub name: &'a str,
    models: Vec<&'a Path>,
    /// Those of the first model that has any.
    pub near_matches: &'a [PathBuf],
}

/// The most wanted first, and among equals those that are easy to fix.
pub(super) fn by_texture<'a>(models: impl Iterator<Item = (&'a Path, &'a [MissingTexture])>) -> Vec<Wanted<'a>> {
    let each = models.flat_map(|(model, textures)| textures.iter().map(move |texture| (model, texture)));
    let gather = |group: Vec<(&'a Path, &'a MissingTexture)>| {
        let mut models: Vec<&Path> = group.iter().map(|wish| wish.0).collect();
        models.dedup();
        let near_matches =
            group.iter().map(|&(_, texture)| texture.near_matches.as_slice()).find(|own| !own.is_empty());
        Wanted { name: last_part(&group[0].1.name), models, near_matches: near_matches.unwrap_or_default() }
    };
    let groups = grouped(each, |(_, texture)| last_part(&texture.name).to_lowercase());
    let mut wanted: Vec<Wanted> = groups.into_iter().map(gather).collect();
    wanted.sort_by_cached_key(|own| (Reverse(own.models.len()), own.near_matches.is_empty(), own.name.to_lowercase()));
    wanted
}

/// Empty if nothing is missing.
pub(super) fn list(wanted: &[Wanted], verbosity: Verbosity) -> String {
    if wanted.is_empty() {
        return String::new();
    }
    let entries: String = if verbosity.verbose {
        wanted.iter().map(Wanted::in_full).collect()
    } else {
        let (listed, rest) = wanted.split_at(wanted.len().min(MOST_LISTED));
        listed.iter().map(Wanted::in_brief).collect::<String>() + &rest_line(rest)
    };
    format!("\nMissing textures\n{entries}\n")
}

fn rest_line(rest: &[Wanted]) -> String {
    if rest.is_empty() {
        return String::new();
    }
    let matched = rest.iter().filter(|own| !own.near_matches.is_empty()).count();
    format!("  and {} more, {matched} of them with a near match; --verbose lists all\n", rest.len())
}

impl Wanted<'_> {
    fn heading(&self) -> String {
        format!("  {}, wanted by {}", Printable(self.name), counted(self.models.len(), "model", "models"))
    }

    fn in_full(&self) -> String {
        let mut text = self.heading() + "\n";
        for model in &self.models {
            let _ = writeln!(text, "    {}", shown(model));
        }
        for image in self.near_matches {
            let _ = writeln!(text, "    near match: {}", shown(image));
        }
        text
    }

    fn in_brief(&self) -> String {
        let models = file_names(&self.models, MOST_NAMED);
        let offer = match self.near_matches {
            [] => String::new(),
            [only] => format!("; near match: {}", shortened(&only.to_string_lossy(), LONGEST_PATH)),
            several => {
                let choices = differing_parts(&several[..MOST_NAMED]);
                let choices: Vec<_> = choices.iter().map(|choice| shortened(choice, LONGEST_PATH)).collect();
                format!("; near matches: {}", choices.join(" or "))
            }
        };
        format!("{} ({}){}\n", self.heading(), Printable(&models), Printable(&offer))
    }
}
