//! Project Zomboid: the XML of a garment, and the `model` blocks of the scripts. The root is the folder `media`.

use roxmltree::{Document, ParsingOptions};

use super::{Around, Game, GamePath, Source, Statement};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::files::has_extension;
use crate::images::EXTENSIONS;

const MODELS: &str = "models_x";
const TEXTURES: &str = "textures";
const MODEL_TAGS: &[&str] = &["m_MaleModel", "m_FemaleModel", "m_AltMaleModel", "m_AltFemaleModel"];
/// A garment has a few dozen. The parser recurses, so this also bounds its stack.
const MOST_XML_NODES: u32 = 1000;

pub(super) const GAME: Game = Game {
    root,
    sources: &[
        Source { folder: &["clothing", "clothingitems"], extension: "xml", is_deep: true, parse: garment },
        Source { folder: &["scripts"], extension: "txt", is_deep: true, parse: script },
    ],
};

fn root(around: &Around) -> Option<usize> {
    around.levels().find(|&level| {
        around.name_below(level) == Some(MODELS)
            || (around.name(level) == Some("media") && around.has_folder(level, MODELS))
    })
}

/// A name starts in `folder`, or above `media`.
fn place(folder: &str, name: &str) -> GamePath {
    let path = GamePath::of(name);
    path.after("media").unwrap_or_else(|| GamePath::of(folder).joined(name))
}

fn texture(name: &str) -> GamePath {
    let has_format = has_extension(name.as_ref(), EXTENSIONS);
    place(TEXTURES, &format!("{name}{}", if has_format { "" } else { ".png" }))
}

fn statement(model: &str, textures: Vec<GamePath>) -> Statement {
    Statement { model: place(MODELS, model), fits_any_format: true, textures, is_implied: false, moves: Vec::new() }
}

fn garment(text: &str, _folder: &GamePath) -> Result<Vec<Statement>> {
    let options = ParsingOptions { nodes_limit: MOST_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|cause| Error::new(ErrorKind::Malformed, format!("the XML is faulty: {cause}")))?;
    let values = |tags: &[&str]| -> Vec<&str> {
        let elements = document.root_element().children();
        let tagged = elements.filter(|node| tags.iter().any(|tag| node.tag_name().name().eq_ignore_ascii_case(tag)));
        tagged.filter_map(|node| node.text()).map(str::trim).filter(|value| !value.is_empty()).collect()
    };
    let textures: Vec<GamePath> = values(&["textureChoices"]).into_iter().map(texture).collect();
    Ok(values(MODEL_TAGS).into_iter().map(|model| statement(model, textures.clone())).collect())
}

/// What a block has said so far.
#[derive(Default)]
struct Block<'a> {
    is_model: bool,
    mesh: Option<&'a str>,
    texture: Option<&'a str>,
}

fn script(text: &str, _folder: &GamePath) -> Result<Vec<Statement>> {
    // Most scripts are about items and recipes.
    if !text.to_ascii_lowercase().contains("mesh") {
        return Ok(Vec::new());
    }
    let text = without_comments(text);
    let mut statements = Vec::new();
    let mut open: Vec<Block> = Vec::new();
    let mut heading = "";
    for piece in text.split_inclusive(['{', '}', ',', '\n', '\r']) {
        let words = piece.trim_end_matches(['{', '}', ',']).trim();
        if !words.is_empty() {
            heading = words;
        }
        if let (Some(block), Some((key, value))) = (open.last_mut(), words.split_once('=')) {
            let value = Some(value.trim()).filter(|value| !value.is_empty());
            match key.trim() {
                key if key.eq_ignore_ascii_case("mesh") => block.mesh = value,
                key if key.eq_ignore_ascii_case("texture") => block.texture = value,
                _ => {}
            }
        }
        if piece.ends_with('{') {
            let kind = std::mem::take(&mut heading).split_whitespace().next().unwrap_or_default();
            open.push(Block { is_model: kind.eq_ignore_ascii_case("model"), ..Block::default() });
        } else if piece.ends_with('}') {
            statements.extend(open.pop().and_then(model_statement));
        }
    }
    statements.extend(open.into_iter().filter_map(model_statement));
    Ok(statements)
}

fn model_statement(block: Block) -> Option<Statement> {
    let (true, Some(mesh)) = (block.is_model, block.mesh) else { return None };
    // What follows a bar picks one mesh of the file.
    let mesh = mesh.split('|').next()?;
    let texture = match block.texture {
        Some(name) => texture(name),
        None => texture(&place(MODELS, mesh).after(MODELS)?.without_format()),
    };
    Some(Statement { is_implied: block.texture.is_none(), ..statement(mesh, vec![texture]) })
}

fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((before, comment)) = text.split_once("/*") {
        kept += before;
        text = comment.split_once("*/").map_or("", |halves| halves.1);
    }
    kept + text
}
