//! The line of `check` that says where to start.

use super::missing::Wanted;
use super::report::Told;
use crate::diagnostic::{Cause, ErrorKind, Printable, Urgency, counted};

/// Empty if there is nothing to tell.
pub(super) fn first_step(models: &[Told], missing: &[Wanted]) -> String {
    let step = failed(models).or_else(|| undressed(models, missing)).or_else(|| warned(models));
    step.map(|step| format!("{step}\n")).unwrap_or_default()
}

fn failed(models: &[Told]) -> Option<String> {
    let kinds: Vec<ErrorKind> = models.iter().filter_map(|(_, outcome)| Some(outcome.err()?.kind())).collect();
    let is_damage = |kind: &ErrorKind| matches!(kind, ErrorKind::CutOff | ErrorKind::Malformed);
    let remedy = if kinds.iter().any(is_damage) { "; --salvage keeps what is whole in a damaged one" } else { "" };
    let files = counted(kinds.len(), "file", "files");
    (!kinds.is_empty()).then(|| format!("First see to the {files} that did not load{remedy}."))
}

fn undressed(models: &[Told], missing: &[Wanted]) -> Option<String> {
    if missing.is_empty() {
        return None;
    }
    let loaded = models.iter().filter_map(|(_, outcome)| outcome.ok());
    let guessable = loaded.filter(|findings| findings.namesake.is_some()).count();
    let matched = missing.iter().find_map(|wanted| Some((wanted.name, wanted.near_matches.first()?)));
    let remedy = match matched {
        _ if guessable > 1 => format!("--guess-textures dresses {guessable} models at once"),
        Some((name, image)) => {
            format!("try a near match, as in --relink \"{}\"", Printable(&format!("{name}={}", image.display())))
        }
        None => "if the images lie elsewhere, name their folder with --texture-dir".into(),
    };
    Some(format!("First find the missing textures: {remedy}."))
}

fn warned(models: &[Told]) -> Option<String> {
    let loaded = models.iter().filter_map(|&(model, outcome)| Some((model, outcome.ok()?.warnings.as_slice())));
    let causes = Cause::across(loaded);
    let worst = causes.first()?;
    Some(match worst.urgency() {
        Urgency::Handled => "Nothing needs you.".into(),
        _ => format!("First see to [{}], above; --verbose names each file.", worst.code()),
    })
}
