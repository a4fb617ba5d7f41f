//! The list, by texture, of what the models of a tree lack.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::report::{Verbosity, shown};
use crate::diagnostic::{Printable, counted, differing_parts, file_names, grouped, last_part, shortened};

const MOST_WITH_MATCH: usize = 15;
const MOST_WITHOUT_MATCH: usize = 6;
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

/// Those with a near match first, and then the most wanted.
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
    wanted.sort_by_cached_key(|own| (own.near_matches.is_empty(), Reverse(own.models.len()), own.name.to_lowercase()));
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
        let (matched, others) = wanted.split_at(wanted.partition_point(|own| !own.near_matches.is_empty()));
        brief_list(matched, MOST_WITH_MATCH, "with") + &brief_list(others, MOST_WITHOUT_MATCH, "without")
    };
    format!("\nMissing textures\n{entries}\n")
}

fn brief_list(wanted: &[Wanted], most: usize, having: &str) -> String {
    let mut text: String = wanted.iter().take(most).map(Wanted::in_brief).collect();
    if wanted.len() > most {
        let _ = writeln!(text, "  and {} more {having} a near match; --verbose lists all", wanted.len() - most);
    }
    text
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
