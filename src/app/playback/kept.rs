//! A model's asset as it was after each edit, so that a change to the list of edits reads no file again.

use std::path::Path;
use std::sync::Arc;

use super::is_prop;
use crate::asset::edit::Offset;
use crate::asset::edit::attach::attach;
use crate::asset::{Asset, Frame, FrameId, Label, matrix_array};
use crate::diagnostic::Result;
use crate::edit::{Edit, OtherModel};
use crate::load::Loader;
use crate::scene::Model;

#[derive(Clone, Default)]
pub(crate) struct KeptAssets {
    /// So many edits are made while the file is read.
    first_edits: usize,
    /// Each with the edits that it has had.
    stages: Vec<(Vec<Edit>, Arc<Asset>)>,
    props: Vec<(OtherModel, Arc<Asset>)>,
}

impl KeptAssets {
    /// For a model whose edits start with those of `loader`.
    pub fn new(loader: &Loader) -> Self {
        Self { first_edits: loader.first_search().len(), ..Self::default() }
    }

    /// The asset that has had just these edits, but for props.
    pub fn after(&self, edits: &[Edit]) -> Option<&Asset> {
        let made = edits.iter().filter(|edit| !is_prop(edit));
        self.stages.iter().find(|(own, _)| own.iter().eq(made.clone())).map(|(_, asset)| &**asset)
    }

    /// A new edit must read its files as they are now, even if it was once made and undone.
    pub fn forget_undone(&mut self, done: &[Edit], new: &[Edit]) {
        let own = &done[..done.iter().position(is_prop).unwrap_or(done.len())];
        self.stages.retain(|(made, _)| made.len() <= own.len() || !made.starts_with(own));
        let attaches = |edits: &[Edit], kept: &OtherModel| {
            edits.iter().any(|edit| matches!(edit, Edit::Attach { prop, .. } if prop == kept))
        };
        self.props.retain(|(kept, _)| attaches(done, kept) || !attaches(new, kept));
    }

    /// What `loader` would load from `path`.
    pub fn asset(&mut self, loader: &Loader, path: &Path) -> Result<Arc<Asset>> {
        let edits = &loader.edits[..];
        let leads_here = |made: &[Edit]| edits.strip_prefix(made).is_some_and(|rest| !rest.contains(&Edit::Salvage));
        let nearest = self.stages.iter().filter(|(made, _)| leads_here(made)).max_by_key(|(made, _)| made.len());
        let (mut made, mut asset) = match nearest {
            Some((made, asset)) => (made.len(), asset.clone()),
            None => {
                let salvages = usize::from(edits.first() == Some(&Edit::Salvage));
                let first = &edits[..self.first_edits.min(loader.first_search().len()).max(salvages)];
                let asset = Arc::new(Loader { edits: first.to_vec(), ..loader.clone() }.load_asset(path)?);
                self.stages.push((first.to_vec(), asset.clone()));
                (first.len(), asset)
            }
        };
        while let Some(edit) = edits.get(made) {
            loader.apply(Arc::make_mut(&mut asset), edit)?;
            made += 1;
            self.stages.push((edits[..made].to_vec(), asset.clone()));
        }
        Ok(asset)
    }

    pub(super) fn prop(&mut self, loader: &Loader, prop: &OtherModel, offset: Offset) -> Result<Model> {
        let asset = match self.props.iter().find(|kept| kept.0 == *prop) {
            Some(kept) => kept.1.clone(),
            None => {
                let asset = Arc::new(loader.load_other(prop)?);
                self.props.push((prop.clone(), asset.clone()));
                asset
            }
        };
        moved(Asset::clone(&asset), offset).map(Asset::into_model)
    }
}

/// The prop below a frame that holds `offset`, with its own clips.
fn moved(mut prop: Asset, offset: Offset) -> Result<Asset> {
    if offset == Offset::default() {
        return Ok(prop);
    }
    let mut holder = Asset::default();
    holder.frames.push(Frame::new(Label::named("offset"), None, matrix_array(&offset.matrix())));
    holder.origin.path.clone_from(&prop.origin.path);
    let mut clips = std::mem::take(&mut prop.clips);
    attach(&mut holder, prop, "offset", Offset::default())?;
    for track in clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
        track.frame = FrameId::new(track.frame.index() + 1);
    }
    holder.clips = clips;
    Ok(holder)
}
