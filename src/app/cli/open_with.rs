//! `xplay open-with`, on Windows. It writes only the current user's keys, and leaves the default program alone.

use std::io;
use std::path::{Path, PathBuf};

use windows_registry::{CURRENT_USER, Key};

use super::{Outcome, report};
use crate::diagnostic::Error;

const CLASSES: &str = r"Software\Classes";
const FILE_TYPE: &str = "xplay.model";
const EXTENSION: &str = ".x";
const OFFERS: &str = r".x\OpenWithProgids";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Take xplay out of the menu again
    #[arg(long)]
    remove: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let failed = |cause: io::Error| Error::io("write", &Path::new("HKEY_CURRENT_USER").join(CLASSES), &cause);
    let classes = CURRENT_USER.create(CLASSES).map_err(|cause| failed(cause.into()))?;
    if args.remove {
        remove(&classes).map_err(failed)?;
        report::message("xplay is no longer offered for .x files.");
    } else {
        add(&classes).map_err(failed)?;
        report::message("xplay is now under \"Open with\" for .x files. To undo this: xplay open-with --remove");
    }
    Ok(())
}

/// `cargo install` makes no launcher.
fn viewer() -> io::Result<PathBuf> {
    let program = std::env::current_exe()?;
    let launcher = program.with_file_name("xplay-viewer.exe");
    Ok(if launcher.is_file() { launcher } else { program })
}

fn add(classes: &Key) -> io::Result<()> {
    let viewer = viewer()?;
    let file_type = classes.create(FILE_TYPE)?;
    file_type.set_string("", "DirectX model")?;
    file_type.create("DefaultIcon")?.set_string("", format!("\"{}\",0", viewer.display()))?;
    let open = file_type.create(r"shell\open")?;
    open.set_string("FriendlyAppName", "xplay")?;
    open.create("command")?.set_string("", format!("\"{}\" \"%1\"", viewer.display()))?;
    Ok(classes.create(OFFERS)?.set_string(FILE_TYPE, "")?)
}

fn remove(classes: &Key) -> io::Result<()> {
    if classes.open(FILE_TYPE).is_ok() {
        classes.remove_tree(FILE_TYPE)?;
    }
    if classes.open(OFFERS).and_then(|offers| offers.get_type(FILE_TYPE)).is_ok() {
        classes.create(OFFERS)?.remove_value(FILE_TYPE)?;
    }
    for path in [OFFERS, EXTENSION] {
        if let Ok(key) = classes.open(path)
            && key.keys()?.next().is_none()
            && key.values()?.next().is_none()
        {
            classes.remove_tree(path)?;
        }
    }
    Ok(())
}
