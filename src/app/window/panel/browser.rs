//! The pane of thumbnails. Only the rows in sight are laid out.

use std::collections::HashMap;

use egui::{Align2, Color32, Label, Pos2, Rect, Response, RichText, ScrollArea, TextureHandle, Ui, pos2, vec2};

use super::widgets::{self, label};
use super::{Panel, icons, theme};
use crate::app::viewer::{Action, Browser, Counts, Entry, Filter, Finding, Mend, Request, file_name};
use crate::diagnostic::counted;

/// The largest side of a thumbnail, in points.
pub(crate) const THUMBNAIL: f32 = 128.0;
const NARROWEST: f32 = 96.0;
const GAP: f32 = 4.0;
const CAPTION: f32 = 20.0;

/// The pictures in sight, by their stamps.
#[derive(Default)]
pub(super) struct Thumbnails(HashMap<u64, TextureHandle>);

impl Panel<'_> {
    pub(super) fn browser(&mut self, ui: &mut Ui) {
        let browser = &mut self.viewer.browser;
        if browser.entries.len() < 2 {
            browser.in_sight = 0..0;
            return self.no_folder(ui);
        }
        ui.horizontal(|ui| {
            ui.label(RichText::new(icons::FOLDER).color(theme::ACCENT));
            let name = browser.folder.file_name().map_or("This folder".into(), |_| label(&file_name(&browser.folder)));
            let count = match (browser.rows().len(), browser.progress()) {
                (0, Some(_)) => String::new(),
                (rows, Some(_)) => format!("{} so far", widgets::grouped(rows)),
                (rows, None) => widgets::grouped(rows),
            };
            let count = RichText::new(count).size(12.0).color(theme::WEAK);
            let name = Label::new(widgets::strong(name)).truncate();
            egui::Sides::new().shrink_left().show(ui, |ui| ui.add(name), |ui| ui.label(count));
        });
        let submitted = narrowing(ui, browser);
        if let Some(&first) = browser.rows().first().filter(|_| submitted) {
            self.actions.push(Action::File(Request::Show(browser.entries[first].path.clone())));
        }
        if let Some((done, total)) = browser.progress() {
            widgets::note(ui, format!("Still looking: {} to go", widgets::grouped(total - done)));
            ui.add(egui::ProgressBar::new(done as f32 / total as f32).desired_height(3.0).fill(theme::ACCENT));
        } else if browser.rows().is_empty() {
            widgets::empty(ui, RichText::new(icons::SEARCH).weak(), "No model matches.");
        }
        self.cards(ui);
    }

    fn no_folder(&mut self, ui: &mut Ui) {
        self.viewer.browser.focus = false;
        widgets::empty(ui, RichText::new(icons::FOLDER_OPEN).weak(), "Open a folder or a zip to see its models here.");
        ui.vertical_centered(|ui| self.on_click(ui.button("Open a folder…"), crate::app::viewer::FileUse::OpenFolder));
        if !self.viewer.session.recent.is_empty() {
            widgets::heading(ui, "Recent");
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.vertical_centered_justified(|ui| self.recent(ui));
        }
    }

    fn cards(&mut self, ui: &mut Ui) {
        let model = self.viewer.playback.model();
        let takes_clips = self.viewer.can_mend() && !model.frames().is_empty() && !model.instances().is_empty();
        let browser = &mut self.viewer.browser;
        let columns = ((ui.available_width() + GAP) / (NARROWEST + GAP)).max(1.0) as usize;
        let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
        let size = vec2(width, width.min(THUMBNAIL) + CAPTION);
        let wanted = browser.position().filter(|_| std::mem::take(&mut browser.reveal));
        let mut earlier = std::mem::take(&mut self.state.thumbnails.0);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let mut area = ScrollArea::vertical().id_salt("cards").auto_shrink(false);
        if std::mem::take(&mut browser.rewind) {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show_rows(ui, size.y, browser.rows().len().div_ceil(columns), |ui, lines| {
            if let Some(row) = wanted {
                widgets::scroll_to_row(ui, row / columns, &lines, size.y);
            }
            browser.in_sight = lines.start * columns..lines.end * columns;
            for line in browser.rows().chunks(columns).take(lines.end).skip(lines.start) {
                ui.horizontal(|ui| {
                    for &index in line {
                        let entry = &browser.entries[index];
                        // An old picture stays until the new one is drawn.
                        let texture = earlier.remove(&entry.stamp).or_else(|| {
                            let image = entry.picture.as_ref()?.as_ref()?;
                            Some(widgets::upload(ui, image, 256, egui::TextureOptions::LINEAR))
                        });
                        let is_mended = !self.viewer.session.mends_of(&entry.path).is_empty();
                        let is_current = browser.current == Some(index);
                        let response = card(ui, entry, texture.as_ref(), size, is_current, is_mended);
                        if takes_clips && !is_current && offer_clips(ui, entry, &response) {
                            self.actions.push(Mend::add_clips(vec![entry.path.clone()]).into());
                        } else if response.clicked() {
                            self.actions.push(Action::File(Request::Show(entry.path.clone())));
                        }
                        self.state.thumbnails.0.extend(texture.map(|texture| (entry.stamp, texture)));
                    }
                });
            }
        });
    }
}

