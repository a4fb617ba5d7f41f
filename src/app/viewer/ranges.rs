//! Ranges of ticks as a user types them, or pastes them from a game's code.

use crate::asset::edit::Section;

/// What a text holds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct TypedRanges {
    pub parts: Vec<Section>,
    /// The lines that are no comment and no range, numbered from 1.
    pub other_lines: Vec<usize>,
}

impl TypedRanges {
    /// A range is a line with a name and then two whole numbers, whatever signs stand between them.
    pub fn of(text: &str) -> Self {
        let mut ranges = Self::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
        for (line, number) in lines.zip(1..) {
            let is_comment = line.is_empty() || ["#", ";", "--", "//"].iter().any(|sign| line.starts_with(sign));
            match range(line) {
                _ if is_comment => {}
                Some(part) => ranges.parts.push(part),
                None => ranges.other_lines.push(number),
            }
        }
        ranges
    }
}

fn range(line: &str) -> Option<Section> {
    let first_number = || {
        let is_blank_before_digit =
            |&(at, blank): &(usize, &str)| line[at + blank.len()..].starts_with(|next: char| next.is_ascii_digit());
        let (at, _) = line.match_indices(char::is_whitespace).find(is_blank_before_digit)?;
        Some(line.split_at(at))
    };
    let (name, rest) = line.split_once(['=', '＝', '\t']).or_else(|| line.split_once(':')).or_else(first_number)?;
    let name = name.trim().trim_matches(['"', '\'', '[', ']']);
    let rest = rest.replace("..", " ");
    let numbers = rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.').filter(|word| !word.is_empty());
    let mut ticks = numbers.map(|word| word.strip_suffix(".0").unwrap_or(word).parse::<u32>());
    let (first, last) = (ticks.next()?.ok()?, ticks.next()?.ok()?);
    (!name.is_empty()).then(|| Section::new(name, first..=last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_read_as_xplay_a_game_s_files_and_a_spreadsheet_write_them() {
        let text = "\u{feff}# ticks\r\nWalk=168..187\r\n;a,1,2\nanim2 = 20,70 ; 3\nmodel = a.x\n\n\
            [\"walk mine\"] = {x = 200.0, y = 219},\n歩く 2\t5\t9\nLie down 1-4\nhalf=1.5..3";
        let ranges = TypedRanges::of(text);
        let parts: Vec<String> = ranges.parts.iter().map(Section::to_string).collect();
        assert_eq!(parts, ["Walk=168..187", "anim2=20..70", "walk mine=200..219", "歩く 2=5..9", "Lie down=1..4"]);
        assert_eq!(ranges.other_lines, [5, 10]);
    }
}
