//! `xplay convert`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::batch::{self, Batch, Item, Tally};
use super::edits::EditArgs;
use super::export_flags::ExportArgs;
use super::flags::LoadArgs;
use super::report::{Findings, Verbosity};
use super::{Failure, Outcome, report};
use crate::asset::Asset;
use crate::asset::edit::Section;
use crate::diagnostic::{Printable, counted, listed};
use crate::export::{Exporter, Format, Job, Progress, Saved, Source};
use crate::files::has_extension;
use crate::images::Purpose;
use crate::load::Loader;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    #[command(flatten)]
    pub batch: Batch,
    /// The file to write; for a folder or several files, the folder to write into
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// For a folder: also copy every file that is not converted
    #[arg(long)]
    copy_rest: bool,
    /// Allow replacing files that you did not name, such as an .mtl or a model beside the inputs
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    export: ExportArgs,
    #[command(flatten)]
    edits: EditArgs,
    #[command(flatten)]
    loading: LoadArgs,
    #[command(flatten)]
    verbosity: Verbosity,
}

pub(super) fn run(args: Args) -> Outcome {
    args.batch.start_threads();
    let paths = args.batch.paths();
    let mut loader = args.edits.add_to(args.loading.loader()?)?;
    loader.textures.purpose = Purpose::Exporting;
    let output = &args.output;
    let implied = Format::all().find(|format| has_extension(output, &[format.extension()]));
    let for_engine = args.export.engine.map(|engine| engine.formats()[0]);
    let names_folder = loader.files.is_folder(output) || output.to_string_lossy().ends_with(std::path::is_separator);
    if args.copy_rest && !paths.iter().any(|path| loader.files.is_folder(path)) {
        return Err(Failure::Usage("--copy-rest is for a folder; name one, or leave the flag out".into()));
    }
    match &paths[..] {
        [input] if !loader.files.is_folder(input) && !names_folder => {
            let advice =
                "the output's name must end in .glb, .gltf, .fbx, .obj, .x or .b3d, or --to must give the format";
            let format = args.export.to.or(implied).ok_or_else(|| Failure::Usage(advice.into()))?;
            if implied.is_some_and(|implied| implied.extension() != format.extension()) {
                let advice = format!("that format's files end in .{}; rename the output", format.extension());
                return Err(Failure::Usage(advice));
            }
            one_file(&args, &loader, input, format)
        }
        _ if implied.is_some() && !names_folder => Err(Failure::Usage(
            "a folder or several files are written into a folder; give -o a folder, and --to a format".into(),
        )),
        _ => {
            let format = args.export.to.or(for_engine).unwrap_or(Format::Glb);
            tree(&args, loader, &paths, args.export.exporter(format, &args.edits)?)
        }
    }
}

/// What there is to say of a model that was written.
struct Remarks {
    findings: Findings,
    sections: Vec<Section>,
    /// The rate and the textures that go with them.
    range_notes: Vec<String>,
}

impl Remarks {
    fn of(asset: &Asset, saved: Saved) -> Self {
        Self {
            findings: Findings::of(asset, &saved.warnings),
            range_notes: saved.ranges.notes(),
            sections: saved.ranges.sections,
        }
    }
}

fn one_file(args: &Args, loader: &Loader, input: &Path, format: Format) -> Outcome {
    let mut exporter = args.export.exporter(format, &args.edits)?;
    let get_ready = || {
        super::clean_up_on_interrupt();
        exporter.get_ready();
    };
    let (asset, ()) = rayon::join(|| loader.load_asset(input), get_ready);
    let asset = asset?;
    // A model that takes an original's place is in the original's encoding.
    if let (Format::X(_), None, true, Some(own)) = (format, args.export.to, asset.replaces_original, asset.x.encoding) {
        exporter = args.export.exporter(Format::X(own), &args.edits).unwrap_or(exporter);
    }
    let job = Job::model(exporter, Source::new(input, || Ok(asset.clone())), &args.output).overwrite(args.overwrite);
    for model in job.run(&(), Remarks::of).models {
        let remarks = model.result?;
        for added in &asset.origin.added_clips {
            report::message(added.summary());
        }
        report::messages(&args.verbosity.lines([(input, Ok(&remarks.findings))]));
        for change in asset.changes() {
            report::message(change);
        }
        report::result(&section_lines(&remarks.sections))?;
        remarks.range_notes.iter().for_each(report::message);
    }
    Ok(())
}

fn section_lines(sections: &[Section]) -> String {
    sections.iter().map(|section| format!("{}\n", Printable(&section.to_string()))).collect()
}

impl Progress for ProgressBar {
    fn expect(&self, steps: usize) {
        self.set_length(steps as u64);
    }

    fn step(&self) {
        self.inc(1);
    }
}

fn source<'a>(item: &'a Item, loader: &'a Loader) -> Source<'a> {
    let source = match &item.fault {
        Some(fault) => Source::new(&item.path, || Err(fault.clone())),
        None => Source::file(loader, &item.path),
    };
    item.root.iter().fold(source, Source::below)
}

fn tree(args: &Args, loader: Loader, paths: &[PathBuf], exporter: Exporter) -> Outcome {
    super::clean_up_on_interrupt();
    let items = args.batch.items(paths);
    let loader = batch::shared_by(&items, loader);
    let outcome = Job::tree(exporter, items.iter().map(|item| source(item, &loader)), &args.output)
        .keep_folder_names(paths.len() > 1)
        .rest(&loader, args.copy_rest)
        .overwrite(args.overwrite)
        .run(&report::progress_bar(items.len()), Remarks::of);

    let models = &outcome.models;
    let findings = models.iter().map(|model| model.result.as_ref().map(|remarks| &remarks.findings));
    report::messages(&args.verbosity.lines(models.iter().map(|model| model.input.as_path()).zip(findings.clone())));
    let mut text = String::new();
    for model in models {
        let input = report::shown(&model.input);
        if model.is_numbered {
            report::message(format_args!("{input}: its name is taken, so it goes to {}", report::shown(&model.output)));
        }
        if let Ok(Remarks { sections, .. }) = &model.result
            && !sections.is_empty()
        {
            let _ = write!(text, "{input}:\n{}", section_lines(sections));
        }
    }
    for error in &outcome.errors {
        report::message(format_args!("error: {error}"));
    }
    if !outcome.left_out.is_empty() {
        report::message(left_out_note(&outcome.left_out, args.copy_rest));
    }
    if args.copy_rest {
        let _ = writeln!(text, "{} copied", counted(outcome.copied, "other file", "other files"));
    }
    let tally = Tally::counting(findings.map(|findings| Some(findings.ok()?.warnings.as_slice())));
    report::result(&format!("{text}{tally}\n"))?;
    if tally.failed > 0 || !outcome.errors.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

fn left_out_note(paths: &[PathBuf], copies_rest: bool) -> String {
    let count = counted(paths.len(), "other file is", "other files are");
    let names = listed(paths.iter().map(|path| path.to_string_lossy()), 3);
    let advice = match copies_rest {
        true => "a link that leads out of the folder is not followed, and a converted model keeps its name",
        false => "--copy-rest copies them",
    };
    format!("note: {count} left out: {}; {advice}", Printable(&names))
}