/// Returns whether Enter was pressed in the search field.
fn narrowing(ui: &mut Ui, browser: &mut Browser) -> bool {
    const HINT: &str = "Search";
    let mut search = browser.search().to_owned();
    let mut filter = browser.filter();
    let takes_focus = std::mem::take(&mut browser.focus);
    if takes_focus {
        ui.memory_mut(|memory| memory.request_focus(egui::Id::unique(HINT)));
    }
    let field = widgets::search_field(ui, &mut search, HINT);
    let filters = [
        (Filter::All, "All"),
        (Filter::Animated, "Animated"),
        (Filter::Broken, "Broken"),
        (Filter::MissingTextures, "Missing textures"),
        (Filter::Warnings, "Warnings"),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y -= 4.0;
        widgets::segments(ui, &mut filter, &filters);
    });
    if field.changed() || filter != browser.filter() {
        browser.narrow(search, filter);
    }
    // A field that gains and loses the keyboard within one frame does not report the loss.
    (takes_focus || field.lost_focus()) && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

fn card(
    ui: &mut Ui,
    entry: &Entry,
    texture: Option<&TextureHandle>,
    size: egui::Vec2,
    selected: bool,
    is_mended: bool,
) -> Response {
    let name = label(&file_name(&entry.path));
    let response = widgets::pressable(ui, size, &name, selected);
    let plate = response.rect.with_max_y(response.rect.bottom() - CAPTION + 3.0).shrink(3.0);
    ui.painter().rect_filled(plate, 4.0, theme::RAISED);
    if let Some(texture) = texture {
        widgets::picture(ui, texture, Rect::from_center_size(plate.center(), egui::Vec2::splat(plate.height())));
    } else if let Some(Finding::Broken(_)) = entry.finding {
        widgets::glyph(ui, plate.center(), icons::FILE_X, 26.0, theme::RED);
    } else if let Some(Finding::Model(Counts { triangles: 0, clips: 1.., .. })) = entry.finding {
        widgets::glyph(ui, plate.center(), icons::FILM, 26.0, theme::WEAK);
    } else {
        widgets::glyph(ui, plate.center(), icons::BOX, 26.0, theme::HOVERED);
    }
    if let Some(Finding::Model(counts)) = entry.finding {
        let room = plate.shrink(3.0);
        badge(ui, room, Align2::RIGHT_TOP, icons::TRIANGLE_ALERT, counts.warnings, theme::AMBER);
        badge(ui, room, Align2::RIGHT_BOTTOM, icons::IMAGE_OFF, counts.missing_textures, theme::RED);
        badge(ui, room, Align2::LEFT_BOTTOM, icons::PLAY, counts.clips, theme::TEXT);
    }
    if is_mended {
        widgets::glyph(ui, plate.left_top() + vec2(10.0, 10.0), icons::WRENCH, 11.0, theme::GREEN);
    }
    let caption = widgets::cut_in_the_middle(ui, &name, theme::SMALL, size.x - 8.0);
    let middle: Pos2 = pos2(plate.center().x, plate.bottom().midpoint(response.rect.bottom()));
    ui.painter().galley(middle - caption.size() / 2.0, caption, theme::TEXT);
    response.on_hover_ui(|ui| describe(ui, entry))
}

/// A button on a file that has only animations, and a menu on any that has some. Returns whether either was used.
fn offer_clips(ui: &mut Ui, entry: &Entry, card: &Response) -> bool {
    const OFFER: &str = "Add its animations to the open model";
    let Some(Finding::Model(Counts { clips: 1.., triangles, .. })) = entry.finding else { return false };
    let mut is_taken = false;
    card.context_menu(|ui| is_taken = ui.button(OFFER).clicked());
    if triangles == 0 {
        let side = ui.spacing().interact_size.y + 2.0;
        let place = Align2::LEFT_TOP.align_size_within_rect(vec2(side, side), card.rect.shrink(5.0));
        let button = ui.place(place, egui::Button::new(icons::FILE_PLUS).fill(theme::PRIMARY));
        let name = format!("Add the animations of {}", label(&file_name(&entry.path)));
        is_taken |= button.accessible_name(name).on_hover_text(OFFER).clicked();
    }
    is_taken
}

fn badge(ui: &Ui, room: Rect, corner: Align2, icon: &str, count: usize, color: Color32) {
    if count > 0 {
        let text = ui.painter().layout_no_wrap(format!("{icon} {count}"), egui::FontId::proportional(10.0), color);
        let rect = corner.align_size_within_rect(text.size() + vec2(8.0, 4.0), room);
        ui.painter().rect_filled(rect, 4.0, Color32::from_black_alpha(170));
        ui.painter().galley(rect.min + vec2(4.0, 2.0), text, color);
    }
}

fn describe(ui: &mut Ui, entry: &Entry) {
    ui.label(widgets::strong(label(&entry.path.to_string_lossy())));
    match &entry.finding {
        Some(Finding::Model(counts)) => {
            let clips = counted(counts.clips, "animation", "animations");
            ui.label(format!("{}, {clips}", counted(counts.triangles, "triangle", "triangles")));
            for (count, one, many, color) in [
                (counts.missing_textures, "texture is missing", "textures are missing", theme::RED),
                (counts.warnings, "warning needs you", "warnings need you", theme::AMBER),
                (counts.handled, "oddity was handled", "oddities were handled", theme::WEAK),
            ] {
                if count > 0 {
                    ui.colored_label(color, counted(count, one, many));
                }
            }
        }
        Some(Finding::Broken(error)) => _ = ui.colored_label(theme::RED, label(error.message())),
        None => {}
    }
}
