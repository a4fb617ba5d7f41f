//! The dialogs for exporting, and for the command that does the same.

use egui::{Frame, Label, Ui};

use super::dialogs::buttons;
use super::widgets::{self, heading, label, note};
use super::{Panel, theme};
use crate::app::command_line::{command_line, command_with_mends};
use crate::app::viewer::{Action, Effect, ExportSettings, MENDS_FILE, Notice, Size, Task, file_name};
use crate::asset::Encoding;
use crate::diagnostic::counted;
use crate::export::{Engine, Format};

const ENCODINGS: [(Encoding, &str); 4] = [
    (Encoding::Text, "Text"),
    (Encoding::Binary, "Binary"),
    (Encoding::CompressedText, "Compressed text"),
    (Encoding::CompressedBinary, "Compressed binary"),
];

fn about(format: Format) -> &'static str {
    match format.extension() {
        "glb" => "glTF in one file, with textures, skins and clips. For Blender, Godot and the web.",
        "gltf" => "glTF as text, with its data and textures beside it.",
        "fbx" => "FBX, with textures, skins and clips. For Unity, Unreal and Maya.",
        "obj" => "One pose, with its materials and textures beside it. It has no clips.",
        "b3d" => "Blitz3D's format, with all clips on one timeline. For Luanti and Blitz3D.",
        _ => "A repaired DirectX file, as it is or as an engine needs it.",
    }
}

#[derive(Default)]
pub(super) struct Form {
    settings: ExportSettings,
    /// The format of an original that was last offered.
    offered: Option<Format>,
    is_posed: bool,
}

impl Panel<'_> {
    pub(super) fn export_dialog(&mut self, ui: &mut Ui, whole_folder: bool) {
        let name = label(&self.viewer.session.name().unwrap_or_default());
        self.title(ui, &if whole_folder { "Export the folder".into() } else { format!("Export {name}") });
        self.choose_format(ui);
        self.choose_size(ui);
        let hidden = self.viewer.edits_for_hidden().len();
        if hidden > 0 {
            note(ui, format!("{} left out of {name}.", counted(hidden, "hidden part is", "hidden parts are")));
        }
        if !whole_folder {
            let settings = self.choose_pose(ui);
            let missing = self.missing_textures().len();
            if missing > 0 {
                ui.colored_label(theme::AMBER, format!("{} missing.", counted(missing, "texture is", "textures are")));
            }
            return self.confirm(ui, "Export as…", Some(Action::Effect(Effect::Save(Task::Export(settings)))));
        }
        if !self.viewer.opened_folders.is_empty() {
            let tip = "Maps, lists, sounds and all else in the folder, so that the export can take its place";
            ui.checkbox(&mut self.state.export.settings.copy_rest, "Copy the other files too").on_hover_text(tip);
        }
        let settings = self.state.export.settings;
        note(ui, "The models that the browser lists go into a new folder, inside the one that you choose.");
        let count = self.viewer.browser.rows().len();
        let text = format!("Export {}…", counted(count, "model", "models"));
        self.confirm(ui, &text, (count > 0).then_some(Action::Effect(Effect::Save(Task::ExportFolder(settings)))));
    }

    fn choose_format(&mut self, ui: &mut Ui) {
        let form = &mut self.state.export;
        let original = self.viewer.original_format();
        if std::mem::replace(&mut form.offered, original) != original
            && let Some(format) = original
        {
            form.settings = ExportSettings { format, copy_textures: false, ..ExportSettings::default() };
        }
        choose_format(ui, &mut form.settings);
    }

    /// The settings for the model on the screen. An output without animation can have its pose.
    fn choose_pose(&mut self, ui: &mut Ui) -> ExportSettings {
        let form = &mut self.state.export;
        let playback = &self.viewer.playback;
        let is_still =
            form.settings.format == Format::Obj || form.settings.engine.is_some_and(|engine| !engine.plays_animation());
        let mut settings = form.settings;
        if is_still && let Some(clip) = playback.player.clip() {
            ui.checkbox(&mut form.is_posed, "In the pose on the screen, not at rest");
            let seconds = playback.player.tick() / playback.model().clips()[clip.index()].ticks_per_second();
            settings.pose = form.is_posed.then_some((clip, seconds));
        }
        settings
    }

    fn choose_size(&mut self, ui: &mut Ui) {
        let size = &mut self.state.export.settings.size;
        let [height, factor] = match *size {
            Size::Own => [1.8, 1.0],
            Size::Height(height) => [height, 1.0],
            Size::Scale(factor) => [1.8, factor],
        };
        heading(ui, "Size");
        ui.horizontal_wrapped(|ui| {
            for (choice, name) in
                [(Size::Own, "As it is"), (Size::Height(height), "Height"), (Size::Scale(factor), "Scale")]
            {
                ui.selectable_value(size, choice, egui::RichText::new(name).size(12.0));
            }
            if let Size::Height(value) | Size::Scale(value) = size {
                let pace = f64::from(*value) / 100.0;
                let typed =
                    widgets::number_field(ui, "Size", (*value).into(), |field| field.range(1e-4..=1e6).speed(pace));
                *value = typed.map_or(*value, |typed| typed as f32);
            }
        });
    }

    pub(super) fn command_dialog(&mut self, ui: &mut Ui) {
        self.title(ui, "The same, as a command");
        self.choose_format(ui);
        self.choose_size(ui);
        let settings = self.choose_pose(ui);
        let Some(source) = self.viewer.source(settings.size) else { return self.perform(Action::CloseDialog) };
        let output = self.viewer.export_name(settings.format);
        let export = (&settings.exporter(), output.as_path());
        let with_flags = command_line(&source.loader, &source.path, self.viewer.playback.model(), export);
        let needs_file = with_flags.is_none();
        let mends = self.viewer.browser.folder.join(MENDS_FILE);
        let command = with_flags.unwrap_or_else(|| command_with_mends(&source.loader, &source.path, &mends, export));
        Frame::new().fill(theme::SUNKEN).corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.take_available_width();
            ui.add(Label::new(label(&command)).wrap().selectable(true));
        });
        note(ui, format!("It writes {} into the current folder.", label(&file_name(&output))));
        if needs_file {
            note(ui, "Flags cannot say all of these mends, so save them as that file first.");
        }
        buttons(ui, |ui| {
            if widgets::primary(ui, true, "Copy").clicked() {
                ui.ctx().copy_text(command);
                self.viewer.notice = Some(Notice::Plain("The command was copied.".into()));
                self.perform(Action::CloseDialog);
            }
            if needs_file {
                self.on_click(ui.button("Save the mends…"), Action::Effect(Effect::Save(Task::Mends(settings.size))));
            }
        });
    }
}

