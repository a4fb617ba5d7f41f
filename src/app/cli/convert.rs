//! `xplay convert`

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::batch::{Batch, Item, Tally};
use super::edits::EditArgs;
use super::export_flags::ExportArgs;
use super::flags::LoadArgs;
use super::{Failure, Outcome, report};
use crate::app::tree::{TreeOutput, output_paths};
use crate::asset::edit::Section;
use crate::asset::{Encoding, SourceFormat};
use crate::diagnostic::Printable;
use crate::export::{Exporter, Format};
use crate::files::{self, Inputs, has_extension};
use crate::images::Purpose;
use crate::load::Loader;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The file to write; for a folder or several files, the folder to write into
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    export: ExportArgs,
    #[command(flatten)]
    edits: EditArgs,
    #[command(flatten)]
    loading: LoadArgs,
}

pub(super) fn run(args: Args) -> Outcome {
    let paths = args.batch.paths();
    super::clean_up_on_interrupt();
    let mut loader = args.edits.add_to(args.loading.loader()?)?;
    loader.textures.purpose = Purpose::Exporting;
    let output = &args.output;
    let implied = Format::all().find(|format| has_extension(output, &[format.extension()]));
    let for_engine = args.export.engine.map(|_| Format::X(Encoding::Text));
    let names_folder = loader.files.is_folder(output) || output.to_string_lossy().ends_with(std::path::is_separator);
    match &paths[..] {
        [input] if !loader.files.is_folder(input) && !names_folder => {
            let advice = "the output's name must end in .glb, .gltf, .fbx, .obj or .x, or --to must give the format";
            let format = args.export.to.or(implied).ok_or_else(|| Failure::Usage(advice.into()))?;
            if implied.is_some_and(|implied| implied.extension() != format.extension()) {
                let advice = format!("that format's files end in .{}; rename the output", format.extension());
                return Err(Failure::Usage(advice));
            }
            one_file(&loader, input, args.export.exporter(format, &args.edits)?, output)
        }
        _ if implied.is_some() && !names_folder => Err(Failure::Usage(
            "a folder or several files are written into a folder; give -o a folder, and --to a format".into(),
        )),
        _ => tree(
            &args.batch,
            &paths,
            loader,
            args.export.exporter(args.export.to.or(for_engine).unwrap_or(Format::Glb), &args.edits)?,
            output,
        ),
    }
}

fn one_file(loader: &Loader, input: &Path, exporter: Exporter, output: &Path) -> Outcome {
    let asset = loader.load_asset(input)?;
    let written = exporter.save(&asset, output)?;
    for added in &asset.origin.added_clips {
        report::message(added.summary());
    }
    report::warnings(asset.warnings().iter().chain(&written.warnings));
    if let Some(note) = report::namesake_note(&asset.origin) {
        report::message(note);
    }
    Ok(report::result(&section_lines(&written.sections))?)
}

fn section_lines(sections: &[Section]) -> String {
    sections.iter().map(|section| format!("{}\n", Printable(&section.to_string()))).collect()
}

fn tree(batch: &Batch, paths: &[PathBuf], loader: Loader, exporter: Exporter, folder: &Path) -> Outcome {
    let all = batch.items(paths);
    let read: Vec<PathBuf> = all.iter().map(|item| item.path.clone()).collect();
    let inputs = Inputs::new(read.iter().map(PathBuf::as_path));
    let (items, outputs) = without_outputs(all, folder, exporter.format, paths.len() > 1);
    for (item, output) in items.iter().zip(&outputs).filter(|(_, output)| output.is_numbered) {
        let (input, output) = (report::shown(&item.path), report::shown(&output.path));
        report::message(format_args!("{input}: its name is taken, so it goes to {output}"));
    }
    let exporter = exporter.for_tree(folder, Some(files::disk()));
    let remarks: Vec<OnceLock<(Option<String>, Vec<Section>)>> = vec![OnceLock::new(); items.len()];
    let outcomes = batch.run(&items, loader, |index, input, loader| {
        let asset = loader.load_asset(input)?;
        let written = exporter.save_sparing(&asset, &outputs[index].path, &inputs)?;
        remarks[index].get_or_init(|| (report::namesake_note(&asset.origin), written.sections));
        Ok([asset.warnings(), &written.warnings].concat())
    });
    report::warnings(outcomes.iter().flatten().flatten());
    let mut text = String::new();
    for ((item, outcome), remarks) in items.iter().zip(&outcomes).zip(remarks) {
        let input = report::shown(&item.path);
        match outcome {
            Err(error) if error.path() == Some(&item.path) => report::message(format_args!("error: {error}")),
            Err(error) => report::message(format_args!("error: {input}: {error}")),
            Ok(_) => {}
        }
        let (note, sections) = remarks.into_inner().unwrap_or_default();
        if let Some(note) = note {
            report::message(format_args!("{input}: {note}"));
        }
        if !sections.is_empty() {
            let _ = write!(text, "{input}:\n{}", section_lines(&sections));
        }
    }
    let tally = Tally::of(&outcomes);
    report::result(&format!("{text}{tally}\n"))?;
    if tally.failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// Where the output folder lies inside a folder that is converted, a model that stands in another's output place is
/// not converted itself. If it is an earlier run's output, the same bytes are written again. If not, writing is refused.
fn without_outputs(items: Vec<Item>, folder: &Path, format: Format, several: bool) -> (Vec<Item>, Vec<TreeOutput>) {
    let inputs = items.iter().map(|item| (item.path.as_path(), item.root.as_deref()));
    let outputs = output_paths(inputs, folder, format, several);
    let pairs = || items.iter().zip(&outputs);
    let elsewhere = |(item, output): (&Item, &TreeOutput)| {
        files::on_disk(&output.path).filter(|place| Some(place) != files::on_disk(&item.path).as_ref())
    };
    let read: HashSet<SourceFormat> = items.iter().filter_map(|item| SourceFormat::of(&item.path)).collect();
    let may_be_input =
        |(_, output): &(&Item, &TreeOutput)| SourceFormat::of(&output.path).is_some_and(|own| read.contains(&own));
    let places: HashSet<PathBuf> = pairs().filter(may_be_input).filter_map(elsewhere).collect();
    let is_output =
        |item: &Item| !places.is_empty() && files::on_disk(&item.path).is_some_and(|own| places.contains(&own));
    items.into_iter().zip(outputs).filter(|(item, _)| item.root.is_none() || !is_output(item)).unzip()
}
