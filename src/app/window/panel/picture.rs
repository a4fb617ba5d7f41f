//! The dialog for saving a still, a GIF or a sprite sheet.

use egui::{DragValue, Grid, Ui};

use super::widgets::{self, note};
use super::{Panel, theme};
use crate::app::viewer::{Action, Effect, PictureKind, PictureSettings, Task};
use crate::render::Capture;

#[derive(Default)]
pub(super) struct Form(Option<PictureSettings>);

impl Form {
    /// The next dialog starts from the window's size again, unless a GIF or a sheet was being made.
    pub fn close(&mut self) {
        self.0.take_if(|settings| settings.kind == PictureKind::Still && !settings.transparent);
    }
}

fn defaults(kind: PictureKind, [width, height]: [u32; 2]) -> PictureSettings {
    let size = match kind {
        PictureKind::Still => [width, height],
        PictureKind::Gif => [480, (480 * height / width.max(1)).clamp(120, 960)],
        PictureKind::Sheet => [128, 128],
    };
    PictureSettings::new(kind, size)
}

impl Panel<'_> {
    pub(super) fn picture_dialog(&mut self, ui: &mut Ui) {
        self.title(ui, "Save a picture");
        let (viewport, is_sprite) = (self.viewer.viewport(), self.viewer.is_sprite());
        let is_still = self.viewer.playback.player.seconds() == 0.0;
        let kept = self.state.picture.0.filter(|kept| !is_sprite || kept.kind != PictureKind::Sheet);
        let mut settings = kept.unwrap_or(defaults(PictureKind::Still, viewport));
        let mut kind = settings.kind;
        let kinds = [(PictureKind::Still, "PNG"), (PictureKind::Gif, "GIF"), (PictureKind::Sheet, "Sprite sheet")];
        widgets::segments(ui, &mut kind, &kinds[..if is_sprite { 2 } else { 3 }]);
        if kind != settings.kind {
            settings = defaults(kind, viewport);
            settings.turntable = is_still;
            settings.frames = if is_still { 1 } else { settings.frames };
        }
        Grid::new("picture").spacing([14.0, 6.0]).show(ui, |ui| fields(ui, &mut settings));
        ui.checkbox(&mut settings.transparent, "Transparent background");
        if kind == PictureKind::Gif && !is_sprite {
            ui.checkbox(&mut settings.turntable, "Circle the model");
        }
        let [width, height] = settings.size;
        let whole = if kind == PictureKind::Sheet {
            [width * settings.frames, height * settings.directions]
        } else {
            [width, height]
        };
        let checked = Capture::check_size(whole);
        match (&checked, kind) {
            (Err(error), _) => ui.colored_label(theme::AMBER, error.message()),
            (_, PictureKind::Still) => note(ui, "This moment, as the camera sees it, without the selection."),
            (_, PictureKind::Gif) => note(ui, "One loop of what the timeline shows, at its speed."),
            (_, PictureKind::Sheet) => note(
                ui,
                format!(
                    "{} × {} pixels and Aseprite's JSON. The first row is seen from the camera's side.",
                    whole[0], whole[1]
                ),
            ),
        };
        self.state.picture.0 = Some(settings);
        self.confirm(ui, "Save…", checked.ok().map(|()| Action::Effect(Effect::Save(Task::Picture(settings)))));
    }
}

fn fields(ui: &mut Ui, settings: &mut PictureSettings) {
    ui.label(if settings.kind == PictureKind::Sheet { "Cell" } else { "Size" });
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut settings.size[0]).range(8..=16_384).update_while_editing(false))
            .accessible_name("Width");
        ui.weak("×");
        ui.add(DragValue::new(&mut settings.size[1]).range(8..=16_384).update_while_editing(false))
            .accessible_name("Height");
        if ui.button("Half").clicked() {
            settings.size = settings.size.map(|side| side / 2);
        }
        if ui.button("Double").clicked() {
            settings.size = settings.size.map(|side| side * 2);
        }
    });
    ui.end_row();
    let mut row = |name: &str, field: DragValue<'_>| {
        ui.label(name);
        ui.add(field).accessible_name(name);
        ui.end_row();
    };
    match settings.kind {
        PictureKind::Still => {}
        PictureKind::Gif => row("Frames a second", DragValue::new(&mut settings.fps).range(1.0..=50.0).max_decimals(0)),
        PictureKind::Sheet => {
            row("Frames", DragValue::new(&mut settings.frames).range(1..=4096));
            row("Directions", DragValue::new(&mut settings.directions).range(1..=16));
        }
    }
}
