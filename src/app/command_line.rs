//! Spells a loader's options and edits as the command that does the same.

use std::path::Path;

use crate::asset::edit::{ClipRef, Offset, Up};
use crate::edit::Edit;
use crate::export::{Exporter, Format};
use crate::like::Take;
use crate::load::Loader;
use crate::scene::{Clip, Model};

/// The command that takes all its edits from the file `mends`.
pub(crate) fn command_with_mends(loader: &Loader, input: &Path, mends: &Path, export: (&Exporter, &Path)) -> String {
    let mut command = Command::convert(loader, input);
    command.flag("--mends", mends.display());
    command.writing(export.0, export.1);
    command.0.join(" ")
}

/// The command that makes `model` with `loader`, and writes it. `None` if flags cannot say the same.
pub(crate) fn command_line(
    loader: &Loader,
    input: &Path,
    model: &Model,
    (exporter, output): (&Exporter, &Path),
) -> Option<String> {
    let mut command = Command::convert(loader, input);
    if !fit_the_order_of_flags(&loader.edits) {
        return None;
    }
    for edit in &loader.edits {
        command.edit(edit)?;
    }
    command.sums(&loader.edits, model)?;
    command.writing(exporter, output);
    Some(command.0.join(" "))
}

/// What an edit changes or depends on.
#[derive(Clone, Copy, PartialEq)]
enum Aspect {
    Textures,
    Faces,
    Clips,
    Rate,
    Space,
}

/// When its flag takes effect, and what it is about.
fn turn_of(edit: &Edit) -> (u8, &'static [Aspect]) {
    use Aspect::*;
    match edit {
        Edit::Like { .. } => (1, &[Textures, Faces, Clips, Rate, Space]),
        Edit::AddClips(_) => (2, &[Clips, Rate, Space]),
        Edit::Retarget { .. } => (3, &[Clips, Rate, Space]),
        Edit::TicksPerSecond(_) => (4, &[Rate]),
        Edit::NoTint => (5, &[Textures]),
        Edit::FlipFaces => (5, &[Faces]),
        Edit::Wear(_) => (6, &[Textures, Faces, Space]),
        Edit::Drop(_) | Edit::Attach { .. } => (7, &[]),
        Edit::AddClip { .. } => (8, &[Clips]),
        Edit::RemoveClip(_) => (9, &[Clips]),
        Edit::RenameClip { .. } => (10, &[Clips]),
        Edit::Up(_) | Edit::Scale(_) | Edit::Height(_) => (11, &[Space]),
        _ => (0, &[Textures]),
    }
}

/// Flags take effect in one order. Edits in another give the same only if they are about different things.
fn fit_the_order_of_flags(edits: &[Edit]) -> bool {
    let turns: Vec<_> = edits.iter().map(turn_of).collect();
    let is_out_of_turn = |(place, (turn, aspects)): (usize, &(u8, &[Aspect]))| {
        turns[..place].iter().any(|earlier| earlier.0 > *turn && earlier.1.iter().any(|own| aspects.contains(own)))
    };
    let count = |test: fn(&Edit) -> bool| edits.iter().filter(|edit| test(edit)).count();
    !turns.iter().enumerate().any(is_out_of_turn)
        && count(|edit| matches!(edit, Edit::Like { .. })) <= 1
        && count(|edit| matches!(edit, Edit::Texture(_) | Edit::Skin(_)))
            + count(|edit| matches!(edit, Edit::Relink(_))).min(1)
            <= 1
        && !relinks_twice(edits)
}

/// Flags know a texture only by the name that it has in the file.
fn relinks_twice(edits: &[Edit]) -> bool {
    let links = edits.iter().flat_map(|edit| if let Edit::Relink(links) = edit { &links[..] } else { &[] });
    let links: Vec<_> = links.collect();
    links.iter().enumerate().any(|(place, (name, _))| {
        links[..place].iter().any(|(_, image)| image.file_name() == Path::new(name).file_name())
    })
}