fn choose_format(ui: &mut Ui, settings: &mut ExportSettings) {
    let extension = settings.format.extension();
    let mut formats: Vec<Format> = Format::all().collect();
    formats.dedup_by_key(|format| format.extension());
    ui.columns(formats.len(), |columns| {
        for (ui, format) in columns.iter_mut().zip(formats.iter().copied()) {
            let name = &format!(".{}", format.extension());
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
    note(ui, about(settings.format));
    let takes =
        |engine: &Engine| engine.formats().iter().any(|format| format.extension() == settings.format.extension());
    let engines: Vec<_> =
        Engine::ALL.iter().copied().filter(takes).map(|engine| (Some(engine), engine.name())).collect();
    if !engines.is_empty() {
        heading(ui, "For");
        widgets::segments(ui, &mut settings.engine, &[&[(None, "Any")], &engines[..]].concat());
    }
    let Format::X(mut encoding) = settings.format else { return };
    let is_read = |encoding| settings.engine.is_none_or(|engine| engine.reads(encoding));
    heading(ui, "Encoding");
    widgets::segments(ui, &mut encoding, &ENCODINGS.into_iter().filter(|choice| is_read(choice.0)).collect::<Vec<_>>());
    settings.format = Format::X(if is_read(encoding) { encoding } else { Encoding::Text });
    match settings.engine {
        None => _ = ui.checkbox(&mut settings.copy_textures, "Copy the textures beside it"),
        Some(Engine::Bve) => _ = ui.checkbox(&mut settings.dds, "Write the textures as DDS"),
        Some(_) => {}
    }
}
