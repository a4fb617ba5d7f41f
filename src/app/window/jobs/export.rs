//! Exports one model, or a folder of them.

use std::path::Path;

use crate::app::viewer::{ExportSettings, Progress, Report, Source};
use crate::app::window::host::{Outbox, breathe};
use crate::diagnostic::{Printable, Result, counted};
use crate::export::{self, Job, Written};
use crate::files::MemoryFiles;

pub(super) async fn one(
    source: Source,
    settings: ExportSettings,
    mut outbox: Outbox,
    progress: &Progress,
) -> Result<Report> {
    progress.expect(2);
    let asset = source.loader.load_asset(&source.path)?;
    progress.step()?;
    breathe().await;
    let name = outbox.name().to_owned();
    let written = outbox.put_asset(&settings.exporter(), &asset, &name)?;
    Ok(Report {
        headline: format!("Saved {}", outbox.finish()?),
        errors: Vec::new(),
        losses: losses(&written).collect(),
        saved: vec![(source.path, source.mends)],
    })
}

/// The outputs lie as the models do below `root`. A model that fails does not stop the others.
pub(super) async fn all(
    sources: Vec<Source>,
    root: &Path,
    settings: ExportSettings,
    mut outbox: Outbox,
    progress: &Progress,
) -> Result<Report> {
    let count = sources.len();
    let memory = MemoryFiles::new();
    let models = sources.iter().map(|source| export::Source::file(&source.loader, &source.path).below(root));
    let job = Job::tree(settings.exporter(), models, "").in_memory(&memory);
    let exported = job.run_pausing(progress, |_, written| losses(&written).collect::<Vec<_>>(), breathe).await;
    for (name, bytes) in memory.all() {
        outbox.put(&[(name, bytes.to_vec())], &[])?;
    }
    let mut report = Report::default();
    for model in exported.models {
        let shown = Printable(&model.output.to_string_lossy()).to_string();
        match model.result {
            Ok(losses) => {
                report.losses.extend(losses.iter().map(|loss| format!("{shown}: {loss}")));
                report.saved.push((model.input, sources[model.source].mends.clone()));
            }
            Err(error) => report.errors.push(error.in_file(&model.input).to_string()),
        }
    }
    let outcome = if progress.is_cancelled() { "Cancelled after saving" } else { "Saved" };
    report.headline = match report.saved.len() {
        0 => "Nothing was saved".into(),
        saved => format!("{outcome} {saved} of {} in {}", counted(count, "model", "models"), outbox.finish()?),
    };
    Ok(report)
}

/// A game that plays one timeline needs to be told where each clip lies on it.
fn losses(written: &Written) -> impl Iterator<Item = String> {
    let warnings = written.warnings.iter().map(|warning| warning.explanation());
    let sections = written.sections.iter().map(|section| format!("on the joined timeline: {section}"));
    warnings.chain(sections).map(|line| Printable(&line).to_string())
}

impl export::Progress for Progress {
    fn expect(&self, steps: usize) {
        Progress::expect(self, steps);
    }

    fn step(&self) {
        // The job asks by itself whether it is cancelled.
        let _ = Progress::step(self);
    }

    fn is_cancelled(&self) -> bool {
        Progress::is_cancelled(self)
    }
}
