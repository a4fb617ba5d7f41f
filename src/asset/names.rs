//! Finds the objects that a name or GUID refers to.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use super::{Asset, Guid, Label, Text};
use crate::diagnostic::{Error, ErrorKind, Result, WarningCode, Warnings, listed, quoted};

pub(crate) struct Names<'a, Id> {
    /// By the bytes as written, since malformed names may decode alike.
    exact: HashMap<&'a [u8], (&'a Text, Vec<Id>)>,
    guids: HashMap<Guid, Id>,
    /// For names from a file in another code page.
    decoded: OnceCell<HashMap<&'a str, &'a Text>>,
    /// From the forgiving form of a name to the least name that has it.
    loose: OnceCell<HashMap<String, &'a Text>>,
}

impl<'a, Id: Copy> Names<'a, Id> {
    /// Objects of one name keep the order in which they are given.
    pub fn new(objects: impl IntoIterator<Item = (Id, &'a Label)>) -> Self {
        let mut names =
            Self { exact: HashMap::new(), guids: HashMap::new(), decoded: OnceCell::new(), loose: OnceCell::new() };
        for (id, label) in objects {
            if !label.name.written().is_empty() {
                names.exact.entry(label.name.written()).or_insert((&label.name, Vec::new())).1.push(id);
            }
            if let Some(guid) = label.guid {
                names.guids.entry(guid).or_insert(id);
            }
        }
        names
    }

    pub fn called(&self, name: &Text) -> Option<&[Id]> {
        self.exact.get(name.written()).map(|(_, ids)| ids.as_slice())
    }

    /// The objects with this very name, or else with this GUID.
    pub fn exactly(&self, wanted: &Label) -> Option<&[Id]> {
        let by_guid = || self.guids.get(&wanted.guid?).map(std::slice::from_ref);
        let by_text = || {
            let decoded = self.decoded.get_or_init(|| self.descending().map(|name| (&**name, name)).collect());
            self.called(decoded.get(&*wanted.name)?)
        };
        self.called(&wanted.name).or_else(by_guid).or_else(by_text)
    }

    /// As [`Self::exactly`], or else, with a warning, those whose name differs only in case and punctuation.
    pub fn find(&self, wanted: &Label, warnings: &mut Warnings) -> Option<&[Id]> {
        self.exactly(wanted).or_else(|| {
            let loose = self.loose.get_or_init(|| self.descending().map(|name| (forgiving(name), name)).collect());
            let name = *loose.get(&forgiving(&wanted.name))?;
            warnings.add(WarningCode::LooseNameMatch, wanted.at, 1, || {
                format!("nothing is called {}; taken to mean {}", quoted(&wanted.name), quoted(name))
            });
            self.called(name)
        })
    }

    fn descending(&self) -> impl Iterator<Item = &'a Text> {
        let mut names: Vec<&Text> = self.exact.values().map(|&(name, _)| name).collect();
        names.sort_unstable_by_key(|name| name.written());
        names.into_iter().rev()
    }
}

impl<'a> Names<'a, usize> {
    /// Of frames that share a name, the bones come first.
    pub fn of_frames(asset: &'a Asset) -> Self {
        let is_bone = is_bone(asset);
        let mut frames: Vec<_> = asset.frames.iter().map(|frame| &frame.label).enumerate().collect();
        frames.sort_by_key(|(index, _)| !is_bone[*index]);
        Self::new(frames)
    }
}

/// For each frame, whether a skin names it.
pub(crate) fn is_bone(asset: &Asset) -> Vec<bool> {
    let mut is_bone = vec![false; asset.frames.len()];
    for bone in asset.placements.iter().flat_map(|placement| &placement.bones) {
        is_bone[bone.index()] = true;
    }
    is_bone
}

/// The bones of one file, by their names without what an exporter puts before them all.
pub(crate) struct BareNames<'a> {
    /// The first word of most names, such as `Bip01` or `mixamorig7`.
    prefix: Option<String>,
    /// `None` for a bare name that several names have.
    owners: HashMap<String, Option<&'a str>>,
}

impl<'a> BareNames<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let names: BTreeSet<&str> = names.filter(|name| !name.is_empty()).collect();
        let mut words: Vec<String> = names.iter().map(|name| first_word(&forgiving(name)).0.to_owned()).collect();
        words.sort_unstable();
        let most = words.chunk_by(|a, b| a == b).find(|same| same.len() > 1 && same.len() * 2 > words.len());
        let mut bare = Self { prefix: most.map(|same| same[0].clone()), owners: HashMap::new() };
        for name in names {
            bare.owners.entry(bare.bare(name)).and_modify(|owner| *owner = None).or_insert(Some(name));
        }
        bare
    }

    fn bare(&self, name: &str) -> String {
        if let Some((_, own)) = name.rsplit_once([':', '|']) {
            return forgiving(own);
        }
        let name = forgiving(name);
        let (word, rest) = first_word(&name);
        let is_prefix =
            self.prefix.as_deref() == Some(word) && !rest.starts_with(|letter: char| letter.is_ascii_digit());
        if is_prefix { rest.to_owned() } else { name }
    }

    /// What `other` calls the bone that has `name` here.
    pub fn name_in<'b>(&self, other: &BareNames<'b>, name: &str) -> Option<&'b str> {
        let bare = self.bare(name);
        self.owners.get(&bare).copied().flatten().and(*other.owners.get(&bare)?)
    }
}

fn first_word(name: &str) -> (&str, &str) {
    name.split_once('_').unwrap_or((name, ""))
}

/// Whether it is what an exporter calls every clip.
pub(crate) fn is_stock_clip_name(name: &str) -> bool {
    name.split('|').any(|part| matches!(&*forgiving(part), "mixamo_com" | "take_001" | "take001" | "unreal_take"))
}

/// A name that was made safe for Direct3D, such as `Sword_` or `_9lives`, still matches its original.
fn forgiving(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_punctuation() || letter.is_whitespace() { '_' } else { letter };
    let plain: String = name.trim().to_lowercase().chars().map(plain).collect();
    let unescaped = plain.strip_prefix('_').filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    let plain = unescaped.unwrap_or(&plain);
    plain.strip_suffix('_').filter(|rest| !rest.is_empty()).unwrap_or(plain).to_owned()
}

/// The most names that an error lists.
const NAMES_LISTED: usize = 200;

/// The place of the name that a user asks for: an exact match, or else one in another letter case.
pub(crate) fn position_of<'a>(noun: &str, wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize> {
    let exact = names.clone().position(|name| name == wanted);
    let found = exact.or_else(|| names.clone().position(|name| name.eq_ignore_ascii_case(wanted)));
    found.ok_or_else(|| unknown(noun, &quoted(wanted), names))
}

/// Lists the names there are.
pub(crate) fn unknown<'a>(noun: &str, wanted: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let message = match listed(names.filter(|name| !name.is_empty()), NAMES_LISTED) {
        names if names.is_empty() => format!("there is no {noun} {wanted}: the model has no named {noun}s"),
        names => format!("there is no {noun} {wanted}; the {noun}s are {names}"),
    };
    Error::new(ErrorKind::NotFound, message)
}
