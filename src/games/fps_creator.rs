//! FPS Creator and GameGuru: each `.fpe` file below `entitybank` names a model, its one texture and its moves.

use super::{Around, Game, GamePath, Source, Statement};
use crate::asset::edit::Section;
use crate::diagnostic::{Error, ErrorKind, Location, Result, grouped, quoted};

const ENTITIES: &str = "entitybank";

pub(super) const GAME: Game =
    Game { root, sources: &[Source { folder: &[ENTITIES], extension: "fpe", is_deep: true, parse }] };

/// An entity that was handed over without the game around it.
pub(super) const LOOSE_ENTITIES: Game = Game {
    root: |around| around.has_files_beside("fpe").then_some(0),
    sources: &[Source { folder: &[], extension: "fpe", is_deep: false, parse }],
};

/// Models also lie in `meshbank` and other folders beside the entities.
fn root(around: &Around) -> Option<usize> {
    around.levels().find(|&level| {
        let is_in_bank = around.name_below(level).is_some_and(|name| name.ends_with("bank"));
        (is_in_bank || around.has_folder_spelled(level, ENTITIES)) && around.has_folder(level, ENTITIES)
    })
}

fn parse(text: &str, folder: &GamePath) -> Result<Vec<Statement>> {
    let value = |wanted: &str| {
        let setting = settings(text).filter(|setting| setting.key.eq_ignore_ascii_case(wanted)).last();
        setting.map(|setting| setting.value)
    };
    let place = |name: &str| if name.contains(['\\', '/']) { GamePath::of(name) } else { folder.joined(name) };
    let Some(model) = value("model") else { return Ok(Vec::new()) };
    let texture = value("textured").map(|name| match value("texturepath") {
        Some(path) => GamePath::of(path).joined(name),
        None => place(name),
    });
    Ok(vec![Statement {
        model: place(model),
        fits_any_format: false,
        textures: texture.into_iter().collect(),
        is_implied: false,
        // The game passes over a line that it cannot read.
        moves: last_of_each(moves(text).flatten().collect()),
    }])
}

/// The lines `animN = FIRST,LAST`.
pub(super) fn moves(text: &str) -> impl Iterator<Item = Result<Section>> {
    settings(text).filter_map(|Setting { line, key, value }| {
        let name = key.to_ascii_lowercase();
        name.strip_prefix("anim")?.parse::<u32>().ok()?;
        let mut ends = value.split(',').map(|end| end.trim().parse::<u32>());
        Some(match (ends.next(), ends.next()) {
            (Some(Ok(first)), Some(Ok(last))) if first <= last => Ok(Section::new(name, first..=last)),
            _ => {
                let cause = format!("{name} is {}; write a first and a last frame, such as 20,70", quoted(value));
                Err(Error::new(ErrorKind::Malformed, cause).at(Location::Line(line)))
            }
        })
    })
}

/// A later line for a move replaces an earlier one.
pub(super) fn last_of_each(moves: Vec<Section>) -> Vec<Section> {
    grouped(moves.into_iter(), |part| part.name.clone()).into_iter().filter_map(|mut lines| lines.pop()).collect()
}

struct Setting<'a> {
    line: u32,
    key: &'a str,
    value: &'a str,
}

/// The lines that give a key a value.
fn settings(text: &str) -> impl Iterator<Item = Setting<'_>> {
    super::numbered_lines(text).filter_map(|(line, text)| {
        let (key, value) = text.split(';').next()?.split_once('=')?;
        let value = value.trim().trim_matches('"');
        (!value.is_empty()).then_some(Setting { line, key: key.trim(), value })
    })
}
