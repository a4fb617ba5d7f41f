//! The page is one file with its style, script and list inside, since a page on a disk may not fetch other files.

const TEMPLATE: &str = include_str!("page.html");
const SCRIPT: &str = concat!(include_str!("page.js"), "\n", include_str!("controls.js"));
/// A line of every such page.
const MARK: &str = "<!-- xplay catalog -->";
const BEFORE_LIST: &str = r#"<script id="models" type="application/json">"#;

/// `list` is JSON.
pub(super) fn with_models(list: &str) -> String {
    // Only `<` can end a script element. In JSON it occurs only within strings, where it can be escaped.
    let list = list.replace('<', "\\u003c");
    let template = TEMPLATE.replace("{mark}", MARK).replace("{style}", include_str!("page.css"));
    template.replace("{script}", SCRIPT).replace("{models}", &list)
}

/// The list in a page that has the mark.
pub(super) fn models_in(page: &str) -> Option<serde_json::Value> {
    let (list, _) = page.split_once(MARK)?.1.split_once(BEFORE_LIST)?.1.split_once("</script>")?;
    serde_json::from_str(list).ok()
}
