//! The names that D3DX refuses in a text file.

const KEYWORDS: &[&str] = &[
    "array",
    "binary",
    "char",
    "cstring",
    "double",
    "dword",
    "float",
    "sdword",
    "string",
    "sword",
    "template",
    "uchar",
    "ulonglong",
    "unicode",
    "word",
];

fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword))
}

/// Why D3DX refuses a text file in which an object has this name.
pub(crate) fn refusal(name: &str) -> Option<&'static str> {
    if name.starts_with(|letter: char| letter.is_ascii_digit()) {
        Some("starts with a digit")
    } else if name.contains('.') {
        Some("has a point in it")
    } else {
        is_keyword(name).then_some("is a keyword")
    }
}

/// The nearest name for which there is no [`refusal`].
pub(crate) fn accepted(name: &str) -> String {
    let before = if name.starts_with(|letter: char| letter.is_ascii_digit()) { "_" } else { "" };
    let after = if is_keyword(name) { "_" } else { "" };
    format!("{before}{}{after}", name.replace('.', "_"))
}
