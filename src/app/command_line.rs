//! Spells a loader's options and edits as the command that does the same.

use std::collections::HashMap;
use std::path::Path;

use crate::asset::edit::{ClipRef, Up};
use crate::edit::Edit;
use crate::export::{Exporter, Format};
use crate::load::Loader;

/// Without an `export`, it writes a .x file beside the input.
pub(crate) fn command_line(loader: &Loader, input: &Path, export: Option<(&Exporter, &Path)>) -> String {
    let mut command = Command(vec!["xplay".into(), "convert".into()]);
    command.word(
        &if input.as_os_str().as_encoded_bytes().starts_with(b"-") { Path::new(".").join(input) } else { input.into() }
            .to_string_lossy(),
    );
    command.loading(loader);
    command.clip_edits(&loader.edits);
    command.other_edits(&loader.edits);
    match export {
        Some((exporter, output)) => command.writing(exporter, output),
        None => {
            let name = format!("{}_edited.x", input.file_stem().unwrap_or_default().to_string_lossy());
            command.flag("-o", input.with_file_name(name).display());
        }
    }
    command.0.join(" ")
}

fn name_of(clip: &ClipRef) -> &str {
    if let ClipRef::Name(name) = clip { name } else { "0" }
}

struct Command(Vec<String>);

impl Command {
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

    fn loading(&mut self, loader: &Loader) {
        let textures = crate::load::textures::Choices::of(&loader.edits);
        self.flags("--code-page", &loader.code_page);
        self.flags("--texture", textures.replacement.iter().map(|path| path.display()));
        self.flags("--texture-dir", textures.folders.iter().map(|path| path.display()));
        self.switch("--guess-textures", textures.guess);
        self.flags("--relink", textures.relinks.iter().map(|(old, new)| format!("{old}={}", Path::new(new).display())));
        self.flags(
            "--color-key",
            textures.color_key.map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}")),
        );
        self.switch("--nearest", textures.nearest);
    }

    /// The command adds clips, then chooses, then renames, so until then a clip goes by its first name.
    fn clip_edits(&mut self, edits: &[Edit]) {
        let mut first_names: HashMap<&str, &str> = HashMap::new();
        let mut renames: Vec<(&str, &str, &str)> = Vec::new();
        let mut kept: Option<Vec<&str>> = None;
        for edit in edits {
            let first_name = |name| first_names.get(name).copied().unwrap_or(name);
            match edit {
                Edit::AddClip { clip, part } => {
                    self.flag("--add-clip", format!("{part}@{}", clip.as_ref().map(name_of).map_or("0", first_name)));
                    if let Some(kept) = &mut kept {
                        kept.push(&part.name);
                    }
                }
                Edit::Split { clip, parts } => {
                    self.flags("--clip", clip.as_ref().map(name_of).map(first_name));
                    self.flags("--split", parts);
                }
                Edit::KeepClips(clips) => kept = Some(clips.iter().map(|clip| first_name(name_of(clip))).collect()),
                Edit::RenameClip { old, new } => {
                    let old = name_of(old);
                    let first = first_name(old);
                    renames.push((first, old, new));
                    first_names.insert(new, first);
                }
                _ => {}
            }
        }
        if let Some(kept) = &kept {
            self.switch("--no-clips", kept.is_empty());
            self.flags("--clip", kept);
            renames.retain(|(first, ..)| kept.contains(first));
        }
        self.flags("--rename", renames.into_iter().map(|(_, old, new)| format!("{old}={new}")));
    }

    fn other_edits(&mut self, edits: &[Edit]) {
        const QUARTER_TURNS: [(Up, &str); 4] = [(Up::Y, "y"), (Up::Z, "z"), (Up::MinusY, "-y"), (Up::MinusZ, "-z")];
        let mut turns = 0;
        let mut flipped = false;
        for edit in edits {
            match edit {
                Edit::FlipFaces => flipped = !flipped,
                Edit::Up(up) => turns += QUARTER_TURNS.iter().position(|turn| turn.0 == *up).unwrap_or(0),
                Edit::Scale(factor) => self.flag("--scale", factor),
                Edit::Height(height) => self.flag("--height", height),
                Edit::JoinClips => self.word("--join-clips"),
                Edit::Attach { prop, bone, .. } => self.flag("--attach", format!("{}@{bone}", prop.path.display())),
                Edit::AddClips(source) => self.flag("--anim", source.path.display()),
                Edit::TicksPerSecond(rate) => self.flag("--ticks-per-second", rate),
                Edit::Salvage => self.word("--salvage"),
                Edit::Flatten => self.word("--flatten"),
                Edit::MaxWeights(most) => self.flag("--max-weights", most),
                _ => {}
            }
        }
        self.switch("--flip-faces", flipped);
        self.flags("--up", (turns % 4 > 0).then_some(QUARTER_TURNS[turns % 4].1));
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

    #[test]
    fn edits_in_any_order_are_spelled_in_the_command_s() {
        let rename = |old: &str, new: &str| Edit::RenameClip { old: old.into(), new: new.into() };
        let edits = [
            rename("Walk", "Run"),
            rename("Idle", "Wait"),
            Edit::Up(Up::Z),
            Edit::KeepClips(vec!["Run".into()]),
            Edit::AddClip { clip: Some("Run".into()), part: Section::new("Step", 2..=9) },
            Edit::Up(Up::MinusY),
        ];
        let command = command_line(&edits.into_iter().fold(Loader::new(), Loader::edit), "a $b.x".as_ref(), None);
        let flags = "--add-clip 'Step=2..9@Walk' --clip Walk --clip Step --rename Walk=Run --up -z";
        assert_eq!(command, format!("xplay convert 'a $b.x' {flags} -o 'a $b_edited.x'"));
    }
}
