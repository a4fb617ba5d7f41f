//! `xplay catalog`

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Serialize;

use super::Outcome;
use super::batch::{Batch, Item, Tally};
use super::flags::SearchArgs;
use super::info::{self, Summary};
use super::report::{self, JsonWarning};
use crate::anim::Pose;
use crate::app::catalog::{Catalog, Content, Pictures, contents};
use crate::diagnostic::Error;
use crate::files::sort_naturally;

#[derive(clap::Args)]
#[command(mut_args = super::allow_minus)]
pub(super) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The folder for index.html, catalog.json and the pictures
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    path: Cow<'a, str>,
    error: Option<String>,
    #[serde(flatten)]
    pictures: Pictures,
    same_as: Option<Cow<'a, str>>,
    bytes: Option<usize>,
    meshes: Option<usize>,
    triangles: Option<usize>,
    materials: Option<usize>,
    frames: Option<usize>,
    bounds: Option<info::Bounds>,
    clips: Vec<info::Clip<'a>>,
    textures: Vec<info::Texture<'a>>,
    warnings: Vec<JsonWarning<'a>>,
}

impl<'a> Row<'a> {
    fn with(self, summary: Summary<'a>) -> Self {
        Self {
            meshes: Some(summary.meshes),
            triangles: Some(summary.triangles),
            materials: Some(summary.materials),
            frames: Some(summary.frames.len()),
            bounds: summary.bounds,
            clips: summary.clips,
            textures: summary.textures,
            warnings: summary.warnings,
            ..self
        }
    }
}

pub(super) fn run(args: Args) -> Outcome {
    args.batch.start_threads();
    super::clean_up_on_interrupt();
    let loader = args.search.loader()?;
    let items = in_path_order(args.batch.items(&args.batch.paths()));
    let paths: Vec<&Path> = items.iter().map(|item| item.path.as_path()).collect();
    let contents = contents(&*loader.files, &paths);
    if contents.iter().all(|content| content.bytes.is_none()) {
        // Not one file is there, so a path is mistyped. An earlier catalog is worth more than an empty one.
        let item = &items[0];
        item.fault.clone().map_or_else(|| loader.load(&item.path), Err)?;
    }
    let catalog = Catalog::create(&args.output)?;
    let row = |index: usize| {
        let Content { bytes, same_as } = contents[index];
        let same_as = same_as.map(|first| paths[first].to_string_lossy());
        Row { path: paths[index].to_string_lossy(), same_as, bytes, ..Row::default() }
    };

    let unsaved = OnceLock::<Error>::new();
    let outcomes = args.batch.run(&items, loader, |index, path, loader| {
        if let Some(error) = unsaved.get() {
            return Err(error.clone());
        }
        let model = loader.load(path)?;
        let pictures = catalog.save(path, catalog.draw(&model)?).inspect_err(|error| _ = unsaved.set(error.clone()))?;
        let pose = Pose::rest(&model);
        let row = Row { pictures, ..row(index) }.with(Summary::new(&pose, model.warnings()));
        Ok((report::json_line(&row), model.warnings().to_vec()))
    });
    if let Some(error) = unsaved.into_inner() {
        return Err(error.into());
    }

    let mut rows = Vec::new();
    let mut warnings = Vec::new();
    for (index, outcome) in outcomes.into_iter().enumerate() {
        match outcome {
            Ok((line, found)) => {
                rows.push(line);
                warnings.push(Ok(found));
            }
            Err(error) => {
                report::message(format_args!("error: {error}"));
                rows.push(report::json_line(&Row { error: Some(error.to_string()), ..row(index) }));
                warnings.push(Err(error));
            }
        }
    }
    let page = catalog.finish(&rows)?;
    report::message(format_args!("{}\nOpen {}", Tally::of(&warnings), report::shown(&page)));
    Ok(())
}

/// Each once.
fn in_path_order(items: Vec<Item>) -> Vec<Item> {
    let mut by_path: HashMap<PathBuf, Item> = items.into_iter().map(|item| (item.path.clone(), item)).collect();
    let mut paths: Vec<PathBuf> = by_path.keys().cloned().collect();
    sort_naturally(&mut paths);
    paths.iter().filter_map(|path| by_path.remove(path)).collect()
}
