//! Things that are looked up by the stem of a file's name, in any letter case and code page.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::sync::Arc;

use super::memo::Memo;
use super::name::{fold, fold_file, split};
use crate::files::CodePage;

type Table = HashMap<String, Vec<usize>>;

#[derive(Debug)]
pub(crate) struct ByStem<T> {
    pub items: Vec<T>,
    name_of: fn(&T) -> &OsStr,
    unicode: Table,
    /// The items whose names are in an old code page.
    not_unicode: Vec<usize>,
    /// Those, for each code page that was asked for.
    decoded: Memo<&'static str, Arc<Table>>,
}

impl<T> ByStem<T> {
    pub fn new(items: Vec<T>, name_of: fn(&T) -> &OsStr) -> Self {
        let mut unicode = Table::with_capacity(items.len());
        let mut not_unicode = Vec::new();
        for (index, item) in items.iter().enumerate() {
            match name_of(item).to_str() {
                Some(name) => enter(&mut unicode, fold(name), index),
                None => not_unicode.push(index),
            }
        }
        Self { items, name_of, unicode, not_unicode, decoded: Memo::default() }
    }

    /// `stem` is folded.
    pub fn get(&self, stem: &str, page: CodePage) -> Vec<&T> {
        let decoded = (!self.not_unicode.is_empty() && !stem.is_ascii()).then(|| self.decoded_in(page));
        let tables = std::iter::once(&self.unicode).chain(decoded.as_deref());
        tables.filter_map(|table| table.get(stem)).flatten().map(|&index| &self.items[index]).collect()
    }

    fn decoded_in(&self, page: CodePage) -> Arc<Table> {
        self.decoded.get(&page.name(), || {
            let mut table = Table::new();
            for &index in &self.not_unicode {
                enter(&mut table, fold_file((self.name_of)(&self.items[index]), page), index);
            }
            Arc::new(table)
        })
    }
}

fn enter(table: &mut Table, mut name: String, index: usize) {
    name.truncate(split(&name).0.len());
    table.entry(name).or_default().push(index);
}
