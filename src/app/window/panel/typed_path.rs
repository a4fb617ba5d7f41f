//! The dialog that takes a path where the desktop has no file dialog.

use std::path::PathBuf;

use egui::Ui;

use super::dialogs::first_field;
use super::widgets::note;
use super::{Panel, theme};
use crate::app::viewer::{Action, Dialog, Effect, PathQuestion, PathUse};

impl Panel<'_> {
    pub(super) fn path_dialog(&mut self, ui: &mut Ui, mut question: PathQuestion) {
        self.title(ui, question.title);
        first_field(ui, "Path", &mut question.text);
        let path = typed_path(&question.text);
        let files = &self.viewer.session.wanted.loader.files;
        let (is_file, is_folder) = (files.is_file(&path), files.is_folder(&path));
        let (button, fault) = match question.usage {
            PathUse::Read => ("Open", (!is_file && !is_folder).then_some("There is no such file or folder.")),
            PathUse::Folder => ("Choose", (!is_folder).then_some("There is no such folder.")),
            PathUse::Write if is_file => ("Replace", None),
            PathUse::Write => ("Save", is_folder.then_some("This is a folder. Add the file's name.")),
        };
        let is_typed = !path.as_os_str().is_empty();
        let replaces = question.usage == PathUse::Write && is_file;
        if is_typed && let Some(fault) = fault {
            ui.colored_label(theme::AMBER, fault);
        } else if replaces {
            ui.colored_label(theme::AMBER, "A file of this name exists.");
        } else {
            note(ui, "Type or paste a path. For a file dialog, install xdg-desktop-portal or zenity.");
        }
        self.viewer.dialog = Some(Dialog::Path(question));
        // Enter in the field finishes, unless a file would be replaced.
        self.state.was_typing = replaces;
        self.confirm(ui, button, (is_typed && fault.is_none()).then_some(Action::Effect(Effect::Typed(path))));
    }
}

/// A path as it is pasted from a shell or a file manager: perhaps in quotes, or from `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
