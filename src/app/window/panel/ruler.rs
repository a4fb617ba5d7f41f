//! The ruler of the current clip, with its keys, its marks and the handle.

use std::ops::Range;

use egui::{Align2, Color32, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::{Panel, theme, widgets};
use crate::app::viewer::{Action, Step};
use crate::asset::edit::Section;

/// Up to this rate a tick is an author's frame, and the ruler counts ticks instead of seconds.
const FRAME_RATES: f64 = 120.0;
/// The least points from one number to the next.
const NUMBER_GAP: f64 = 56.0;
/// The height of the bar that shows where a zoomed ruler lies in its clip.
const OVERVIEW: f32 = 8.0;

/// Where ticks lie on the screen.
struct Scale {
    span: Range<f64>,
    track: Rangef,
}

impl Scale {
    fn length(&self) -> f64 {
        (self.span.end - self.span.start).max(f64::MIN_POSITIVE)
    }

    fn x(&self, tick: f64) -> f32 {
        egui::lerp(self.track, ((tick - self.span.start) / self.length()) as f32)
    }

    fn tick(&self, x: f32) -> f64 {
        self.span.start + self.length() * f64::from((x - self.track.min) / self.track.span())
    }
}

impl Panel<'_> {
    pub(super) fn ruler(&mut self, ui: &mut Ui, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Slider, true, "Timeline"));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 6.0, theme::SUNKEN);
        let (timeline, playback) = (&self.viewer.timeline, &self.viewer.playback);
        if playback.player.clip().is_none() {
            return widgets::glyph(ui, rect.center(), "The rest pose. Choose a clip to play it.", 12.0, theme::WEAK);
        }
        let scale = Scale { span: playback.player.span(), track: rect.x_range().shrink(10.0) };
        let lane = rect.with_min_y(rect.top() + (0.42 * height).clamp(17.0, 24.0));
        let now = scale.x(playback.player.tick());
        painter.rect_filled(
            Rect::from_x_y_ranges(scale.track.min..=now, lane.y_range()),
            0.0,
            theme::ACCENT.gamma_multiply(0.12),
        );
        graduate(&painter, &scale, rect.with_max_y(lane.top()), timeline.ticks_per_second(playback));
        let is_zoomed = timeline.is_zoomed();
        let moves = self.viewer.moves().to_vec();
        let band = lane.with_max_y(lane.top() + 18.0);
        let has_band = !moves.is_empty() && lane.height() > 30.0;
        keys(&painter, &scale, if has_band { lane.with_min_y(band.bottom()) } else { lane }, &timeline.keys);
        if has_band {
            self.moves(ui, &scale, band, &moves);
        }
        if let Some(marks) = self.viewer.timeline.marked(&self.viewer.playback) {
            self.mark_handles(ui, &scale, lane, marks);
        }
        let head = vec![
            pos2(now - 6.0, rect.top()),
            pos2(now + 6.0, rect.top()),
            pos2(now + 6.0, rect.top() + 8.0),
            pos2(now, rect.top() + 14.0),
            pos2(now - 6.0, rect.top() + 8.0),
        ];
        painter.vline(now, rect.y_range(), (2.0, theme::ACCENT));
        painter.add(Shape::convex_polygon(head, theme::ACCENT, Stroke::NONE));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.step(Step::Seek(scale.tick(pointer.x)));
        }
        if is_zoomed {
            self.overview(ui, &scale, rect.with_min_y(rect.bottom() - OVERVIEW));
        }
        if response.contains_pointer()
            && let Some(pointer) = ui.ctx().pointer_hover_pos()
        {
            self.wheel(ui, &scale, scale.tick(pointer.x));
        }
    }

    /// The game's moves. A click plays one.
    fn moves(&mut self, ui: &Ui, scale: &Scale, band: Rect, moves: &[Section]) {
        let painter = ui.painter_at(band);
        for (index, part) in moves.iter().enumerate() {
            let ticks = [*part.ticks.start(), *part.ticks.end()];
            let [left, right] = ticks.map(|tick| scale.x(tick.into()));
            let rect = Rect::from_x_y_ranges(left..=right.max(left + 2.0), band.y_range().shrink(2.0)).intersect(band);
            if !rect.is_positive() {
                continue;
            }
            let name = format!("{}: {} to {}", widgets::label(&part.name), ticks[0], ticks[1]);
            let response = ui.interact(rect, ui.scope_id().with(("move", index)), Sense::CLICK).on_hover_text(&name);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, &name));
            let fill = if response.hovered() { theme::PRIMARY } else { theme::SELECTED };
            painter.rect(rect, 3.0, fill, (1.0, theme::SUNKEN), egui::StrokeKind::Inside);
            if rect.width() > 34.0 {
                let text =
                    widgets::elided(ui, &widgets::label(&part.name), theme::SMALL, theme::TEXT, rect.width() - 4.0);
                painter.galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
            }
            self.on_click(response, Action::Time(Step::Move(ticks)));
        }
    }

    /// The wheel and a pinch zoom about the tick `at`, and scrolling sideways slides the ruler.
    fn wheel(&mut self, ui: &Ui, scale: &Scale, at: f64) {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        if scroll == egui::Vec2::ZERO && pinch == 1.0 {
            return;
        }
        let factor = f64::from(pinch * (scroll.y / 300.0).exp());
        let slide = scale.length() * f64::from(scroll.x / scale.track.span().max(1.0));
        self.step(Step::Range([scale.span.start, scale.span.end].map(|end| at + (end - at) / factor - slide)));
    }

    fn overview(&mut self, ui: &Ui, scale: &Scale, bar: Rect) {
        let whole = Scale { span: 0.0..self.viewer.playback.clip_ticks(), track: scale.track };
        let response = ui.interact(bar, ui.scope_id().with("overview"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::ScrollBar, true, "Part in view"));
        let part = |first: f32, last: f32| Rect::from_x_y_ranges(first..=last, bar.y_range()).expand2(vec2(2.0, -2.0));
        ui.painter().rect_filled(part(scale.track.min, scale.track.max), 2.0, theme::RAISED);
        let color = if response.hovered() { theme::TEXT } else { theme::WEAK };
        ui.painter().rect_filled(part(whole.x(scale.span.start), whole.x(scale.span.end)), 2.0, color);
        if let Some(pointer) = response.interact_pointer_pos() {
            let middle = whole.tick(pointer.x);
            self.step(Step::Range([middle - scale.length() / 2.0, middle + scale.length() / 2.0]));
        }
    }

    fn mark_handles(&mut self, ui: &Ui, scale: &Scale, lane: Rect, marks: [u32; 2]) {
        let [first, last] = marks.map(f64::from);
        let marked = Rect::from_x_y_ranges(scale.x(first)..=scale.x(last), lane.y_range());
        ui.painter_at(lane).rect_filled(marked, 0.0, theme::GREEN.gamma_multiply(0.2));
        for (is_first, x) in [(true, marked.left() - 3.0), (false, marked.right() + 3.0)] {
            if !lane.x_range().contains(x) {
                continue;
            }
            let grip = Rect::from_center_size(pos2(x, lane.center().y), vec2(6.0, lane.height()));
            ui.painter().rect_filled(grip, 2.0, theme::GREEN);
            let handle = ui.interact(grip, ui.scope_id().with(("mark", is_first)), Sense::DRAG);
            let handle = handle.on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal);
            if handle.dragged()
                && let Some(pointer) = handle.interact_pointer_pos()
            {
                let tick = scale.tick(pointer.x);
                let tick = if is_first { tick.min(last) } else { tick.max(first) }.round();
                self.step(if is_first { Step::MarkIn(Some(tick)) } else { Step::MarkOut(Some(tick)) });
                self.step(Step::Seek(tick));
            }
        }
    }
}

