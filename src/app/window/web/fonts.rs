//! A page cannot use the system's fonts. Its own font for Japanese is large, and is fetched when a name needs it.

use std::sync::{Arc, Once};

use egui::FontData;
use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, InsertFontFamily};
use js_sys::Uint8Array;

use super::page;

pub(super) fn add_on_demand(context: &egui::Context) {
    let fetch = Once::new();
    let user = context.clone();
    context.add_font_provider(Arc::new(move |request: &FallbackRequest<'_>| {
        if request.cluster.starts_with(is_east_asian) {
            fetch.call_once(|| wasm_bindgen_futures::spawn_local(add_japanese(user.clone())));
        }
        None
    }));
}

/// From the radicals to the half-width katakana, without the private signs of icon fonts.
fn is_east_asian(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}')
}

/// Until the font has come, such names show as boxes.
async fn add_japanese(context: egui::Context) {
    let bytes = page::japanese_font().await;
    let families = context.fonts(|fonts| fonts.families()).into_iter();
    let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    let font = FontData::from_owned(Uint8Array::from(bytes).to_vec());
    context.add_font(FontInsert::new("Japanese", font, families.collect()));
    super::redraw();
}
