//! What the files of one model may replace.
//!
//! A file that the user did not name is replaced only if it is a part of the named output that is being replaced, or a
//! result in an output folder apart from the inputs. Else the new file takes a free name, or is refused if it has
//! no choice of name.

use std::collections::HashMap;
use std::path::Path;

use super::parts::{OldParts, Sharers};
use super::texture_folder::{Content, Unsettled};
use super::tree::Tree;
use crate::asset::Asset;
use crate::diagnostic::{Error, Result};
use crate::files::{Inputs, NamedBy, Occupant, Output, Store, is_same};
use crate::formats::package::{Part, Parts, Place, Places, Request, Role};
use crate::unique::UniqueNames;

/// Where one model goes.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub path: &'a Path,
    pub store: &'a Store,
    pub overwrite: bool,
    /// `None` if the user named `path`.
    pub tree: Option<&'a Tree>,
    /// Nobody needs the bytes of the main file afterwards.
    pub may_stream: bool,
}

pub(super) struct ModelPlaces<'a> {
    target: Target<'a>,
    inputs: Inputs,
    old_parts: OldParts<'a>,
    names: UniqueNames,
    images: HashMap<Content, Place>,
    /// The images of a tree whose names were only guessed.
    pub unsettled: Vec<Unsettled>,
}

impl Places for ModelPlaces<'_> {
    fn is_one_of_many(&self) -> bool {
        self.target.tree.is_some()
    }

    fn streams(&self) -> bool {
        self.target.may_stream && self.target.store.is_disk() && self.target.tree.is_none()
    }

    fn place(&mut self, request: &Request<'_>) -> Place {
        match (request.role, self.target.tree) {
            (Role::Sidecar, _) | (Role::Repaint, None) => self.place_beside(request),
            (_, Some(tree)) => {
                tree.textures.find(&tree.image_folder(self.target.path), request).unwrap_or_else(|image| {
                    let guess = image.guess();
                    self.unsettled.push(image);
                    guess
                })
            }
            (_, None) => {
                let content = Content::of(Path::new(""), request.extension, request.bytes);
                let place = self.images.get(&content).cloned().unwrap_or_else(|| self.place_beside(request));
                self.images.insert(content, place.clone());
                place
            }
        }
    }
}

impl<'a> ModelPlaces<'a> {
    pub fn new(asset: &Asset, target: Target<'a>) -> Self {
        let inputs =
            if target.store.is_disk() { Inputs::new(asset.origin.inputs(&asset.textures)) } else { Inputs::default() };
        Self {
            target,
            inputs,
            old_parts: OldParts::of(target.path),
            names: UniqueNames::ignoring_case(),
            images: HashMap::new(),
            unsettled: Vec::new(),
        }
    }

    fn place_beside(&mut self, request: &Request<'_>) -> Place {
        let Target { path: main, store, tree, .. } = self.target;
        let spell = |number: &str| main.with_file_name(format!("{}{number}.{}", request.stem, request.extension));
        let mut kept = None;
        loop {
            let path = self.names.claim_spelled(spell);
            let is_numbered = path != spell("");
            let namesake = path.with_extension(main.extension().unwrap_or_default());
            if is_numbered && tree.is_some_and(|tree| tree.plans(&namesake)) {
                continue;
            }
            if store.occupant(&path) == Occupant::Nothing
                || store.has(&path, request.bytes)
                || self.may_replace(&path, request.role, is_numbered)
            {
                return Place { path, kept };
            }
            kept.get_or_insert(path);
        }
    }

    fn may_replace(&self, path: &Path, role: Role, is_numbered: bool) -> bool {
        let Target { store, overwrite, tree, .. } = self.target;
        let occupant = store.occupant(path);
        if occupant == Occupant::Other || tree.is_some_and(|tree| tree.plans(path)) {
            return false;
        }
        if occupant == Occupant::File && self.inputs.contains(path) {
            // The original's texture goes only with the original.
            return role == Role::Repaint && (overwrite || self.old_parts.owns(path, Sharers::AnyFormat));
        }
        if overwrite {
            return true;
        }
        let sharers = match (role, tree) {
            _ if occupant == Occupant::Link || !store.is_disk() => return false,
            (_, Some(tree)) if !tree.is_apart => return false,
            (_, Some(_)) | (Role::Repaint, None) => Sharers::None,
            (Role::Sidecar, None) => Sharers::SameFormat,
            // Under its plain name, an image may be an original that the old output only named, or have been painted on.
            _ if !is_numbered => return false,
            _ => Sharers::AnyFormat,
        };
        self.old_parts.owns(path, sharers)
    }

    /// Writes the model's files, all or none. Those that are there already are taken out of `parts`.
    pub fn save(&self, Parts { in_memory: parts, streamed }: &mut Parts) -> Result<()> {
        let Target { path: main, store, tree, .. } = self.target;
        self.inputs.protect(main)?;
        for part in parts.iter() {
            self.check(part)?;
        }
        parts.retain(|part| matches!(part.role, Role::Main | Role::Named) || !store.has(&part.path, &part.bytes));
        if let Some(tree) = tree {
            for part in parts.iter().filter(|part| part.role != Role::Named) {
                store.make_way(&tree.folder, &part.path)?;
            }
        }
        store.put(parts.iter().map(|part| (part.path.as_path(), part.bytes.as_slice(), self.named_by(part))))?;
        streamed.take().map_or(Ok(()), Output::finish)
    }

    fn named_by(&self, part: &Part) -> NamedBy {
        let is_named = part.role == Role::Named || (part.role == Role::Main && self.target.tree.is_none());
        if is_named { NamedBy::User } else { NamedBy::Program }
    }

    /// Fails for a file that has no choice of name, and may not have that one.
    fn check(&self, Part { role, path, bytes }: &Part) -> Result<()> {
        let Target { path: main, store, overwrite, tree, .. } = self.target;
        if matches!(role, Role::Named | Role::Companion) {
            self.inputs.protect(path)?;
        }
        match (role, tree) {
            (Role::Main, Some(tree)) => tree.check(path, bytes, store, overwrite),
            (Role::Companion, _) => {
                let is_old_part = || store.occupant(main) != Occupant::Nothing;
                store.check_unnamed(path, overwrite, || is_old_part() || store.has(path, bytes))
            }
            (Role::Named, _) if is_same(path, main) => {
                Err(Error::argument("two outputs have this name; choose another").in_file(path))
            }
            _ => Ok(()),
        }
    }
}
