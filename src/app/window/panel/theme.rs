//! Colours, fonts and spacing.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke, Style};
use egui::{TextStyle, vec2};

pub(super) const SUNKEN: Color32 = Color32::from_rgb(0x14, 0x16, 0x1b);
pub(super) const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1f, 0x26);
pub(super) const FLOATING: Color32 = Color32::from_rgb(0x23, 0x27, 0x30);
pub(super) const RAISED: Color32 = Color32::from_rgb(0x2e, 0x33, 0x3e);
pub(super) const HOVERED: Color32 = Color32::from_rgb(0x39, 0x40, 0x4d);
pub(super) const LINE: Color32 = Color32::from_rgb(0x31, 0x36, 0x42);
pub(super) const TEXT: Color32 = Color32::from_rgb(0xdc, 0xe0, 0xe8);
pub(super) const WEAK: Color32 = Color32::from_rgb(0x98, 0xa0, 0xb0);
pub(super) const ACCENT: Color32 = Color32::from_rgb(0x5c, 0xa4, 0xff);
pub(super) const PRIMARY: Color32 = Color32::from_rgb(0x2b, 0x6f, 0xd6);
pub(super) const SELECTED: Color32 = Color32::from_rgb(0x26, 0x45, 0x72);
pub(super) const AMBER: Color32 = Color32::from_rgb(0xff, 0xc2, 0x47);
pub(super) const RED: Color32 = Color32::from_rgb(0xff, 0x7a, 0x74);
pub(super) const GREEN: Color32 = Color32::from_rgb(0x62, 0xd3, 0x92);

pub(super) const BODY: FontId = FontId::proportional(13.0);
pub(super) const SMALL: FontId = FontId::proportional(11.0);
const BOLD: &str = "bold";

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub(super) fn bar(across: i8, down: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(across, down))
}

/// For what floats over the scene.
pub(super) fn card() -> Frame {
    Frame::new().fill(FLOATING).stroke((1.0, LINE)).corner_radius(8).inner_margin(Margin::symmetric(10, 6))
}

pub(super) fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        space(style);
        paint(style);
    });
}

pub(super) fn suit_fingers(context: &Context) {
    context.all_styles_mut(|style| {
        style.spacing.interact_size.y = 36.0;
        style.spacing.icon_width = 20.0;
        style.interaction.resize_grab_radius_side = 10.0;
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let regular = FontData::from_static(include_bytes!("../../../../data/fonts/Inter-Regular.ttf"));
    let bold = FontData::from_static(include_bytes!("../../../../data/fonts/Inter-SemiBold.ttf"));
    let icons = FontData::from_static(include_bytes!("../../../../data/fonts/Lucide.ttf"));
    let icons = icons.tweak(egui::FontTweak { scale: 1.1, y_offset_factor: 0.14, ..Default::default() });
    for (name, data) in [("regular", regular), (BOLD, bold), ("icons", icons)] {
        fonts.font_data.insert(name.into(), Arc::new(data));
    }
    for (family, first) in [
        (FontFamily::Proportional, "regular"),
        (FontFamily::Monospace, "regular"),
        (FontFamily::Name(BOLD.into()), BOLD),
    ] {
        fonts.families.insert(family, vec![first.into(), "icons".into()]);
    }
    fonts
}

fn space(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Monospace, BODY),
        (TextStyle::Heading, bold(16.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.interact_size = vec2(26.0, 26.0);
    style.spacing.menu_margin = Margin::same(6);
    style.spacing.window_margin = Margin::same(16);
    style.spacing.icon_width = 16.0;
    style.spacing.icon_spacing = 7.0;
    style.spacing.tooltip_width = 420.0;
    #[cfg(debug_assertions)]
    {
        style.debug.warn_if_rect_changes_id = false;
    }
}

fn paint(style: &mut Style) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = FLOATING;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = 10.into();
    visuals.menu_corner_radius = 8.into();
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = SUNKEN;
    visuals.weak_text_color = Some(WEAK);
    visuals.warn_fg_color = AMBER;
    visuals.error_fg_color = RED;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(0xcf, 0xe4, 0xff));
    visuals.text_cursor.stroke.color = ACCENT;
    // A cursor that blinks would keep the whole scene drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, RAISED, TEXT),
        (&mut widgets.hovered, HOVERED, Color32::WHITE),
        (&mut widgets.active, SELECTED, Color32::WHITE),
        (&mut widgets.open, HOVERED, Color32::WHITE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.4, text);
        widget.corner_radius = 5.into();
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    widgets.inactive.bg_fill = HOVERED;
}