/// A name that a flag would not take for a number.
fn clip_word(name: &str) -> Option<&str> {
    matches!(ClipRef::typed(name), ClipRef::Name(_)).then_some(name)
}

struct Command(Vec<String>);

impl Command {
    fn convert(loader: &Loader, input: &Path) -> Self {
        let mut command = Self(vec!["xplay".into(), "convert".into()]);
        let looks_like_flag = input.as_os_str().as_encoded_bytes().starts_with(b"-");
        command.word(&if looks_like_flag { Path::new(".").join(input) } else { input.into() }.to_string_lossy());
        command.flags("--code-page", &loader.code_page);
        command
    }

    /// Quoted for PowerShell on Windows, and for a POSIX shell elsewhere.
    fn word(&mut self, word: &str) {
        let is_plain =
            |letter: char| letter.is_alphanumeric() || "_-./=:".contains(letter) || (cfg!(windows) && letter == '\\');
        if !word.is_empty() && word.chars().all(is_plain) {
            return self.0.push(word.into());
        }
        let escaped = |letter: char| match letter {
            '\'' | '\u{2018}'..='\u{201b}' if cfg!(windows) => format!("{letter}{letter}"),
            '\'' => r"'\''".into(),
            _ => letter.into(),
        };
        self.0.push(format!("'{}'", word.chars().map(escaped).collect::<String>()));
    }

    fn flag(&mut self, flag: &str, value: impl std::fmt::Display) {
        self.word(flag);
        self.word(&value.to_string());
    }

    fn flags<T: std::fmt::Display>(&mut self, flag: &str, values: impl IntoIterator<Item = T>) {
        for value in values {
            self.flag(flag, value);
        }
    }

    fn switch(&mut self, flag: &str, on: bool) {
        if on {
            self.word(flag);
        }
    }

    /// `None` if it has no flag.
    fn edit(&mut self, edit: &Edit) -> Option<()> {
        match edit {
            Edit::Salvage => self.word("--salvage"),
            Edit::TextureFolder(folder) => self.flag("--texture-dir", folder.display()),
            Edit::Relink(links) => {
                self.flags("--relink", links.iter().map(|(name, image)| format!("{name}={}", image.display())));
            }
            Edit::Texture(image) => self.flag("--texture", image.display()),
            Edit::ColorKey([red, green, blue]) => self.flag("--color-key", format!("{red:02x}{green:02x}{blue:02x}")),
            Edit::Skin(name) => self.flag("--skin", name),
            Edit::Nearest => self.word("--nearest"),
            Edit::Scale(factor) => self.flag("--scale", factor),
            Edit::Height(height) => self.flag("--height", height),
            Edit::AddClips(source) => self.flag("--anim", source.path.display()),
            Edit::Retarget { source, bone_map, in_place: false } if bone_map.is_empty() => {
                self.flag("--retarget", source.path.display());
            }
            Edit::AddClip { clip: Some(ClipRef::Name(clip)), part } => {
                self.flag("--add-clip", format!("{part}@{}", clip_word(clip)?));
            }
            Edit::RenameClip { old: ClipRef::Name(old), new } if !old.contains('=') => {
                self.flag("--rename", format!("{}={new}", clip_word(old)?));
            }
            Edit::Attach { prop, bone, offset } if prop.edits.is_empty() && *offset == Offset::default() => {
                self.flag("--attach", format!("{}@{bone}", prop.path.display()));
            }
            Edit::Wear(garment) => self.flag("--wear", garment.path.display()),
            Edit::Drop(pattern) => self.flag("--drop", pattern),
            Edit::Like { original, take } => {
                self.flag("--like", original.path.display());
                match take {
                    Take::Meshes => self.flag("--take", "meshes"),
                    Take::Clips => self.flag("--take", "clips"),
                    Take::All => {}
                }
            }
            Edit::GuessTextures | Edit::NoTint | Edit::FlipFaces | Edit::Up(_) => {}
            Edit::TicksPerSecond(_) | Edit::RemoveClip(_) => {}
            _ => return None,
        }
        Some(())
    }

