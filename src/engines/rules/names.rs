//! Rules for the names inside a file. The writer spells them, so these mend its options.

use std::collections::HashSet;

use crate::asset::Asset;
use crate::diagnostic::{Result, quoted};
use crate::engines::rule::{Draft, File, Rule, of_first};
use crate::files::CodePage;
use crate::formats::x::write::Alphabet;

fn names_of(asset: &Asset) -> impl Iterator<Item = &str> {
    let tracks = asset.clips.iter().flat_map(|clip| &clip.tracks).map(|track| &track.animation.label);
    asset.labels().chain(tracks).map(|label| &*label.name)
}

/// In an English locale at least, Microsoft's parsers refuse a text file with any other name.
pub(in crate::engines) struct AsciiInText;

impl Rule for AsciiInText {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        if file.encoding.is_binary() {
            return Vec::new();
        }
        of_first(names_of(asset).filter(|name| !name.is_ascii()), |name| {
            format!("may refuse a text file for the name {}, which is not ASCII", quoted(name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.x.names.are_ascii = !options.x.encoding.is_binary();
        Ok(())
    }
}

/// What Panda3D's `x2egg` takes.
pub(in crate::engines) struct ForEgg;

const EGG_KEYWORDS: &[&str] = &["byte"];

impl Rule for ForEgg {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let is_refused = |name: &&str| {
            name.contains(|letter: char| !letter.is_ascii_alphanumeric() && !"_.()-".contains(letter))
                || EGG_KEYWORDS.iter().any(|word| name.eq_ignore_ascii_case(word))
        };
        of_first(names_of(asset).filter(is_refused), |name| format!("refuses the name {} in x2egg", quoted(name)))
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.x.names.alphabet = Alphabet::Plain;
        options.x.names.are_ascii = true;
        options.x.names.keywords = EGG_KEYWORDS;
        Ok(())
    }
}

pub(in crate::engines) struct FramesDiffer;

impl Rule for FramesDiffer {
    fn faults(&self, asset: &Asset, _: &File<'_>) -> Vec<String> {
        let mut seen = HashSet::new();
        let names = asset.frames.iter().map(|frame| &*frame.label.name);
        of_first(names.filter(|name| !name.is_empty() && !seen.insert(*name)), |name| {
            format!("makes one frame of all that are called {}", quoted(name))
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.x.names.frames_differ = true;
        Ok(())
    }
}

pub(in crate::engines) struct ShiftJis;

impl Rule for ShiftJis {
    fn faults(&self, asset: &Asset, file: &File<'_>) -> Vec<String> {
        if file.code_page == CodePage::SHIFT_JIS {
            return Vec::new();
        }
        of_first(asset.textures.iter().filter(|texture| !texture.name.is_ascii()), |texture| {
            format!("reads names as Shift_JIS, and {} is in {}", quoted(&texture.name), file.code_page.name())
        })
    }

    fn mend(&self, Draft { options, .. }: &mut Draft<'_>) -> Result<()> {
        options.x.code_page = CodePage::SHIFT_JIS;
        Ok(())
    }
}