fn graduate(painter: &Painter, scale: &Scale, rect: Rect, rate: f64) {
    painter.hline(rect.x_range(), rect.bottom(), (1.0, theme::LINE));
    let in_ticks = rate <= FRAME_RATES;
    let unit = if in_ticks { 1.0 } else { rate };
    let least = scale.length() / unit * NUMBER_GAP / f64::from(scale.track.span().max(1.0));
    let major = round_step(least.max(if in_ticks { 1.0 } else { 0.001 }));
    let parts = if in_ticks && major < 5.0 { major } else { 5.0 };
    let step = major / parts * unit;
    for index in (scale.span.start / step).ceil() as u64..=(scale.span.end / step + 1e-6) as u64 {
        let x = scale.x(index as f64 * step).round() + 0.5;
        let is_major = index.is_multiple_of(parts as u64);
        let length = if is_major { 9.0 } else { 4.0 };
        painter.vline(x, rect.bottom() - length..=rect.bottom(), (1.0, theme::WEAK.gamma_multiply(0.55)));
        if is_major && x < rect.right() - 30.0 {
            let value = (index as f64 / parts * major * 1000.0).round() / 1000.0;
            let text = if in_ticks { value.to_string() } else { format!("{value} s") };
            painter.text(
                pos2(x + 4.0, rect.bottom() - 4.0),
                Align2::LEFT_BOTTOM,
                text,
                egui::FontId::proportional(10.0),
                theme::WEAK,
            );
        }
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= least).unwrap_or(10.0)
}

/// Diamonds, or thin marks where there are many. Marks closer than a few points would only be a smear.
fn keys(painter: &Painter, scale: &Scale, lane: Rect, keys: &[f64]) {
    let is_sparse = keys.len() as f32 * 11.0 < scale.track.span();
    let y = lane.center().y;
    let mut next = 0;
    while let Some(&key) = keys.get(next) {
        let x = scale.x(key);
        if is_sparse {
            let corners = vec![pos2(x, y - 4.5), pos2(x + 4.5, y), pos2(x, y + 4.5), pos2(x - 4.5, y)];
            painter.add(Shape::convex_polygon(corners, theme::AMBER, (1.0, Color32::from_black_alpha(140))));
        } else {
            painter.vline(x.round() + 0.5, y - 4.0..=y + 4.0, (1.0, theme::AMBER.gamma_multiply(0.7)));
        }
        next += keys[next..].partition_point(|&later| scale.x(later) < x + 3.0).max(1);
    }
}
