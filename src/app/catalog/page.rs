//! The page is one file with its style, script and list inside, since a page on a disk may not fetch other files.

const TEMPLATE: &str = include_str!("page.html");
/// How every such page begins.
pub(super) const START: &str = "<!doctype html>\n<!-- xplay catalog -->";

/// `list` is JSON.
pub(super) fn with_models(list: &str) -> String {
    // Only `<` can end a script element. In JSON it occurs only within strings, where it can be escaped.
    let list = list.replace('<', "\\u003c");
    let template = TEMPLATE.replace("{style}", include_str!("page.css")).replace("{script}", include_str!("page.js"));
    format!("{START}\n{}", template.replace("{models}", &list))
}
