//! Small parts that the panel is made of.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, DragValue, FontId, Galley, Label, Pos2, Rect, Response, RichText, Sense, TextEdit, Ui,
};
use egui::{WidgetInfo, accesskit::Role, pos2, vec2};

use super::{icons, theme};
use crate::diagnostic::{Printable, or_no_name};
use crate::scene::Image;

/// Text from a file, for a label.
pub(super) fn label(name: &str) -> String {
    Printable(or_no_name(name)).to_string()
}

/// 12345 as "12,345".
pub(super) fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// About four digits of a number of any size.
pub(super) fn number(value: f32) -> String {
    let decimals = match value.abs() {
        0.0 => return "0".into(),
        ..0.001 | 1e7.. => return format!("{value:.2e}"),
        ..10.0 => 3,
        ..100.0 => 2,
        ..1000.0 => 1,
        _ => return format!("{value:.0}"),
    };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub(super) fn row_height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y - 3.0
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    let caps = RichText::new(text.to_uppercase()).font(theme::bold(10.5)).extra_letter_spacing(0.7);
    ui.add(Label::new(caps.color(theme::WEAK)).truncate());
}

pub(super) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(13.0))
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(12.0).color(theme::WEAK)).wrap())
}

/// What stands in a list that has nothing.
pub(super) fn empty(ui: &mut Ui, icon: RichText, text: &str) {
    ui.add_space(18.0);
    ui.vertical_centered(|ui| {
        ui.label(icon.size(24.0));
        note(ui, text);
    });
}

pub(super) fn primary(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    ui.add_enabled(enabled, Button::new(strong(text).color(Color32::WHITE)).fill(theme::PRIMARY))
}

/// A clickable area with a name, filled while it is selected or under the pointer.
pub(super) fn pressable(ui: &mut Ui, size: egui::Vec2, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    if selected || response.hovered() {
        ui.painter().rect_filled(rect, 5.0, if selected { theme::SELECTED } else { theme::RAISED });
    }
    response
}

pub(super) fn icon_button(ui: &mut Ui, icon: &str, name: &str, on: bool) -> Response {
    let response = pressable(ui, egui::Vec2::splat(ui.spacing().interact_size.y + 2.0), name, on);
    let color = if on || response.hovered() { Color32::WHITE } else { theme::TEXT.lerp_to_gamma(theme::WEAK, 0.4) };
    glyph(ui, response.rect.center(), icon, 14.5, color);
    response
}

pub(super) fn glyph(ui: &Ui, centre: Pos2, icon: &str, size: f32, color: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon, FontId::proportional(size), color);
}

/// One line, cut short with an ellipsis at `width`.
pub(super) fn elided(ui: &Ui, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    ui.painter().layout_job(job)
}

/// Names of one series differ at their ends.
pub(super) fn cut_in_the_middle(ui: &Ui, name: &str, font: FontId, width: f32) -> Arc<Galley> {
    let line = |text: String| ui.painter().layout_no_wrap(text, font.clone(), theme::TEXT);
    let whole = line(name.to_owned());
    if whole.size().x <= width {
        return whole;
    }
    let letters: Vec<char> = name.chars().collect();
    let keeping = |count: usize| {
        let (start, end) = (&letters[..count * 2 / 5], &letters[letters.len() - (count - count * 2 / 5)..]);
        line([start, &['…'], end].concat().into_iter().collect())
    };
    let counts: Vec<usize> = (1..letters.len()).collect();
    keeping(counts.partition_point(|&count| keeping(count).size().x <= width))
}

/// A line of a list.
pub(super) struct Line<'a> {
    pub indent: f32,
    pub icon: &'a str,
    pub tint: Color32,
    pub name: &'a str,
    /// At the right.
    pub detail: &'a str,
    pub selected: bool,
}

impl Line<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let response = pressable(ui, vec2(ui.available_width(), row_height(ui)), self.name, self.selected);
        let (rect, painter) = (response.rect, ui.painter());
        let middle = rect.center().y;
        let detail = painter.text(
            pos2(rect.right() - 6.0, middle),
            Align2::RIGHT_CENTER,
            self.detail,
            theme::SMALL,
            theme::WEAK,
        );
        glyph(ui, pos2(rect.left() + self.indent + 12.0, middle), self.icon, 12.0, self.tint);
        let left = rect.left() + self.indent + 25.0;
        let name = cut_in_the_middle(ui, self.name, theme::BODY, detail.left() - 6.0 - left);
        painter.galley(pos2(left, middle - name.size().y / 2.0), name.clone(), theme::TEXT);
        if name.text() != self.name { response.on_hover_text(self.name) } else { response }
    }
}

