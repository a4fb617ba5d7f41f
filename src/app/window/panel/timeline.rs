//! The bar along the bottom: clips, the scrub bar and the way of playing.

use egui::{Color32, DragValue, Rangef, RichText, Sense, Stroke, Ui, pos2, vec2};

use super::Panel;
use crate::app::viewer::{Action, Step};
use crate::diagnostic::Printable;

impl Panel<'_> {
    fn step(&mut self, step: Step) {
        self.actions.push(Action::TimeArgs(step));
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            self.button(ui, "⏮", Action::TimeArgs(Step::PreviousKey));
            let running = self.viewer.timeline.playing && !self.viewer.playback.player.finished();
            self.bind(
                ui.add(egui::Button::new(if running { "⏸" } else { "▶" }).min_size(vec2(36.0, 0.0))),
                Action::TimeArgs(Step::PlayOrPause),
            );
            self.button(ui, "⏭", Action::TimeArgs(Step::NextKey));
            self.clip_list(ui);
            self.bind(ui.selectable_label(self.viewer.timeline.loops(), "Loop"), Action::TimeArgs(Step::LoopOrOnce));
            self.bind(ui.selectable_label(self.viewer.timeline.reverse, "Reverse"), Action::TimeArgs(Step::Reverse));
            self.rates(ui);
        });
        let (timeline, playback) = (&self.viewer.timeline, &self.viewer.playback);
        let (tick, end, rate) =
            (playback.player.tick(), playback.player.span().end, timeline.ticks_per_second(playback));
        let (seconds, ticks) = (format!("{:.2}", end / rate), format!("{end:.0}"));
        let (first, second) = (seconds.len(), ticks.len());
        let readout = format!("{:first$.2} / {seconds} s   tick {:second$.0} / {ticks}", tick / rate, tick.floor());
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.label(RichText::new(readout).monospace().size(11.0));
                self.scrub_bar(ui);
            });
        });
        ui.add_space(2.0);
    }

    fn clip_list(&mut self, ui: &mut Ui) {
        let playback = &self.viewer.playback;
        let (clips, current) = (playback.model().clips(), playback.player.clip());
        let (Some(current), [_, _, ..]) = (current, &playback.clips[..]) else { return };
        let mut chosen = current;
        let name = |index: usize| Printable(clips[index].name()).to_string();
        let list = egui::ComboBox::from_id_salt("clips")
            .selected_text(name(current.index()))
            .width(140.0)
            .height(400.0)
            .truncate();
        list.show_ui(ui, |ui| {
            for &clip in &playback.clips {
                ui.selectable_value(
                    &mut chosen,
                    clip,
                    format!("{}   {:.2} s", name(clip.index()), clips[clip.index()].seconds()),
                );
            }
        })
        .response
        .on_hover_text("The clip (W for the next)");
        if chosen != current {
            self.step(Step::Clip(chosen));
        }
    }

    fn rates(&mut self, ui: &mut Ui) {
        let timeline = &self.viewer.timeline;
        let (mut speed, mut rate, edited) =
            (timeline.speed, timeline.ticks_per_second(&self.viewer.playback), timeline.rate.is_some());
        let field =
            DragValue::new(&mut speed).range(0.0..=64.0).clamp_existing_to_range(false).speed(0.01).max_decimals(3);
        if ui.add(field.prefix("Speed ").suffix("×")).on_hover_text("Drag, or click to type (- and +)").changed() {
            self.step(Step::Speed(speed));
        }
        let pace = rate / 200.0;
        let field = DragValue::new(&mut rate)
            .range(0.01..=1e6)
            .clamp_existing_to_range(false)
            .speed(pace)
            .custom_formatter(|rate, _| ((rate * 100.0).round() / 100.0).to_string())
            .max_decimals(2);
        if ui.add(field.suffix(" ticks/s")).on_hover_text("The tick rate. Drag, or click to type").changed() {
            self.step(Step::Rate(Some(rate)));
        }
        if edited && ui.button("Reset").on_hover_text("Back to the file's own rate").clicked() {
            self.step(Step::Rate(None));
        }
    }

    fn scrub_bar(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 22.0), Sense::click_and_drag());
        let (span, track) = (self.viewer.playback.player.span(), rect.x_range().shrink(4.0));
        let length = (span.end - span.start).max(f64::MIN_POSITIVE);
        let x_of = |tick: f64| egui::lerp(track, ((tick - span.start) / length) as f32);
        let (painter, visuals, now) = (ui.painter(), ui.visuals(), x_of(self.viewer.playback.player.tick()));
        painter.rect_filled(rect, 3.0, visuals.extreme_bg_color);
        painter.rect_filled(rect.with_max_x(now), 3.0, visuals.selection.bg_fill.gamma_multiply(0.7));
        // Marks closer than a few points would only be a smear.
        let (keys, marks) = (&self.viewer.timeline.keys, Rangef::new(rect.bottom() - 8.0, rect.bottom() - 2.0));
        let mut next = 0;
        while let Some(&key) = keys.get(next) {
            painter.vline(x_of(key), marks, Stroke::new(1.0, Color32::from_rgb(230, 190, 90)));
            next += keys[next..].partition_point(|&later| x_of(later) < x_of(key) + 3.0).max(1);
        }
        painter.line_segment([pos2(now, rect.top()), pos2(now, rect.bottom())], Stroke::new(2.0, Color32::WHITE));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.step(Step::Seek(span.start + length * f64::from((pointer.x - track.min) / track.span())));
        }
    }
}
