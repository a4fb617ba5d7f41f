//! `xplay convert`

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::batch::{Batch, Item, Tally};
use super::flags::LoadArgs;
use super::{Failure, Outcome, report, values};
use crate::asset::Encoding;
use crate::diagnostic::Error;
use crate::export::{self, Format};
use crate::files::{Inputs, folder_of, has_extension};
use crate::load::Loader;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The file to write; for a folder or several files, the folder to write into
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format [default: by OUT's extension, where .x is txt; for a folder, glb]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Multiply every length, to change units
    #[arg(long, value_name = "N", value_parser = values::positive)]
    scale: Option<f64>,
    #[command(flatten)]
    loading: LoadArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    Glb,
    Gltf,
    Txt,
    Bin,
    Tzip,
    Bzip,
}

impl To {
    fn format(self) -> Format {
        match self {
            Self::Glb => Format::Glb,
            Self::Gltf => Format::Gltf,
            Self::Txt => Format::X(Encoding::Text),
            Self::Bin => Format::X(Encoding::Binary),
            Self::Tzip => Format::X(Encoding::CompressedText),
            Self::Bzip => Format::X(Encoding::CompressedBinary),
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Gltf => "gltf",
            _ => "x",
        }
    }
}

pub(super) fn run(args: Args) -> Outcome {
    let paths = args.batch.paths();
    super::clean_up_on_interrupt();
    let loader = args.scale.into_iter().map(|scale| scale as f32).fold(args.loading.loader(), Loader::scale);
    let output = &args.output;
    let implied = [To::Glb, To::Gltf, To::Txt].into_iter().find(|to| has_extension(output, &[to.extension()]));
    let names_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    match &paths[..] {
        [input] if !input.is_dir() && !names_folder => {
            let advice = "the output's name must end in .glb, .gltf or .x, or --to must give the format";
            let to = args.to.or(implied).ok_or_else(|| Failure::Usage(advice.into()))?;
            if implied.is_some_and(|implied| implied.extension() != to.extension()) {
                return Err(Failure::Usage(format!(
                    "that format's files end in .{}; rename the output",
                    to.extension()
                )));
            }
            let (model, losses) = export::convert_to_model(&loader, input, output, to.format())?;
            report::bindings(&model);
            report::warnings(model.warnings().iter().chain(&losses));
            Ok(())
        }
        _ if implied.is_some() && !names_folder => Err(Failure::Usage(
            "a folder or several files are written into a folder; give -o a folder, and --to a format".into(),
        )),
        _ => tree(&args.batch, &paths, loader, output, args.to.unwrap_or(To::Glb)),
    }
}

fn tree(batch: &Batch, paths: &[PathBuf], loader: Loader, folder: &Path, to: To) -> Outcome {
    let mut items = batch.items(paths);
    // An earlier run's outputs are no inputs, when the output folder lies inside a folder that is converted.
    if let Ok(outputs) = folder.canonicalize() {
        let inside = |path: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(&outputs));
        items.retain(|item| item.root.as_deref().is_none_or(|root| inside(root) || !inside(&item.path)));
    }
    let inputs = Inputs::new(items.iter().map(|item| item.path.as_path()));
    let outputs = output_paths(&items, folder, to, paths.len() > 1);
    let outcomes = batch.run(&items, loader, |index, input, loader| {
        let (output, folder) = (&outputs[index], folder_of(&outputs[index]));
        inputs.spare(output)?;
        std::fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))?;
        export::convert(loader, input, output, to.format())
    });
    report::warnings(outcomes.iter().flatten().flatten());
    for (item, error) in items.iter().zip(&outcomes).filter_map(|(item, outcome)| Some((item, outcome.as_ref().err()?)))
    {
        let input =
            if error.path() == Some(&item.path) { String::new() } else { format!("{}: ", report::shown(&item.path)) };
        report::message(format_args!("error: {input}{error}"));
    }
    let tally = Tally::of(&outcomes);
    report::result(&format!("{tally}\n"))?;
    if tally.failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// A different output for each item, also where the file system ignores letter case. Among several inputs, a folder
/// keeps its own name.
fn output_paths(items: &[Item], folder: &Path, to: To, several: bool) -> Vec<PathBuf> {
    let plain = items.iter().map(|item| {
        let below = item.root.as_ref().and_then(|root| item.path.strip_prefix(root).ok());
        let root_name = item.root.as_ref().filter(|_| several).and_then(|root| root.file_name()).unwrap_or_default();
        let name = Path::new(item.path.file_name().unwrap_or("model".as_ref()));
        folder.join(root_name).join(below.unwrap_or(name)).with_extension(to.extension())
    });
    let plain: Vec<PathBuf> = plain.collect();
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let (reserved, mut taken): (HashSet<String>, _) = (plain.iter().map(|path| key(path)).collect(), HashSet::new());
    let unique = |(item, path): (&Item, PathBuf)| {
        if taken.insert(key(&path)) {
            return path;
        }
        let numbered = |number: usize| {
            let mut name = OsString::from(path.file_stem().unwrap_or_default());
            name.push(format!("_{number}.{}", to.extension()));
            path.with_file_name(name)
        };
        let free = (2..)
            .map(numbered)
            .find(|path| !reserved.contains(&key(path)) && taken.insert(key(path)))
            .unwrap_or_default();
        report::message(format_args!(
            "{}: its name is taken, so it goes to {}",
            report::shown(&item.path),
            report::shown(&free)
        ));
        free
    };
    items.iter().zip(plain).map(unique).collect()
}