    /// The flags that are given once for any number of edits.
    fn sums(&mut self, edits: &[Edit], model: &Model) -> Option<()> {
        const QUARTER_TURNS: [(Up, &str); 4] = [(Up::Y, "y"), (Up::Z, "z"), (Up::MinusY, "-y"), (Up::MinusZ, "-z")];
        let mut turns = 0;
        let mut rate = None;
        let mut kept: Vec<&str> = model.clips().iter().map(Clip::name).collect();
        for edit in edits.iter().rev() {
            match edit {
                Edit::Up(up) => turns += QUARTER_TURNS.iter().position(|turn| turn.0 == *up)?,
                Edit::TicksPerSecond(chosen) => rate = rate.or(Some(chosen)),
                // Clips are chosen before they are renamed.
                Edit::RenameClip { old: ClipRef::Name(old), new } => {
                    *kept.iter_mut().find(|name| **name == *new)? = old
                }
                _ => {}
            }
        }
        if edits.iter().any(|edit| matches!(edit, Edit::RemoveClip(_))) {
            self.switch("--no-clips", kept.is_empty());
            self.flags("--clip", kept.into_iter().map(clip_word).collect::<Option<Vec<_>>>()?);
        }
        self.flags("--ticks-per-second", rate);
        self.switch("--guess-textures", edits.contains(&Edit::GuessTextures));
        self.switch("--no-tint", edits.contains(&Edit::NoTint));
        self.switch("--flip-faces", edits.iter().filter(|edit| **edit == Edit::FlipFaces).count() % 2 == 1);
        self.flags("--up", (turns % 4 > 0).then_some(QUARTER_TURNS[turns % 4].1));
        Some(())
    }

    fn writing(&mut self, exporter: &Exporter, output: &Path) {
        self.flag("--to", exporter.format.as_str());
        self.flags("--for", exporter.engine.map(|engine| engine.as_str()));
        self.switch("--copy-textures", exporter.copy_textures && matches!(exporter.format, Format::X(_)));
        self.flags("--texture-format", exporter.texture_format.map(|format| format.as_str()));
        self.flags("--output-code-page", &exporter.code_page);
        if let Some((clip, seconds)) = &exporter.pose {
            self.flag("--pose-clip", clip);
            self.flag("--time", seconds);
        }
        self.flag("-o", output.display());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Section;

    fn spelled(edits: Vec<Edit>) -> Option<String> {
        let loader = Loader { edits, ..Loader::new() };
        let model = loader.load("data/knight.x").unwrap();
        command_line(&loader, "a $b.x".as_ref(), &model, (&Exporter::new(Format::Glb), "c.glb".as_ref()))
    }

    #[test]
    fn edits_are_spelled_as_flags_only_if_those_would_do_the_same() {
        let rename = Edit::RenameClip { old: "Walk".into(), new: "Run".into() };
        let cut = |clip: &str| Edit::AddClip { clip: Some(clip.into()), part: Section::new("Step", 2..=9) };
        let remove = |clip: &str| Edit::RemoveClip(clip.into());
        let edits =
            vec![Edit::Up(Up::Z), cut("Walk"), remove("Idle"), remove("Attack"), rename.clone(), Edit::Up(Up::MinusY)];
        let flags = "--add-clip 'Step=2..9@Walk' --rename Walk=Run --clip Walk --clip Step --up -z";
        assert_eq!(spelled(edits).unwrap(), format!("xplay convert 'a $b.x' {flags} --to glb -o c.glb"));
        assert_eq!(spelled(vec![rename, cut("Run")]), None);
        assert_eq!(spelled(vec![remove("Idle"), Edit::AddClips("data/knight.x".into())]), None);
    }
}
