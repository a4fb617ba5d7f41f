//! What a bone's name says about it.

use super::body::{Digit, Side};

/// Of several words in one name the last variant counts, so `LeftHandIndex1` is a finger and `FootIK` a helper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Spine,
    Pelvis,
    /// The pelvis, or a thigh.
    Hip,
    Neck,
    Head,
    /// A thigh or a shin.
    Leg,
    Arm,
    /// A clavicle or an upper arm.
    Shoulder,
    Clavicle,
    Thigh,
    Shin,
    UpperArm,
    Forearm,
    Hand,
    Wrist,
    Foot,
    Finger,
    Digit(Digit),
    Palm,
    Toe,
    /// Hair, cloth, a wing or something that is carried.
    Accessory,
    Twist,
    /// Marks where its parent ends.
    End,
    /// Steers other bones in the program that made the rig.
    Helper,
}

/// A model that has been through a .3ds file has its names cut to so many letters.
const CUT_LENGTH: usize = 10;

const WORDS: &[(Word, &str)] = &[
    (Word::Spine, "spine chest torso abdomen waist ribs ribcage"),
    (Word::Pelvis, "pelvis hips"),
    (Word::Hip, "hip"),
    (Word::Neck, "neck kubi"),
    (Word::Head, "head atama"),
    (Word::Leg, "leg"),
    (Word::Arm, "arm ude"),
    (Word::Shoulder, "shoulder shldr"),
    (Word::Clavicle, "clavicle clav collar collarbone scapula"),
    (Word::Thigh, "thigh upleg upperleg femur momo"),
    (Word::Shin, "shin calf knee lowleg lowerleg loleg foreleg tibia hiza sune"),
    (Word::UpperArm, "upperarm uparm bicep humerus ueude"),
    (Word::Forearm, "forearm lowerarm lowarm loarm elbow hiji"),
    (Word::Hand, "hand"),
    (Word::Wrist, "wrist tekubi"),
    (Word::Foot, "foot ankle ashikubi"),
    (Word::Finger, "finger fingers digit"),
    (Word::Digit(Digit::Thumb), "thumb"),
    (Word::Digit(Digit::Index), "index"),
    (Word::Digit(Digit::Middle), "middle mid"),
    (Word::Digit(Digit::Ring), "ring"),
    (Word::Digit(Digit::Little), "little pinky pinkie"),
    (Word::Palm, "palm metacarpal carpal"),
    (Word::Toe, "toe toes toebase ball"),
    (Word::Accessory, "hair ponytail skirt cape cloak coat tail wing weapon wpn sword shield prop slot handslot"),
    (Word::Twist, "twist roll"),
    (Word::End, "end nub tip top"),
    (Word::Helper, "ik fk ctrl control pole target mch tweak effector"),
];

/// MikuMikuDance's names. The first that a name contains counts.
const JAPANESE: &[(Word, &str)] = &[
    (Word::Helper, "ＩＫ ダミー キャンセル"),
    (Word::Accessory, "髪 スカート 袖 ネクタイ 尻尾 羽"),
    (Word::Twist, "捩"),
    (Word::Toe, "つま先 爪先 足先"),
    (Word::End, "先"),
    (Word::Digit(Digit::Thumb), "親指"),
    (Word::Digit(Digit::Index), "人指 人差"),
    (Word::Digit(Digit::Middle), "中指"),
    (Word::Digit(Digit::Ring), "薬指"),
    (Word::Digit(Digit::Little), "小指"),
    (Word::Foot, "足首"),
    (Word::Wrist, "手首"),
    (Word::Shin, "ひざ 膝 すね"),
    (Word::Forearm, "ひじ 肘 前腕"),
    (Word::Thigh, "足 もも 腿"),
    (Word::UpperArm, "腕"),
    (Word::Clavicle, "肩"),
    (Word::Hand, "手"),
    (Word::Head, "頭"),
    (Word::Neck, "首"),
    (Word::Spine, "上半身"),
    (Word::Pelvis, "下半身 腰"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Meaning {
    pub word: Option<Word>,
    /// As the name has it. A mirrored model has its sides the other way round.
    pub side: Option<Side>,
}

impl Meaning {
    pub fn of(name: &str) -> Self {
        let name = name.rsplit([':', '|']).next().unwrap_or(name);
        let tokens = tokens(name);
        let mut meaning = Self::default();
        if !name.is_ascii() {
            let found = JAPANESE.iter().find(|(_, spellings)| spellings.split(' ').any(|text| name.contains(text)));
            meaning.word = found.map(|(word, _)| *word);
            let sides = [('左', Side::Left), ('右', Side::Right)];
            meaning.side = sides.into_iter().find(|(letter, _)| name.contains(*letter)).map(|(_, side)| side);
        }
        for token in &tokens {
            let part = Self::of_token(token);
            meaning.word = meaning.word.max(part.word);
            meaning.side = part.side.or(meaning.side);
        }
        if name.len() == CUT_LENGTH
            && let Some(last) = tokens.last()
        {
            meaning.word = meaning.word.or_else(|| completed(last));
        }
        let has = |wanted: &[&str]| tokens.iter().any(|token| wanted.contains(&token.as_str()));
        let (is_upper, is_lower) = (has(&["up", "upper"]), has(&["lo", "low", "lower", "fore"]));
        meaning.word = match meaning.word {
            Some(Word::Leg) if is_upper => Some(Word::Thigh),
            Some(Word::Leg) if is_lower => Some(Word::Shin),
            Some(Word::Arm) if is_upper => Some(Word::UpperArm),
            Some(Word::Arm) if is_lower => Some(Word::Forearm),
            Some(Word::Digit(Digit::Middle)) if has(&["spine", "torso"]) => Some(Word::Spine),
            word => word,
        };
        meaning
    }

    /// A word, a side, or the two written as one, as in `lhand`.
    fn of_token(token: &str) -> Self {
        if let Some(word) = word(token) {
            return Self { word: Some(word), side: None };
        }
        for (text, side) in [("left", Side::Left), ("right", Side::Right), ("l", Side::Left), ("r", Side::Right)] {
            let word = token.strip_prefix(text).or_else(|| token.strip_suffix(text)).and_then(word);
            if word.is_some() || token == text {
                return Self { word, side: Some(side) };
            }
        }
        Self::default()
    }
}

fn word(token: &str) -> Option<Word> {
    WORDS.iter().find(|(_, spellings)| spellings.split(' ').any(|text| text == token)).map(|(word, _)| *word)
}

/// The one bone of a Biped whose name starts so.
fn completed(start: &str) -> Option<Word> {
    let mut whole = "pelvis clavicle upperarm forearm hand finger thigh calf foot"
        .split(' ')
        .filter(|whole| whole.starts_with(start));
    let first = whole.next()?;
    if start.len() > 1 && whole.next().is_none() { word(first) } else { None }
}

/// The runs of Latin letters, in lower case, split where a capital starts a word.
fn tokens(name: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for run in name.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|run| !run.is_empty()) {
        let letters = run.as_bytes();
        let mut start = 0;
        for at in 1..letters.len() {
            let lower_follows = letters.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if letters[at].is_ascii_uppercase() && (letters[at - 1].is_ascii_lowercase() || lower_follows) {
                tokens.push(run[start..at].to_ascii_lowercase());
                start = at;
            }
        }
        tokens.push(run[start..].to_ascii_lowercase());
    }
    tokens
}