pub(super) fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY)
}

pub(super) fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let icon = RichText::new(icons::SEARCH).color(theme::WEAK);
    ui.add(text_field(text).id(egui::Id::unique(hint)).prefix(icon).hint_text(hint)).accessible_name(hint)
}

/// One of a few choices, side by side.
pub(super) fn segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().button_padding.x = 7.0;
        for &(choice, name) in choices {
            ui.selectable_value(chosen, choice, RichText::new(name).size(12.0));
        }
    });
}

pub(super) fn keycap(ui: &mut Ui, key: &str) {
    let text = ui.painter().layout_no_wrap(key.to_owned(), theme::SMALL, theme::TEXT);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 10.0).max(19.0), 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, theme::HOVERED);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
}

/// Squares that show where a picture is clear.
pub(super) fn chequer(ui: &Ui, rect: Rect, square: f32) {
    let painter = ui.painter_at(rect);
    let seen = painter.clip_rect();
    painter.rect_filled(seen, 0.0, Color32::from_gray(84));
    for row in 0..(seen.height() / square).ceil() as u32 {
        for column in (row % 2..(seen.width() / square).ceil() as u32).step_by(2) {
            let corner = seen.min + square * vec2(column as f32, row as f32);
            painter.rect_filled(Rect::from_min_size(corner, vec2(square, square)), 0.0, Color32::from_gray(108));
        }
    }
}

pub(super) fn picture(ui: &Ui, texture: &egui::TextureHandle, rect: Rect) {
    ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}

/// Uploads an image, made smaller if a side is longer than `most`.
pub(super) fn upload(ui: &Ui, image: &Image, most: usize, options: egui::TextureOptions) -> egui::TextureHandle {
    let [width, height] = [image.width(), image.height()].map(|side| side as usize);
    let step = width.max(height).div_ceil(most);
    let rows = image.pixels().chunks(width).step_by(step);
    let pixels: Vec<[u8; 4]> = rows.flat_map(|row| row.iter().step_by(step).copied()).collect();
    let size = [width.div_ceil(step), height.div_ceil(step)];
    ui.ctx().load_texture("image", egui::ColorImage::from_rgba_unmultiplied(size, pixels.as_flattened()), options)
}

/// Inside `ScrollArea::show_rows`, brings a row into sight that need not be among those `shown`.
pub(super) fn scroll_to_row(ui: &Ui, row: usize, shown: &std::ops::Range<usize>, height: f32) {
    let top = ui.max_rect().top() + (row as f32 - shown.start as f32) * (height + ui.spacing().item_spacing.y);
    let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height);
    ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
}

type Shape<'a> = &'a dyn Fn(DragValue<'_>) -> DragValue<'_>;

/// A number that is dragged or typed. Returns the new value when the user has finished.
pub(super) fn number_field(
    ui: &mut Ui,
    name: &str,
    value: f64,
    shape: impl Fn(DragValue<'_>) -> DragValue<'_>,
) -> Option<f64> {
    let (changed, is_dragged) = drag_value(ui, name, value, &shape);
    if is_dragged { None } else { changed }
}

/// As [`number_field`], but also for each step of a drag.
pub(super) fn live_number_field(
    ui: &mut Ui,
    name: &str,
    value: f64,
    shape: impl Fn(DragValue<'_>) -> DragValue<'_>,
) -> Option<f64> {
    drag_value(ui, name, value, &shape).0
}

/// Typed digits count only once they are whole, so that a range never bends the first of them.
fn drag_value(ui: &mut Ui, name: &str, value: f64, shape: Shape<'_>) -> (Option<f64>, bool) {
    // With an id of its own, it keeps the keyboard when its neighbours come and go.
    let id = egui::Id::unique(("number", name));
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(value);
    let plain = |value: f64| ((value * 1e4).round() / 1e4).to_string();
    let field = DragValue::new(&mut shown).update_while_editing(false).clamp_existing_to_range(false);
    let field = field.custom_formatter(move |value, _| plain(value));
    let field = shape(field.custom_parser(|text| text.trim().replace(',', ".").parse().ok()));
    let response = ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| ui.add(field)).inner;
    let is_dragged = response.accessible_name(name).on_hover_text(format!("{name}: drag, or click to type")).dragged();
    if is_dragged {
        ui.data_mut(|data| data.insert_temp(id, shown));
    } else {
        ui.data_mut(|data| data.remove::<f64>(id));
    }
    ((shown.is_finite() && plain(shown) != plain(value)).then_some(shown), is_dragged)
}
