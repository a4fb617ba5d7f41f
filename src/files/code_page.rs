//! The code page in which a file's names and strings are written.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::diagnostic::{Error, ErrorKind, Result, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage(&'static Encoding);

impl CodePage {
    pub const UTF_8: Self = Self(UTF_8);
    pub const SHIFT_JIS: Self = Self(SHIFT_JIS);

    /// Takes a name such as `shift_jis`, or a Windows number such as `932` or `cp1251`.
    pub fn named(name: &str) -> Result<Self> {
        let lower = name.to_ascii_lowercase();
        let encoding = match lower.trim_start_matches("cp") {
            "932" => Some(SHIFT_JIS),
            "936" => Some(GBK),
            "949" => Some(EUC_KR),
            "950" => Some(BIG5),
            "65001" => Some(UTF_8),
            number => Encoding::for_label(lower.as_bytes())
                .or_else(|| Encoding::for_label(format!("windows-{number}").as_bytes())),
        };
        encoding.filter(|encoding| encoding.is_ascii_compatible()).map(Self).ok_or_else(|| {
            let known = "shift_jis, gbk, big5, euc-kr, windows-1251, windows-1252 or utf-8";
            Error::new(ErrorKind::NotFound, format!("no code page is called {}; try {known}", quoted(name)))
        })
    }

    /// A text file as a user saves it, with or without a byte-order mark.
    pub fn text(bytes: &[u8]) -> String {
        Self::candidates(bytes)[0].0.decode(bytes).0.into_owned()
    }

    /// The code pages in which `sample` can be read, the likeliest first. Never empty.
    pub fn candidates(sample: &[u8]) -> Vec<Self> {
        if sample.is_ascii() {
            return vec![Self::UTF_8];
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, true);
        let guess = detector.guess(None, Utf8Detection::Allow);
        let first = if guess.is_single_byte() && looks_japanese(sample) { SHIFT_JIS } else { guess };
        let mut pages = vec![Self(first)];
        for page in [guess, UTF_8, SHIFT_JIS, GBK, BIG5, EUC_KR, WINDOWS_1251, WINDOWS_1252, WINDOWS_1250] {
            if !pages.contains(&Self(page)) {
                pages.push(Self(page));
            }
        }
        pages
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// `None` if the code page lacks one of the letters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, lossy) = self.0.encode(text);
        (!lossy).then(|| bytes.into_owned())
    }

    pub fn is_chinese(self) -> bool {
        [BIG5, GBK, GB18030].contains(&self.0)
    }

    /// Whether `bytes` are well formed in it.
    pub fn reads(self, bytes: &[u8]) -> bool {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    }

    pub fn has(self, letter: char) -> bool {
        letter.is_ascii() || self.encode(letter.encode_utf8(&mut [0; 4])).is_some()
    }
}

/// The detector takes a short Shift_JIS name for Western text. Kana and the common kanji start with a byte from 0x81
/// to 0x9f, which in Western code pages is rare punctuation.
fn looks_japanese(sample: &[u8]) -> bool {
    let rare = sample.iter().filter(|byte| (0x81..=0x9f).contains(*byte)).count();
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    rare * 3 >= high && SHIFT_JIS.decode_without_bom_handling_and_without_replacement(sample).is_some()
}
