//! Exports one model, or a folder of them.

use std::path::{Path, PathBuf};

use crate::app::viewer::{ExportSettings, Progress, Report, Source, file_name, sentence, without_flags};
use crate::app::window::host::{Outbox, yield_to_page};
use crate::asset::Asset;
use crate::diagnostic::{Cause, Printable, Result, Urgency, Warning, counted, last_part, listed};
use crate::export::{self, Job, Outcome, Ranges, RangesStyle, Saved};
use crate::files::{self, MemoryFiles};

/// Where the models of a folder's export lie.
pub(super) struct Folders {
    /// The folders and zips that the user opened.
    pub opened: Vec<PathBuf>,
    /// It holds all the models.
    pub common: PathBuf,
}

/// What there is to say of a model that was written.
struct Remarks {
    missing: Vec<String>,
    ranges: Ranges,
    changes: Vec<String>,
    losses: Vec<Warning>,
}

impl Remarks {
    fn of(asset: &Asset, saved: Saved) -> Self {
        let is_missing = |texture: &&crate::Texture| !texture.optional && texture.file.is_none();
        let missing = asset.textures.iter().filter(is_missing).map(|texture| last_part(texture.name()).to_owned());
        let mut losses = saved.warnings;
        losses.retain(|warning| warning.urgency() != Urgency::MissingTexture);
        Self { missing: missing.collect(), ranges: saved.ranges, changes: asset.changes().to_vec(), losses }
    }
}

pub(super) async fn one(
    source: Source,
    settings: ExportSettings,
    mut outbox: Outbox,
    progress: &Progress,
) -> Result<Report> {
    outbox.folder().map(files::create_folder).transpose()?;
    let path = outbox.folder().unwrap_or(Path::new("")).join(outbox.name());
    let job = Job::model(settings.exporter(), export::Source::new(&source.path, || source.load()), path);
    let exported = run(job, &mut outbox, progress).await?.models.pop();
    let Some(exported) = exported else { return Ok(Report::new("Cancelled. Nothing was saved.")) };
    let remarks = exported.result?;
    let ranges = remarks.ranges.text(RangesStyle::for_engine(settings.engine));
    let printable = |lines: &[String]| lines.iter().map(|line| Printable(line).to_string()).collect();
    Ok(Report {
        missing: printable(&remarks.missing),
        ranges: if remarks.ranges.is_empty() { Vec::new() } else { ranges.lines().map(str::to_owned).collect() },
        changes: printable(&remarks.changes),
        losses: Cause::within(&remarks.losses).iter().map(line).collect(),
        saved: vec![(source.path, source.mends)],
        ..Report::new(format!("Saved {}", outbox.finish()?))
    })
}

/// The outputs lie as the models do. A model that fails does not stop the others.
pub(super) async fn all(
    mut sources: Vec<Source>,
    folders: &Folders,
    settings: ExportSettings,
    mut outbox: Outbox,
    progress: &Progress,
) -> Result<Report> {
    let Some(first) = sources.first() else { return Ok(Report::new("Nothing was saved")) };
    let shared = first.loader.textures.shared_by_batch(sources.len());
    for source in &mut sources {
        source.loader.textures = shared.clone();
    }
    let opened = |source: &Source| folders.opened.iter().find(|folder| source.path.starts_with(folder));
    let models = sources.iter().map(|source| {
        export::Source::new(&source.path, || source.load()).below(opened(source).unwrap_or(&folders.common))
    });
    let mut job = Job::tree(settings.exporter(), models, outbox.folder().unwrap_or(Path::new("")));
    job = job.keep_folder_names(folders.opened.len() > 1);
    if sources.iter().all(|source| opened(source).is_some()) {
        job = job.rest(&sources[0].loader, settings.copy_rest);
    }
    let outcome = run(job, &mut outbox, progress).await?;
    let mut report = report_of(&outcome, &sources);
    let verb = if progress.is_cancelled() { "Cancelled after saving" } else { "Saved" };
    let others = match outcome.copied {
        0 => String::new(),
        copied => format!(" and {}", counted(copied, "other file", "other files")),
    };
    report.headline = match report.saved.len() {
        0 => "Nothing was saved".into(),
        saved => {
            format!("{verb} {saved} of {}{others} in {}", counted(sources.len(), "model", "models"), outbox.finish()?)
        }
    };
    Ok(report)
}

/// Where the outbox is no folder, the files are made in memory.
async fn run(job: Job<'_>, outbox: &mut Outbox, progress: &Progress) -> Result<Outcome<Remarks>> {
    let memory = MemoryFiles::new();
    let job = if outbox.folder().is_some() { job } else { job.in_memory(&memory) };
    let outcome = job.run_pausing(progress, Remarks::of, yield_to_page).await;
    for (name, bytes) in memory.all() {
        outbox.put(&[(name, bytes.to_vec())], &[])?;
    }
    Ok(outcome)
}

fn report_of(outcome: &Outcome<Remarks>, sources: &[Source]) -> Report {
    let mut report = Report::default();
    let mut losses = Vec::new();
    for model in &outcome.models {
        let remarks = match &model.result {
            Ok(remarks) => remarks,
            Err(error) if error.path() == Some(&model.input) => {
                report.errors.push(sentence(error));
                continue;
            }
            Err(error) => {
                report.errors.push(format!("{}: {}", Printable(&file_name(&model.input)), sentence(error)));
                continue;
            }
        };
        let sections = remarks.ranges.sections.iter().map(ToString::to_string).collect();
        for (lines, own) in [(&mut report.missing, &remarks.missing), (&mut report.ranges, &sections)] {
            if !own.is_empty() {
                lines.push(Printable(&format!("{}: {}", file_name(&model.output), listed(own, 8))).to_string());
            }
        }
        losses.push((model.input.as_path(), &remarks.losses[..]));
        report.saved.push((model.input.clone(), sources[model.source].mends.clone()));
    }
    report.errors.extend(outcome.errors.iter().map(sentence));
    if !outcome.left_out.is_empty() {
        let count = counted(outcome.left_out.len(), "other file is", "other files are");
        let names = listed(outcome.left_out.iter().map(|path| file_name(path)), 4);
        report.losses.push(format!("{count} left out: {}", Printable(&names)));
    }
    report.losses.extend(Cause::across(losses).iter().map(line));
    report
}

fn line(cause: &Cause<'_>) -> String {
    let text = match (&cause.warnings[..], &cause.models[..]) {
        ([only], []) => only.explanation(),
        ([only], [model]) => format!("{}: {}", file_name(model), only.explanation()),
        _ => cause.to_string().trim_end_matches(&format!(" [{}]", cause.code())).to_owned(),
    };
    without_flags(&Printable(&text).to_string())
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
