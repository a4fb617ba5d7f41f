//! Makes names and strings safe to write. Names that differ stay different, and each change is told.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Alphabet, Names, WriteOptions};
use crate::asset::{Asset, Order, Text};
use crate::diagnostic::{WarningCode, Warnings, quoted};
use crate::files::CodePage;
use crate::formats::texture_copies::spelled_in_ascii;
use crate::formats::x::keywords;
use crate::unique::UniqueNames;

pub(super) type Spelling = Rc<[u8]>;

pub(super) struct Speller<'a> {
    page: CodePage,
    rules: Names,
    /// Those that no .x file has had.
    new_names: HashSet<String>,
    spelled: HashMap<(Box<[u8]>, String), Spelling>,
    unique: UniqueNames,
    pub losses: &'a mut Warnings,
}

impl<'a> Speller<'a> {
    pub fn new(asset: &Asset, options: WriteOptions, losses: &'a mut Warnings) -> Self {
        let mut unique = UniqueNames::default();
        let mut new_names = HashSet::new();
        for label in asset.labels().chain(asset.x.unknown.objects().map(|object| &object.label)) {
            unique.reserve(&*label.name);
            if options.names.stay_as_read && label.order == Order::default() {
                new_names.insert(label.name.to_string());
            }
        }
        Self { page: options.code_page, rules: options.names, new_names, spelled: HashMap::new(), unique, losses }
    }

    /// One name is always spelled the same way.
    pub fn name(&mut self, name: &Text) -> Spelling {
        if name.is_empty() {
            return Spelling::default();
        }
        let key = (name.written().into(), name.to_string());
        if let Some(spelling) = self.spelled.get(&key) {
            return spelling.clone();
        }
        let (safe, cause) = self.safe_name(name);
        let spelling = if safe == **name { self.bytes(name) } else { self.rename(name, &safe, &cause) };
        self.spelled.insert(key, spelling.clone());
        spelling
    }

    /// A name that nothing else has, made from `name` or else from `fallback`.
    pub fn another_name(&mut self, name: &Text, fallback: &str) -> Spelling {
        let safe = if name.is_empty() { fallback.into() } else { self.safe_name(name).0 };
        self.rename(name, &safe, "names several objects")
    }

    /// The text grammar has no escapes.
    pub fn string(&mut self, text: &Text) -> Spelling {
        let breaks = |letter: char| self.rules.alphabet != Alphabet::Any && (letter < ' ' || letter == '"');
        let safe = self.replacing(text, breaks);
        if safe == **text {
            return self.bytes(text);
        }
        let message = format!("{} cannot be written in this form of .x; written as {}", quoted(text), quoted(&safe));
        self.losses.add_apart(WarningCode::Renamed, None, 1, message);
        self.bytes(&safe.as_str().into())
    }

    /// With why it differs, if it does.
    fn safe_name(&self, name: &Text) -> (String, String) {
        let is_as_read = self.rules.stay_as_read && !self.new_names.contains(&**name);
        let alphabet = if is_as_read { Alphabet::Any } else { self.rules.alphabet };
        let breaks = |letter: char| match alphabet {
            Alphabet::Any => false,
            Alphabet::Text => letter <= ' ' || "{}<>[]()\";,#/\x7f".contains(letter),
            Alphabet::Plain => letter.is_ascii() && !(letter.is_ascii_alphanumeric() || "_-".contains(letter)),
        };
        let needs_ascii = self.rules.are_ascii && !name.is_ascii();
        let is_keyword = self.rules.keywords.iter().any(|word| name.eq_ignore_ascii_case(word));
        let safe = if needs_ascii {
            let spell = |letter: char| if letter.is_ascii() { letter.to_string() } else { spelled_in_ascii(letter) };
            self.replacing(&name.chars().map(spell).collect::<String>().as_str().into(), breaks)
        } else {
            self.replacing(name, breaks)
        };
        let cause = match keywords::refusal(name) {
            Some(cause) if alphabet != Alphabet::Any => format!("{cause}, which Direct3D refuses"),
            _ if name.contains(breaks) => "has signs that a name cannot have".into(),
            _ if is_keyword => "is a keyword".into(),
            _ if needs_ascii => "is not ASCII, which the engine may refuse in a text file".into(),
            _ => format!("has letters that {} lacks", self.page.name()),
        };
        if alphabet == Alphabet::Any {
            return (safe, cause);
        }
        // A name that starts like a number is read as one.
        let before = if safe.starts_with(['-', '+']) { "_" } else { "" };
        let after = if is_keyword { "_" } else { "" };
        (keywords::accepted(&format!("{before}{safe}{after}")), cause)
    }

    /// Letters that the code page lacks are replaced too.
    fn replacing(&self, text: &Text, breaks: impl Fn(char) -> bool) -> String {
        let known = text.written_in(self.page).is_some() && !text.contains(&breaks);
        let stays = |letter: char| known || (!breaks(letter) && self.page.has(letter));
        text.chars().map(|letter| if stays(letter) { letter } else { '_' }).collect()
    }

    fn rename(&mut self, old: &str, wanted: &str, cause: &str) -> Spelling {
        let new = self.unique.invent(wanted);
        if !old.is_empty() {
            let message = format!("{} {cause}; written as {}", quoted(old), quoted(&new));
            self.losses.add_apart(WarningCode::Renamed, None, 1, message);
        }
        self.bytes(&new.as_str().into())
    }

    fn bytes(&self, text: &Text) -> Spelling {
        text.written_in(self.page).map_or_else(|| self.page.encode(text).unwrap_or_default().into(), Spelling::from)
    }

    /// A name for each frame. One that a bone or track refers to has a name that no other has.
    pub fn frame_names(&mut self, asset: &Asset) -> Vec<Spelling> {
        let mut referred = vec![self.rules.frames_differ; asset.frames.len()];
        let moved = asset.clips.iter().flat_map(|clip| &clip.tracks).map(|track| &track.frame);
        for frame in moved.chain(asset.placements.iter().flat_map(|placement| &placement.bones)) {
            referred[frame.index()] = true;
        }
        let mut names: Vec<Spelling> = asset.frames.iter().map(|frame| self.name(&frame.label.name)).collect();
        let mut owners: HashMap<Spelling, usize> = HashMap::new();
        for (index, name) in names.iter().enumerate().filter(|&(index, _)| referred[index]) {
            owners.entry(name.clone()).or_insert(index);
        }
        for (index, name) in names.iter_mut().enumerate() {
            let needs_another =
                if name.is_empty() { referred[index] } else { owners.get(name).is_some_and(|&owner| owner != index) };
            if needs_another {
                *name = self.another_name(&asset.frames[index].label.name, "Frame");
            }
        }
        names
    }
}
