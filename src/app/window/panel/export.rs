//! The dialogs for exporting, and for the command that does the same.

use egui::{Frame, Label, Ui};

use super::dialogs::buttons;
use super::widgets::{self, heading, label, note};
use super::{Panel, theme};
use crate::app::command_line::command_line;
use crate::app::viewer::{Action, Effect, ExportSettings, Task, file_name};
use crate::asset::Encoding;
use crate::diagnostic::counted;
use crate::export::{Engine, Format};

const FORMATS: [(Format, &str, &str); 5] = [
    (Format::Glb, ".glb", "glTF in one file, with textures, skins and clips. For Blender, Godot and the web."),
    (Format::Gltf, ".gltf", "glTF as text, with its data and textures beside it."),
    (Format::Fbx, ".fbx", "FBX, with textures, skins and clips. For Unity, Unreal and Maya."),
    (Format::Obj, ".obj", "The rest pose, with its materials and textures beside it. It has no clips."),
    (Format::X(Encoding::Text), ".x", "A repaired DirectX file, as it is or as an engine needs it."),
];
const ENCODINGS: [(Encoding, &str); 4] = [
    (Encoding::Text, "Text"),
    (Encoding::Binary, "Binary"),
    (Encoding::CompressedText, "Compressed text"),
    (Encoding::CompressedBinary, "Compressed binary"),
];

#[derive(Default)]
pub(super) struct Form {
    settings: ExportSettings,
    alike: bool,
}

impl Panel<'_> {
    pub(super) fn export_dialog(&mut self, ui: &mut Ui, whole_folder: bool) {
        let name = label(&self.viewer.session.name().unwrap_or_default());
        self.title(ui, &if whole_folder { "Export the folder".into() } else { format!("Export {name}") });
        let form = &mut self.state.export;
        choose_format(ui, &mut form.settings);
        let settings = form.settings;
        if !whole_folder {
            return self.confirm(ui, "Export as…", Some(Action::Effect(Effect::Save(Task::Export(settings)))));
        }
        if self.viewer.has_general_mends() {
            let tip = "Texture folders, guessed textures, flipped faces and standing up";
            ui.checkbox(&mut form.alike, format!("Mend the others like {name}")).on_hover_text(tip);
        }
        let task = Task::ExportFolder { settings, alike: form.alike };
        note(ui, "The models that the browser lists go into a new folder, inside the one that you choose.");
        let count = self.viewer.browser.rows().len();
        let text = format!("Export {}…", counted(count, "model", "models"));
        self.confirm(ui, &text, (count > 0).then_some(Action::Effect(Effect::Save(task))));
    }

    pub(super) fn command_dialog(&mut self, ui: &mut Ui) {
        let Some(source) = self.viewer.source() else { return self.perform(Action::CloseDialog) };
        self.title(ui, "The same, as a command");
        let settings = &mut self.state.export.settings;
        choose_format(ui, settings);
        let output = settings.file_name(&source.path);
        let command = command_line(&source.loader, &source.path, Some((&settings.exporter(), &output)));
        Frame::new().fill(theme::SUNKEN).corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.take_available_width();
            ui.add(Label::new(label(&command)).wrap().selectable(true));
        });
        note(ui, format!("It writes {} into the current folder.", label(&file_name(&output))));
        buttons(ui, |ui| {
            if widgets::primary(ui, true, "Copy").clicked() {
                ui.ctx().copy_text(command);
                self.viewer.notice = Some(crate::app::viewer::Notice::Plain("The command was copied.".into()));
                self.perform(Action::CloseDialog);
            }
        });
    }
}

fn choose_format(ui: &mut Ui, settings: &mut ExportSettings) {
    let extension = settings.format.extension();
    ui.columns(FORMATS.len(), |columns| {
        for (ui, (format, name, _)) in columns.iter_mut().zip(FORMATS) {
            let on = format.extension() == extension;
            let tile = widgets::pressable(ui, egui::vec2(ui.available_width(), 42.0), name, on);
            let edge = if on { theme::ACCENT } else { theme::HOVERED };
            ui.painter().rect_stroke(tile.rect, 5.0, (1.0, edge), egui::StrokeKind::Inside);
            ui.painter().text(tile.rect.center(), egui::Align2::CENTER_CENTER, name, theme::bold(14.0), theme::TEXT);
            if tile.clicked() && !on {
                *settings = ExportSettings { format, engine: None, ..*settings };
            }
        }
    });
    if let Some((.., about)) = FORMATS.iter().find(|format| format.0.extension() == extension) {
        note(ui, *about);
    }
    let Format::X(mut encoding) = settings.format else { return };
    heading(ui, "For");
    let engines = Engine::ALL.iter().map(|&engine| (Some(engine), engine.name()));
    widgets::segments(ui, &mut settings.engine, &[(None, "Any")].into_iter().chain(engines).collect::<Vec<_>>());
    let is_read = |encoding| settings.engine.is_none_or(|engine| engine.reads(encoding));
    heading(ui, "Encoding");
    widgets::segments(ui, &mut encoding, &ENCODINGS.into_iter().filter(|choice| is_read(choice.0)).collect::<Vec<_>>());
    settings.format = Format::X(if is_read(encoding) { encoding } else { Encoding::Text });
    if settings.engine.is_none() {
        ui.checkbox(&mut settings.copy_textures, "Copy the textures beside it");
    }
}
