//! Exports one model, or a folder of them.

use std::path::{Component, Path, PathBuf};

use crate::app::tree::output_paths;
use crate::app::viewer::{ExportSettings, Progress, Report, Source};
use crate::app::window::host::{Outbox, breathe};
use crate::diagnostic::{Printable, Result, counted};
use crate::export::{Format, Written};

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
    let exporter = settings.exporter().for_tree(Path::new(""), None);
    let mut report = Report::default();
    let names = output_names(&sources, root, settings.format);
    progress.expect(count);
    for (source, name) in sources.into_iter().zip(names) {
        let shown = Printable(&name.to_string_lossy()).to_string();
        let written = source.loader.load_asset(&source.path).and_then(|asset| exporter.write(&asset, &name));
        match written.and_then(|written| outbox.put(&written.files, &[]).map(|()| written)) {
            Ok(written) => {
                report.losses.extend(losses(&written).map(|loss| format!("{shown}: {loss}")));
                report.saved.push((source.path, source.mends));
            }
            Err(error) => report.errors.push(error.in_file(&source.path).to_string()),
        }
        if progress.step().is_err() {
            break;
        }
        breathe().await;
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

/// Relative names, each different.
fn output_names(sources: &[Source], root: &Path, format: Format) -> Vec<PathBuf> {
    let is_inside = |path: &Path| {
        path.strip_prefix(root).is_ok_and(|below| below.components().all(|part| matches!(part, Component::Normal(_))))
    };
    let inputs = sources.iter().map(|source| (source.path.as_path(), is_inside(&source.path).then_some(root)));
    output_paths(inputs, Path::new(""), format, false).into_iter().map(|output| output.path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_have_names_of_their_own_inside_the_folder() {
        let source = |path: &str| Source { path: path.into(), loader: crate::Loader::new(), mends: Vec::new() };
        let sources = ["a.b.x", "A.b.fbx", "sub/a.x", "../far/c.x", "/far/d.x"].map(source);
        let names = ["a.b.glb", "A.b_2.glb", "sub/a.glb", "c.glb", "d.glb"];
        assert_eq!(output_names(&sources, Path::new(""), Format::Glb), names.map(PathBuf::from));
    }
}
